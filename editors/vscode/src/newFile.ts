import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { languages } from "./languages";

const examples: Record<string, string> = {
  lox: "first.lox",
  kaleidoscope: "first.ks",
  crisp: "first.crisp",
};

/** Adds, for each language, New File and the command with which the walkthrough opens an example. */
export function registerNewFile(context: vscode.ExtensionContext): vscode.Disposable {
  return vscode.Disposable.from(
    ...languages.map((language) =>
      vscode.commands.registerCommand(`lectern.newFile.${language}`, async () => {
        await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language }));
      }),
    ),
    ...Object.entries(examples).map(([language, name]) =>
      vscode.commands.registerCommand(`lectern.openExample.${language}`, async () => {
        const content = await readFile(context.asAbsolutePath(`walkthrough/${name}`), "utf8");
        const document = await vscode.workspace.openTextDocument({ language, content });
        await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
      }),
    ),
  );
}
