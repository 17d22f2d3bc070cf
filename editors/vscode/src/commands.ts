import * as vscode from "vscode";
import type { CurrentFile } from "./current";
import type { OutputPanel } from "./output";
import type { RunAnswer } from "./protocol";
import type { Server } from "./server";

/** Adds the commands that run code. */
export function registerRunCommands(
  server: Server,
  current: CurrentFile,
  output: OutputPanel,
): vscode.Disposable {
  let lastCode = "";
  return vscode.Disposable.from(
    current.registerCommand("lectern.runFile", ({ document }) =>
      server.execute("lectern.run", document.uri),
    ),
    current.registerCommand("lectern.profileFile", ({ document }) =>
      server.execute("lectern.profile", document.uri),
    ),
    current.registerCommand("lectern.evaluate", ({ document, selection: { start, end } }) =>
      server.execute("lectern.eval", document.uri, { range: { start, end } }),
    ),
    current.registerCommand("lectern.evaluatePrompt", async ({ document }) => {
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
    current.registerCommand("lectern.stopRun", ({ document }) =>
      server.execute("lectern.stop", document.uri),
    ),
    current.registerCommand("lectern.resetInterpreter", ({ document }) =>
      server.execute("lectern.reset", document.uri),
    ),
    // Code lenses and code actions send the server's commands too, so the panel opens from here.
    server.onCommand(async ({ command, answer }) => {
      if (command === "lectern.run" || command === "lectern.profile") {
        output.reveal();
      } else if (command === "lectern.eval") {
        // A value appears beside its line, but not every error has a place in the file.
        const outcome = (await answer.catch(() => undefined)) as RunAnswer | undefined;
        if (outcome?.error) {
          output.reveal();
        }
      }
    }),
  );
}
