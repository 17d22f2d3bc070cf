import { EditorState } from "@codemirror/state";
import { element, find, prose } from "./dom";
import type { Dialect } from "./protocol";
import { attempt, coalesced, type Session } from "./session";

/**
 * Keeps the page in step with the program's language and extensions. The switches hold no state:
 * they show the program's `lectern:enable` comment, and have the server rewrite it.
 */
export function addDialect(session: Session, changed: (dialect: Dialect) => void): void {
  const list = find("switches", HTMLElement);
  const switches = new Map<string, HTMLInputElement>();
  let lineComment: string | undefined;

  const refresh = coalesced(async () => {
    const dialect = await session.ask("lectern/dialect");
    if (dialect) {
      lineComment = dialect.lineComment;
      show(dialect.extensions);
      changed(dialect);
    }
  }, 100);

  function show(extensions: Dialect["extensions"]) {
    find("extensions-button", HTMLButtonElement).disabled = extensions.length === 0;
    const count = extensions.filter(({ enabled }) => enabled).length;
    find("extensions-count", HTMLElement).textContent = count ? String(count) : "";
    for (const extension of extensions) {
      (switches.get(extension.name) ?? addSwitch(extension)).checked = extension.enabled;
    }
  }

  function addSwitch({ name, example, doc }: Dialect["extensions"][number]) {
    const input = element("input", "");
    Object.assign(input, { type: "checkbox", role: "switch", ariaLabel: name, onchange: enable });
    const title = [element("b", "", name), element("code", "example", example)];
    list.append(element("label", "", input, ...title, element("small", "", ...prose(doc))));
    switches.set(name, input);
    return input;
  }

  function enable() {
    const extensions = [...switches].filter(([, input]) => input.checked).map(([name]) => name);
    void attempt(rewrite(extensions));
  }

  /** Asks again if the answer to an earlier switch has changed the text meanwhile. */
  async function rewrite(extensions: string[]) {
    let edits;
    while (!edits) {
      edits = await session.ask("lectern/enable", { extensions });
    }
    session.edit(edits, "enable");
  }

  find("all-on", HTMLButtonElement).onclick = () => void attempt(rewrite([...switches.keys()]));
  find("all-off", HTMLButtonElement).onclick = () => void attempt(rewrite([]));
  session.changed.listen(refresh);
  session.opened.listen(() => {
    switches.clear();
    list.replaceChildren();
  });
  session.use(EditorState.languageData.of(() => [{ commentTokens: { line: lineComment } }]));
}
