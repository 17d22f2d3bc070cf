import { posix } from "node:path";
import * as vscode from "vscode";
import { registerEditorCommand } from "./commands";
import { views } from "./protocol";
import type { Server } from "./server";

const scheme = "lectern-view";
const refreshDelayMs = 200;

/** Adds the commands that open a stage of the pipeline beside a file, and keep it up to date. */
export function registerViews(server: Server): vscode.Disposable {
  // A view's URI holds all that its text depends on: the file's as query, the stage as fragment.
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changed.event,
    provideTextDocumentContent: ({ query, fragment: view }) =>
      server.execute<{ text: string }>("lectern.show", vscode.Uri.parse(query), { view }).then(
        (answer) => answer.text,
        (error: unknown) => (error instanceof Error ? error.message : String(error)),
      ),
  };

  async function open(file: vscode.Uri, view: string): Promise<void> {
    const path = `${posix.basename(file.path)}.${view}`;
    const uri = vscode.Uri.from({ scheme, path, query: file.toString(), fragment: view });
    changed.fire(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    // Plain text would mark the unmatched brackets of quoted source lines.
    await vscode.languages.setTextDocumentLanguage(document, "lectern-view");
    await vscode.window.showTextDocument(uri, {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }

  const timers = new Map<string, NodeJS.Timeout>();
  function refreshSoon(view: vscode.Uri): void {
    const key = view.toString();
    clearTimeout(timers.get(key));
    const refresh = () => {
      timers.delete(key);
      changed.fire(view);
    };
    timers.set(key, setTimeout(refresh, refreshDelayMs));
  }

  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(scheme, provider),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      for (const { uri } of vscode.workspace.textDocuments) {
        if (uri.scheme === scheme && uri.query === document.uri.toString()) {
          refreshSoon(uri);
        }
      }
    }),
    ...views.map((view) =>
      registerEditorCommand(`lectern.show.${view}`, ({ document }) => open(document.uri, view)),
    ),
  );
}
