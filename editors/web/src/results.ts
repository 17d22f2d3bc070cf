import { Decoration, WidgetType } from "@codemirror/view";
import { element } from "./dom";
import { Layer } from "./editor";
import { offsetOf, rangeOf } from "./protocol";
import { coalesced, type Session } from "./session";

/** The server renews the results of a long run this often. */
const renewalMs = 250;

class Result extends WidgetType {
  constructor(private readonly label: string) {
    super();
  }

  override eq(other: Result): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return element("span", "result", this.label);
  }
}

/** Shows each line's result beside it. The results are the server's inlay hints. */
export function addResults(session: Session): void {
  const { view } = session;
  const layer = new Layer("drop");
  const refresh = coalesced(async () => {
    const { doc } = view.state;
    const hints = await session.ask("textDocument/inlayHint", { range: rangeOf(doc) });
    const widgets = hints?.map(({ position, label }) =>
      Decoration.widget({ widget: new Result(label), side: 1 }).range(offsetOf(doc, position)),
    );
    layer.set(view, widgets ?? []);
  });

  // The LSP client takes no request from a server, so it cannot be told when to ask again.
  let timer: number | undefined;
  const stopAsking = () => {
    clearInterval(timer);
  };
  session.output.listen(({ kind }) => {
    if (kind === "start") {
      timer = setInterval(refresh, renewalMs);
    } else if (kind === "result" || kind === "error") {
      stopAsking();
      refresh();
    }
  });
  session.opened.listen(stopAsking);
  session.ended.listen(stopAsking);
  session.use(layer.extension);
}
