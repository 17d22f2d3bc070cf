import { Decoration, EditorView } from "@codemirror/view";
import { Layer } from "./editor";
import type { Span } from "./protocol";
import type { Session } from "./session";

/** Something that a view has drawn, and its place in the text. */
export interface Item {
  element: Element;
  span?: Span | undefined;
}

const pointedAt = Decoration.mark({ class: "pointed" });

/** Links a view to the text: pointing at a place in one marks it in the other. */
export class Pointing {
  private readonly view: EditorView;
  private readonly layer = new Layer("drop", EditorView.outerDecorations);
  private items: Item[] = [];
  private marked: Item[] = [];

  constructor(
    session: Session,
    private readonly pane: HTMLElement,
  ) {
    this.view = session.view;
    session.changed.listen(() => (this.items = []));
    session.use(
      this.layer.extension,
      EditorView.updateListener.of(({ selectionSet, state }) => {
        if (selectionSet) {
          this.fromText(state.selection.main.head);
        }
      }),
      EditorView.domEventObservers({
        mousemove: (event) => {
          const under = this.view.posAndSideAtCoords(event, false);
          this.fromText(under.pos + under.assoc / 2);
        },
      }),
    );
    // Not `pointerover`, which also comes when the keys scroll the view under a resting mouse.
    pane.onpointermove = (event) => {
      this.fromView(this.itemAt(event));
    };
    pane.onclick = (event) => {
      this.fromView(this.itemAt(event), true);
    };
    pane.onkeydown = (event) => {
      this.press(event);
    };
    this.view.dom.onmouseleave = pane.onmouseleave = () => {
      this.markText(undefined);
    };
  }

  /** Takes the items of a view of the current text. */
  show(items: Item[]): void {
    this.items = items;
    this.markText(undefined);
    this.fromText(this.view.state.selection.main.head);
  }

  /** The space between statements belongs to their block, whose item may be far away. */
  private isOnOneLine(item: Item | undefined): boolean {
    const span = item?.span;
    return span !== undefined && span.to <= this.view.state.doc.lineAt(span.from).to;
  }

  private itemAt({ target }: Event): Item | undefined {
    const element = target instanceof Element && target.closest("[role=treeitem]");
    return this.items.find((item) => item.element === element);
  }

  /** Returns the items with the shortest span around an offset. */
  private narrowestAt(offset: number): Item[] {
    let found: Item[] = [];
    let least = Infinity;
    for (const item of this.items) {
      const { from, to } = item.span ?? { from: Infinity, to: Infinity };
      // Between two tokens, the one that starts there comes before the one that ends there.
      const length = to - from + (offset === to ? 0.5 : 0);
      if (from <= offset && offset <= to && length <= least) {
        found = length < least ? [] : found;
        found.push(item);
        least = length;
      }
    }
    return found;
  }

  private fromText(offset: number): void {
    const found = this.narrowestAt(offset);
    if (found[0] !== this.marked[0]) {
      this.mark(found, this.isOnOneLine(found[0]));
      this.markText(undefined);
    }
  }

  private fromView(item: Item | undefined, reveals = false): void {
    if (item) {
      this.mark([item], reveals);
    }
    this.markText(item?.span);
    if (item?.span && reveals) {
      this.view.dispatch({ effects: EditorView.scrollIntoView(item.span.from) });
    }
  }

  private mark(items: Item[], reveals: boolean): void {
    for (const { element } of this.marked) {
      element.ariaSelected = null;
    }
    this.marked = items;
    for (const { element } of items) {
      element.ariaSelected = "true";
    }
    this.pane.setAttribute("aria-activedescendant", items[0]?.element.id ?? "");
    if (reveals) {
      items[0]?.element.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  private markText(span: Span | undefined): void {
    const isVisible = span && span.from < span.to;
    this.layer.set(this.view, isVisible ? [pointedAt.range(span.from, span.to)] : []);
  }

  /** The arrow keys move through the items, and Enter selects an item's text. */
  private press(event: KeyboardEvent): void {
    const [current] = this.marked;
    const index = current ? this.items.indexOf(current) : -1;
    const last = this.items.length - 1;
    const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: last }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      this.fromView(this.items[Math.max(0, Math.min(next, last))], true);
    } else if (event.key === "Enter" && !event.ctrlKey && !event.metaKey && index >= 0) {
      event.preventDefault();
      this.selectText(current?.span);
    }
  }

  private selectText(span: Span | undefined): void {
    if (span) {
      const selection = { anchor: span.to, head: span.from };
      this.view.dispatch({ selection, scrollIntoView: true });
      this.view.focus();
    }
  }
}
