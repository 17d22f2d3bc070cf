import * as vscode from "vscode";

/** Returns what an error says, without its code or its stack. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs an action. A failure is shown as a notification, where VS Code would open a dialog. */
export async function showingFailure(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) {
      void vscode.window.showWarningMessage(messageOf(error));
    }
  }
}

/** Shows an error with a button that runs a command. */
export async function showErrorWithButton(message: string, button: vscode.Command): Promise<void> {
  if (await vscode.window.showErrorMessage(message, button.title)) {
    await vscode.commands.executeCommand(
      button.command,
      ...((button.arguments ?? []) as unknown[]),
    );
  }
}
