import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import type { CurrentFile } from "./current";
import type { Runs } from "./runs";
import type { Server } from "./server";

/** Adds the status bar item: a click runs the file, stops its run, or restarts the server. */
export function registerStatus(
  server: Server,
  current: CurrentFile,
  runs: Runs,
): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "lectern";
  let state = State.Starting;

  function describe(document: vscode.TextDocument): [string, string, string?] {
    if (state === State.Starting) {
      return ["$(loading~spin) lectern: starting", "The server is starting"];
    }
    if (state !== State.Running) {
      return ["$(error) lectern: no server", "Restart the server", "lectern.restartServer"];
    }
    if (runs.has(document.uri)) {
      return ["$(debug-stop) lectern: running", "Stop this run", "lectern.stopRun"];
    }
    return ["$(play) lectern", "Run this file", "lectern.runFile"];
  }

  function update(): void {
    if (current.editor) {
      [item.text, item.tooltip, item.command] = describe(current.editor.document);
      item.show();
    } else {
      item.hide();
    }
  }

  update();
  return vscode.Disposable.from(
    item,
    current.onChange(update),
    runs.onChange(update),
    server.onState((next) => {
      state = next;
      update();
    }),
  );
}
