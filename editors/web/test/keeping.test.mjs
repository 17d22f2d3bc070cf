import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { dist } from "../scripts/site.mjs";
import { fragmentOf, output, playground, problems, results } from "./playground.mjs";

const site = playground();

const fixture = (name) => JSON.parse(readFileSync(join(import.meta.dirname, "fixtures", name)));
const nothingRan = "Run the program to see its output here.";

test("the whole site is under 5 MB, compressed", () => {
  const sizes = readdirSync(dist).map((file) => gzipSync(readFileSync(join(dist, file))).length);
  const size = sizes.reduce((sum, next) => sum + next);
  assert.ok(size < 5_000_000, `it has ${size} bytes`);
});

test("the editor takes keys before the server has loaded", async () => {
  const arrival = Promise.withResolvers();
  await site.page.route("**/server-*", (route) => arrival.promise.then(() => route.continue()));
  await site.page.goto(site.address);
  await site.page.locator("#editor .cm-focused").waitFor();
  await site.press("Control+a");
  await site.type("print 1 +;");
  await site.expectText("print 1 +;");
  await site.expect("#status", "Loading…");
  arrival.resolve();
  await site.expect("#status", "1 error");
  await site.page.unrouteAll();
});

test("a server that cannot be loaded is reported, and tried again", async () => {
  await site.page.route("**/server-*", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await site.page.reload();
  await site.expect(problems, /could not be loaded: the host answered with status 404/);
  await site.click("Run");
  await site.expect("#status", "1 error");
});

test("each language's text survives a reload", async () => {
  await site.write("Lox", 'print "mine";');
  await site.write("crisp", "(print 1)");
  await site.page.reload();
  await site.expectText("(print 1)");
  await site.page.getByLabel("Language").selectOption("lox");
  await site.expectText('print "mine";');
});

test("a link holds the program, runs nothing, and overwrites nothing", async () => {
  await site.context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.write("crisp", '(print "shared é")');
  await site.click("Share");
  await site.expect("#link-remark", "The link is copied.");
  const link = await site.page.evaluate(() => navigator.clipboard.readText());
  await site.press("Escape");
  await site.write("crisp", '(print "mine")');

  await site.page.goto("about:blank");
  await site.visit(new URL(link).hash);
  await site.expectText('(print "shared é")');
  await site.expect(output, nothingRan);
  await site.press("Control+End");
  await site.type(" 1");
  await site.page.reload();
  await site.expectText('(print "shared é") 1');
  await site.expect("#banner-text", "A shared program, with your changes");
  await site.click("Restore the original");
  await site.expectText('(print "shared é")');
  await site.click("Back to my program");
  await site.expectText('(print "mine")');
});

test("every example runs, and leaves the user's program alone", async () => {
  await site.write("Lox", 'print "mine";');
  for (const name of await site.page.locator("#examples a").allTextContents()) {
    await site.click("Examples");
    await site.click(name, "link");
    await site.expect("#banner-text", `The example ${name}`);
    await site.expect(output, nothingRan);
    await site.click("Run");
    await site.expect(output, /.\n✓ finished\n$/);
  }
  await site.click("Back to my program");
  await site.expectText('print "mine";');
});

test("a damaged link gives a clear message", async () => {
  await site.write("Lox", 'print "mine";');
  const whole = fragmentOf("lox", "print 1234567890;");
  for (const [fragment, message] of [
    [whole.slice(0, -3), /link is damaged/],
    [whole.replace("v1", "v2"), /needs a newer playground/],
    [`${whole.slice(0, 30)}AA${whole.slice(32)}`, /link is damaged/],
    [fragmentOf("cobol", ""), /a language that this playground does not have/],
    [fragmentOf("lox", 7), /link is damaged/],
    [fragmentOf("lox", " ".repeat(50 << 20)), /too large/],
    ["#%%<b>", /link is damaged/],
    ["#example=constructor", /an example that this playground does not have/],
  ]) {
    await site.page.goto(site.address + fragment);
    await site.expect("#notice-text", message);
    await site.expectText('print "mine";');
  }
});

test("two tabs on one program stay alike", async () => {
  await site.write("Lox", "print 1;");
  const other = await site.context.newPage();
  await other.goto(site.address);
  await site.expectText("print 1;", other);
  await site.type(" print 2;");
  await site.expectText("print 1; print 2;", other);
  await other.close();
});

// Never change a fixture: each is what a release made, and every later one must open it.
test("the links of version 1 open", async () => {
  for (const { fragment, text, results: want } of fixture("links-v1.json")) {
    await site.visit(fragment);
    await site.expectText(text);
    await site.click("Run");
    await site.expect(results, want);
  }
});

test("what version 1 has saved opens", async () => {
  const saved = Object.entries(fixture("storage-v1.json"));
  const origins = [
    {
      origin: new URL(site.address).origin,
      localStorage: saved.map(([name, value]) => ({ name, value })),
    },
  ];
  await site.newVisitor({ storageState: { cookies: [], origins } });
  await site.visit();
  await site.expectText('(print "saved é")');
  assert.equal(await site.page.getByLabel("Theme").inputValue(), "dark");
  await site.page.getByLabel("Language").selectOption("lox");
  await site.expectText("print getc();\n");
  assert.equal(await site.page.getByLabel("Input").inputValue(), "A\n");
  await site.visit("#example=root.ks");
  await site.expectText("1 + 2;");
});

test("damaged or full storage is reported, and the text stays", async () => {
  await site.page.evaluate(() =>
    localStorage.setItem("lectern.v1.program.lox", '{"text":"print 1'),
  );
  await site.click("Back to my program");
  await site.expect("#notice-text", /saved program is damaged/);
  await site.expectText(/print 1/);

  await site.page.evaluate(() => {
    for (let size = 1 << 23, count = 0; size > 0;) {
      try {
        localStorage.setItem(count++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await site.write("Kaleidoscope", "1 + 2;");
  await site.expect("#notice-text", /cannot save your changes/);
  await site.page.getByLabel("Language").selectOption("lox");
  await site.expectText(/print 1/);
  await site.page.getByLabel("Language").selectOption("kaleidoscope");
  await site.expectText("1 + 2;");
});
