// The VS Code client of `lectern lsp` and `lectern dap`. It has no language logic.
import * as vscode from "vscode";
import { registerRunCommands } from "./commands";
import { registerDebugger } from "./debug";
import { OutputPanel } from "./output";
import { Server } from "./server";
import { registerStatus } from "./status";
import { registerViews } from "./views";

let active: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context);
  const output = new OutputPanel();
  context.subscriptions.push(
    output,
    server.onOutput((event) => {
      output.add(event);
    }),
    vscode.commands.registerCommand("lectern.showOutput", () => {
      output.reveal();
    }),
    vscode.commands.registerCommand("lectern.restartServer", () => {
      server.restart();
    }),
    registerRunCommands(server, output),
    registerViews(server),
    registerStatus(server),
    registerDebugger(context),
  );
  server.restart();
  active = server;
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
