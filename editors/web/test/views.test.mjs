import assert from "node:assert/strict";
import { test } from "node:test";
import { markedRows, output, phone, playground, results, rows, tooltip } from "./playground.mjs";

const site = playground();

const text = 'var s = "😀"; var total = 1;\n{\n  var step = 2;\n  print total + step * 30;\n}';

for (const [tab, row, place, word, itsRow] of [
  ["Tokens", /IDENTIFIER total/, "total", "30", "4:24 NUMBER 30"],
  ["Tree", /Binary \*/, "step * 30", "30", "Number 30"],
  ["Scopes", /^step variable/, "step", "total", "4:9"],
  ["Bytecode", /mul/, "step * 30", "print", /print/],
  ["clox", /OP_MULTIPLY/, "step * 30", "30", /OP_CONSTANT +\d+ '30'$/],
]) {
  test(`${tab}: pointing at the view marks the text, and the other way round`, async () => {
    await site.paste("Lox", text);
    await site.click(tab, "tab");
    await site.expect("#editor .is-keyword", /print/);
    await site.page.locator(rows, { hasText: row }).first().hover();
    await site.expect("#editor .pointed", place);
    await site.page.locator("#editor .cm-line").nth(3).getByText(word, { exact: true }).hover();
    await site.expect(markedRows, itsRow);
    await site.expect("#editor .pointed", "");
  });
}

test("the tree is a picture that follows the typing, in which no two nodes overlap", async () => {
  await site.click("Tree", "tab");
  await site.write("crisp", "(if a (f 1 2) 3)");
  await site.expect(
    "#rows svg g",
    "Program\nIf\nName a\nCall\nName f\nInteger 1\nInteger 2\nInteger 3",
  );
  const boxes = await site.page
    .locator("#rows rect")
    .evaluateAll((rects) => rects.map((rect) => rect.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(boxes.every((a) => boxes.every((b) => a === b || !overlap(a, b))));
});

test("a view that the text does not have says why", async () => {
  await site.write("Lox", "fun f() {}");
  await site.click("clox", "tab");
  await site.expect(rows, /OP_CLOSURE/);
  await site.page.getByLabel("After chapter").selectOption("21");
  await site.expect("#stage-remark", /comes in chapter 24/);
  await site.write("Kaleidoscope", "def f(x) x;");
  await site.click("IR", "tab");
  await site.expect(rows, /define double @f/);
  await site.expect("#tabs button", /Bytecode\nIR$/);
});

test("the keyboard alone reaches an example, its run, a view and the prompt", async () => {
  await site.newVisitor();
  await site.visit();
  async function tabTo(selector, key = "Tab") {
    for (let presses = 0; !(await site.page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 30, `${key} does not reach ${selector}`);
      await site.press(key);
    }
  }
  await site.press("Escape");
  await tabTo("[popovertarget=examples]", "Shift+Tab");
  await site.press("Enter");
  await tabTo("a[href$='shapes.lox']");
  await site.press("Enter");
  await site.expectText(/class Rectangle/);
  await tabTo("#run");
  await site.press("Enter");
  await site.expect(results, "a rectangle with equal sides\n9");
  await tabTo("#editor .cm-content");
  await site.moveTo(2, 8);
  await site.press("Control+i");
  await site.expect(tooltip, /class Rectangle/);
  await site.press("ArrowLeft", "Escape");
  await tabTo("#prompt");
  await site.type("tile.width\n");
  await site.expect(output, /⇒ 3\n$/);
  await tabTo("[role=tab]", "Shift+Tab");
  await site.press("ArrowRight", "Tab");
  await site.expect(rows, /CLASS/);
  await site.press("Home", "ArrowDown", "ArrowDown");
  await site.expect("#editor .pointed", "Rectangle");
  await site.press("Enter");
  await site.type("Oblong");
  await site.expectText(/class Oblong \{/);
});

test("on a phone, all the controls fit and a tap works them", async () => {
  await site.newVisitor({ ...phone, colorScheme: "dark" });
  await site.visit();
  const outside = await site.page
    .locator("button:visible, select:visible")
    .evaluateAll((controls) =>
      controls
        .filter((control) => {
          const { left, right, bottom } = control.getBoundingClientRect();
          return left < 0 || right > screen.width || bottom > screen.height;
        })
        .map((control) => control.textContent),
    );
  assert.deepEqual(outside, []);
  await site.page.getByRole("button", { name: "Run" }).tap();
  await site.expect(output, /^1\n2\n10\n/);
  await site.page.getByRole("tab", { name: "Tree" }).tap();
  await site.page.locator(rows, { hasText: "Decl makeCounter" }).tap();
  await site.expect("#editor .pointed", "makeCounter");
});

test("the theme follows the system, unless one is chosen", async () => {
  const isDark = () =>
    site.page.evaluate(() => /\d+/.exec(getComputedStyle(document.body).backgroundColor)[0] < 128);
  await site.page.emulateMedia({ colorScheme: "light" });
  assert.equal(await isDark(), false);
  await site.page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await isDark(), true);
  await site.click("Settings and keys");
  await site.page.getByLabel("Theme").selectOption("light");
  await site.page.reload();
  assert.equal(await isDark(), false);
});
