package lsp

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"lectern/analysis/source"
	"lectern/internal/test/lsptest"
)

// What the features find is tested in analysis/ide. These tests are about how it is sent.

const shapes = `// Any shape.
// See *all* of them.
class Shape {
  scale(by, around) {
    return by * around;
  }
}
class Square < Shape { scale(by, around) { return by + around; } }
var count = 0;
count = count + Shape().scale(2, 3);
`

func TestNavigation(t *testing.T) {
	e := start(t)
	d := e.lox(shapes)
	equal(t, e.ranges("implementation", d.At(2, 7)), []string{"7:6-7:12"})
	equal(t, e.ranges("references", d.At(8, 5, "context", object{"includeDeclaration": false})), []string{"9:0-9:5", "9:8-9:13"})
	equal(t, fmt.Sprint(ask[[]struct{ Kind int }](e, "documentHighlight", d.At(8, 5))), "[{3} {3} {2}]")
	equal(t, string(e.Ask("textDocument/foldingRange", d.Params()).Result),
		`[{"startLine":0,"endLine":1,"kind":"comment"},{"startLine":2,"endLine":5},{"startLine":3,"endLine":4}]`)

	type selection struct {
		Range  lsptest.Range
		Parent *selection
	}
	inner := ask[[]selection](e, "selectionRange", d.Params("positions", []any{lsptest.Position{Line: 4, Character: 12}}))[0]
	equal(t, fmt.Sprint(inner.Range, inner.Parent.Range), "4:11-4:13 4:11-4:22")
}

func TestAnswersFollowTheClientsCapabilities(t *testing.T) {
	rich, plain := start(t), start(t, withCapabilities(`{}`))
	d := rich.lox(shapes + "whi")
	plain.lox(shapes + "whi")
	for _, test := range []struct {
		method      string
		params      object
		rich, plain string
	}{
		{"hover", d.At(2, 7), `"markdown","value":"` + "```lox\\nclass Shape\\n```", `"plaintext","value":"class Shape\n`},
		{"hover", d.At(2, 7), `See \\*all\\* of them.`, `See *all* of them.`},
		{"completion", d.At(10, 3), `"insertTextFormat":2`, `"newText":"while"`},
		{"signatureHelp", d.At(9, 33), `{"label":[20,26]}]}],"activeSignature":0,"activeParameter":1`, `{"label":"around"}`},
		{"documentSymbol", d.Params(), `"children":[{"name":"scale"`, `"containerName":"Shape"`},
	} {
		richAnswer := string(rich.Ask("textDocument/"+test.method, test.params).Result)
		plainAnswer := string(plain.Ask("textDocument/"+test.method, test.params).Result)
		contains(t, richAnswer, test.rich)
		contains(t, plainAnswer, test.plain)
		if strings.Contains(plainAnswer, test.rich) {
			t.Errorf("a plain client got %s", test.rich)
		}
	}
	equal(t, rich.capabilities["renameProvider"], any(object{"prepareProvider": true}))
	equal(t, plain.capabilities["renameProvider"], any(true))

	const sloppy = "{ var a; var a; }\n{ var unused; }"
	for e, want := range map[*editor]int{rich: 1, plain: 0} {
		found := e.Open("untitled:sloppy", "lox", sloppy).Diagnostics()
		var related int
		for _, d := range found {
			related += len(d.RelatedInformation)
		}
		equal(t, related, want)
		equal(t, len(found[len(found)-1].Tags), want)
	}

	limited := start(t, withCapabilities(`{"textDocument": {"foldingRange": {"rangeLimit": 2}}, "workspace": {"workspaceEdit": {"documentChanges": true}}}`))
	limited.lox(shapes)
	equal(t, len(ask[[]any](limited, "foldingRange", d.Params())), 2)
	contains(t, string(limited.Ask("textDocument/rename", d.At(8, 5, "newName", "n")).Result), `"documentChanges"`, `"version":1`)
}

