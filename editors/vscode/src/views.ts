import { posix } from "node:path";
import * as vscode from "vscode";
import type { CurrentFile } from "./current";
import { messageOf } from "./messages";
import type { Server } from "./server";

const scheme = "lectern-view";
const refreshDelayMs = 200;

const views = ["tokens", "ast", "scopes", "bytecode", "clox", "ir", "asm"];

/** Returns the fields of `lectern.show` that ask for a view. */
function fieldsOf(view: string): object {
  if (view !== "clox") {
    return { view };
  }
  const chapter = vscode.workspace.getConfiguration("lectern").get<number>("cloxChapter");
  return { view: "bytecode", format: "book", chapter };
}

/** A view's URI holds all that its text depends on: the file's as query, the stage as fragment. */
function viewUri(file: vscode.Uri, view: string): vscode.Uri {
  const path = `${posix.basename(file.path)}.${view}`;
  return vscode.Uri.from({ scheme, path, query: file.toString(), fragment: view });
}

interface ViewTab {
  tab: vscode.Tab;
  uri: vscode.Uri;
}

function viewTabs(): ViewTab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap((tab) => (tab.input instanceof vscode.TabInputText ? { tab, uri: tab.input.uri } : []))
    .filter(({ uri }) => uri.scheme === scheme);
}

/** Returns the open views of a file, or of the files in a folder. */
function tabsOf(place: vscode.Uri): ViewTab[] {
  return viewTabs().filter(({ uri }) => `${uri.query}/`.startsWith(`${place.toString()}/`));
}

async function closeViewsOf(place: vscode.Uri): Promise<void> {
  const tabs = tabsOf(place).map(({ tab }) => tab);
  await vscode.window.tabGroups.close(tabs, true);
}

/** Adds the commands that open a stage of the pipeline beside a file, and keep it up to date. */
export function registerViews(server: Server, current: CurrentFile): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provider: vscode.TextDocumentContentProvider = {
    onDidChange: changed.event,
    async provideTextDocumentContent({ query, fragment: view }) {
      try {
        // The server knows only open files, and a renamed one may not be open yet.
        const { uri } = await vscode.workspace.openTextDocument(vscode.Uri.parse(query));
        return (await server.execute<{ text: string }>("lectern.show", uri, fieldsOf(view))).text;
      } catch (error) {
        return messageOf(error);
      }
    },
  };

  async function open(uri: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
    changed.fire(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    // Plain text would mark the unmatched brackets of quoted source lines.
    await vscode.languages.setTextDocumentLanguage(document, "lectern-view");
    await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: false });
  }

  async function follow(from: vscode.Uri, to: vscode.Uri): Promise<void> {
    for (const { tab, uri } of tabsOf(from)) {
      const file = vscode.Uri.parse(to.toString() + uri.query.slice(from.toString().length));
      await open(viewUri(file, uri.fragment), tab.group.viewColumn);
    }
    await closeViewsOf(from);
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
      for (const { uri } of tabsOf(document.uri)) {
        refreshSoon(uri);
      }
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("lectern.cloxChapter")) {
        for (const { uri } of viewTabs()) {
          refreshSoon(uri);
        }
      }
    }),
    vscode.workspace.onDidRenameFiles(async ({ files }) => {
      for (const { oldUri, newUri } of files) {
        await follow(oldUri, newUri);
      }
    }),
    vscode.workspace.onDidDeleteFiles(({ files }) => Promise.all(files.map(closeViewsOf))),
    vscode.workspace.onDidCloseTextDocument(async ({ uri, isUntitled }) => {
      if (isUntitled) {
        await closeViewsOf(uri);
      }
    }),
    ...views.map((view) =>
      current.registerCommand(`lectern.show.${view}`, ({ document }) =>
        open(viewUri(document.uri, view), vscode.ViewColumn.Beside),
      ),
    ),
  );
}
