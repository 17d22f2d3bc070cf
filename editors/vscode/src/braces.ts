import * as vscode from "vscode";

/**
 * Lets a typed `}` take the place of the one that VS Code added. VS Code does that itself only
 * within a line, and Enter has moved its brace to the next:
 *
 *     if (ok) {          if (ok) {
 *       print 1;           print 1;
 *     }|            →    }|
 *     }
 */
export function registerBraceOvertyping(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(async ({ document, contentChanges, reason }) => {
    const editor = vscode.window.activeTextEditor;
    const [change, ...others] = contentChanges;
    const isUndoOrRedo = reason !== undefined;
    if (document.languageId !== "lox" || editor?.document !== document || isUndoOrRedo) {
      return;
    }
    // The change may hold the line's new indentation too.
    if (!change || others.length > 0 || !/^[ \t]*\}$/.test(change.text)) {
      return;
    }
    const text = document.getText();
    const rest = text.slice(change.rangeOffset + change.text.length);
    const surplus = /^[ \t]*\r?\n\s*\}/.exec(rest)?.[0];
    if (surplus && hasSurplusBrace(text)) {
      await deleteStartOf(editor, rest, surplus.length);
    }
  });
}

function hasSurplusBrace(text: string): boolean {
  const code = text.replace(/"[^"]*"|\/\/.*/g, "");
  return code.split("}").length > code.split("{").length;
}

/** Deletes the first characters of `rest`, which is the end of the document. */
async function deleteStartOf(
  editor: vscode.TextEditor,
  rest: string,
  length: number,
): Promise<void> {
  const { document } = editor;
  // VS Code refuses an edit if the user has typed meanwhile, which leaves `rest` as it was.
  let triedVersion = 0;
  while (document.version !== triedVersion && document.getText().endsWith(rest)) {
    triedVersion = document.version;
    const start = document.getText().length - rest.length;
    const range = new vscode.Range(document.positionAt(start), document.positionAt(start + length));
    const applied = await editor.edit(
      (builder) => {
        builder.delete(range);
      },
      { undoStopBefore: false, undoStopAfter: false },
    );
    if (applied) {
      return;
    }
  }
}
