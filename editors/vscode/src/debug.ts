import { resolve } from "node:path";
import * as vscode from "vscode";
import { findBinary } from "./binary";
import type { CurrentFile } from "./current";
import { isProgram, languages } from "./languages";
import type { Runs } from "./runs";
import type { Saves } from "./saving";
import type { Server } from "./server";

/** Adds the debugger, which without a launch.json debugs the current file. */
export function registerDebugger(
  context: vscode.ExtensionContext,
  current: CurrentFile,
): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugAdapterDescriptorFactory("lectern", {
      createDebugAdapterDescriptor: async () =>
        new vscode.DebugAdapterExecutable(await findBinary(context), ["dap"]),
    }),
    vscode.debug.registerDebugConfigurationProvider("lectern", {
      resolveDebugConfiguration: (_folder, configuration) =>
        withProgram(configuration, current.editor?.document),
      resolveDebugConfigurationWithSubstitutedVariables: withFolder,
    }),
    vscode.languages.registerEvaluatableExpressionProvider(languages, {
      provideEvaluatableExpression: expressionAt,
    }),
  );
}

/** Leaves the running of a file to the debugger, though VS Code saves it before debugging. */
export function preventDoubleRuns(server: Server, saves: Saves, runs: Runs): vscode.Disposable {
  return vscode.Disposable.from(
    // package.json binds VS Code's keys for debugging to this, each with its usual command.
    vscode.commands.registerCommand("lectern.saveAndDebug", async (usualCommand: string) => {
      await saves.saveForDebugger();
      await vscode.commands.executeCommand(usualCommand);
    }),
    // A menu or a button gives no warning before it saves, so that run can only be ended.
    vscode.debug.onDidStartDebugSession(async ({ type, configuration }) => {
      if (type !== "lectern") {
        return;
      }
      const file = vscode.Uri.file(String(configuration.program));
      if (runs.has(file)) {
        await server.execute("lectern.reset", file);
      }
    }),
  );
}

/** Names the current file in a configuration that is empty or asks for `${file}`. */
function withProgram(
  configuration: vscode.DebugConfiguration,
  document: vscode.TextDocument | undefined,
): vscode.DebugConfiguration | undefined {
  // VS Code's own `${file}` is the Output panel or a view, if that has the focus.
  const active = vscode.window.activeTextEditor?.document;
  const isWrongFile = configuration.program === "${file}" && !(active && isProgram(active));
  if (configuration.request && !(isWrongFile && document)) {
    return configuration;
  }
  if (!document || document.isUntitled) {
    void vscode.window.showErrorMessage(
      "To debug, open a Lox, Kaleidoscope or crisp file that has been saved.",
    );
    return undefined;
  }
  return {
    language: document.languageId,
    ...configuration, // "Run Without Debugging" has set noDebug
    type: "lectern",
    request: "launch",
    name: configuration.name || "Debug this file",
    program: document.uri.fsPath,
  };
}

/** Makes relative paths start from the workspace folder. */
function withFolder(
  folder: vscode.WorkspaceFolder | undefined,
  configuration: vscode.DebugConfiguration,
): vscode.DebugConfiguration {
  const base = folder ?? vscode.workspace.workspaceFolders?.[0];
  const { cwd = ".", program } = configuration as { cwd?: unknown; program?: unknown };
  if (!base || typeof cwd !== "string" || typeof program !== "string" || !program) {
    return configuration;
  }
  const start = resolve(base.uri.fsPath, cwd);
  return { ...configuration, cwd: start, program: resolve(start, program) };
}

/**
 * Returns what to show under the mouse while the program is paused. VS Code's own guess takes
 * crisp's `total-cost` for two names, and `x*y` for one.
 */
function expressionAt(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.EvaluatableExpression | undefined {
  const word = document.getWordRangeAtPosition(position);
  if (!word) {
    return undefined;
  }
  if (document.languageId !== "lox") {
    return new vscode.EvaluatableExpression(word);
  }
  // A field needs its object: on `b` in `a.b.c`, the expression is `a.b`.
  const before = document.lineAt(position).text.slice(0, word.start.character);
  const start = before.search(/(\w+\.)*$/);
  if (before[start - 1] === ".") {
    return undefined; // as in `f().b`, where a hover may not call `f`
  }
  return new vscode.EvaluatableExpression(word.with(word.start.with({ character: start })));
}
