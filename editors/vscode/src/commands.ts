import * as vscode from "vscode";
import type { OutputPanel } from "./output";
import { languages, type RunAnswer } from "./protocol";
import type { Server } from "./server";

/**
 * Registers a command on the active editor. Its name must differ from the server's commands
 * (`lectern.run`, `lectern.eval`, ...), which the client library registers for code lenses.
 */
export function registerEditorCommand(
  name: string,
  action: (editor: vscode.TextEditor) => Promise<unknown>,
): vscode.Disposable {
  return vscode.commands.registerCommand(name, async () => {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !languages.includes(editor.document.languageId)) {
      throw new Error("The active editor has no Lox, Kaleidoscope or crisp file.");
    }
    await action(editor);
  });
}

/** Adds the commands that run code. */
export function registerRunCommands(server: Server, output: OutputPanel): vscode.Disposable {
  let lastCode = "";
  return vscode.Disposable.from(
    registerEditorCommand("lectern.runFile", ({ document }) => {
      output.reveal();
      return server.execute("lectern.run", document.uri);
    }),
    registerEditorCommand("lectern.evaluate", async ({ document, selection: { start, end } }) => {
      const range = { start, end };
      const answer = await server.execute<RunAnswer>("lectern.eval", document.uri, { range });
      // A value appears beside its line, but not every error has a place in the file.
      if (answer.error) {
        output.reveal();
      }
    }),
    registerEditorCommand("lectern.evaluatePrompt", async ({ document }) => {
      const code = await vscode.window.showInputBox({
        prompt: "Code to evaluate in this file's interpreter",
        value: lastCode,
      });
      if (code) {
        lastCode = code;
        output.reveal();
        await server.execute("lectern.eval", document.uri, { code });
      }
    }),
    registerEditorCommand("lectern.stopRun", ({ document }) =>
      server.execute("lectern.stop", document.uri),
    ),
    registerEditorCommand("lectern.resetInterpreter", ({ document }) =>
      server.execute("lectern.reset", document.uri),
    ),
  );
}
