import * as vscode from "vscode";
import type { OutputEvent } from "./protocol";

/** Past this many characters, the panel is cleared when the next run starts. */
const longest = 2 * 1024 * 1024;

/** How long a note stays in the status bar. */
const noteMs = 10_000;

const language = "lectern-output";

/** The panel that shows what runs print and how they end. */
export class OutputPanel {
  private readonly channel = vscode.window.createOutputChannel("lectern", language);
  private readonly subscriptions: vscode.Disposable;
  private midLine = false;
  private length = 0;
  // After a click in the panel VS Code stops scrolling it for good. We start again at the next run.
  private following = true;

  constructor() {
    this.subscriptions = vscode.Disposable.from(
      this.channel,
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.languageId === language && this.following) {
          scrollToEnd();
        }
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        const { Mouse, Keyboard } = vscode.TextEditorSelectionChangeKind;
        if (textEditor.document.languageId === language && (kind === Mouse || kind === Keyboard)) {
          this.following = false;
        }
      }),
    );
  }

  add({ uri, kind, text }: OutputEvent): void {
    switch (kind) {
      case "start":
        this.following = true;
        if (this.length > longest) {
          this.channel.clear();
          this.length = 0;
          this.midLine = false;
        }
        this.writeLine(`── ${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))} ──`);
        if (text) {
          this.writeLine(`> ${text}`);
        }
        break;
      case "output":
        this.write(text);
        break;
      case "result":
        if (text) {
          this.writeLine(`⇒ ${text}`);
        }
        break;
      case "error":
        this.writeLine(`error: ${text}`);
        break;
      case "note":
        this.following = true;
        this.writeLine(text);
        vscode.window.setStatusBarMessage(text.replace(/\n.*/s, ""), noteMs);
        break;
    }
  }

  /** Shows the end of the panel, and leaves the focus where it is. */
  reveal(): void {
    this.following = true;
    this.channel.show(true);
    scrollToEnd();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private write(text: string): void {
    this.channel.append(text);
    this.length += text.length;
    this.midLine = !text.endsWith("\n");
  }

  private writeLine(text: string): void {
    this.write(`${this.midLine ? "\n" : ""}${text}\n`);
  }
}

function scrollToEnd(): void {
  for (const editor of vscode.window.visibleTextEditors) {
    const { document } = editor;
    if (document.languageId === language) {
      editor.revealRange(document.lineAt(document.lineCount - 1).range);
    }
  }
}
