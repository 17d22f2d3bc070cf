// Reading, running and evaluating. Needs the .vsix of `npm run package`.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { code, errorMarks, idle, notifications, output, status, workbench } from "./workbench.mjs";

const program = `// Doubles a number.
fun twice(n) { return n * 2; }
print twice(20 + 1);
`;

const view = '.monaco-editor[data-uri^="lectern-view"] .view-line';
const statusBar = ".statusbar";

// A busy machine may take longer than the default to press Stop.
const settings = { "lectern.timeout": 600 };

describe("running", () => {
  const vscode = workbench({
    settings,
    files: {
      "café #1.lox": "print 1",
      "read.lox": program,
      "save.lox": "print 6 * 7;\n",
      "save.ks": "6 * 7;\n",
      "save.kal": "6 * 7;\n",
      "save.crisp": "(print (* 6 7))\n",
      "automatic.lox": "print 6 * 7;\n",
      "evaluate.lox": program,
      "long.lox": "for (var i = 0; i < 100; i = i + 1) print i;\n",
      "prompt.ks": "def twice(n) n * 2;\n",
      "parameter.lox": "var n = 2;\nfun f(x) {\n  return x * n;\n}\n",
      "again.lox": "fun f(x) {\n  return x + 1;\n}\n",
      "half.lox": "fun f(x) { return x * 21; }\nprint f(2);\nfun g(y) {\n  return y +\n",
      "below.lox": 'fun f(x) {\n  print "in" + "side";\n  return -x;\n}\n',
      "changed.lox": "fun f() { return 1; }\nprint f();\n",
      "exit.lox": "exit(3);\n",
      "endless.lox": 'print "begun";\nwhile (true) {}\n',
      "waiting.lox": 'print "started";\nwhile (true) {}\n',
      "comment.lox": "// Nothing is here.\n",
      "profile.lox": `var start = clock();
for (var i = 0; i < 1200; i = i + 1)
  if (i < 0)
    // no code
    print i;
while (clock() < start + 1) {}
`,
      "view.lox": "print 1234;",
    },
  });

  async function evaluate(text) {
    await vscode.press("Alt+l", "e");
    await vscode.page.locator(".quick-input-box input").fill(text);
    await vscode.press("Enter");
  }

  async function evaluateSelection(line, column, text) {
    await vscode.moveTo(line, column);
    await vscode.press(...Array(text.length).fill("Shift+ArrowRight"), "Control+Enter");
  }

  test("a profile counts lines and dims those that never ran, until an edit or a reset", async () => {
    const dimmed = ".editor-instance .squiggly-inline-unnecessary";
    await vscode.open("profile.lox");
    for (const clearingKeys of [["Alt+l", "r"], ["Space"]]) {
      await vscode.command("lectern: Profile File");
      await vscode.expect(code, /\(i < 0\)\s*\[(\d+% )?1,200×.*\{\}\s*\[\d+% [\d,]+×\]/s);
      await vscode.expect(dimmed, /^print\s*i\s*;$/);
      await vscode.expect(output, /self\s+line\s+code/);
      await vscode.press(...clearingKeys);
      await vscode.expect(code, /^[^×]*$/);
      await vscode.expectCount(dimmed, 0);
    }
  });

  test("a diagnostic appears and goes", async () => {
    await vscode.open("café #1.lox");
    await vscode.expectCount(errorMarks, 1);
    await vscode.press("End", ";");
    await vscode.expectCount(errorMarks, 0);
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

  for (const name of ["save.lox", "save.ks", "save.kal", "save.crisp"]) {
    test(`results appear after a save and go at an edit: ${name}`, async () => {
      await vscode.open(name);
      await vscode.press("Control+End", "Enter");
      await vscode.saveAndExpect(code, /42/);
      await vscode.press("Enter");
      await vscode.expect(code, /^(?!.*42)/s);
    });
  }

  // In a browser, Auto Save is on by default.
  test("Auto Save runs nothing", async () => {
    await vscode.open("automatic.lox");
    await vscode.press("Control+End", "Enter");
    await vscode.expectSaved("automatic.lox", "print 6 * 7;\n\n");
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /automatic\.lox ──\n42\n$/);
    assert.equal((await vscode.text(output)).match(/automatic/g).length, 1, "runs");
  });

  test("evaluating a selection", async () => {
    await vscode.open("evaluate.lox");
    await evaluateSelection(3, 13, "20 + 1");
    await vscode.expect(code, /\);.*21/);
  });

  test("after a click in the output, a question and its answer come into view", async () => {
    await vscode.open("long.lox");
    await vscode.page.locator(".codelens-decoration").getByText("Run").click();
    await vscode.expect(output, /\n99\n$/);
    await vscode.clickOutput();
    await vscode.page.mouse.wheel(0, -600);
    await vscode.expect(output, /^(?!.*99)/s);
    await evaluate("6 * 7");
    await vscode.expect(output, /\n> 6 \* 7\n⇒ 42\n$/);
  });

  test("Kaleidoscope answers once", async () => {
    await vscode.open("prompt.ks");
    await evaluate("twice(50)");
    await vscode.expect(output, /\n> twice\(50\)\n[^\n]*100[.0]*\n$/);
  });

  test("evaluating a parameter marks nothing, and says why it has no value", async () => {
    await vscode.open("parameter.lox");
    await evaluateSelection(3, 10, "x * n");
    await vscode.expect(output, /`x`[^\n]*during a call/);
    await vscode.expectCount(errorMarks, 0);
  });

  test("a newer result replaces an error", async () => {
    await vscode.open("again.lox");
    await evaluate("f(nil)");
    await vscode.expectCount(errorMarks, 1);
    await evaluate("f(1)");
    await vscode.expect(output, /> f\(1\)\n⇒ 2\n$/);
    await vscode.expectCount(errorMarks, 0);
  });

  test("a half-typed function does not hide those above it", async () => {
    await vscode.open("half.lox");
    await vscode.moveTo(2, 1);
    await vscode.press("Control+Enter");
    await vscode.expect(code, /print f\(2\);.*42/);
  });

  test("output and errors stay in a function after an edit below it", async () => {
    await vscode.open("below.lox");
    await vscode.press("Control+Shift+Enter", "Control+End");
    await vscode.type("f(nil);");
    await vscode.press("Control+Enter");
    await vscode.expect(code, /"side";.*inside/);
    await vscode.press("Control+Home");
    await vscode.expectCursor(3, "\\d+", ["F8"]);
    await vscode.press("Escape");
  });

  test("a changed function and a reset each say what happened", async () => {
    await vscode.open("changed.lox");
    await vscode.saveAndExpect(code, /f\(\);.*1/);
    await vscode.moveTo(1, 19);
    await vscode.press("0", "Control+Enter");
    await vscode.expect(code, /return 10; \}.*defined/);
    await vscode.press("Alt+l", "r");
    await vscode.expect(statusBar, /reset/);
  });

  test("an exit status is shown", async () => {
    await vscode.open("exit.lox");
    await vscode.saveAndExpect(code, /exit\(3\);.*3/);
  });

  test("after a click in the output, Stop ends an endless loop", async () => {
    await vscode.open("endless.lox");
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /begun/);
    await vscode.clickOutput();
    await vscode.expect(status, /running/);
    await vscode.press("Alt+l", "s");
    await vscode.expect(status, idle);
    await vscode.press("Alt+l", "o");
    await vscode.expect(output, /begun\nerror: /);
  });

  test("Stop says that a waiting evaluation was dropped", async () => {
    await vscode.open("waiting.lox");
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /started/);
    await evaluate("1 + 1");
    await vscode.page.locator(status).click();
    await vscode.expect(output, /before it ran/);
  });

  test("a command that is refused says why in plain words", async () => {
    await vscode.open("comment.lox");
    await vscode.press("Control+Enter");
    await vscode.expect(notifications, /^there is no code to evaluate here/i);
    await vscode.command("Notifications: Clear All Notifications");
  });

  test("Alt+L is left to Find in Selection while the find box is open", async () => {
    await vscode.open("read.lox");
    await vscode.press("Control+f");
    await vscode.page.locator(".editor-instance .view-lines").click();
    await vscode.press("Control+a", "Alt+l");
    await vscode.expectCount('.find-widget .codicon-find-selection[aria-checked="true"]', 1);
  });

  test("clox's bytecode is that of the chapter which is set", async () => {
    await vscode.open("read.lox");
    await vscode.command("lectern: Show clox Bytecode");
    await vscode.expect(view, /OP_CLOSURE/);
    vscode.configure({ ...settings, "lectern.cloxChapter": 24 });
    await vscode.expect(view, /^(?!.*OP_CLOSURE).*OP_CALL/s);
  });

  test("a view follows its file through edits and a rename", async () => {
    await vscode.open("view.lox");
    await vscode.command("lectern: Show Bytecode");
    await vscode.expect(view, /1234/);
    await vscode.press("End", "ArrowLeft", "5");
    await vscode.expect(view, /12345/);
    await vscode.expectSaved("view.lox", "print 12345;");

    await vscode.command("File: Reveal Active File in Explorer View");
    await vscode.page.locator(".explorer-folders-view .monaco-list:focus").waitFor();
    await vscode.press("F2");
    await vscode.page.locator(".explorer-item input").fill("renamed.lox");
    await vscode.press("Enter");
    await vscode.expect(".tabs-container .tab", /^renamed\.lox\s+renamed\.lox\.bytecode\s*$/);
    await vscode.page.locator(".editor-instance .view-lines").first().click();
    await vscode.press("Home", ...Array(6).fill("ArrowRight"), "9");
    await vscode.expect(view, /912345/);
  });
});
