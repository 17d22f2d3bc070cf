import * as vscode from "vscode";
import { isProgram } from "./languages";
import { showingFailure } from "./messages";

/**
 * The file that commands act on: the program that last had the focus, while it is in view.
 * VS Code's own active editor will not do, since the Output panel and our views are editors too.
 */
export class CurrentFile {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  editor: vscode.TextEditor | undefined;

  readonly onChange = this.changed.event;

  constructor() {
    const update = () => {
      this.update();
    };
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.window.onDidChangeVisibleTextEditors(update),
      // A change of language closes the document and opens it again.
      vscode.workspace.onDidOpenTextDocument(update),
    );
    update();
  }

  /**
   * Registers a command on this file. Its name must differ from the server's commands
   * (`lectern.run`, `lectern.eval`, ...), which the client library registers for code lenses.
   */
  registerCommand(name: string, action: (editor: vscode.TextEditor) => unknown): vscode.Disposable {
    return vscode.commands.registerCommand(name, () =>
      showingFailure(() => {
        if (!this.editor) {
          throw new Error("Open a Lox, Kaleidoscope or crisp file first.");
        }
        return action(this.editor);
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const programs = visibleTextEditors.filter(({ document }) => isProgram(document));
    this.editor =
      programs.find((editor) => editor === activeTextEditor) ??
      programs.find((editor) => editor === this.editor) ??
      programs[0];
    // The menus in package.json depend on this.
    const language = this.editor?.document.languageId;
    void vscode.commands.executeCommand("setContext", "lectern.language", language);
    this.changed.fire();
  }
}
