import assert from "node:assert/strict";
import { test } from "node:test";
import { output, playground, problems, results, rows, tooltip } from "./playground.mjs";

const site = playground();

for (const [language, text, result, entry, value] of [
  ["Lox", "var n = 20;\nprint n + 1;", "21", "n * 2", "⇒ 40"],
  ["Kaleidoscope", "def f(x) x + 1;\nf(2);", /3/, "f(39)", "Evaluated to 40.000000"],
  ["crisp", "(defvar n 20)\n(print (+ n 1))", "21", "(* n 2)", "⇒ 40"],
]) {
  test(`${language}: a run shows its results and output, and the prompt goes on from it`, async () => {
    await site.write(language, text);
    await site.press("Control+Enter");
    await site.expect("#editor .cm-line:nth-child(2) .result", result);
    await site.expect(output, /^.*(21|3\.0+)\n✓ finished\n$/);
    await site.expectText(text);
    await site.evaluate(entry);
    await site.expect(output, new RegExp(`${value}\n$`));
    await site.press("ArrowUp");
    assert.equal(await site.page.getByLabel("Evaluate").inputValue(), entry);
    await site.press("ArrowDown");

    await site.page.getByLabel("Program").press("Space");
    await site.expect(results, "");
  });
}

test("a program reads the box for input", async () => {
  await site.write("Lox", "print getc();\nprint getc();");
  await site.page.getByText("Input", { exact: true }).click();
  await site.page.getByLabel("Input").pressSequentially("é");
  await site.click("Run");
  await site.expect(results, "233\n-1");
});

test("a run-time error is shown at its place", async () => {
  await site.paste("Lox", "fun f(x) { return -x; }\nprint 1;\nf(getc() > 0);");
  await site.click("Run");
  await site.expect(output, /^1\nmain\.lox:1:\d+: /);
  await site.expect("#problems .error", /^1:\d+/m);
});

async function expectNextRunWorks() {
  await site.write("Lox", "print 6 * 7;");
  await site.click("Run");
  await site.expect(output, "42\n✓ finished\n");
}

async function setTimeLimit(label) {
  await site.click("Settings and keys");
  await site.page.getByLabel("Time limit").selectOption({ label });
  await site.press("Escape");
}

test("during an endless loop, editing and errors go on, and Stop keeps the output", async () => {
  await setTimeLimit("5 minutes");
  const text = 'var kept = "so far";\nprint kept;\nwhile (true) {}\n';
  await site.paste("Lox", text);
  await site.click("Run");
  await site.expect(output, "so far\n");
  await site.expect(results, "so far");
  await site.page.getByLabel("Program").focus();
  await site.type("print 1 +;");
  await site.expect("#problems .error", /^4:/);
  await site.click("Stop");
  await site.expect(output, /^so far\nmain\.lox:3:\d+: the program was interrupted\n$/);
  await site.expectText(`${text}print 1 +;`);
  await site.evaluate("kept");
  await site.expect(output, /⇒ "so far"\n$/);
});

for (const [language, text] of [
  ["Kaleidoscope", "for i = 0, 1 in 0;"],
  ["crisp", "(defun f () (f))\n(f)"],
]) {
  test(`${language}: the key stops an endless loop`, async () => {
    await site.paste(language, text);
    await site.press("Control+Enter");
    await site.page.locator("#stop[aria-disabled=false]").waitFor();
    await site.press("Control+Shift+Enter");
    await site.expect(output, /interrupted|stopped before it ran/);
  });
}

test("endless allocation and endless recursion end in an error", async () => {
  await setTimeLimit("5 minutes");
  await site.paste("Lox", 'var s = "x";\nwhile (true) s = s + s;');
  await site.click("Run");
  await site.expect(output, /more memory than its limit of 256 MiB/);
  await site.paste("Lox", "fun f(n) { return 1 + f(n + 1); }\nf(0);");
  await site.click("Run");
  await site.expect(output, /stack overflow/);
  await expectNextRunWorks();
});

test("endless output ends at the time limit", async () => {
  await setTimeLimit("5 seconds");
  const text = 'while (true) print "a line of output that never ends";';
  await site.paste("Lox", text);
  await site.click("Run");
  await site.expect(output, /never ends\n.*ran past its time limit of 5s\n$/);
  await site.expectText(text);
  await expectNextRunWorks();
});

test("a server that no longer answers is replaced", async () => {
  await setTimeLimit("5 minutes");
  await site.paste("Lox", "print 1;\nwhile (true) {}");
  await site.click("Run");
  await site.expect(output, "1\n");
  // This stands for one step of a program that takes very long.
  const [worker] = site.page.workers();
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        for (;;);
      }),
  );
  await site.click("Stop");
  await site.expect(output, /^1\nThe program did not stop in time/);
  await site.expectText("print 1;\nwhile (true) {}");
  await expectNextRunWorks();
});

test("a server that runs out of stack says so, and the next edit starts another", async () => {
  await site.paste("Lox", `print ${"1 + ".repeat(50_000)}1;`);
  await site.expect(problems, /has stopped: .*call stack/);
  // Opening the program again would give the same text to the next server.
  await site.press("Control+a", "Delete");
  await site.expectText("");
  await expectNextRunWorks();
});

test("a program's text and output are never taken for HTML", async () => {
  const html = "<img src=x onerror=alert(1)>";
  const literally = new RegExp(html.replace(/[()]/g, "\\$&"));
  await site.paste(
    "Lox",
    `// ${html} [a](http://127.0.0.1/)\nfun f() { return "${html}"; }\nprint f();\n`,
  );
  await site.click("Run");
  await site.expect(results, html);
  await site.expect(output, literally);
  await site.evaluate("f()");
  await site.expect("#transcript .value", literally);
  await site.page.locator("#editor .is-function").last().hover();
  await site.expect(tooltip, literally);
  const made = site.page.locator("main :is(img[src], a)");
  assert.equal(await made.count(), 0);
  for (const name of ["Tokens", "Tree", "Bytecode", "clox"]) {
    await site.click(name, "tab");
    await site.expect(rows, literally);
    assert.equal(await made.count(), 0);
  }
});
