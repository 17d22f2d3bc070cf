// The worker in which the language server runs. It loads the server too, so that the page is free
// to take keys. The page sends it the port to talk through, and hears from it only why it has ended.
import { messageOf } from "./dom";

/** Go's own runtime support, which the build puts before this file. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

async function load(go: Go): Promise<WebAssembly.Instance> {
  const response = await fetch(SERVER_FILE);
  if (!response.ok) {
    throw new Error(`the host answered with status ${String(response.status)}`);
  }
  const unpacked = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const wasm = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  return (await WebAssembly.instantiateStreaming(wasm, go.importObject)).instance;
}

/** Returns why the server has ended. */
async function serve(): Promise<string> {
  const go = new Go();
  let instance;
  try {
    instance = await load(go);
  } catch (error) {
    return `could not be loaded: ${messageOf(error)}`;
  }
  return go.run(instance).then(
    () => "has exited",
    (error: unknown) => `has stopped: ${messageOf(error)}`,
  );
}

self.onmessage = async ({ ports }) => {
  // Messages wait in the port until the server listens.
  Object.assign(self, { lecternPort: ports[0] });
  self.postMessage(await serve());
};
