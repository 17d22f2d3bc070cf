// What the tests of the playground and of VS Code share. It imports no package, so either can load it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a failing test waits this long. */
export const patienceMs = Number(process.env.LECTERN_PATIENCE_MS ?? 90_000);

/** Calls `attempt` until it gives something true, and returns that. */
export async function eventually(attempt, describeFailure) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    const result = await attempt();
    if (result) {
      return result;
    }
    if (Date.now() > deadline) {
      throw new Error(describeFailure());
    }
    await sleep(100);
  }
}

/** Has Playwright start the Chromium on PATH, which can then reach only this machine. */
export function launch(chromium) {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    // Without WebGL a terminal is drawn as text, which tests can read.
    args: [
      "--disable-gpu",
      "--disable-3d-apis",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** Has each test that fails leave a picture of `owner.page`, if LECTERN_SCREENSHOTS names a folder. */
export function pictureFailures(owner) {
  afterEach(async ({ passed, name }) => {
    const folder = process.env.LECTERN_SCREENSHOTS;
    if (folder && !passed) {
      await owner.page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
    }
  });
}
