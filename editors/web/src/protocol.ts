// The requests that the page makes. Those beyond LSP are in docs/language-server.md.
import type { Text } from "@codemirror/state";
import type * as lsp from "vscode-languageserver-protocol";

/** The result of each request about the document. */
export interface Results {
  "textDocument/codeAction": lsp.CodeAction[];
  "textDocument/formatting": lsp.TextEdit[];
  "textDocument/inlayHint": { position: lsp.Position; label: string }[];
  "textDocument/onTypeFormatting": lsp.TextEdit[];
  "textDocument/prepareRename": { placeholder: string } | null;
  "textDocument/rename": lsp.WorkspaceEdit;
  "textDocument/semanticTokens/range": lsp.SemanticTokens;
  "lectern/dialect": Dialect;
  "lectern/enable": lsp.TextEdit[];
  "lectern/rows": { rows: Row[]; cut: boolean };
}

export interface Dialect {
  lineComment: string;
  inBook: boolean;
  hasIR: boolean;
  extensions: { name: string; example: string; doc: string; enabled: boolean }[];
}

export interface Row {
  kind: "token" | "node" | "scope" | "binding" | "use" | "function" | "source" | "instruction";
  depth: number;
  label: string;
  detail: string;
  range?: lsp.Range;
}

/** The parameters of `lectern/output`. */
export interface Output {
  uri: string;
  kind: "start" | "output" | "result" | "error" | "note";
  text: string;
}

/** A range as the editor counts it. */
export interface Span {
  from: number;
  to: number;
}

export function positionOf(doc: Text, offset: number): lsp.Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetOf(doc: Text, { line, character }: lsp.Position): number {
  return doc.line(line + 1).from + character;
}

export function rangeOf(doc: Text, { from, to }: Span = { from: 0, to: doc.length }): lsp.Range {
  return { start: positionOf(doc, from), end: positionOf(doc, to) };
}

export function spanOf(doc: Text, { start, end }: lsp.Range): Span {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}
