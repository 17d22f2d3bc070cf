import * as vscode from "vscode";

type Edits = vscode.TextEdit[] | null | undefined;

/**
 * Makes the edits that follow a key: the server's indentation, and the removal of a doubled `}`.
 * VS Code would drop them if the next key came before the server's answer, and a fast typist
 * would get ragged lines. Here they wait in a queue, and are worked out again until they fit.
 */
export class TypingEdits {
  private queue = Promise.resolve();

  /** `indent` asks the server for its edits to the document as it then is. */
  afterKey(
    document: vscode.TextDocument,
    line: number,
    key: string,
    indent: () => vscode.ProviderResult<Edits>,
  ): void {
    this.queue = this.queue
      .then(async () => {
        if (key === "}" && document.languageId === "lox") {
          await applyWhenCurrent(document, (editor) => doubledBrace(editor, line));
        }
        await applyWhenCurrent(document, indent);
      })
      .catch(() => {
        // The client has logged a failed request, and the line stays as it was typed.
      });
  }
}

async function applyWhenCurrent(
  document: vscode.TextDocument,
  workOut: (editor: vscode.TextEditor) => vscode.ProviderResult<Edits>,
): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  let triedVersion;
  while (editor?.document === document && document.version !== triedVersion) {
    triedVersion = document.version;
    const edits = (await workOut(editor)) ?? [];
    if (document.version === triedVersion && (await apply(editor, edits))) {
      return;
    }
  }
}

/** Returns false if the user has typed meanwhile. The edits are undone together with the key. */
function apply(editor: vscode.TextEditor, edits: vscode.TextEdit[]): Thenable<boolean> {
  const build = (builder: vscode.TextEditorEdit) => {
    for (const { range, newText } of edits) {
      // Unlike a replacement, an insertion moves the cursor past the new text.
      builder.delete(range);
      builder.insert(range.end, newText);
    }
  };
  return editor.edit(build, { undoStopBefore: false, undoStopAfter: false });
}

/**
 * Lets a `}` typed on a line take the place of the one that VS Code added. VS Code does that
 * itself only within a line, and Enter has moved its brace to the next:
 *
 *     if (ok) {          if (ok) {
 *       print 1;           print 1;
 *     }|            →    }|
 *     }
 */
function doubledBrace({ document, selection }: vscode.TextEditor, line: number): Edits {
  const text = document.getText();
  if (!document.lineAt(line).text.trim().startsWith("}") || !hasSurplusBrace(text)) {
    return [];
  }
  // The user may have typed more lines since, which have pushed the added brace down.
  const lineEnd = document.offsetAt(document.lineAt(Math.max(line, selection.end.line)).range.end);
  const [match, braceLine] = /^\s*?(\r?\n[ \t]*\})/.exec(text.slice(lineEnd)) ?? [];
  if (!match || !braceLine) {
    return [];
  }
  const end = lineEnd + match.length;
  const start = end - braceLine.length;
  return [
    vscode.TextEdit.delete(new vscode.Range(document.positionAt(start), document.positionAt(end))),
  ];
}

function hasSurplusBrace(text: string): boolean {
  // Block comments nest, and in one a quote or a `//` means nothing.
  const inCode = /"[^"]*"|\/\/.*|\/\*|[{}]/g;
  const inComment = /\/\*|\*\//g;
  let surplus = 0;
  let openComments = 0;
  for (let offset = 0; ;) {
    const pattern = openComments > 0 ? inComment : inCode;
    pattern.lastIndex = offset;
    const token = pattern.exec(text)?.[0];
    offset = pattern.lastIndex;
    switch (token) {
      case undefined:
        return surplus > 0;
      case "/*":
        openComments++;
        break;
      case "*/":
        openComments--;
        break;
      case "{":
        surplus--;
        break;
      case "}":
        surplus++;
        break;
    }
  }
}
