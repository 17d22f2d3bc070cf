import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import which from "which";

const versionTimeoutMs = 20_000;

/** The searches under way, by the setting. At start-up the server and the terminals share one. */
const searches = new Map<string, Promise<string>>();

/** Returns the absolute path of the lectern program, or throws an error that says how to get it. */
export function findBinary(context: vscode.ExtensionContext): Promise<string> {
  const chosen = vscode.workspace.getConfiguration("lectern").get("path", "");
  const found =
    searches.get(chosen) ?? search(context, chosen).finally(() => searches.delete(chosen));
  searches.set(chosen, found);
  return found;
}

async function search(context: vscode.ExtensionContext, chosen: string): Promise<string> {
  if (chosen) {
    const path = await which(chosen, { nothrow: true });
    if (path && (await isLectern(path))) {
      return path;
    }
    throw new Error(
      `The setting lectern.path names ${chosen}, which is not the lectern program. ` +
        "Clear the setting to use the one inside the extension.",
    );
  }
  for (const candidate of [context.asAbsolutePath("bin/lectern"), "lectern"]) {
    const path = await which(candidate, { nothrow: true });
    if (path) {
      return path;
    }
  }
  throw new Error(
    "The lectern program was not found. Install the extension that is built for this platform, " +
      "or give the program's path in the setting lectern.path.",
  );
}

async function isLectern(path: string): Promise<boolean> {
  try {
    const { stdout } = await promisify(execFile)(path, ["--version"], {
      timeout: versionTimeoutMs,
    });
    return stdout.startsWith("lectern ");
  } catch {
    return false;
  }
}
