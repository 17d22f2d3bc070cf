// What the page keeps in the browser's local storage. The version is in the keys, so a release
// with a new format can read these, and an older release never writes over that one's.
import { messageOf, notify } from "./dom";
import { type Contents, parseContents } from "./program";

const prefix = "lectern.v1.";

/** Returns null also if the browser allows no storage. The first write says so. */
export function read(name: string): string | null {
  try {
    return localStorage.getItem(prefix + name);
  } catch {
    return null;
  }
}

/** What storage has refused, which is kept for as long as the page is open. */
const unsaved = new Map<string, string>();

export function write(name: string, value: string): void {
  try {
    localStorage.setItem(prefix + name, value);
    unsaved.delete(name);
  } catch (error) {
    if (!unsaved.has(name)) {
      notify(`This browser cannot save your changes, so a reload loses them. ${messageOf(error)}`);
    }
    unsaved.set(name, value);
  }
}

export function loadContents(name: string): Contents | undefined {
  const saved = unsaved.get(name) ?? read(name);
  if (saved === null) {
    return undefined;
  }
  try {
    return parseContents(saved);
  } catch {
    notify("The saved program is damaged. The editor shows what is left of it.");
    return { text: saved, input: "" };
  }
}

export function saveContents(name: string, { text, input }: Contents): void {
  write(name, JSON.stringify({ text, input }));
}

/** Calls back with the name of each entry that another tab changes. */
export function watch(changed: (name: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(prefix)) {
      changed(key.slice(prefix.length));
    }
  });
}
