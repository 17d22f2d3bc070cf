// From installing the extension to a first result. Needs the .vsix of `npm run package`.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { code, idle, notifications, output, status, terminal, workbench } from "./workbench.mjs";

describe("a new installation", () => {
  const vscode = workbench({
    files: { "hello.lox": "print 6 * 7; // expect: 42\n", "hello.crisp": "" },
  });

  /** Types a line in the terminal. */
  async function enter(line) {
    await vscode.page.locator(`${terminal} .xterm.focus`).waitFor();
    await vscode.expect(terminal, /\S/);
    await vscode.type(`${line}\n`);
  }

  test("the walkthrough ends with an inline result", async () => {
    await vscode.command("Welcome: Open Walkthrough...");
    await vscode.pick("Get Started with lectern");
    const steps = vscode.page.locator(".getting-started-step");
    for (const language of ["Lox", "Kaleidoscope", "crisp"]) {
      await steps.getByText("Open an example").click();
      await steps.getByRole("button", { name: language }).click();
      await vscode.expect(code, /^(?!.*49).*square/s);
      await steps.getByText("See what each line prints").click();
      await steps.getByRole("button", { name: "Run File" }).click();
      await vscode.expect(code, /49/);
      await vscode.discard();
    }
  });

  test("New File offers each language", async () => {
    for (const [language, text] of Object.entries({
      Lox: "print 6 * 7;",
      Kaleidoscope: "6 * 7;",
      crisp: "(print (* 6 7))",
    })) {
      await vscode.command("Create: New File...");
      await vscode.pick("", `${language} File`);
      await vscode.expect('[id="status.editor.mode"]', new RegExp(language));
      await vscode.type(text);
      await vscode.press("Control+Shift+Enter");
      await vscode.expect(code, /42/);
      await vscode.discard();
    }
  });

  test("terminals have the lectern command", async () => {
    await vscode.command("Terminal: Create New Terminal");
    await enter("lectern test hello.lox");
    await vscode.expect(terminal, /1 passed/);
  });

  test("the REPL opens in the file's language, or else asks for one", async () => {
    await vscode.open("hello.crisp");
    await vscode.command("lectern: Open REPL");
    await vscode.expect(terminal, /crisp/);
    await enter("(* 6 7)");
    await vscode.expect(terminal, /42/);

    await vscode.closeAll();
    await vscode.command("lectern: Open REPL");
    await vscode.pick("Kaleidoscope");
    await vscode.expect(terminal, /Kaleidoscope/i);
  });

  for (const path of ["/missing", "/bin/false"]) {
    test(`a wrong lectern.path gives one message, and clearing it helps: ${path}`, async () => {
      await vscode.open("hello.lox");
      vscode.configure({ "lectern.path": path });
      await vscode.expect(status, /no server/);
      await vscode.command("Notifications: Show Notifications");
      await vscode.expect(notifications, new RegExp(`names ${path}.*Clear the setting`));
      await vscode.expectCount(notifications, 1);
      await vscode.command("Notifications: Clear All Notifications");
      vscode.configure({});
      await vscode.expect(status, idle);
    });
  }

  test("a server that cannot start gives one message, with no stack trace", async () => {
    const script = '#!/bin/sh\n[ "$1" = --version ] && echo "lectern 0.0.0"\n';
    vscode.configure({ "lectern.path": vscode.write("broken", script, { mode: 0o755 }) });
    await vscode.expect(notifications, /server has stopped/);
    await vscode.expect(status, /no server/);
    await vscode.command("Notifications: Show Notifications");
    await vscode.expectCount(notifications, 1);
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
    await vscode.press("Control+End", "Enter", "Control+s");
    await vscode.expectSaved("save.lox", "print 6 * 7;\n\n");
    await vscode.press("Control+Shift+Enter");
    await vscode.expect(output, /42/);
    assert.equal((await vscode.text(output)).match(/save\.lox/g).length, 1, "runs");
  });
});
