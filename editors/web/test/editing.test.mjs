import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { output, playground, problems, tooltip } from "./playground.mjs";

const site = playground();

const languages = [
  {
    name: "Lox",
    text: "fun twice(n) { return n*2; }\nprint twice(4",
    fixed: "fun twice(n) { return n*2; }\nprint twice(4);",
    use: [2, 8],
    hover: /fun twice\(n\)/,
    formatted: "fun double(n) {\n  return n * 2;\n}\nprint double(4);\n",
    keywords: "fun\nreturn\nprint",
    start: "print dou",
  },
  {
    name: "Kaleidoscope",
    text: "def twice(n) n*2;\ntwcie(4);",
    fixed: "def twice(n) n*2;\ntwice(4);",
    use: [2, 2],
    hover: /def twice\(n\)/,
    formatted: "def double(n) n * 2;\ndouble(4);\n",
    keywords: "def",
    start: "dou",
  },
  {
    name: "crisp",
    text: "(defun two-of (n)   (* n 2))\n(print (two-of 4)",
    fixed: "(defun two-of (n)   (* n 2))\n(print (two-of 4))",
    use: [2, 14],
    hover: /two-of/,
    formatted: "(defun double (n) (* n 2))\n(print (double 4))\n",
    keywords: "defun",
    start: "(dou",
  },
];

for (const { name, text, fixed, use, hover, formatted, keywords, start } of languages) {
  test(`${name}: an error and its fix, hover, definition, rename, format and completion`, async () => {
    await site.write(name, text);
    await site.expect("#status", /1 error/);
    await site.expect("#editor .is-keyword", keywords);
    await site.page
      .locator(".cm-lintRange-error, .cm-lintPoint-error")
      .first()
      .waitFor({ state: "attached" });
    await site.expect(problems, /^2:\d+/);
    await site.takeFix();
    await site.expectText(fixed);
    await site.expect("#status", "No problems");

    await site.page.locator("#editor .is-function", { hasText: /^tw/ }).last().hover();
    await site.expect(tooltip, hover);
    await site.page.mouse.move(0, 0);
    await site.moveTo(...use);
    await site.press("F12");
    await site.expect(".cm-activeLineGutter", "1");

    await site.moveTo(...use);
    await site.press("F2");
    await site.page.locator(".cm-dialog input:focus").waitFor();
    await site.type("double\n");
    await site.expectText(fixed.replace(/twice|two-of/g, "double"));
    await site.press("Shift+Alt+F");
    await site.expectText(formatted);

    await site.press("Control+End");
    await site.type(start);
    await site.expect(".cm-tooltip-autocomplete [aria-selected]", /^double/);
    await site.page.locator(".cm-tooltip-autocomplete [aria-selected]").click();
    await site.expect("#editor .cm-line:last-child", /double/);
  });
}

test("a fix that is asked for right after a key is that of the new text", async () => {
  await site.paste("Lox", "print 12");
  await site.expect(problems, /^1:\d+/);
  // In one step of the page's, so that the server cannot answer in between.
  await site.page.getByLabel("Program").evaluate((editor) => {
    const press = (init) => editor.dispatchEvent(new KeyboardEvent("keydown", init));
    press({ key: "Backspace" });
    press({ key: ".", ctrlKey: true });
  });
  await site.page.locator("#problems .fix:focus").press("Enter");
  await site.expectText("print 1;");
});

const typing = join(import.meta.dirname, "../../testdata/typing");
const titles = { ".lox": "Lox", ".ks": "Kaleidoscope", ".crisp": "crisp" };
for (const [suffix, title] of Object.entries(titles)) {
  const file = readdirSync(typing).find((name) => extname(name) === suffix);
  test(`${file}, typed without its indentation, comes out as it is`, async () => {
    await site.write(title, readFileSync(join(typing, file), "utf8"));
  });
}

test("a rename that would change the meaning is refused, with the reason", async () => {
  await site.paste("Lox", "var a = 1;\nvar b = 2;\nprint a + b;");
  await site.moveTo(1, 5);
  await site.click("Rename");
  await site.page.locator(".cm-dialog input:focus").waitFor();
  await site.type("b\n");
  await site.expect("#notice-text", /\bb\b/);
  await site.expectText("var a = 1;\nvar b = 2;\nprint a + b;");
});

test("the switches write the comment, and follow it", async () => {
  const loop = "while (true) { print 1 < 2 ? 3 : 4; break; }";
  await site.paste("Lox", loop);
  await site.expect(problems, /ternary/);
  await site.page.getByRole("button", { name: /^Turn on ternary for this file/ }).click();
  await site.expect("#extensions-count", "1");
  await site.page.getByRole("button", { name: /^Extensions/ }).click();
  await site.click("break", "switch");
  await site.expectText(`// lectern:enable ternary, break\n${loop}`);
  await site.press("Escape", "Control+Enter");
  await site.expect(output, "3\n✓ finished\n");

  await site.page.getByRole("button", { name: /^Extensions/ }).click();
  await site.click("None");
  await site.expectText(loop);
  await site.expect("#switches label:has(:checked)", "");
  await site.press("Escape");
  await site.startEmpty("Kaleidoscope");
  await site.page.locator("#extensions-button:disabled").waitFor();
});

test("the comment key uses the language's own", async () => {
  await site.write("Kaleidoscope", "1;");
  await site.page.getByRole("tab", { name: "IR" }).waitFor();
  await site.press("Control+/");
  await site.expectText("# 1;");
});
