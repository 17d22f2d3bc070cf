import { LSPClient, type Transport } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import type * as lsp from "vscode-languageserver-protocol";
import type { Output } from "./protocol";

export interface Listener {
  diagnostics(params: lsp.PublishDiagnosticsParams): void;
  output(params: Output): void;
  ended(reason: string): void;
}

/** The answer to every request that was under way when its server ended. */
export class ServerEnded extends Error {}

/** The longest delay that a browser's timer takes. A run has the server's limit instead. */
const noTimeoutMs = 2 ** 31 - 1;

function transportOn(port: MessagePort): Transport {
  return {
    send(message) {
      port.postMessage(message);
    },
    subscribe(receive) {
      port.onmessage = (event: MessageEvent<string>) => {
        receive(event.data);
      };
    },
    unsubscribe() {
      port.onmessage = null;
    },
  };
}

/** A language server in a worker of its own. It takes requests at once, and answers once loaded. */
export class Server {
  readonly client: LSPClient;
  hasEnded = false;
  private readonly worker = new Worker(WORKER_FILE);
  private readonly waiting = new Set<(error: ServerEnded) => void>();

  constructor(private readonly listener: Listener) {
    this.client = new LSPClient({
      timeout: noTimeoutMs,
      // The server has escaped the user's text in its Markdown. This is a second guard.
      sanitizeHTML: (html) =>
        DOMPurify.sanitize(html, {
          ALLOWED_TAGS: ["p", "pre", "code", "br", "ul", "ol", "li"],
          ALLOWED_ATTR: [],
        }),
      extensions: [{ clientCapabilities: { experimental: { lecternOutput: true } } }],
      unhandledNotification(_client, method, params) {
        if (method === "textDocument/publishDiagnostics") {
          listener.diagnostics(params as lsp.PublishDiagnosticsParams);
        } else if (method === "lectern/output") {
          listener.output(params as Output);
        }
      },
    });
    const { port1, port2 } = new MessageChannel();
    this.client.connect(transportOn(port1));
    this.worker.postMessage(null, [port2]);
    this.worker.onmessage = (event: MessageEvent<string>) => {
      this.end(`The language server ${event.data}.`);
    };
    this.worker.onerror = (event: ErrorEvent | Event) => {
      event.preventDefault();
      const cause = event instanceof ErrorEvent ? event.message : "its script could not be loaded";
      this.end(`The language server has stopped: ${cause}.`);
    };
  }

  request<Result>(method: string, params: object): Promise<Result> {
    if (this.hasEnded) {
      return Promise.reject(new ServerEnded());
    }
    this.client.sync();
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void this.client
        .request<object, Result>(method, params)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Ends the worker, whatever it is doing. */
  end(reason: string): void {
    if (this.hasEnded) {
      return;
    }
    this.hasEnded = true;
    this.worker.terminate();
    this.client.disconnect();
    for (const reject of this.waiting) {
      reject(new ServerEnded());
    }
    this.listener.ended(reason);
  }
}
