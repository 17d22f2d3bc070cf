import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { messageOf, notify } from "./dom";
import type { Language } from "./languages";
import { type Output, type Results, spanOf } from "./protocol";
import { Server, ServerEnded } from "./server";
import { Signal } from "./signal";

/** The editor and the language server, joined. Every feature of the page is built on this. */
export class Session {
  readonly view: EditorView;

  /** Another program is in the editor. */
  readonly opened = new Signal();
  /** The server has a new text: after an edit, an opening or a restart. */
  readonly changed = new Signal();
  /** A server is starting, and has none of the state of the one before. */
  readonly started = new Signal();
  readonly ended = new Signal<string>();
  /** Only the diagnostics of the current text are told. */
  readonly diagnosed = new Signal<lsp.Diagnostic[]>();
  readonly output = new Signal<Output>();

  server = this.startServer();
  private readonly connection = new Compartment();
  private readonly extensions: Extension[] = [];
  private uri = "";
  private languageId = "";
  private openings = 0;

  constructor(parent: HTMLElement) {
    this.view = new EditorView({ parent });
    this.use(
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) {
          this.revive();
          this.server.client.sync();
          this.changed.tell();
        }
      }),
    );
  }

  /** Adds to the editor of each program that is opened from now on. */
  use(...extensions: Extension[]): void {
    this.extensions.push(extensions);
  }

  open(language: Language, text: string): void {
    // A new name each time, so that late news of the last program is not taken for this one's.
    this.uri = `untitled:/${String(++this.openings)}/main${language.suffix}`;
    this.languageId = language.id;
    const extensions = [this.connection.of(this.plugin()), this.extensions];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.revive();
    this.opened.tell();
    this.changed.tell();
  }

  private plugin(): Extension {
    return this.server.client.plugin(this.uri, this.languageId);
  }

  private startServer(): Server {
    const server: Server = new Server({
      diagnostics: ({ uri, version, diagnostics }) => {
        if (uri === this.uri && version === server.client.workspace.getFile(uri)?.version) {
          this.diagnosed.tell(diagnostics);
        }
      },
      output: (news) => {
        if (news.uri === this.uri) {
          this.output.tell(news);
        }
      },
      ended: (reason) => {
        this.ended.tell(reason);
      },
    });
    return server;
  }

  /**
   * Replaces a server that has ended. That waits for the user's next edit or run, since the same
   * text might end the new one too.
   */
  revive(): void {
    if (this.server.hasEnded) {
      this.server = this.startServer();
      this.view.dispatch({ effects: this.connection.reconfigure(this.plugin()) });
      this.started.tell();
      this.changed.tell();
    }
  }

  /** Asks about the current text. The result is undefined if that has changed meanwhile. */
  async ask<M extends keyof Results>(method: M, params = {}): Promise<Results[M] | undefined> {
    const { doc } = this.view.state;
    const textDocument = { uri: this.uri };
    const result = await this.server.request<Results[M]>(method, { textDocument, ...params });
    return this.view.state.doc === doc ? result : undefined;
  }

  async command(command: string, fields = {}): Promise<void> {
    const params = { command, arguments: [{ uri: this.uri, ...fields }] };
    await this.server.request("workspace/executeCommand", params);
  }

  /** Applies edits to the current text, as one step to undo. */
  edit(edits: lsp.TextEdit[], userEvent: string): void {
    const { state } = this.view;
    const changes = state.changes(
      edits.map(({ range, newText }) => ({ ...spanOf(state.doc, range), insert: newText })),
    );
    // The cursor stays after what is put at its place, such as indentation.
    this.view.dispatch({ changes, selection: state.selection.map(changes, 1), userEvent });
  }
}

/** Lets a task go on by itself, and tells the user if it fails. A server's end is told elsewhere. */
export function attempt(task: Promise<unknown>): Promise<unknown> {
  return task.catch((error: unknown) => {
    if (!(error instanceof ServerEnded)) {
      notify(messageOf(error));
    }
  });
}

/** Returns a function that has a task done soon. Calls during the task have it done once more. */
export function coalesced(task: () => Promise<void>, delayMs = 0): () => void {
  let isWanted = false;
  let isBusy = false;
  async function work() {
    isBusy = true;
    while (isWanted) {
      await new Promise((resolve) => setTimeout(resolve, delayMs));
      isWanted = false;
      await attempt(task());
    }
    isBusy = false;
  }
  return () => {
    isWanted = true;
    if (!isBusy) {
      void work();
    }
  };
}
