import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, placeholder } from "@codemirror/view";

/** The oldest text is dropped past this many characters. One run gives at most half as many. */
const mostCharacters = 1 << 21;

const remarked = StateEffect.define<{ from: number; to: number; kind: string }>();

const remarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects }) {
    const add = effects
      .filter((effect) => effect.is(remarked))
      .map(({ value }) => Decoration.mark({ class: value.kind }).range(value.from, value.to));
    return marks.map(changes).update({ add });
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The output of runs. It is an editor, since that draws only the lines that are in view. */
export class Transcript {
  private readonly view: EditorView;

  constructor(parent: HTMLElement) {
    const extensions = [
      remarks,
      placeholder("Run the program to see its output here."),
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Output", tabindex: "0" }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  clear(): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length } });
  }

  print(text: string): void {
    this.append(text);
  }

  /** Adds a line that the program did not print. */
  remark(kind: "entry" | "value" | "failure" | "note", text: string): void {
    const { doc } = this.view.state;
    if (doc.line(doc.lines).length > 0) {
      this.append("\n");
    }
    this.append(`${text}\n`, kind);
  }

  private append(text: string, kind?: string): void {
    const { state, scrollDOM } = this.view;
    const insert = state.toText(text);
    const dropped = Math.min(
      state.doc.length,
      Math.max(0, state.doc.length + insert.length - mostCharacters),
    );
    const from = state.doc.length - dropped;
    const to = from + insert.length;
    const effects: StateEffect<unknown>[] = kind ? [remarked.of({ from, to, kind })] : [];
    // Someone who has scrolled up to read is left there until the run has something to say.
    const { scrollHeight, scrollTop, clientHeight } = scrollDOM;
    if (kind || scrollHeight - scrollTop < 2 * clientHeight) {
      effects.push(EditorView.scrollIntoView(to));
    }
    this.view.dispatch({
      changes: [
        { from: 0, to: dropped },
        { from: state.doc.length, insert },
      ],
      effects,
    });
  }
}
