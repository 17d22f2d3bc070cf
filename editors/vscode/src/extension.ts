// The VS Code client of `lectern lsp` and `lectern dap`. The languages' logic is in those two.
import * as vscode from "vscode";
import { registerRunCommands } from "./commands";
import { CurrentFile } from "./current";
import { preventDoubleRuns, registerDebugger } from "./debug";
import { registerNewFile } from "./newFile";
import { OutputPanel } from "./output";
import { Runs } from "./runs";
import { Saves } from "./saving";
import { Server } from "./server";
import { registerStatus } from "./status";
import { registerTerminal } from "./terminal";
import { registerViews } from "./views";

let active: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const current = new CurrentFile();
  const output = new OutputPanel();
  const saves = new Saves();
  const server = new Server(context, saves);
  const runs = new Runs(server);
  context.subscriptions.push(
    current,
    output,
    saves,
    runs,
    server.onOutput((event) => {
      output.add(event);
    }),
    vscode.commands.registerCommand("lectern.showOutput", () => {
      output.reveal();
    }),
    vscode.commands.registerCommand("lectern.restartServer", () => {
      server.restart();
    }),
    registerRunCommands(server, current, output),
    registerViews(server, current),
    registerStatus(server, current, runs),
    registerDebugger(context, current),
    preventDoubleRuns(server, saves, runs),
    registerTerminal(context, current),
    registerNewFile(context),
  );
  active = server;
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
