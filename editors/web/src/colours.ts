import { Decoration, EditorView } from "@codemirror/view";
import { Layer } from "./editor";
import { offsetOf, rangeOf } from "./protocol";
import { coalesced, type Session } from "./session";

/** Colours the part of the text that is in view, by the server's semantic tokens. */
export function addColours(session: Session): void {
  const { view } = session;
  const layer = new Layer("move");
  const refresh = coalesced(async () => {
    const { doc } = view.state;
    const range = rangeOf(doc, view.viewport);
    const tokens = await session.ask("textDocument/semanticTokens/range", { range });
    const legend = session.server.client.serverCapabilities?.semanticTokensProvider?.legend;
    if (!tokens || !legend) {
      return;
    }
    const marks = legend.tokenTypes.map((type) => Decoration.mark({ class: `is-${type}` }));
    const ranges = [];
    // Each token is five numbers, and its place is counted from the token before.
    const at = { line: 0, character: 0 };
    for (let i = 0; i < tokens.data.length; i += 5) {
      const [lines = 0, characters = 0, length = 0, type = 0] = tokens.data.slice(i, i + 5);
      at.line += lines;
      at.character = characters + (lines ? 0 : at.character);
      const from = offsetOf(doc, at);
      ranges.push(marks[type]?.range(from, from + length) ?? []);
    }
    layer.set(view, ranges.flat());
  });
  session.changed.listen(refresh);
  session.use(
    layer.extension,
    EditorView.updateListener.of(({ viewportMoved }) => {
      if (viewportMoved) {
        refresh();
      }
    }),
  );
}
