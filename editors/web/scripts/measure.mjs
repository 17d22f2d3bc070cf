// Prints what a first visit costs: its bytes, and the time to the editor and to the first diagnostic.
import { fragmentOf, Playground } from "../test/playground.mjs";

const site = new Playground();
await site.start();
for (let visit = 0; visit < 5; visit++) {
  await site.newVisitor();
  let bytes = 0;
  site.context.on(
    "response",
    (response) => (bytes += Number(response.headers()["content-length"])),
  );
  await site.page.addInitScript(() => {
    const timeOf = (selector) =>
      new Promise((resolve) => {
        const look = () => document.querySelector(selector) && resolve(performance.now());
        new MutationObserver(look).observe(document, { childList: true, subtree: true });
      });
    window.times = Promise.all([
      timeOf("#editor [aria-label=Program]"),
      timeOf("#problems .error"),
    ]);
  });
  await site.page.goto(site.address + fragmentOf("lox", "print 1 +;"));
  const [editor, diagnostic] = (await site.page.evaluate(() => window.times)).map(Math.round);
  console.log(`${bytes} bytes; editor after ${editor} ms; first diagnostic after ${diagnostic} ms`);
}
await site.close();