func TestCommentsStayTextInAHover(t *testing.T) {
	e := start(t)
	for comment, want := range map[string]string{
		"Adds one to max_size, or `a[i]`.":  "Adds one to max_size, or `a[i]`.",
		"![x](y) [a](b) <img src=x> &amp;":  `!\[x\](y) \[a\](b) \<img src=x\> \&amp;`,
		"http://a.test www.a.test a@b.test": `http\://a.test www\.a.test a\@b.test`,
		"``` `<b>":                          "\\`\\`\\` \\`\\<b\\>",
		"\\`<b>`":                           "\\\\`<b>`",
		"`a``<b>`":                          "\\`a\\`\\`\\<b\\>\\`",
		"# _big_":                           `\# \_big\_`,
	} {
		text := e.hover(e.lox("// "+comment+"\nvar x;"), 1, 4)
		equal(t, text[strings.LastIndex(text, "\n")+1:], want)
	}

	d := e.lox("var x = \"\n```\n<b>\";")
	e.run(d)
	contains(t, e.hover(d, 0, 4), "``````lox\n")
}

func TestRenameRefusesWithAReason(t *testing.T) {
	e := start(t)
	d := e.lox(shapes)
	contains(t, refused(t, e.Ask("textDocument/rename", d.At(8, 5, "newName", "while")), requestFailedCode), "keyword")
	equal(t, ask[struct{ Placeholder string }](e, "prepareRename", d.At(8, 5)).Placeholder, "count")
	equal(t, string(e.Ask("textDocument/prepareRename", d.At(0, 5)).Result), "null")
}

func TestSemanticTokens(t *testing.T) {
	e := start(t)
	legend := e.capabilities["semanticTokensProvider"].(object)["legend"].(object)["tokenTypes"].([]any)
	d := e.lox("var s = \"🦉\r\n\"; // é\r\n\r\n  print clock(s);")
	tokens := func(method string, params object) (found []string) {
		line, column := 0, 0
		for data := ask[struct{ Data []int }](e, method, params).Data; len(data) > 0; data = data[5:] {
			if data[0] > 0 {
				column = 0
			}
			line, column = line+data[0], column+data[1]
			found = append(found, fmt.Sprint(span(line, column, line, column+data[2]), " ", legend[data[3]], " ", data[4]))
		}
		return found
	}
	all := []string{
		"0:0-0:3 keyword 0", "0:4-0:5 variable 1", "0:8-0:11 string 0", "1:0-1:1 string 0", "1:3-1:7 comment 0",
		"3:2-3:7 keyword 0", "3:8-3:13 function 2", "3:14-3:15 variable 0",
	}
	equal(t, tokens("semanticTokens/full", d.Params()), all)
	equal(t, tokens("semanticTokens/range", d.Params("range", span(3, 0, 4, 0))), all[5:])
}

func TestQuickFixes(t *testing.T) {
	type action struct {
		Title, Kind string
		Edit        struct{ Changes map[string][]textEdit }
	}
	e := start(t)
	d := e.lox("print 1\nprint 2;")
	actions := func(line int, only ...string) []action {
		return ask[[]action](e, "codeAction", d.Params("range", span(line, 0, line, 0), "context", object{"diagnostics": []any{}, "only": only}))
	}
	fixes := actions(0, "quickfix")
	equal(t, len(fixes), 1)
	equal(t, describeEdits(fixes[0].Edit.Changes[d.URI]), []string{"0:7-0:7 ;"})
	equal(t, len(actions(0, "refactor")), 0)
	equal(t, actions(1), []action{{Title: "Evaluate"}})
	equal(t, len(ask[[]action](e, "codeAction", d.Params("range", span(1, 0, 1, 0), "context", object{"triggerKind": 2}))), 0)
}

func TestQuickFixesForAClientThatAnnouncesNone(t *testing.T) {
	e := start(t, withCapabilities(`{}`))
	d := e.lox("print 1")
	actions := func(context object) []object {
		return ask[[]object](e, "codeAction", d.Params("range", span(0, 7, 0, 7), "context", context))
	}
	unfiltered := actions(object{"diagnostics": []any{}})
	equal(t, len(unfiltered), 1)
	equal(t, unfiltered[0]["command"], any(evalCommand))
	equal(t, actions(object{"diagnostics": []any{}, "only": []string{"quickfix"}})[0]["kind"], any("quickfix"))
}

