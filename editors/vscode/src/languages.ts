import type * as vscode from "vscode";

/** Each language's identifier, with the name that users know it by. */
export const languageNames = { lox: "Lox", kaleidoscope: "Kaleidoscope", crisp: "crisp" };

export const languages = Object.keys(languageNames);

export function isProgram(document: vscode.TextDocument): boolean {
  return languages.includes(document.languageId);
}
