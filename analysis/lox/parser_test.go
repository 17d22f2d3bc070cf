package lox_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
)

func analyze(text string, options lang.ParseOptions) *analysis.File {
	return analysis.Analyze(lox.Language, source.NewFile("test.lox", text), options)
}

func errorsOf(text string) []diag.Diagnostic { return analyze(text, lang.ParseOptions{}).Errors }

// programs returns the texts in some folders of testdata/lox.
func programs(t testing.TB, folders ...string) (texts []string) {
	for _, folder := range folders {
		texts = append(texts, testenv.Texts(t, "testdata/lox/"+folder)...)
	}
	return texts
}

// shape writes a node as nested lists.
func shape(tree *syntax.Tree, n syntax.NodeID) string {
	switch kind := tree.Kind(n); {
	case n == syntax.None:
		return "_"
	case kind == syntax.String:
		return fmt.Sprintf("%q", tree.Text(n))
	case kind.IsLeaf():
		return tree.File.Slice(tree.Span(n))
	}
	parts := []string{strings.TrimSpace(tree.Kind(n).String() + " " + tree.Op(n).String())}
	if tree.Has(n, syntax.Static) {
		parts = append(parts, "static")
	}
	for _, child := range tree.Children(n) {
		parts = append(parts, shape(tree, child))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestTrees(t *testing.T) {
	for text, want := range map[string]string{
		"a = b.c = -1 * 2 + 3;":                "(Statement (Assign a (Assign (Get b c) (Binary + (Binary * (Unary - 1) 2) 3))))",
		"a or b and c and d or e;":             "(Statement (Or a (And b c d) e))",
		"print !f(1)(2, x).y <= (nil);":        "(Print (Binary <= (Unary ! (Get (Call (Call f 1) 2 x) y)) (Group nil)))",
		"if (a) b; else if (c) {} else d;":     "(If a (Statement b) (If c (Block) (Statement d)))",
		"for (;;) while (a) {}":                "(For _ _ _ (While a (Block)))",
		"class A < B { init(x) {super.m;} }":   "(Class A B (Method initializer init (List x) (Block (Statement (Super super m)))))",
		"\uFEFF#!lectern\rvar s = \"a\r\nb\";": `(Var s "a\nb")`,

		// Broken text keeps its shape.
		"fun f(a {\n  a.\n}":       "(Function f (List a) (Block (Statement (Get a (Error)))))",
		"function f() { f(1, }":    "(Function f (List) (Block (Statement (Call f 1 (Error)))))",
		"class A {\n  m() {\n}":    "(Class A _ (Method m (List) (Block)))",
		"if (a\n  print 1;":        "(If a (Print 1) _)",
		"print \"a;\nprint \"b\";": `(Print "a")`,
	} {
		tree := analyze(text, lang.ParseOptions{}).Tree
		if got := shape(tree, tree.Child(tree.Root, 0)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestScan(t *testing.T) {
	var got []string
	for token := range lox.Language.Scan("orchid or 1.5. <= / é // note\n\"open") {
		got = append(got, token.Kind)
	}
	want := strings.Fields("IDENTIFIER OR NUMBER DOT LESS_EQUAL SLASH ERROR COMMENT ERROR")
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestInteractiveEntries(t *testing.T) {
	for state, texts := range map[string][]string{
		"complete":   {"", "1 + 2", "var a = 1; a", "f();"},
		"unfinished": {"1 +", "f(1,", "print 1", "if (a)", "fun f() {\nreturn 1;", "{ 1", "class A {\n  m() {", `print "a`},
		"wrong":      {"1 + ;", "1 2", "}", "@ {", "{ print 1 2;", "1 = 2 +"},
	} {
		for _, text := range texts {
			for _, book := range []bool{false, true} {
				f, got := analyze(text, lang.ParseOptions{Interactive: true, Book: book}), "complete"
				if f.Tree.Unfinished {
					got = "unfinished"
				} else if len(f.Errors) > 0 {
					got = "wrong"
				}
				if got != state || state == "unfinished" && len(f.Errors) == 0 {
					t.Errorf("%q (book: %v) is %s with %d errors, want %s", text, book, got, len(f.Errors), state)
				}
			}
		}
	}
}

func TestDepthLimits(t *testing.T) {
	for _, c := range []struct {
		before, open, middle, end, after string
		limit                            int
	}{
		{"print ", "(", "1", ")", ";", syntax.MaxNesting},
		{"print ", "f(", "1", ")", ";", syntax.MaxNesting},
		{"print ", "!", "1", "", ";", syntax.MaxNesting},
		{"", "{", "", "}", "", syntax.MaxNesting},
		{"", "if (a) {", "", "}", "", syntax.MaxNesting},
		{"", "while (a) ", "a;", "", "", syntax.MaxNesting},
		{"", "class A { m() {", "", "}}", "", syntax.MaxNesting / 2},
		{"", "1+", "1", "", ";", syntax.MaxDepth},
		{"", "a=", "1", "", ";", syntax.MaxDepth},
		{"a", ".a", "", "", ";", syntax.MaxDepth},
		{"", "if(a)a;else ", "a;", "", "", syntax.MaxDepth},
	} {
		opened := func(n int) string { return c.before + strings.Repeat(c.open, n) + c.middle }
		closed := func(n int) string { return opened(n) + strings.Repeat(c.end, n) + c.after }
		if errors := errorsOf(closed(c.limit)); len(errors) > 0 {
			t.Errorf("%q at the limit: %s", c.open, errors[0].Message)
		}
		past := []string{closed(c.limit * 11 / 10)}
		if c.end != "" {
			past = append(past, opened(c.limit*11/10))
		}
		for _, text := range past {
			if errors := errorsOf(text); len(errors) != 1 || errors[0].Code != diag.TooDeep {
				t.Errorf("%q past the limit gives %d errors, want only %s", c.open, len(errors), diag.TooDeep)
			}
		}
	}
}

// checkTree checks what later passes rely on.
func checkTree(t *testing.T, tree *syntax.Tree) {
	t.Helper()
	reached := 1
	tree.Walk(tree.Root, func(n syntax.NodeID) bool {
		reached++
		span := tree.Span(n)
		for _, child := range tree.Children(n) {
			if child != syntax.None && !span.Covers(tree.Span(child)) {
				t.Errorf("%v %v does not cover its %v %v", tree.Kind(n), span, tree.Kind(child), tree.Span(child))
			}
		}
		return true
	})
	if reached != len(tree.Nodes) && !slices.ContainsFunc(tree.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.TooDeep }) {
		t.Errorf("the root reaches %d of %d nodes", reached, len(tree.Nodes))
	}
	if damaged := tree.Has(tree.Root, syntax.Damaged); damaged != (len(tree.Diagnostics) > 0) {
		t.Errorf("damaged is %v with %d errors", damaged, len(tree.Diagnostics))
	}
	for _, d := range tree.Diagnostics {
		_ = tree.File.Slice(d.Span)
		for _, fix := range d.Fixes {
			if source.Apply(tree.File.Text, fix.Edits) == tree.File.Text {
				t.Errorf("the fix %q changes nothing", fix.Title)
			}
		}
	}
}

// checkAnyText checks that both policies give sound trees, and agree on what is valid.
// It reads the text as plain Lox, and with every extension on.
func checkAnyText(t *testing.T, text string) {
	checkBothPolicies(t, text)
	checkBothPolicies(t, enableAll+text)
}

func checkBothPolicies(t *testing.T, text string) {
	ours, book := analyze(text, lang.ParseOptions{}), analyze(text, lang.ParseOptions{Book: true})
	checkTree(t, ours.Tree)
	checkTree(t, book.Tree)
	if (len(ours.Errors) == 0) != (len(book.Errors) == 0) {
		t.Errorf("%d errors, but the book finds %d", len(ours.Errors), len(book.Errors))
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range programs(f, "classes", "errors") {
		f.Add(text)
	}
	for _, m := range mistakes {
		f.Add(unmarked(m.text))
	}
	for _, m := range extensionMistakes {
		f.Add(unmarked(m.text))
	}
	for text := range extensionTrees {
		f.Add(text)
	}
	f.Add("f(funnt a (a) { ret{}ura") // a repair that a later one must take back
	f.Add(" 0\n}\n}")                 // two `{`s go before the first line
	f.Add("class {")
	f.Fuzz(checkAnyText)
}

func BenchmarkParse(b *testing.B) {
	sample := strings.Join(programs(b, "programs"), "")
	half := strings.Repeat(sample, 50_000/strings.Count(sample, "\n"))
	options := lang.ParseOptions{Environment: lang.NewEnvironment(lox.Language)}
	nested := func(text string) string { return "fun main() {\n  " + strings.ReplaceAll(text, "\n", "\n  ") + "\n}\n" }
	for _, c := range []struct{ name, text string }{
		{"valid", half + half},
		{"half-typed", half + "print add(1,\n" + half},
		{"unclosed-block", half + "if (ready) {\n" + half},
		{"nested-valid", nested(half + half)},
		{"nested-unclosed-block", nested(half + "if (ready) {\n" + half)},
		{"nested-stray-brace", nested(half + "}\n" + half)},
		{"small-valid", sample},
		{"small-half-typed", "print add(1,\n" + sample},
		{"small-unclosed-block", "if (ready) {\n" + sample},
		{"foreign", strings.ReplaceAll(half+half, "var ", "let ")},
		{"no-semicolons", strings.ReplaceAll(half+half, ";\n", "\n")},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			b.ReportAllocs()
			for b.Loop() {
				lox.Language.Parse(source.NewFile("bench.lox", c.text), options)
			}
		})
	}
}
