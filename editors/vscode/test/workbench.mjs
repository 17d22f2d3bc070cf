// A real VS Code for tests: code-server with the built .vsix, driven through Chromium.
// Both programs are taken from PATH.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import which from "which";

// Only a failing test waits this long.
const patienceMs = 90_000;

const vsix = resolve(import.meta.dirname, `../lectern-${process.platform}-${process.arch}.vsix`);

// No pop-ups, no network, and no typing aids that would change what a test types.
const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "output.smartScroll.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.quickOpen.closeOnFocusLost": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Calls `attempt` until it gives something true, and returns that. */
async function eventually(attempt, describeFailure) {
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

export class Workbench {
  #scratch = mkdtempSync(join(tmpdir(), "lectern-vscode-"));
  #server;
  #browser;
  page;

  /** Opens a folder of `files` (path to text) in a new VS Code. Call `close` even if this fails. */
  async start({ files, settings = {}, trusted = true, viewport = { width: 1280, height: 800 } }) {
    const folder = join(this.#scratch, "course");
    for (const [name, text] of Object.entries(files)) {
      write(join(folder, name), text);
    }
    write(join(this.#scratch, "data/User/settings.json"), JSON.stringify(quietSettings));
    // code-server is a remote host, and such a host takes `lectern.path` only from here.
    write(join(this.#scratch, "data/Machine/settings.json"), JSON.stringify(settings));

    const address = await this.#serve(trusted);
    this.#browser = await chromium.launch({
      executablePath: await which("chromium"),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.#browser.newPage({ viewport });
    this.page.setDefaultTimeout(patienceMs);
    await this.page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  async #serve(trusted) {
    const flags = [
      `--config=${this.#scratch}/config.yaml`,
      `--user-data-dir=${this.#scratch}/data`,
      `--extensions-dir=${this.#scratch}/extensions`,
      "--disable-telemetry",
      "--disable-update-check",
    ];
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: this.#scratch };
    execFileSync("code-server", [...flags, `--install-extension=${vsix}`], { env });

    flags.push("--bind-addr=127.0.0.1:0", "--auth=none", "--disable-proxy");
    if (trusted) {
      flags.push("--disable-workspace-trust");
    }
    // In a process group of its own, so that `close` ends its children too.
    this.#server = spawn("code-server", flags, { env, detached: true });
    let log = "";
    for (const stream of [this.#server.stdout, this.#server.stderr]) {
      stream.on("data", (chunk) => (log += chunk));
    }
    return eventually(
      () => /listening on (http:\S+)\s/.exec(log)?.[1],
      () => `code-server did not start:\n${log}`,
    );
  }

  async close() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      process.kill(-this.#server.pid, "SIGKILL");
    }
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Opens a file in place of all others, and waits for the extension to be in that state. */
  async open(name, status = /^\s*lectern\s*$/) {
    await this.command("View: Close All Editor Groups");
    await this.expect(".tabs-container .tab", /^$/);
    await this.command("View: Show Explorer");
    await this.page.locator(".explorer-item", { hasText: name }).dblclick();
    await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
    await this.expect('.statusbar-item[id*="lectern"]', status);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async save() {
    await this.expect(".tab.dirty", /./);
    await this.press("Control+s");
    await this.expect(".tab.dirty", /^$/);
  }

  /** Runs the command of this title from the palette. */
  async command(title) {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page
      .locator(".quick-input-list .label-name")
      .getByText(title, { exact: true })
      .click();
  }

  /** Moves the cursor to a line and a column, both from 1. */
  async moveTo(line, column) {
    await this.press("Control+Home", ...Array(line - 1).fill("ArrowDown"));
    await this.press(...Array(column - 1).fill("ArrowRight"));
    await this.expectCursor(line, column);
  }

  expectCursor(line, column, keys) {
    return this.expect(".statusbar", new RegExp(`Ln ${line}, Col ${column}\\b`), keys);
  }

  /** Returns the visible text of all that a selector matches. */
  async text(selector) {
    const texts = await this.page.locator(selector).filter({ visible: true }).allInnerTexts();
    return texts.join("\n").replaceAll("\u00a0", " ");
  }

  /**
   * Waits until that text matches a pattern. Any `keys` are pressed first, and again now and then,
   * since VS Code drops a hover or a jump if the editor changes before the answer comes.
   */
  async expect(selector, pattern, keys = []) {
    let seen;
    let polls = 0;
    await eventually(
      async () => {
        if (polls++ % 50 === 0) {
          await this.press(...keys);
        }
        seen = await this.text(selector);
        return pattern.test(seen);
      },
      () => `${selector}: want ${pattern}, got ${JSON.stringify(seen)}`,
    );
  }
}
