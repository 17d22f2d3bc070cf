import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { keymap } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { button, element, find, prose } from "./dom";
import { editsOf } from "./editing";
import { rangeOf, spanOf } from "./protocol";
import { coalesced, type Session } from "./session";

const severities = { 1: "error", 2: "warning", 3: "info", 4: "hint" } as const;

/** A diagnostic in the editor's terms, whose actions are its fixes. */
interface Problem extends Diagnostic {
  actions: { name: string; apply: () => void }[];
}

/** Marks the diagnostics in the text, and lists them below it with their fixes. */
export class Problems {
  private readonly list = find("problems", HTMLElement);
  private readonly status = find("status", HTMLElement);
  /** The server's diagnostics of the current text, once they have come. */
  private published?: lsp.Diagnostic[];
  /** Whether the list is that of the current text. */
  private isCurrent = false;
  /** Whether the user has asked for a fix that is still on its way. */
  private awaitsFix = false;

  constructor(private readonly session: Session) {
    const refresh = coalesced(() => this.refresh());
    session.changed.listen(() => {
      this.published = undefined;
      this.isCurrent = this.awaitsFix = false;
    });
    session.diagnosed.listen((diagnostics) => {
      this.published = diagnostics;
      refresh();
    });
    session.opened.listen(() => {
      this.list.replaceChildren();
    });
    session.ended.listen((reason) => {
      this.show([]);
      this.list.append(element("li", "error", `${reason} An edit or a run starts it again.`));
      this.setStatus("error", "No server");
    });
    session.use(
      keymap.of([
        ...lintKeymap.filter(({ key }) => key === "F8"),
        { key: "Mod-.", run: () => this.focusFix() },
      ]),
    );
  }

  private async refresh(): Promise<void> {
    const { published, session } = this;
    if (!published) {
      return;
    }
    const range = rangeOf(session.view.state.doc);
    const context = { diagnostics: [], only: ["quickfix"] };
    const fixes = await session.ask("textDocument/codeAction", { range, context });
    if (fixes) {
      this.show(published.map((diagnostic) => this.problemOf(diagnostic, fixes)));
    }
  }

  private problemOf(diagnostic: lsp.Diagnostic, allFixes: lsp.CodeAction[]): Problem {
    const { view } = this.session;
    const { doc } = view.state;
    const message = messageIn(diagnostic);
    const span = spanOf(doc, diagnostic.range);
    const fixes = allFixes.filter(({ diagnostics }) =>
      diagnostics?.some(
        (its) => messageIn(its) === message && spanOf(doc, its.range).from === span.from,
      ),
    );
    return {
      ...span,
      severity: severities[diagnostic.severity ?? 1],
      message,
      renderMessage: () => element("span", "", ...prose(message)),
      actions: fixes.map(({ title, edit }) => ({
        name: title.replaceAll("`", ""),
        apply: () => {
          // After an edit its places are wrong, and new fixes are on their way.
          if (view.state.doc === doc) {
            this.session.edit(editsOf(edit), "fix");
          }
          view.focus();
        },
      })),
    };
  }

  private show(problems: Problem[]): void {
    const { view } = this.session;
    view.dispatch(setDiagnostics(view.state, problems));
    const hadFocus = this.list.contains(document.activeElement);
    this.list.replaceChildren(...problems.map((problem) => this.entry(problem)));
    this.isCurrent = true;
    // The focus would be lost with the button that had it.
    if (hadFocus || (this.awaitsFix && view.hasFocus)) {
      this.focusFix();
    }
    const counts = ["error", "warning"].flatMap((severity) => {
      const count = problems.filter((problem) => problem.severity === severity).length;
      const text = `${String(count)} ${severity}${count === 1 ? "" : "s"}`;
      return count ? { severity, text } : [];
    });
    const summary = counts.map(({ text }) => text).join(", ");
    this.setStatus(counts[0]?.severity ?? "ok", summary || "No problems");
  }

  private setStatus(className: string, text: string): void {
    this.status.className = className;
    // A screen reader would read the same words out again at each key.
    if (this.status.textContent !== text) {
      this.status.textContent = text;
    }
  }

  private entry({ from, severity, message, actions }: Problem): HTMLElement {
    const { view } = this.session;
    const line = view.state.doc.lineAt(from);
    const place = button("place", `${String(line.number)}:${String(from - line.from + 1)}`, () => {
      const anchor = Math.min(from, view.state.doc.length);
      view.dispatch({ selection: { anchor }, scrollIntoView: true });
      view.focus();
    });
    const fixes = actions.map(({ name, apply }) => button("fix", name, apply));
    const text = element("span", "message", ...prose(message));
    const entry = element("li", severity, place, element("div", "", text, ...fixes));
    entry.dataset.line = String(line.number);
    return entry;
  }

  /** Moves the focus to the first fix of the cursor's line, or else to the first of all. */
  private focusFix(): boolean {
    this.awaitsFix = !this.isCurrent;
    if (this.awaitsFix) {
      return true;
    }
    const { view } = this.session;
    const { doc, selection } = view.state;
    const line = String(doc.lineAt(selection.main.head).number);
    const first = (selector: string) => this.list.querySelector<HTMLElement>(selector);
    (first(`[data-line="${line}"] .fix`) ?? first(".fix") ?? view).focus();
    return true;
  }
}

function messageIn({ message }: lsp.Diagnostic): string {
  return typeof message === "string" ? message : message.value;
}
