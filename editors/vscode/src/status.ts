import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import { languages } from "./protocol";
import type { Server } from "./server";

/** Adds the status bar item: a click runs the file, stops its run, or restarts the server. */
export function registerStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "lectern";
  let state = State.Starting;
  // Counts by URI, since a run may start before the one that it cancels has ended.
  const runs = new Map<string, number>();

  function describe(document: vscode.TextDocument): [string, string, string?] {
    if (state === State.Starting) {
      return ["$(loading~spin) lectern: starting", "The server is starting"];
    }
    if (state !== State.Running) {
      return ["$(error) lectern: no server", "Restart the server", "lectern.restartServer"];
    }
    if (runs.has(document.uri.toString())) {
      return ["$(debug-stop) lectern: running", "Stop this run", "lectern.stopRun"];
    }
    return ["$(play) lectern", "Run this file", "lectern.runFile"];
  }

  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document && languages.includes(document.languageId)) {
      [item.text, item.tooltip, item.command] = describe(document);
      item.show();
    } else {
      item.hide();
    }
  }

  update();
  return vscode.Disposable.from(
    item,
    vscode.window.onDidChangeActiveTextEditor(update),
    // A change of language closes the document and opens it again.
    vscode.workspace.onDidOpenTextDocument(update),
    server.onState((next) => {
      state = next;
      runs.clear();
      update();
    }),
    server.onOutput(({ uri, kind }) => {
      if (kind === "output") {
        return;
      }
      const key = vscode.Uri.parse(uri).toString();
      const count = (runs.get(key) ?? 0) + (kind === "start" ? 1 : -1);
      if (count > 0) {
        runs.set(key, count);
      } else {
        runs.delete(key);
      }
      update();
    }),
  );
}
