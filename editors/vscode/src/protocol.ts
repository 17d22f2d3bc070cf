// What the server adds to standard LSP. docs/language-server.md describes it.
import { NotificationType } from "vscode-languageclient/node";

/**
 * Each start is followed by any amount of output, then by one result or one error.
 * A note may come at any time.
 */
export interface OutputEvent {
  uri: string;
  kind: "start" | "output" | "result" | "error" | "note";
  text: string;
}

export const outputNotification = new NotificationType<OutputEvent>("lectern/output");

/** The answer to `lectern.run`, `lectern.profile` and `lectern.eval`. */
export interface RunAnswer {
  output: string;
  value: string | null;
  error: { code: string; message: string } | null;
}
