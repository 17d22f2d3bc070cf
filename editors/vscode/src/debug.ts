import * as vscode from "vscode";
import { findBinary } from "./binary";
import { languages } from "./protocol";

/** Adds the debugger, which without a launch.json debugs the active file. */
export function registerDebugger(context: vscode.ExtensionContext): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugAdapterDescriptorFactory("lectern", {
      createDebugAdapterDescriptor: async () =>
        new vscode.DebugAdapterExecutable(await findBinary(context), ["dap"]),
    }),
    vscode.debug.registerDebugConfigurationProvider("lectern", {
      resolveDebugConfiguration(_folder, configuration) {
        if (configuration.request) {
          return configuration;
        }
        const document = vscode.window.activeTextEditor?.document;
        if (!document || document.isUntitled || !languages.includes(document.languageId)) {
          void vscode.window.showErrorMessage(
            "To debug, open a Lox, Kaleidoscope or crisp file that has been saved.",
          );
          return undefined;
        }
        return {
          ...configuration, // "Run Without Debugging" has set noDebug
          type: "lectern",
          request: "launch",
          name: "Debug this file",
          program: document.uri.fsPath,
          language: document.languageId,
        };
      },
    }),
  );
}