func TestFormatting(t *testing.T) {
	e := start(t)
	format := func(text string) lsptest.Message {
		return e.Ask("textDocument/formatting", everyRequest(e.lox(text), 0, 0)["formatting"])
	}
	edits := lsptest.Result[[]textEdit](t, format("print \"🦉\"+1;\r\n\r\n\r\n{\r\nprint  2;\r\n}"))
	equal(t, describeEdits(edits), []string{"0:10-0:10  ", "0:11-0:11  ", "2:0-3:0 ", "4:0-4:0   ", "4:6-4:7 ", "5:1-5:1 \r\n"})
	equal(t, string(format("print 1;\n").Result), "[]")
	equal(t, string(format("\nprint  ;").Result), "[]")
}

func TestFormattingARange(t *testing.T) {
	e := start(t)
	d := e.lox("print  1;\n{\nprint 2+3;\nprint  4;\n}")
	edits := ask[[]textEdit](e, "rangeFormatting", d.Params("range", span(2, 3, 3, 0), "options", object{"tabSize": 2, "insertSpaces": true}))
	equal(t, describeEdits(edits), []string{"2:0-2:0   ", "2:7-2:7  ", "2:8-2:8  "})
}

func TestIndentationWhileTyping(t *testing.T) {
	e := start(t)
	typed := func(text, key string, line, column int) []string {
		d := e.lox(text)
		return describeEdits(ask[[]textEdit](e, "onTypeFormatting", d.At(line, column, "ch", key, "options", object{"tabSize": 4, "insertSpaces": true})))
	}
	equal(t, typed("if (a)\r\n  b;\r\n  else\r\n  ", "\n", 3, 2), []string{"2:0-2:2 "})
	equal(t, typed("if (a)\n  {}", "{", 1, 3), []string{"1:0-1:2 "})
	equal(t, typed("{\n  \n\n}", "\n", 2, 0), []string{"1:0-1:2 ", "2:0-2:0   "})

	d := e.Open("untitled://3", "crisp", "(print \"a\n")
	equal(t, string(e.Ask(indentationMethod, d.At(1, 0)).Result), "null")
	equal(t, string(e.Ask(indentationMethod, d.At(1, 0, "text", "(cond (a 1)\n")).Result), `{"columns":6}`)
}

func TestSignatureOffsetsAreUTF16(t *testing.T) {
	e := start(t, withCapabilities(`{"general": {"positionEncodings": ["utf-8"]},
		"textDocument": {"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}}}}`))
	d := e.Open("untitled:1", "crisp", "(defun größe (breite höhe) 1)\n(größe 1 )")
	contains(t, string(e.Ask("textDocument/signatureHelp", d.At(1, 11)).Result), `[{"label":[7,13]},{"label":[14,18]}]`)
}

func TestASpaceOpensSignatureHelpOnlyInCrisp(t *testing.T) {
	e := start(t)
	afterSpace := object{"triggerKind": 2, "triggerCharacter": " ", "isRetrigger": false}
	crisp, lox := e.Open("untitled:1", "crisp", "(cons )"), e.lox("chr(1 )")
	contains(t, string(e.Ask("textDocument/signatureHelp", crisp.At(0, 6, "context", afterSpace)).Result), "(cons ")
	equal(t, string(e.Ask("textDocument/signatureHelp", lox.At(0, 6, "context", afterSpace)).Result), "null")
}

func TestInitializePassesOverOddFields(t *testing.T) {
	e := start(t, object{"trace": nil, "processId": "me", "clientInfo": []any{}, "rootUri": "file:////server/share", "workspaceFolders": object{},
		"capabilities": json.RawMessage(`{"workspace": [], "general": {"markdown": 3, "positionEncodings": ["utf-8"]}, "textDocument": {"hover": []}}`)})
	equal(t, e.capabilities["positionEncoding"], any("utf-8"))
}

