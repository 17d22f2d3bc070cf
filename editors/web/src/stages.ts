import { element, find, messageOf, prose } from "./dom";
import { Pointing } from "./pointing";
import { type Row, spanOf } from "./protocol";
import { ServerEnded } from "./server";
import { coalesced, type Session } from "./session";
import { drawTree } from "./tree";

/** The view that each tab asks the server for. */
const views: Record<string, { view: string; format?: string } | undefined> = {
  tokens: { view: "tokens" },
  tree: { view: "ast" },
  scopes: { view: "scopes" },
  bytecode: { view: "bytecode" },
  clox: { view: "bytecode", format: "book" },
  ir: { view: "ir" },
};

/** A view is drawn again at a pause in the typing. A long one is slow, and waits for a longer pause. */
const pauseMs = (rows: number) => 30 + rows / 5;

/** The pane that shows a stage of the pipeline for the text, as that is typed. */
export class Stages {
  private readonly pane = find("rows", HTMLElement);
  private readonly remark = find("stage-remark", HTMLElement);
  private readonly chapter = find("chapter", HTMLSelectElement);
  private readonly pointing: Pointing;
  private readonly refresh = coalesced(() => this.draw());
  private tab = "";
  private rowCount = 0;
  private timer?: number;

  constructor(private readonly session: Session) {
    this.pointing = new Pointing(session, this.pane);
    session.changed.listen(() => {
      clearTimeout(this.timer);
      this.timer = setTimeout(this.refresh, pauseMs(this.rowCount));
    });
    session.opened.listen(() => {
      this.clear("");
    });
    this.chapter.onchange = this.refresh;
  }

  show(tab: string): void {
    if (tab !== this.tab) {
      this.tab = tab;
      find("chapter-bar", HTMLElement).hidden = tab !== "clox";
      this.clear("");
      this.refresh();
    }
  }

  private clear(remark: string): void {
    this.pane.replaceChildren();
    this.rowCount = 0;
    this.pointing.show([]);
    this.remark.replaceChildren(...prose(remark));
  }

  private async draw(): Promise<void> {
    const { tab, session } = this;
    if (!views[tab]) {
      return;
    }
    const chapter = tab === "clox" ? Number(this.chapter.value) : 0;
    try {
      const answer = await session.ask("lectern/rows", { ...views[tab], chapter });
      if (answer && tab === this.tab) {
        this.drawRows(answer.rows);
        const count = answer.rows.length.toLocaleString("en");
        this.remark.textContent = answer.cut ? `Only the first ${count} items are shown.` : "";
      }
    } catch (error) {
      if (tab === this.tab) {
        this.clear(error instanceof ServerEnded ? "" : messageOf(error));
      }
    }
  }

  private drawRows(rows: Row[]): void {
    const { doc } = this.session.view.state;
    const { picture, items } = this.tab === "tree" ? drawTree(rows) : drawList(rows);
    this.pane.replaceChildren(picture);
    this.rowCount = rows.length;
    this.pointing.show(
      items.map((item, index) => {
        const { depth = 0, range } = rows[index] ?? {};
        item.id = `row-${String(index)}`;
        item.role = "treeitem";
        item.ariaLevel = String(depth + 1);
        return { element: item, span: range && spanOf(doc, range) };
      }),
    );
  }
}

/** Draws each row on a line, except that the uses of a name share one. */
function drawList(rows: Row[]): { picture: Element; items: Element[] } {
  const picture = element("div", "list");
  const items = rows.map(({ kind, depth, label, detail, range }, index) => {
    const item = element("div", kind, element("span", "label", label));
    if (detail) {
      item.append(" ", element("span", "detail", kind === "use" ? `(${detail})` : detail));
    }
    if (kind === "token" && range) {
      const { line, character } = range.start;
      item.prepend(element("span", "place", `${String(line + 1)}:${String(character + 1)}`), " ");
    }
    if (kind !== "use" || rows[index - 1]?.kind !== "use") {
      const line = element("div", `line of-${kind}`);
      line.style.setProperty("--depth", String(depth));
      picture.append(line);
    }
    picture.lastElementChild?.append(item);
    return item;
  });
  return { picture, items };
}
