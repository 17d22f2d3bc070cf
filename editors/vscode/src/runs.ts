import * as vscode from "vscode";
import type { Server } from "./server";

/** Knows which files the server is running. */
export class Runs {
  // Counts by URI, since a run may start before the one that it cancels has ended.
  private readonly counts = new Map<string, number>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;

  readonly onChange = this.changed.event;

  constructor(server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      server.onState(() => {
        this.counts.clear();
        this.changed.fire();
      }),
      server.onOutput(({ uri, kind }) => {
        if (kind === "start") {
          this.add(uri, 1);
        } else if (kind === "result" || kind === "error") {
          this.add(uri, -1);
        }
      }),
    );
  }

  has(file: vscode.Uri): boolean {
    return this.counts.has(file.toString());
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private add(uri: string, change: number): void {
    const key = vscode.Uri.parse(uri).toString();
    const count = (this.counts.get(key) ?? 0) + change;
    if (count > 0) {
      this.counts.set(key, count);
    } else {
      this.counts.delete(key);
    }
    this.changed.fire();
  }
}
