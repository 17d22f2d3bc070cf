import * as vscode from "vscode";
import which from "which";

/** Returns the absolute path of the lectern program, or throws an error that says how to get it. */
export async function findBinary(context: vscode.ExtensionContext): Promise<string> {
  const chosen = vscode.workspace.getConfiguration("lectern").get<string>("path");
  const candidates = chosen ? [chosen] : [context.asAbsolutePath("bin/lectern"), "lectern"];
  for (const candidate of candidates) {
    const path = await which(candidate, { nothrow: true });
    if (path) {
      return path;
    }
  }
  throw new Error(
    (chosen
      ? `The setting lectern.path names ${chosen}, which is not a program. `
      : "The lectern program was not found. ") +
      "To install it, run `go install ./cmd/lectern` in a clone of lectern; " +
      "then put it on PATH or give its path in lectern.path.",
  );
}
