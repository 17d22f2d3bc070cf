// The commands about the code at the cursor, and the indentation that follows a key.
// The LSP client has its own rename and format, but it guesses where a name ends, which is wrong
// for `list-ref`, and it misplaces edits that arrive after more typing.
import { forEachDiagnostic } from "@codemirror/lint";
import { jumpToDefinition } from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, keymap, showDialog } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { closeNotice, find, notify } from "./dom";
import { positionOf } from "./protocol";
import { attempt, coalesced, type Session } from "./session";

const options: lsp.FormattingOptions = { tabSize: 2, insertSpaces: true };

/** Returns the edits to the only document that there is. */
export function editsOf(edit?: lsp.WorkspaceEdit): lsp.TextEdit[] {
  return Object.values(edit?.changes ?? {}).flat();
}

/** Gives each command a key, and a button for those who have no keyboard. */
export function addEditing(session: Session): void {
  const { view } = session;
  const commands = [
    { id: "describe", key: "Mod-i", run: () => describe(view) },
    { id: "definition", key: "F12", run: () => jumpToDefinition(view) },
    { id: "rename", key: "F2", run: () => attempt(rename(session)) },
    { id: "format", key: "Shift-Alt-f", run: () => attempt(format(session)) },
  ];
  for (const { id, key, run } of commands) {
    const press = () => {
      closeNotice();
      view.focus();
      void run();
      return true;
    };
    find(id, HTMLButtonElement).onclick = press;
    session.use(keymap.of([{ key, run: press }]));
  }
  session.use(indentation(session));
}

function describe(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, {
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
  return true;
}

async function rename(session: Session): Promise<void> {
  const { view } = session;
  const { doc, selection } = view.state;
  const position = positionOf(doc, selection.main.head);
  const target = await session.ask("textDocument/prepareRename", { position });
  if (!target) {
    notify("Put the cursor on a name to rename it.");
    return;
  }
  const { close, result } = showDialog(view, {
    label: "New name",
    input: { name: "name", value: target.placeholder, autocapitalize: "off", autocomplete: "off" },
    submitLabel: "Rename",
    focus: true,
    top: true,
  });
  const form = await result;
  view.dispatch({ effects: close });
  if (form && view.state.doc === doc) {
    const newName = new FormData(form).get("name");
    const edit = await session.ask("textDocument/rename", { position, newName });
    session.edit(editsOf(edit), "rename");
  }
}

async function format(session: Session): Promise<void> {
  const edits = await session.ask("textDocument/formatting", { options });
  session.edit(edits ?? [], "format");
  const severities = new Set<string>();
  forEachDiagnostic(session.view.state, ({ severity }) => severities.add(severity));
  if (edits?.length === 0 && severities.has("error")) {
    notify("Nothing has changed. A program with a syntax error cannot be formatted.");
  }
}

/** Has the server indent after each key that it asks for, in order, however fast they come. */
function indentation(session: Session): Extension {
  const { view } = session;
  const keys: { ch: string; offset: number }[] = [];
  session.opened.listen(() => (keys.length = 0));

  const indent = coalesced(async () => {
    for (let key = keys[0]; key; key = keys[0]) {
      const position = positionOf(view.state.doc, key.offset);
      const params = { position, ch: key.ch, options };
      const edits = await session.ask("textDocument/onTypeFormatting", params);
      if (edits) {
        keys.shift();
        session.edit(edits, "input.type.indent");
      }
    }
  });

  return EditorView.updateListener.of(({ changes, state, transactions }) => {
    for (const key of keys) {
      key.offset = changes.mapPos(key.offset);
    }
    const triggers = session.server.client.serverCapabilities?.documentOnTypeFormattingProvider;
    const isTyping = transactions.some((transaction) => transaction.isUserEvent("input"));
    if (!triggers || !isTyping) {
      return;
    }
    const wanted = [triggers.firstTriggerCharacter, ...(triggers.moreTriggerCharacter ?? [])];
    changes.iterChanges((_fromBefore, _toBefore, _from, _to, inserted) => {
      // Enter brings the indentation of the line above with it.
      const ch = inserted.toString().replace(/^\n\s*$/, "\n");
      if (wanted.includes(ch)) {
        keys.push({ ch, offset: state.selection.main.head });
        indent();
      }
    });
  });
}
