package lsp

import (
	"fmt"
	"strings"
	"testing"

	"lectern/internal/test/lsptest"
)

type rowsAnswer struct {
	Rows []struct {
		Kind, Label, Detail string
		Depth               int
		Range               *lsptest.Range
	}
	Cut bool
}

// rows returns each row of a view as "KIND LABEL DETAIL RANGE", indented by its depth.
func (e *editor) rows(d *lsptest.Document, pairs ...any) (shown []string) {
	e.t.Helper()
	for _, row := range lsptest.Result[rowsAnswer](e.t, e.Ask(rowsMethod, d.Params(pairs...))).Rows {
		words := fmt.Sprintln(row.Kind, row.Label, row.Detail, row.Range)
		shown = append(shown, strings.Repeat(" ", row.Depth)+strings.Join(strings.Fields(words), " "))
	}
	return shown
}

func TestRowsHaveThePlacesOfTheirItems(t *testing.T) {
	e := start(t)
	on := func(start, end int) string { return " " + span(0, start, 0, end).String() }
	d := e.lox(`print "😀";`)
	equal(t, e.rows(d, "view", "tokens"), []string{
		"token PRINT print" + on(0, 5), `token STRING "😀"` + on(6, 10), "token SEMICOLON ;" + on(10, 11),
	})
	equal(t, e.rows(d, "view", "ast"), []string{"node Program" + on(0, 11), " node Print" + on(0, 11), `  node String "😀"` + on(6, 10)})
	equal(t, e.rows(d, "view", "bytecode", "format", "book")[:3], []string{
		"function == <script> == <nil>", " instruction 0000 1 OP_CONSTANT 0 '😀'" + on(6, 10), " instruction 0002 | OP_PRINT" + on(0, 11),
	})
	equal(t, e.rows(d, "view", "bytecode")[1], ` source 1 | print "😀";`+on(0, 11))
	equal(t, e.rows(e.lox("{ var a; { a; } }"), "view", "scopes"), []string{
		"scope global" + on(0, 17), " scope block" + on(0, 17), "  binding a variable" + on(6, 7),
		"   use 1:12 1 up" + on(11, 12), "  scope block" + on(9, 15),
	})
}

func TestRowsAreBoundedOrRefused(t *testing.T) {
	e := start(t)
	long := e.lox(strings.Repeat("{ var a = 1; print a; }\n", mostRows))
	for _, name := range []string{"tokens", "ast", "scopes", "bytecode"} {
		answer := lsptest.Result[rowsAnswer](t, e.Ask(rowsMethod, long.Params("view", name)))
		equal(t, fmt.Sprint(name, len(answer.Rows), answer.Cut), fmt.Sprint(name, mostRows, true))
	}
	const failed = -32803
	broken := e.lox("print 1 +;")
	contains(t, refused(t, e.Ask(rowsMethod, broken.Params("view", "bytecode")), failed), "main.lox:1:")
	contains(t, refused(t, e.Ask(rowsMethod, broken.Params("view", "ast", "format", "dot")), failed), "has no rows")
}

func TestEnableRewritesTheDirective(t *testing.T) {
	e := start(t)
	for _, c := range []struct{ before, names, after string }{
		{"print 1;", "lambda break", "// lectern:enable break, lambda\nprint 1;"},
		{"print 1;", "all", "// lectern:enable all\nprint 1;"},
		{"print 1;", "", "print 1;"},
		{"// lectern:enable all\nprint 1;", "comma", "// lectern:enable comma\nprint 1;"},
		{"// lectern:enable\nprint 1;", "comma", "// lectern:enable comma\nprint 1;"},
		{"// Title\r\n  // lectern:enable break\r\nprint 1;", "", "// Title\r\nprint 1;"},
		{"// lectern:enable break", "", ""},
		{"// lectern:enable break // why\n// lectern:enable comma\n", "const", "// lectern:enable const // why\n"},
		{"// lectern:enable break // why\n", "", " // why\n"},
	} {
		reply := e.Ask(enableMethod, e.lox(c.before).Params("extensions", append([]string{}, strings.Fields(c.names)...)))
		equal(t, applied(c.before, lsptest.Result[[]textEdit](t, reply)), c.after)

		var enabled []string
		for _, extension := range lsptest.Result[struct{ Extensions []wireExtension }](t, e.Ask(dialectMethod, e.lox(c.after).Params())).Extensions {
			if extension.Enabled {
				enabled = append(enabled, extension.Name)
			}
		}
		if c.names != "all" {
			equal(t, len(enabled), len(strings.Fields(c.names)))
		}
	}
	contains(t, refused(t, e.Ask(enableMethod, e.lox("").Params("extensions", []string{"braek"})), -32602), "did you mean `break`")
}

// applied returns an ASCII text after some edits, which are in order.
func applied(text string, edits []textEdit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p lsptest.Position) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }
	for i := len(edits) - 1; i >= 0; i-- {
		text = text[:offset(edits[i].Range.Start)] + edits[i].NewText + text[offset(edits[i].Range.End):]
	}
	return text
}

func TestACommandGivesTheInput(t *testing.T) {
	e := start(t)
	d := e.lox("print getc();")
	equal(t, e.command(d, "lectern.run", "input", "aé").Output, "97\n")
	equal(t, e.eval(d, "getc()").shown(), "233")
	equal(t, e.run(d).Output, "-1\n")
}
