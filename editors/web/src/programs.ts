// Which program is in the editor. The address decides: an example, a shared program or, with no
// fragment, the user's own in the chosen language. Edits to each are saved under a name of its
// own, so opening one never overwrites another.
import { isolateHistory } from "@codemirror/commands";
import { Annotation } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { closeNotice, element, find, messageOf, notify } from "./dom";
import { type Language, languages, languageWithId } from "./languages";
import { decodeLink, encodeLink } from "./link";
import type { Contents, Program } from "./program";
import { attempt, type Session } from "./session";
import * as storage from "./storage";

interface Source {
  /** The name under which edits are saved. */
  name: string;
  original: Program;
  /** What the banner calls it. The user's own program has no banner. */
  title?: string;
}

const examplePrefix = "example=";

function exampleNamed(file: string): Program {
  const language = languages.find(({ suffix }) => file.endsWith(suffix));
  const text = EXAMPLES[file];
  if (!language || text === undefined) {
    throw new Error("This link names an example that this playground does not have.");
  }
  return { language, text, input: EXAMPLES[file.replace(/\.\w+$/, ".in")] ?? "" };
}

function ownSource(language: Language): Source {
  return { name: `program.${language.id}`, original: exampleNamed(language.starter) };
}

async function sourceAt(fragment: string): Promise<Source> {
  const name = `edited.${fragment}`;
  if (fragment.startsWith(examplePrefix)) {
    const file = fragment.slice(examplePrefix.length);
    return { name, original: exampleNamed(file), title: `The example ${file}` };
  }
  return { name, original: await decodeLink(fragment), title: "A shared program" };
}

/** Marks a change that comes from storage, and so needs no saving. */
const loaded = Annotation.define<true>();

export class Programs {
  private readonly input = find("input", HTMLTextAreaElement);
  private readonly languageMenu = find("language", HTMLSelectElement);
  private ownLanguage = languageWithId(storage.read("language")) ?? languages[0];
  private source = ownSource(this.ownLanguage);

  constructor(private readonly session: Session) {
    session.use(
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((transaction) => transaction.annotation(loaded))) {
          this.save();
        }
      }),
    );
    this.input.oninput = () => {
      this.save();
    };
    // Two tabs on one program stay alike, so neither saves over what was typed in the other.
    storage.watch((name) => {
      const saved = name === this.source.name && storage.loadContents(name);
      if (saved) {
        this.replace(saved);
      }
    });
    addEventListener("hashchange", () => void this.followAddress());
    this.connectControls();
  }

  private connectControls(): void {
    this.languageMenu.append(...languages.map(({ id, title }) => new Option(title, id)));
    this.languageMenu.onchange = () => {
      this.ownLanguage = languageWithId(this.languageMenu.value) ?? this.ownLanguage;
      storage.write("language", this.ownLanguage.id);
      this.goTo("");
    };
    const examples = find("examples", HTMLElement);
    for (const { title, suffix } of languages) {
      examples.append(element("h2", "", title));
      for (const file of Object.keys(EXAMPLES).filter((name) => name.endsWith(suffix))) {
        const link = element("a", "", file);
        link.href = `#${examplePrefix}${file}`;
        link.onclick = () => {
          examples.hidePopover();
        };
        examples.append(link);
      }
    }
    find("back", HTMLButtonElement).onclick = () => {
      this.goTo("");
      this.session.view.focus();
    };
    find("restore", HTMLButtonElement).onclick = () => {
      this.replace(this.source.original);
      this.save();
      this.session.view.focus();
    };
    find("share", HTMLButtonElement).onclick = () => void attempt(this.share());
  }

  private goTo(fragment: string): void {
    if (location.hash.slice(1) !== fragment) {
      history.pushState(null, "", pageAddress() + (fragment && `#${fragment}`));
    }
    void this.followAddress();
  }

  /** Opens the program that the address names. It never runs it. */
  async followAddress(): Promise<void> {
    closeNotice();
    const { hash } = location;
    let source = ownSource(this.ownLanguage);
    try {
      source = hash ? await sourceAt(hash.slice(1)) : source;
    } catch (error) {
      notify(`${messageOf(error)} Your own program is shown instead.`);
    }
    if (hash !== location.hash) {
      return;
    }
    this.source = source;
    const { text, input } = storage.loadContents(source.name) ?? source.original;
    this.input.value = input;
    find("input-box", HTMLDetailsElement).open = input !== "";
    this.languageMenu.value = source.original.language.id;
    this.session.open(source.original.language, text);
    this.showBanner();
  }

  private contents(): Contents {
    return { text: this.session.view.state.doc.toString(), input: this.input.value };
  }

  private save(): void {
    storage.saveContents(this.source.name, this.contents());
    this.showBanner();
  }

  /** Replaces the contents, as a step that can be undone. */
  private replace({ text, input }: Contents): void {
    const { view } = this.session;
    this.input.value = input;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [loaded.of(true), isolateHistory.of("full")],
    });
    this.showBanner();
  }

  private showBanner(): void {
    const { title, original } = this.source;
    find("banner", HTMLElement).hidden = title === undefined;
    if (title !== undefined) {
      const { state } = this.session.view;
      const isEdited =
        !state.doc.eq(state.toText(original.text)) || this.input.value !== original.input;
      find("banner-text", HTMLElement).textContent =
        title + (isEdited ? ", with your changes" : "");
      find("restore", HTMLElement).hidden = !isEdited;
    }
  }

  private async share(): Promise<void> {
    const program = { language: this.source.original.language, ...this.contents() };
    const link = find("link", HTMLInputElement);
    const remark = find("link-remark", HTMLElement);
    link.value = `${pageAddress()}#${await encodeLink(program)}`;
    remark.textContent = "Copy this link.";
    find("sharing", HTMLElement).showPopover();
    link.focus();
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      remark.textContent = "The link is copied.";
    } catch {
      // A host without HTTPS gets no clipboard. The link is selected for the user to copy.
    }
  }
}

function pageAddress(): string {
  return location.origin + location.pathname + location.search;
}
