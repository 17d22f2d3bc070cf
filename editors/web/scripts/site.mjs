// Builds the site, and serves it for development and tests.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";

const web = resolve(import.meta.dirname, "..");
const repository = resolve(web, "../..");

/** The folder that holds the built site. */
export const dist = join(web, "dist");

async function go(...args) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  const { stdout } = await promisify(execFile)("go", args, { cwd: repository, env });
  return stdout.trim();
}

/** Every file but the page has its hash in its name, so that no cache can mix two releases. */
export async function build(version = "devel") {
  await rm(dist, { recursive: true, force: true });
  await mkdir(dist);
  const goRuntime = join(await go("env", "GOROOT"), "lib/wasm/wasm_exec.js");
  const worker = await bundle("worker.ts", { SERVER_FILE: await buildServer(version) }, [
    goRuntime,
  ]);
  const script = await bundle("main.ts", {
    WORKER_FILE: worker.file,
    EXAMPLES: await readExamples(),
    VERSION: version,
  });
  const style = await bundle("style/main.css");

  const page = await readFile(join(web, "src/index.html"), "utf8");
  await writeFile(
    join(dist, "index.html"),
    page.replace("main.ts", script.file).replace("style/main.css", style.file),
  );
  await copyFile(join(web, "src/icon.svg"), join(dist, "icon.svg"));
  await writeLicenses(script.inputs);
}

/**
 * Many static hosts do not compress WebAssembly, so it is stored compressed and the worker unpacks
 * it. Its name does not end in `.gz`, since some hosts would then have the browser unpack it too.
 */
async function buildServer(version) {
  const wasm = join(dist, "server.wasm");
  const flags = ["-trimpath", `-ldflags=-s -w -X main.version=${version}`];
  // Inlining in the protocol's generated code would add about 200 kB to the download.
  flags.push("-gcflags=go.lsp.dev/...=-l");
  await go("build", ...flags, "-o", wasm, "./cmd/lectern-wasm");
  const packed = gzipSync(await readFile(wasm), { level: 9 });
  await rm(wasm);
  const file = `server-${createHash("sha256").update(packed).digest("hex").slice(0, 8)}.bin`;
  await writeFile(join(dist, file), packed);
  return file;
}

/** Bundles a file of src/, with values for the constants of build.d.ts and scripts to run first. */
async function bundle(entry, constants = {}, inject = []) {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const { metafile } = await esbuild.build({
    absWorkingDir: web,
    entryPoints: [join("src", entry)],
    entryNames: "[name]-[hash]",
    outdir: dist,
    bundle: true,
    minify: true,
    metafile: true,
    define,
    inject,
  });
  return { file: basename(Object.keys(metafile.outputs)[0]), inputs: Object.keys(metafile.inputs) };
}

/** Returns the examples by file name, without their `expect` comments: a run shows the results. */
async function readExamples() {
  const folder = join(repository, "examples");
  const examples = {};
  for (const name of await readdir(folder)) {
    const text = await readFile(join(folder, name), "utf8");
    examples[name] = text.replace(/\s*\S+ expect: .*/g, "");
  }
  return examples;
}

/** The bundled packages ask that their notices go with every copy. */
async function writeLicenses(inputs) {
  const packages = new Set(
    inputs.flatMap((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []),
  );
  let text = "";
  for (const name of packages) {
    const folder = join(web, "node_modules", name);
    const license = (await readdir(folder)).find((file) => /^license/i.test(file));
    text += `== ${name} ==\n\n${await readFile(join(folder, license), "utf8")}\n`;
  }
  await writeFile(join(dist, "licenses.txt"), text);
}

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};

/** Serves the site to this machine alone, under a path, as the plainest of static hosts would. */
export async function serve(port, path = "/") {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = (pathname.startsWith(path) ? pathname.slice(path.length) : "?") || "index.html";
    const body = await readFile(join(dist, file)).catch(() => null);
    response.statusCode = body ? 200 : 404;
    response.setHeader("Content-Type", types[extname(file)] ?? "application/octet-stream");
    response.end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${server.address().port}${path}` };
}
