// Builds a .vsix for one platform, with the lectern program inside.
//
//   npm run package -- [--os GOOS] [--arch GOARCH] [--binary FILE] [--version X.Y.Z] [--out FOLDER]
//
// The platform is this machine's unless given, and the program is built unless given.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const extension = resolve(import.meta.dirname, "..");

const goEnv = (name) => execFileSync("go", ["env", name], { encoding: "utf8" }).trim();
const { values: options } = parseArgs({
  options: {
    os: { type: "string", default: goEnv("GOOS") },
    arch: { type: "string", default: goEnv("GOARCH") },
    binary: { type: "string" },
    version: { type: "string" },
    out: { type: "string", default: "." },
  },
});
const windows = options.os === "windows";
const target = `${windows ? "win32" : options.os}-${options.arch.replace("amd64", "x64")}`;

// Each package is laid out in a folder of its own, so that several can be built at once.
const stage = mkdtempSync(join(tmpdir(), "lectern-vsix-"));
try {
  for (const name of ["package.json", "README.md", "languages", "walkthrough"]) {
    cpSync(join(extension, name), join(stage, name), { recursive: true });
  }

  const binary = join(stage, "bin", windows ? "lectern.exe" : "lectern");
  if (options.binary) {
    cpSync(options.binary, binary);
  } else {
    execFileSync("go", ["build", "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/lectern"], {
      cwd: resolve(extension, "../.."),
      env: { ...process.env, CGO_ENABLED: "0", GOOS: options.os, GOARCH: options.arch },
      stdio: "inherit",
    });
  }

  await build({
    entryPoints: [join(extension, "src/extension.ts")],
    outfile: join(stage, "dist/extension.js"),
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });

  mkdirSync(options.out, { recursive: true });
  await createVSIX({
    cwd: stage,
    packagePath: resolve(options.out, `lectern-${target}.vsix`),
    target,
    version: options.version,
    updatePackageJson: false,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
} finally {
  rmSync(stage, { recursive: true });
}
