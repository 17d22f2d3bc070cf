// A real VS Code for tests: code-server with the built .vsix, driven through Chromium.
// Both programs are taken from PATH.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { eventually, launch, patienceMs, pictureFailures } from "../../web/test/browser.mjs";

// Only a failing test waits this long, for VS Code to start.
const startMs = 180_000;

const vsix = resolve(import.meta.dirname, `../lectern-${process.platform}-${process.arch}.vsix`);

// All else keeps its default, so that the tests meet what users meet.
const offlineSettings = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "json.schemaDownload.enable": false,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
};

// Selectors for the parts of the window that tests read.
export const code = ".editor-instance .view-line";
export const errorMarks = ".editor-instance .squiggly-error";
export const notifications = ".notification-list-item";
export const output = ".part.panel .view-line";
export const status = '.statusbar-item[id*="lectern"]';
export const suggestions = ".suggest-widget.visible .label-name";
export const terminal = ".terminal-wrapper.active";

/** The status item's text when the server is ready and nothing runs. */
export const idle = /^\s*lectern\s*$/;

function write(path, text, options) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, options);
}

/** Returns a VS Code that lasts as long as the suite which calls this. See `start` for the options. */
export function workbench(options) {
  const vscode = new Workbench();
  before(() => vscode.start(options));
  pictureFailures(vscode);
  after(() => vscode.close());
  return vscode;
}

export class Workbench {
  #scratch = mkdtempSync(join(tmpdir(), "lectern-vscode-"));
  #folder = join(this.#scratch, "course");
  #server;
  #browser;
  page;

  /** Opens a folder of `files` (path to text) in a new VS Code. Call `close` even if this fails. */
  async start({ files, settings = {}, trusted = true, viewport = { width: 1400, height: 900 } }) {
    for (const [name, text] of Object.entries(files)) {
      this.write(name, text);
    }
    write(join(this.#scratch, "data/User/settings.json"), JSON.stringify(offlineSettings));
    this.configure(settings);

    const address = await this.#serve();
    this.#browser = await launch(chromium);
    this.page = await this.#browser.newPage({ viewport });
    this.page.setDefaultTimeout(startMs);
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.#folder)}`);
    await this.page
      .getByRole("button", { name: trusted ? /^Yes, I trust/ : /^No, I don't/ })
      .click();
    await this.page.locator(".explorer-item").first().waitFor();
    this.page.setDefaultTimeout(patienceMs);
  }

  /** Sets lectern's own settings. */
  configure(settings) {
    // code-server is a remote host, and such a host takes `lectern.path` only from here.
    write(join(this.#scratch, "data/Machine/settings.json"), JSON.stringify(settings));
  }

  /** Runs the program inside the installed extension, in the folder. It must succeed. */
  lectern(...args) {
    const extensions = join(this.#scratch, "extensions");
    const installed = readdirSync(extensions).find((name) => name.startsWith("lectern."));
    execFileSync(join(extensions, installed, "bin/lectern"), args, { cwd: this.#folder });
  }

  /** Writes a file in the folder, and returns its path. */
  write(name, text, options) {
    const path = join(this.#folder, name);
    write(path, text, options);
    return path;
  }

  /** Waits until a file on disk has this text. */
  async expectSaved(name, want) {
    let seen;
    await eventually(
      () => (seen = readFileSync(join(this.#folder, name), "utf8")) === want,
      () => `${name}: want ${JSON.stringify(want)}, got ${JSON.stringify(seen)}`,
    );
  }

  async #serve() {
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
  async open(name, state = idle) {
    await this.closeAll();
    await this.#pickAfter("Control+p", name, basename(name));
    await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
    await this.expect(status, state);
  }

  async closeAll() {
    await this.command("View: Close All Editor Groups");
    await this.expect(".tabs-container .tab", /^$/);
  }

  /** Closes an untitled file without saving it. If it was slow to show, VS Code has opened it twice. */
  async discard() {
    const tabs = this.page.locator(".tab.dirty");
    if ((await tabs.count()) > 1) {
      await tabs.first().click({ button: "middle" });
      await this.expectCount(".tab.dirty", 1);
    }
    await tabs.click({ button: "middle" });
    await this.page.getByRole("button", { name: "Don't Save" }).click();
    await this.expectCount(".tab.dirty", 0);
    // VS Code deletes the backup later, and shows no sign of it. Until then, a new file of the same name gets the old text.
    await this.page.waitForTimeout(2000);
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Types text key by key. */
  async type(text) {
    await this.page.keyboard.type(text, { delay: 15 });
  }

  /** Saves, and waits as `expect` does. VS Code ignores Ctrl+S while Auto Save is at work. */
  saveAndExpect(selector, pattern) {
    return this.expect(selector, pattern, ["Control+s"]);
  }

  /** Runs the command of this title from the palette. */
  async command(title) {
    await this.#pickAfter("F1", `>${title}`, title);
  }

  /** Opens the box with a key, and again if a late change of focus has closed it. */
  async #pickAfter(key, query, label) {
    const input = this.page.locator(".quick-input-box input");
    await eventually(
      async () => {
        if (!(await input.isVisible())) {
          await this.press(key);
        }
        return this.pick(query, label, { timeout: 5000 }).then(
          () => true,
          () => false,
        );
      },
      () => `could not choose ${label}`,
    );
  }

  /** Fills in the box at the top of the window, and chooses an entry of its list. */
  async pick(query, label = query, options = {}) {
    await this.page.locator(".quick-input-box input").fill(query, options);
    const entries = this.page.locator(".quick-input-list .label-name");
    await entries.getByText(label, { exact: true }).first().click(options);
  }

  /** Clicks in the first line of the Output panel, which gives it the focus and locks its scrolling. */
  async clickOutput() {
    await this.page.locator(".part.panel .monaco-editor").click({ position: { x: 300, y: 25 } });
  }

  /** Rests the mouse on a character of the file, by its line and column from 1. */
  async hover(line, column) {
    await this.page.mouse.move(0, 0);
    await this.page.locator(".editor-instance .view-lines").click();
    await this.moveTo(line, column);
    const cursor = await this.page.locator(".editor-instance .cursor").boundingBox();
    await this.page.mouse.move(cursor.x + 4, cursor.y + cursor.height / 2, { steps: 5 });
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

  /** Returns the visible text of all that a selector matches, from the top down. */
  async text(selector) {
    const matches = this.page.locator(selector).filter({ visible: true });
    const texts = await matches.evaluateAll((elements) =>
      elements
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((element) => element.innerText.replace(/\n$/, "")),
    );
    return texts.join("\n").replaceAll("\u00a0", " ");
  }

  /** Waits until a selector matches so many elements. */
  async expectCount(selector, want) {
    let seen;
    await eventually(
      async () => (seen = await this.page.locator(selector).count()) === want,
      () => `${selector}: want ${want}, got ${seen}`,
    );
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
