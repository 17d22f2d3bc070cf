// Text reaches the page through these helpers, as text nodes, so none of it can become HTML.

/** Returns an element of index.html. */
export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${type.name} #${id}`);
  }
  return found;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, label: string, press: () => void): HTMLButtonElement {
  const made = element("button", className, label);
  made.onclick = press;
  return made;
}

/** Returns the parts of a message in which code stands between backticks. */
export function prose(message: string): (Node | string)[] {
  return message.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", "", part) : part));
}

/** Returns the message of an exception, or of an error that the server has sent. */
export function messageOf(error: unknown): string {
  return error instanceof Object && "message" in error ? String(error.message) : String(error);
}

/** Shows a message above the editor, until it is closed or another takes its place. */
export function notify(message: string): void {
  find("notice-text", HTMLElement).replaceChildren(...prose(message));
  find("notice", HTMLElement).hidden = false;
}

export function closeNotice(): void {
  find("notice", HTMLElement).hidden = true;
}
