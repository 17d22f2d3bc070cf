import type { Language } from "./languages";

/** What the user can edit of a program. */
export interface Contents {
  text: string;
  input: string;
}

export interface Program extends Contents {
  language: Language;
}

/** Reads the JSON that links and saved programs hold, or throws. It keeps any other fields. */
export function parseContents(json: string): Contents & Record<string, unknown> {
  const fields = JSON.parse(json) as Record<string, unknown>;
  const { text, input } = fields;
  if (typeof text !== "string" || typeof input !== "string") {
    throw new TypeError("a program needs a text and an input");
  }
  return { ...fields, text: text.toWellFormed(), input: input.toWellFormed() };
}
