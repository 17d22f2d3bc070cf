import { delimiter, dirname } from "node:path";
import * as vscode from "vscode";
import { findBinary } from "./binary";
import type { CurrentFile } from "./current";
import { languageNames } from "./languages";
import { showingFailure } from "./messages";

/** Adds the Open REPL command, and puts `lectern` on the PATH of the editor's terminals. */
export function registerTerminal(
  context: vscode.ExtensionContext,
  current: CurrentFile,
): vscode.Disposable {
  void addToPath(context);
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("lectern.path")) {
        await addToPath(context);
      }
    }),
    vscode.commands.registerCommand("lectern.openRepl", () =>
      showingFailure(async () => {
        const shellPath = await findBinary(context);
        const language = current.editor?.document.languageId ?? (await askForLanguage());
        if (language) {
          const shellArgs = ["repl", "--lang", language];
          vscode.window.createTerminal({ name: `${language} REPL`, shellPath, shellArgs }).show();
        }
      }),
    ),
  );
}

async function addToPath(context: vscode.ExtensionContext): Promise<void> {
  const variables = context.environmentVariableCollection;
  variables.description = "Adds the `lectern` command";
  try {
    // Last, so that no other program in that folder hides one of the user's. It is added again
    // after the shell's profile, which may have replaced PATH.
    variables.append("PATH", delimiter + dirname(await findBinary(context)), {
      applyAtProcessCreation: true,
      applyAtShellIntegration: true,
    });
  } catch {
    variables.clear(); // The server's start reports a missing program.
  }
}

async function askForLanguage(): Promise<string | undefined> {
  const choices = Object.entries(languageNames).map(([language, label]) => ({ language, label }));
  const choice = await vscode.window.showQuickPick(choices, { title: "The language of the REPL" });
  return choice?.language;
}
