// The built site in Chromium, served from a path below the root of a plain static host.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { serve } from "../scripts/site.mjs";
import { eventually, launch, patienceMs, pictureFailures } from "./browser.mjs";

export const desktop = { viewport: { width: 1280, height: 760 } };
export const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

// Selectors for the parts of the page that tests read.
export const output = "#transcript .cm-line";
export const problems = "#problems li";
export const results = "#editor .result";
export const rows = "#rows [role=treeitem]";
export const markedRows = "#rows [aria-selected=true]";
export const tooltip = "#editor .cm-tooltip";

/** Makes a link's fragment as docs/playground.md describes it, without the page's code. */
export function fragmentOf(language, text, input = "") {
  return `#v1=${deflateSync(JSON.stringify({ language, text, input })).toString("base64url")}`;
}

/** Returns a playground that lasts as long as the file which calls this. */
export function playground() {
  const site = new Playground();
  before(() => site.start());
  pictureFailures(site);
  afterEach(() => assert.deepEqual(site.complaints.splice(0), []));
  after(() => site.close());
  return site;
}

export class Playground {
  #server;
  #browser;
  address;
  context;
  page;
  /** Uncaught errors, dialogs, and requests outside the site. Any of them fails a test. */
  complaints = [];

  async start() {
    ({ server: this.#server, address: this.address } = await serve(0, "/course/week-1/"));
    this.#browser = await launch(chromium);
    await this.newVisitor();
  }

  async close() {
    await this.#browser?.close();
    this.#server?.close();
  }

  /** Starts again with a browser that has stored nothing. */
  async newVisitor(options = desktop) {
    await this.context?.close();
    this.context = await this.#browser.newContext(options);
    this.context.setDefaultTimeout(patienceMs);
    this.context.on("weberror", (event) => this.complaints.push(event.error().stack));
    this.context.on("dialog", (dialog) => this.complaints.push(dialog.message()));
    this.context.on("request", (request) => {
      if (!request.url().startsWith(this.address)) {
        this.complaints.push(request.url());
      }
    });
    this.page = await this.context.newPage();
  }

  /** Goes to an address of the site, and waits for the server. */
  async visit(fragment = "") {
    await this.page.goto(this.address + fragment);
    await this.expect("#status", /problem|error|warning/);
  }

  /** Opens the user's own program in a language, and empties it. */
  async startEmpty(language) {
    if (!this.page.url().startsWith(this.address)) {
      await this.visit();
    }
    await this.page.getByLabel("Language").selectOption({ label: language });
    await this.page.getByLabel("Program").click();
    await this.press("Control+a", "Delete");
    await this.expectText("");
  }

  /** Types a new program key by key, and waits until the server has indented it. */
  async write(language, text) {
    await this.startEmpty(language);
    await this.type(text.replace(/^ +/gm, ""));
    await this.expectText(text);
  }

  async paste(language, text) {
    await this.startEmpty(language);
    await this.page.keyboard.insertText(text);
  }

  async type(text) {
    await this.page.keyboard.type(text, { delay: 5 });
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async click(name, role = "button") {
    await this.page.getByRole(role, { name, exact: true }).click();
  }

  /** Applies the first fix with the keyboard. */
  async takeFix() {
    await this.press("Control+.");
    await this.page.locator("#problems .fix:focus").waitFor();
    await this.press("Enter");
  }

  async evaluate(code) {
    await this.page.getByLabel("Evaluate").focus();
    await this.type(`${code}\n`);
  }

  /** Moves the cursor to a line and a column, both from 1. */
  async moveTo(line, column) {
    await this.press("Control+Home", ...Array(line - 1).fill("ArrowDown"));
    await this.press(...Array(column - 1).fill("ArrowRight"));
  }

  /** Returns the lines of the editor that are in view, without the results beside them. */
  program(page = this.page) {
    return page.locator("#editor .cm-line").evaluateAll((lines) =>
      lines
        .map((line) => {
          const copy = line.cloneNode(true);
          copy.querySelector(".result")?.remove();
          return copy.textContent;
        })
        .join("\n"),
    );
  }

  expectText(want, page) {
    return waitFor("the program", () => this.program(page), want);
  }

  /** Waits for the texts of all the visible elements that a selector matches, one on each line. */
  expect(selector, want) {
    const matches = this.page.locator(selector).filter({ visible: true });
    return waitFor(selector, async () => (await matches.allTextContents()).join("\n"), want);
  }
}

/** Waits until a text equals a string, or matches a pattern. */
async function waitFor(what, read, want) {
  let seen;
  await eventually(
    async () => {
      seen = await read();
      return want instanceof RegExp ? want.test(seen) : seen === want;
    },
    () => `${what}: want\n${want}\ngot\n${seen}`,
  );
}