func TestMinimalEditsGiveAnyTextFromAnyOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := bufferOf("é 🦉🦊\r\n\r a;\n\t(x)")
		text.randomChange(random)
		before := text.String()
		for range random.IntN(12) {
			text.randomChange(random)
		}
		edits := minimalEdits(before, text.String())
		equal(t, source.Apply(before, edits), text.String())
		for _, edit := range edits {
			equal(t, isBoundary(before, int(edit.Span.Start)) && isBoundary(before, int(edit.Span.End)), true)
		}
	}
}

func TestWorkspaceSymbols(t *testing.T) {
	root, other := filepath.Join(t.TempDir(), "My café"), t.TempDir()
	write := func(dir, name, text string) string {
		path := filepath.Join(dir, name)
		equal(t, os.MkdirAll(filepath.Dir(path), 0o777), nil)
		equal(t, os.WriteFile(path, []byte(text), 0o666), nil)
		return uri.File(path).String()
	}
	stored := &lsptest.Document{URI: write(root, "deep/a.ks", "def areaOf(x) x;")}
	opened := write(root, "b.lox", "fun areaOnDisk() {}")
	write(root, ".git/c.lox", "fun areaHidden() {}")
	write(other, "d.crisp", "(defun area (x) x)")

	e := start(t, object{"rootUri": uri.File(root).String()})
	search := func() (names []string) {
		for _, symbol := range lsptest.Result[[]struct{ Name string }](t, e.Ask("workspace/symbol", object{"query": "area"})) {
			names = append(names, symbol.Name)
		}
		return names
	}
	equal(t, search(), []string{"areaOnDisk", "areaOf"})
	contains(t, e.hover(stored, 0, 5), "areaOf")

	e.Open(opened, "lox", "fun areaInBuffer() {}")
	write(root, "deep/a.ks", "def areaChanged(x) x;")
	e.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []any{object{"uri": uri.File(other).String(), "name": "other"}}, "removed": []any{}}})
	equal(t, search(), []string{"area", "areaInBuffer", "areaChanged"})
}

func TestSettings(t *testing.T) {
	e := start(t, withSettings(object{"timeout": "soon", "runOnSave": false}))
	contains(t, string(e.Await("window/showMessage").Params), "lectern.timeout", "a number above 0")
	d := e.lox("fun f(size) { print size; } f(1);")
	e.run(d)
	saveRuns := func() bool {
		e.events()
		d.Save()
		e.eval(d, "") // waits for any run
		return slices.Contains(e.events(), "output 1\n")
	}
	equal(t, saveRuns(), false)

	e.Notify("workspace/didChangeConfiguration", object{"settings": object{"lectern": object{"parameterHints": true}}})
	equal(t, d.Hints(), []string{"0:30 size:", "0:33 1"})
	equal(t, saveRuns(), false)

	// The save is sent before the server has its answer.
	for _, runOnSave := range []bool{true, false} {
		e.SetSettings(object{"runOnSave": runOnSave})
		e.Notify("workspace/didChangeConfiguration", object{"settings": nil})
		equal(t, saveRuns(), runOnSave)
	}
	equal(t, d.Hints(), []string{"0:33 1"})
}

func TestShow(t *testing.T) {
	e := start(t)
	show := func(d *lsptest.Document, stage string) lsptest.Message {
		return e.Ask(executeCommand, d.Command("lectern.show", "view", stage))
	}
	d := e.Open("file:///a.ks", "kaleidoscope", "def before(x) x;")
	d.Edit(span(0, 4, 0, 10), "after")
	for _, stage := range []string{"tokens", "ast", "scopes", "bytecode", "ir"} {
		contains(t, lsptest.Result[struct{ Text string }](t, show(d, stage)).Text, "after")
	}
	contains(t, refused(t, show(e.lox("print ;"), "bytecode"), requestFailedCode), "main.lox:1:")
	clox := e.Ask(executeCommand, e.lox("print 1;").Command("lectern.show", "view", "bytecode", "format", "book", "chapter", 21))
	contains(t, lsptest.Result[struct{ Text string }](t, clox).Text, "== code ==\n", "OP_PRINT")
}
