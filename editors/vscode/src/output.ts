import * as vscode from "vscode";
import type { OutputEvent } from "./protocol";

/** Past this many characters, the panel is cleared when the next run starts. */
const longest = 2 * 1024 * 1024;

/** The panel that shows what runs print and how they end. */
export class OutputPanel {
  private readonly channel = vscode.window.createOutputChannel("lectern", "plaintext");
  private midLine = false;
  private length = 0;

  add({ uri, kind, text }: OutputEvent): void {
    switch (kind) {
      case "start":
        if (this.length > longest) {
          this.channel.clear();
          this.length = 0;
          this.midLine = false;
        }
        this.writeLine(`── ${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))} ──`);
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
    }
  }

  /** Shows the panel and leaves the focus where it is. */
  reveal(): void {
    this.channel.show(true);
  }

  dispose(): void {
    this.channel.dispose();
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
