package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"lectern/internal/test/lsptest"
)

// awaitDiagnostics returns the next that are published for a URI and have this many entries.
func (e *editor) awaitDiagnostics(name string, count int) []lsptest.Diagnostic {
	e.t.Helper()
	for {
		published := lsptest.Decode[struct {
			URI         string
			Diagnostics []lsptest.Diagnostic
		}](e.t, e.Await("textDocument/publishDiagnostics").Params)
		if published.URI == name && len(published.Diagnostics) == count {
			return published.Diagnostics
		}
	}
}

func TestTheFoldersSettings(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "lectern.toml")
	store := func(text string) { equal(t, os.WriteFile(path, []byte(text), 0o666), nil) }
	e := start(t)
	d := e.Open(string(uri.File(filepath.Join(folder, "a.lox"))), "lox", "print true ? 1 : 2;")
	contains(t, e.awaitDiagnostics(d.URI, 1)[0].Message, "`ternary`")

	type action struct {
		Title   string
		Command object
	}
	for _, a := range ask[[]action](e, "codeAction", d.Params("range", span(0, 11, 0, 11), "context", object{"diagnostics": []any{}, "only": []string{"quickfix"}})) {
		if strings.Contains(a.Title, "for this folder") {
			equal(t, e.Ask(executeCommand, a.Command).Error, nil)
		}
	}
	equal(t, e.run(d).Output, "1\n")

	// A broken file is marked, and the last good settings hold.
	store("[lox]\nenable = [\"tenary\"]\n")
	equal(t, e.awaitDiagnostics(string(uri.File(path)), 1)[0].Range.Start.Line, 1)
	equal(t, e.run(d).Output, "1\n")

	store("[lox]\nenable = [\"ternary\", \"modulo\"]\nnatives = [\"readFile(path)\"]\n")
	e.awaitDiagnostics(string(uri.File(path)), 0)
	equal(t, e.eval(d, "7 % 4").shown(), "3")
	d.Change(object{"text": "print true ? readFile(1) : 2;"})
	contains(t, e.hover(d, 0, 14), "readFile(path)")

	e.Drain("")
	equal(t, os.Remove(path), nil)
	contains(t, e.awaitDiagnostics(d.URI, 2)[0].Message, "`ternary`")
}
