import * as vscode from "vscode";

/**
 * Decides which saves the server hears of, since it runs a file at each one. An automatic save
 * would run half-typed code, and after a save for the debugger the file would run twice.
 */
export class Saves {
  private readonly automatic = new WeakSet<vscode.TextDocument>();
  private savingForDebugger = false;
  private readonly subscription = vscode.workspace.onWillSaveTextDocument(
    ({ document, reason }) => {
      if (reason === vscode.TextDocumentSaveReason.Manual && !this.savingForDebugger) {
        this.automatic.delete(document);
      } else {
        this.automatic.add(document);
      }
    },
  );

  /** Reports whether the user asked for the latest save of a document. */
  wasAskedFor(document: vscode.TextDocument): boolean {
    return !this.automatic.has(document);
  }

  /** Saves the files that VS Code would save before it starts the debugger. */
  async saveForDebugger(): Promise<void> {
    const settings = vscode.workspace.getConfiguration(
      "debug",
      vscode.window.activeTextEditor?.document,
    );
    if (settings.get("saveBeforeStart") === "none") {
      return;
    }
    this.savingForDebugger = true;
    try {
      await vscode.workspace.saveAll();
    } finally {
      this.savingForDebugger = false;
    }
  }

  dispose(): void {
    this.subscription.dispose();
  }
}
