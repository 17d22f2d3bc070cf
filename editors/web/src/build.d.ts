// The constants that scripts/site.mjs fills in.

declare const SERVER_FILE: string;
declare const WORKER_FILE: string;
declare const VERSION: string;
/** The texts of the examples, by file name. */
declare const EXAMPLES: Record<string, string>;
