// What is typed comes out as typed. Needs the .vsix of `npm run package`.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, test } from "node:test";
import { code, errorMarks, notifications, suggestions, workbench } from "./workbench.mjs";

const folder = resolve(import.meta.dirname, "../../testdata/typing");
const programs = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
);

// Text that is not as the formatter would write it, but must stay as it is.
const fragments = {
  "fib.ks": "def fib(x)\n  if x < 3 then\n    1\n  else\n    fib(x-1)+fib(x-2);\n",
  "quote.crisp": "(print (list 'a\n             'b))\n(cond\n (true 1))\n",
  "square.crisp": "(defun sq (n)\n  (* n n))\n(print (sq 2))\n",
  "and.lox": "var order;\nvar ab;\nprint order and\n    ab;\n",
  "else.lox": 'if (true)\n  print "a";\nelse\n  print "b";\nprint "always";\n',
  "brace.lox": "var circles;\nclass Circle\n{\n  init() {}\n}\n",
};

const startsWith = (text) => new RegExp(`^${text.replace(/[^\w\s]/g, "\\$&")}`);

describe("typing", () => {
  const blank = (kind, texts) => Object.keys(texts).map((name) => [`${kind}-${name}`, ""]);
  const vscode = workbench({
    files: {
      ...Object.fromEntries([
        ...blank("program", programs),
        ...blank("fast", programs),
        ...blank("fragment", fragments),
      ]),
      "arrows.lox": "",
      "commented.lox": '// lectern:enable block-comments\n/* { /* " */ { */\n',
      "missing.lox": "if (true) {\n  if (true) {\n    print 1;\n}\n",
      "snippet.lox": "var ok = true;\n",
      "accept.lox": "",
      "accept.crisp": "",
      "literal.lox": "class A {\n  member() {}\n}\n",
      "signature.crisp": "(defun area (width height) (* width height))\n",
      "half.ks": "def half(x\n0.5 * x;\n",
      "stray.crisp": "(defun sq (n)\n  (* n n)))\n(print (sq 2))\n",
      "broken.lox": "print   (1;\n",
    },
  });

  /** Types every character of a text but its indentation, which the editor must supply. */
  async function typeLines(text) {
    let typed = "";
    for (const line of text.trimEnd().split("\n")) {
      await vscode.type(line.trim());
      // A new name, as of a class, gets no suggestions. Nor does a comment.
      if (/\b(and|else|then|in|cond)$/.test(line)) {
        // VS Code opens no list if the word was typed while it waited for that of the one before.
        const list = vscode.page.locator(suggestions).first();
        await list
          .waitFor({ timeout: 1000 })
          .catch(() => vscode.expect(suggestions, /./, ["Control+Space"]));
      } else if (/[a-z]$/i.test(line)) {
        await vscode.page.waitForTimeout(300);
      }
      await vscode.press("Enter");
      typed += `${line}\n`;
      await vscode.expect(code, startsWith(typed));
    }
  }

  for (const [name, text] of Object.entries(programs)) {
    test(`a program comes out formatted, and runs: ${name}`, async () => {
      const path = `program-${name}`;
      await vscode.open(path);
      await typeLines(text);
      await vscode.expectCursor(text.split("\n").length, 1);
      await vscode.expectSaved(path, text);
      vscode.lectern("fmt", "--check", path);
      vscode.lectern("test", path);
      // A save runs it, which adds results to the lines.
      await vscode.saveAndExpect(code, new RegExp(`^(?!${startsWith(text).source}$)`));
    });
  }

  for (const [name, text] of Object.entries(fragments)) {
    test(`Enter accepts no suggestion: ${name}`, async () => {
      await vscode.open(`fragment-${name}`);
      await typeLines(text);
      await vscode.expect(code, new RegExp(`${startsWith(text).source}$`));
    });
  }

  for (const name of ["counter.lox", "root.ks", "leaves.crisp"]) {
    test(`typing faster than the server answers loses nothing: ${name}`, async () => {
      await vscode.open(`fast-${name}`);
      await vscode.page.keyboard.type(programs[name].replace(/^ +/gm, ""));
      await vscode.expect(code, new RegExp(`${startsWith(programs[name]).source}$`));
    });
  }

  test("the brace that is added can be passed with the arrow keys", async () => {
    await vscode.open("arrows.lox");
    await vscode.type("if (true) {\nprint 1;");
    await vscode.press("ArrowDown", "End");
    await vscode.type("\nprint 2;");
    await vscode.expect(code, /^if \(true\) \{\n {2}print 1;\n\}\nprint 2;$/);
  });

  test("a brace is not doubled below a block comment that has some", async () => {
    await vscode.open("commented.lox");
    await vscode.press("Control+End");
    await vscode.type("if (true) {\nprint 1;\n}\nprint 2;");
    await vscode.expect(code, /\*\/\nif \(true\) \{\n {2}print 1;\n\}\nprint 2;$/);
  });

  test("a missing brace can be typed above another", async () => {
    await vscode.open("missing.lox");
    await vscode.moveTo(3, 13);
    await vscode.type("\n}\nprint 2;");
    await vscode.expect(code, /print 1;\n {2}\}\n {2}print 2;\n\}\n$/);
  });

  /** Types the start of a word, and accepts the first suggestion, which must be that word. */
  async function accept(start, word) {
    await vscode.type(start);
    await vscode.expect(suggestions, new RegExp(`^${word}$`, "m"));
    await vscode.press("Tab");
  }

  test("Tab moves on in a snippet, though a name is being typed", async () => {
    await vscode.open("snippet.lox");
    await vscode.press("Control+End");
    await accept("if", "if");
    await vscode.type("ok");
    await vscode.page.waitForTimeout(500); // in which no list may open
    await vscode.press("Tab");
    await vscode.type("print 1;");
    await vscode.expect(code, /\nif \(ok\) \{\n {2}print 1;\n\}$/);
  });

  test("Tab accepts the likely word", async () => {
    await vscode.open("accept.lox");
    await accept("pri", "print");
    await vscode.type('"hi";');
    await vscode.expect(code, /^print "hi";$/);

    await vscode.open("accept.crisp");
    await accept("(le", "let");
    await vscode.expect(code, /^\(let\b/);
  });

  test("a literal has no members to suggest", async () => {
    await vscode.open("literal.lox");
    await vscode.press("Control+End");
    for (const literal of ["1", '"a"']) {
      await vscode.type(`print ${literal}.`);
      await vscode.press("Control+Space");
      await vscode.expect(".suggest-widget", /^No suggestions/);
      await vscode.press("Escape", "Backspace", ";", "Enter");
    }
    await vscode.type("A().");
    await vscode.expect(suggestions, /^member/);
  });

  test("crisp's signature help opens by itself", async () => {
    await vscode.open("signature.crisp");
    await vscode.press("Control+End");
    await vscode.page.keyboard.type("(area 2 ", { delay: 150 });
    await vscode.expect(".parameter-hints-widget .parameter.active", /^height$/);
  });

  for (const [name, line, title, fixed] of [
    ["half.ks", 1, /Add `?\)/, /^def half\(x\)\n/],
    ["stray.crisp", 2, /Remove/, /\(\* n n\)\)\n\(print \(sq 2\)\)\n$/],
  ]) {
    test(`a quick fix mends a parenthesis: ${name}`, async () => {
      await vscode.open(name);
      await vscode.expectCount(errorMarks, 1);
      await vscode.moveTo(line, 1);
      await vscode.expect(".action-widget .focused", title, ["Control+."]);
      await vscode.press("Enter");
      await vscode.expect(code, fixed);
      await vscode.expectCount(errorMarks, 0);
    });
  }

  test("formatting text with a syntax error changes nothing and says nothing", async () => {
    await vscode.open("broken.lox");
    await vscode.command("Format Document");
    assert.equal(await vscode.text(code), "print   (1;\n");
    // Requests are answered in order, so any complaint would be there after the next one.
    await vscode.press("End", "ArrowLeft", ")");
    await vscode.command("Format Document");
    await vscode.expect(code, /^print \(1\);\n$/);
    assert.equal(await vscode.text(notifications), "");
  });
});
