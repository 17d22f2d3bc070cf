export interface Language {
  /** The language id of LSP. Links and saved programs hold it. */
  id: string;
  title: string;
  suffix: string;
  /** The example that a first visit starts with. */
  starter: string;
}

// The page needs these names before the server has loaded. It asks the server for all else.
export const languages: readonly [Language, ...Language[]] = [
  { id: "lox", title: "Lox", suffix: ".lox", starter: "counter.lox" },
  { id: "kaleidoscope", title: "Kaleidoscope", suffix: ".ks", starter: "root.ks" },
  { id: "crisp", title: "crisp", suffix: ".crisp", starter: "factorial.crisp" },
];

export function languageWithId(id: unknown): Language | undefined {
  return languages.find((language) => language.id === id);
}
