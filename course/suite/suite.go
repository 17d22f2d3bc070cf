// Package suite holds the built-in tests for an interpreter of Lox.
//
// Each is an ordinary test file that catches one mistake. Its first line gives
// the first chapters that can have that mistake, and its second a hint.
package suite

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

//go:embed tests
var files embed.FS

// loneExpressions are the folders whose tests are one expression each, as the
// interpreters take them before they have statements.
var loneExpressions = map[string]bool{"expressions": true, "interning": true}

// Tests returns the tests, with names such as "functions/call.lox".
func Tests() (tests []*source.File) {
	paths, _ := fs.Glob(files, "tests/*/*.lox") // embedded files cannot fail to be read
	for _, file := range paths {
		text, _ := files.ReadFile(file)
		test := source.NewFile(strings.TrimPrefix(file, "tests/"), string(text))
		tests = append(tests, test)
		if loneExpressions[path.Dir(test.Name)] && !strings.Contains(test.Text, " Error") {
			tests = append(tests, asPrintStatement(test))
		}
	}
	return tests
}

// asPrintStatement returns the test of a lone expression for the later chapters,
// whose interpreters read only statements.
func asPrintStatement(test *source.File) *source.File {
	var code []source.Span
	for token := range lox.Language.Scan(test.Text) {
		if token.Class != syntax.CommentToken {
			code = append(code, token.Span)
		}
	}
	edits := []source.Edit{source.Insert(code[0].Start, "print "), source.Insert(code[len(code)-1].End, ";")}
	folder, name := path.Split(test.Name)
	return source.NewFile(folder+"print_"+name, source.Apply(test.Text, edits))
}
