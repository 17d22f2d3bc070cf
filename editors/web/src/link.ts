// The fragment of a Share link: `v1=` and the base64url of the zlib of the program's JSON.
// Links outlive releases, so a new format needs a new version, and this one must still open.
import { languageWithId } from "./languages";
import { parseContents, type Program } from "./program";

const version = "1";

/** The most JSON that a link may unpack to. A short link could otherwise fill the memory. */
const mostBytes = 1 << 20;
const tooLarge = "is too large: a link holds at most 1 MiB of program and input.";

/** Its message is for the user. */
class LinkError extends Error {}

export async function encodeLink({ language, text, input }: Program): Promise<string> {
  const json = new Blob([JSON.stringify({ language: language.id, text, input })]);
  if (json.size > mostBytes) {
    throw new LinkError(`This program ${tooLarge}`);
  }
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `v${version}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function decodeLink(fragment: string): Promise<Program> {
  try {
    return await decode(fragment);
  } catch (error) {
    if (error instanceof LinkError) {
      throw error;
    }
    throw new LinkError("This link is damaged: it may have been cut short, or changed on its way.");
  }
}

async function decode(fragment: string): Promise<Program> {
  const [, itsVersion, base64url = ""] = /^v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (itsVersion !== undefined && itsVersion !== version) {
    throw new LinkError(`This link is of version ${itsVersion}, and needs a newer playground.`);
  }
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const fields = parseContents(await unpack(Uint8Array.from(binary, (c) => c.charCodeAt(0))));
  const language = languageWithId(fields.language);
  if (!language) {
    throw new LinkError("This link is for a language that this playground does not have.");
  }
  return { language, text: fields.text, input: fields.input };
}

async function unpack(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.getReader();
  const pieces = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > mostBytes) {
      await reader.cancel();
      throw new LinkError(`The program in this link ${tooLarge}`);
    }
    pieces.push(next.value);
  }
  return new Blob(pieces).text();
}
