// Needs the .vsix of `npm run package`.
import assert from "node:assert/strict";
import { afterEach, describe, test } from "node:test";
import { code, idle, output, status, workbench } from "./workbench.mjs";

const stack = ".debug-call-stack";
const variables = ".debug-variables";
const debugConsole = ".repl";
const hover = ".debug-hover-widget";

describe("debugging", () => {
  const vscode = workbench({
    // So that a run which should not be there does not end by itself.
    settings: { "lectern.timeout": 600 },
    files: {
      "steps.lox": "fun f(n) {\n  var next = n + 1;\n  print next;\n}\nf(41);\n",
      "unsaved.lox": "print 1;\n",
      "menu.lox": "breakpoint();\nwhile (true) {}\n",
      "clicked.lox": 'print "clicked";\n',
      "fields.lox":
        "class P {}\nvar p = P();\np.x = 30;\nvar y = 2;\nbreakpoint();\nprint y*p.x;\n",
      "cost.crisp": "(defvar total 1)\n(defvar total-cost 250)\n(breakpoint)\n(print total-cost)\n",
      "src/main.lox": 'print "from" + " main";\n',
    },
  });

  afterEach(async () => {
    await vscode.press("Shift+F5");
    await vscode.expectCount(".statusbar.debugging", 0);
  });

  test("F5 with no launch.json stops at a breakpoint, shows locals and steps", async () => {
    await vscode.open("steps.lox");
    await vscode.moveTo(2, 1);
    await vscode.press("F9");
    await vscode.expectCount(".editor-instance .codicon-debug-breakpoint", 1);
    await vscode.press("F5");
    await vscode.expect(stack, /\b2:\d/);
    await vscode.expect(variables, /\bn\s*=\s*41/);
    await vscode.press("F10");
    await vscode.expect(stack, /\b3:\d/);
    await vscode.expect(variables, /\bnext\s*=\s*42/);
    await vscode.expect(code, /print next;\s*next = 42/);
    await vscode.press("F5");
    await vscode.expect(debugConsole, /\b42\b/);
  });

  test("F5 saves a file, and only the debugger runs it", async () => {
    await vscode.open("unsaved.lox");
    await vscode.press("End", "ArrowLeft", "7", "F5");
    await vscode.expect(debugConsole, /\b17\b/);
    await vscode.page.locator(".editor-instance .view-lines").click();
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /17\n$/);
    assert.equal((await vscode.text(output)).match(/unsaved/g).length, 1, "runs");
  });

  test("starting the debugger from the palette ends the run of a save", async () => {
    await vscode.open("menu.lox");
    await vscode.saveAndExpect(status, /running/);
    await vscode.command("Debug: Start Debugging");
    await vscode.expect(stack, /menu\.lox/);
    await vscode.expect(status, idle);
  });

  test("after a click in the output, F5 debugs the file", async () => {
    await vscode.open("clicked.lox");
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /clicked\n$/);
    await vscode.clickOutput();
    await vscode.press("F5");
    await vscode.expectCount(".statusbar.debugging", 0);
    await vscode.command("Debug Console: Focus on Debug Console View");
    await vscode.expect(debugConsole, /clicked/);
  });

  test("a hover shows a field, and setting the field changes its object's row", async () => {
    await vscode.open("fields.lox");
    await vscode.press("F5");
    await vscode.expect(stack, /fields\.lox/);
    await vscode.hover(6, 11);
    await vscode.expect(hover, /^30\b/);

    const row = (text) => vscode.page.locator(`${variables} .monaco-list-row`, { hasText: text });
    if ((await row("Globals").getAttribute("aria-expanded")) === "false") {
      await row("Globals").click();
    }
    await row(/^p\s*=/).click();
    await row(/^x\s*=\s*30/).click();
    await vscode.press("F2");
    await vscode.page.locator(`${variables} input`).fill("77");
    await vscode.press("Enter");
    await vscode.expect(variables, /\bp\s*=\s*[^\n]*77.*\bx\s*=\s*77/s);
  });

  test("a hover takes a crisp name whole", async () => {
    await vscode.open("cost.crisp");
    await vscode.press("F5");
    await vscode.expect(stack, /cost\.crisp/);
    await vscode.hover(4, 9);
    await vscode.expect(hover, /^250\b/);
  });

  test("a path in launch.json starts from the workspace folder", async () => {
    const main = { type: "lectern", request: "launch", name: "Main", program: "src/main.lox" };
    vscode.write(".vscode/launch.json", JSON.stringify({ configurations: [main] }));
    await vscode.open("steps.lox");
    await vscode.command("View: Show Run and Debug");
    await vscode.expect(".start-debug-action-item", /Main/);
    await vscode.press("F5");
    await vscode.command("Debug Console: Focus on Debug Console View");
    await vscode.expect(debugConsole, /from main/);
  });
});
