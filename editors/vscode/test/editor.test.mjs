// Needs the .vsix of `npm run package`.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Workbench } from "./workbench.mjs";

const code = ".editor-instance .view-line";
const output = ".part.panel .view-line";
const status = '.statusbar-item[id*="lectern"]';

const program = `// Doubles a number.
fun twice(n) { return n * 2; }
print twice(20 + 1);
`;

function workbench(options) {
  const vscode = new Workbench();
  before(() => vscode.start(options));
  after(() => vscode.close());
  return vscode;
}

describe("a trusted workspace", () => {
  const vscode = workbench({
    settings: { "lectern.timeout": 600 },
    files: {
      "café #1.lox": "print 1",
      "read.lox": program,
      "save.lox": "print 6 * 7;\n",
      "save.ks": "6 * 7;\n",
      "save.crisp": "(print (* 6 7))\n",
      "evaluate.lox": program,
      "endless.lox": 'print "begun";\nwhile (true) {}\n',
      "view.lox": "print 1234;",
      "debug.lox": "fun f(n) {\n  var next = n + 1;\n  print next;\n}\nf(41);\n",
    },
  });

  test("a diagnostic appears and goes", async () => {
    await vscode.open("café #1.lox");
    const squiggle = vscode.page.locator(".squiggly-error").first();
    await squiggle.waitFor({ state: "attached" });
    await vscode.press("End", ";");
    await squiggle.waitFor({ state: "detached" });
    await vscode.save();
  });

  test("hover and definition", async () => {
    await vscode.open("read.lox");
    await vscode.moveTo(3, 8);
    await vscode.expect(".monaco-hover", /twice\(n\).*Doubles a number/s, [
      "Control+k",
      "Control+i",
    ]);
    await vscode.expectCursor(2, 5, ["Escape", "F12"]);
  });

  for (const name of ["save.lox", "save.ks", "save.crisp"]) {
    test(`results appear after a save and go at an edit: ${name}`, async () => {
      await vscode.open(name);
      await vscode.press("Control+End", "Enter");
      await vscode.save();
      await vscode.expect(code, /42/);
      await vscode.press("Enter");
      await vscode.expect(code, /^(?!.*42)/s);
      await vscode.save();
    });
  }

  test("evaluating a selection, and code from a prompt", async () => {
    await vscode.open("evaluate.lox");
    await vscode.moveTo(3, 13);
    await vscode.press(...Array("20 + 1".length).fill("Shift+ArrowRight"), "Control+Enter");
    await vscode.expect(code, /\);.*21/);

    await vscode.press("Alt+l", "e");
    await vscode.page.locator(".quick-input-box input").fill("twice(50)");
    await vscode.press("Enter");
    await vscode.expect(output, /⇒ 100/);
  });

  test("stopping an endless loop", async () => {
    await vscode.open("endless.lox");
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /begun/);
    await vscode.expect(status, /running/);
    await vscode.page.locator(status).click();
    await vscode.expect(output, /error: /);
    await vscode.expect(status, /^\s*lectern\s*$/);
  });

  test("a view opens beside the file and follows it", async () => {
    await vscode.open("view.lox");
    await vscode.command("lectern: Show Bytecode");
    const view = '.monaco-editor[data-uri^="lectern-view"] .view-line';
    await vscode.expect(view, /1234/);
    await vscode.press("End", "ArrowLeft", "5");
    await vscode.expect(view, /12345/);
    await vscode.save();
  });

  test("F5 with no launch.json stops at a breakpoint, shows locals and steps", async () => {
    await vscode.open("debug.lox");
    await vscode.moveTo(2, 1);
    await vscode.press("F9");
    await vscode.page.locator(".editor-instance .codicon-debug-breakpoint").waitFor();
    await vscode.press("F5");
    await vscode.expect(".debug-call-stack", /\b2:\d/);
    await vscode.expect(".debug-variables", /\bn\s*=\s*41/);
    await vscode.press("F10");
    await vscode.expect(".debug-call-stack", /\b3:\d/);
    await vscode.expect(".debug-variables", /\bnext\s*=\s*42/);
    await vscode.press("F5");
    await vscode.expect(".repl", /\b42\b/);
  });
});

describe("an untrusted workspace", () => {
  const vscode = workbench({
    trusted: false,
    files: {
      ".vscode/settings.json": '{ "lectern.path": "/missing", "lectern.runOnSave": true }',
      "save.lox": "print 6 * 7;\n",
    },
  });

  test("cannot choose the program, and saving runs nothing", async () => {
    await vscode.open("save.lox");
    await vscode.press("Control+End", "Enter");
    await vscode.save();
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /42/);
    assert.equal((await vscode.text(output)).match(/save\.lox/g).length, 1, "runs");
  });
});

describe("a missing program", () => {
  const vscode = workbench({ settings: { "lectern.path": "/missing" }, files: { "a.lox": "" } });

  test("gives advice", async () => {
    await vscode.open("a.lox", /no server/);
    await vscode.expect(".notification-list-item", /\/missing.*go install/s);
  });
});
