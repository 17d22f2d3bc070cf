import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { hoverTooltips, serverCompletionSource, signatureHelp } from "@codemirror/lsp-client";
import { search, searchKeymap } from "@codemirror/search";
import { type Extension, Prec, type Range, StateEffect, StateField } from "@codemirror/state";
import {
  type Command,
  Decoration,
  type DecorationSet,
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  ViewPlugin,
} from "@codemirror/view";

/** Enter starts a new line if the word is typed in full. Else it takes the completion. */
const completeOnEnter: Command = (view) => {
  const { state } = view;
  const { head } = state.selection.main;
  const label = selectedCompletion(state)?.label ?? "";
  if (state.sliceDoc(Math.max(0, head - label.length), head) !== label && acceptCompletion(view)) {
    return true;
  }
  closeCompletion(view);
  return false;
};

/** The list of problems takes its room from the editor, and must not cover the line being typed. */
const cursorStaysInView = ViewPlugin.define((view) => {
  const observer = new ResizeObserver(() => {
    if (view.hasFocus) {
      view.dispatch({ scrollIntoView: true });
    }
  });
  observer.observe(view.dom);
  return {
    destroy() {
      observer.disconnect();
    },
  };
});

/** What the editor component and its LSP client do for any text. */
export const basics: Extension = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  history(),
  drawSelection(),
  bracketMatching(),
  search({ top: true }),
  cursorStaysInView,
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Program", "aria-describedby": "leaving" }),
  hoverTooltips(),
  signatureHelp(),
  autocompletion({ override: [serverCompletionSource], defaultKeymap: false }),
  Prec.highest(
    keymap.of([
      { key: "Enter", run: completeOnEnter },
      { key: "Tab", run: acceptCompletion },
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
    ]),
  ),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
];

/** Decorations that are set from outside. An edit moves them along, or drops them. */
export class Layer {
  readonly extension: Extension;
  private readonly replacement = StateEffect.define<DecorationSet>();

  constructor(onEdit: "move" | "drop", facet = EditorView.decorations) {
    this.extension = StateField.define<DecorationSet>({
      create: () => Decoration.none,
      update: (decorations, { docChanged, changes, effects }) => {
        const kept = docChanged && onEdit === "drop" ? Decoration.none : decorations.map(changes);
        return effects.find((effect) => effect.is(this.replacement))?.value ?? kept;
      },
      provide: (field) => facet.from(field),
    });
  }

  set(view: EditorView, ranges: Range<Decoration>[]): void {
    view.dispatch({ effects: this.replacement.of(Decoration.set(ranges, true)) });
  }
}
