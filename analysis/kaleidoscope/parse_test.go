package kaleidoscope_test

import (
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/kaleidoscope"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
)

func analyze(text string) *analysis.File {
	return analysis.Analyze(kaleidoscope.Language, source.NewFile("test.ks", text), lang.ParseOptions{})
}

func render(list []diag.Diagnostic) string { return diag.Renderer{}.RenderAll(list) }

// Each text has one error, which starts at the ‸.
func TestMistakes(t *testing.T) {
	for _, c := range []struct{ text, code, says, fixed string }{
		{"def f(a‸, b,c) a;", "syntax", "no commas", "def f(a b c) a;"},
		{"def f(c) if c then 1‸;", "syntax", "needs an `else`", "def f(c) if c then 1 else 0;"},
		{"def f(c) if c‸ 1 else 2;", "syntax", "needs a `then`", "def f(c) if c then 1 else 2;"},
		{"def f(c) if c‸: 1 else 2;", "syntax", "expected `then`", "def f(c) if c then 1 else 2;"},
		{"def f(c) if c ‸theen 1 else 2;", "syntax", "not a keyword", "def f(c) if c then 1 else 2;"},
		{"def f(c) if c then 1 ‸elif c then 2 else 3;", "foreign-syntax", "`else if`", "def f(c) if c then 1 else if c then 2 else 3;"},
		{"def f(c) if c then 1‸; else 2;", "syntax", "does not belong", "def f(c) if c then 1 else 2;"},
		{"‸function f(a b) a + b; f(1, 2);", "foreign-syntax", "`def`", "def f(a b) a + b; f(1, 2);"},
		{"‸dfe f(a) a * 2;\nf(1);", "unknown-variable", "`def`", "def f(a) a * 2;\nf(1);"},
		{"def f(a)‸:\n  a * 2;\nf(1);", "foreign-syntax", "does not start with `:`", "def f(a)\n  a * 2;\nf(1);"},
		{"def f(a) ‸self + a;", "unknown-variable", "no objects", ""},
		{"‸let a = 1 in a;", "foreign-syntax", "`var`", "var a = 1 in a;"},
		{"def f(a) ‸return a + 1;", "foreign-syntax", "no `return`", "def f(a) a + 1;"},
		{"def f(a) ‸while a < 3 do a = a + 1;", "foreign-syntax", "no `while`", ""},
		{"if ‸true then 1 else 0;", "unknown-variable", "0 is false", ""},
		{"def f(a) (a + 1‸;", "syntax", "needs a `)`", "def f(a) (a + 1);"},
		{"def f(a b) a;\nf(1‸ 2);", "syntax", "`,` is missing", "def f(a b) a;\nf(1, 2);"},
		{"def g(a) a;\ndef f(a)\n  g(a‸ +\n  g(a) +\n  g(a);", "syntax", "a `)` is missing", "def g(a) a;\ndef f(a)\n  g(a) +\n  g(a) +\n  g(a);"},
		{"def f(a) a +‸\ndef g(a) a;", "syntax", "expected an expression", ""},
		{"def f(a) if a then‸\n\nf(1);", "syntax", "expected an expression", ""},
		{"def f(a)\n  if a then 1 else ‸; a + a;", "syntax", "does not belong", "def f(a)\n  if a then 1 else a + a;"},
		{"def f(a) a *‸;", "syntax", "expected an expression", ""},
		{"for i = 1, i < 3‸ 0;", "syntax", "needs an `in`", "for i = 1, i < 3 in 0;"},
		{"for ‸(i = 0; i < 3; i++) i;", "syntax", "for i = start", ""},
		{"var a = 1‸;", "syntax", "needs an `in`", ""},
		{"def half‸n) n / 2;\nhalf(4);", "syntax", "add `(`", "def half(n) n / 2;\nhalf(4);"},
		{"def half(n) n / 2;\nhalf‸4);", "syntax", "add `(`", "def half(n) n / 2;\nhalf(4);"},
		{"extern printd‸char);", "syntax", "add `(`", "extern printd(char);"},
		{"def nan‸) 1;\nnan();", "syntax", "add `(`", "def nan() 1;\nnan();"},
		{"2\n\n*‸", "syntax", "expected an expression", ""},
		{"def half(x‸\n0.5 * x;", "syntax", "needs a `)`", "def half(x)\n0.5 * x;"},
		{"def f(a b‸\n  a + b;\nf(1, 2);", "syntax", "a `)` is missing", "def f(a b)\n  a + b;\nf(1, 2);"},
		{"def f(a‸\n  2 * a;\nf(1, 2);", "syntax", "needs a `)`", ""},
		{"extern sin(x); def f(x) var y = x * 2‸\n sin(y);", "syntax", "needs an `in`", "extern sin(x); def f(x) var y = x * 2 in\n sin(y);"},
		{"def f(fin) var y = 2‸\n fin (y);", "syntax", "needs an `in`", ""},
		{"def f(thin) if 1‸ thin else 2;", "syntax", "needs a `then`", "def f(thin) if 1 then thin else 2;"},
		{"def els(a) a;\nif 1 then 2‸ els(3);", "syntax", "needs an `else`", "def els(a) a;\nif 1 then 2 else els(3);"},
		{"def f(a) a‸);", "syntax", "one too many", "def f(a) a;"},
		{"def f(a b) a ‸and b;", "foreign-syntax", "def binary&", ""},
		{"def f(a) a ‸? 1 : 2;", "unknown-operator", "if condition then", ""},
		{"def ‸in(a) a;", "syntax", "is a keyword", ""},
		{"def f(a b) a ‸== b;", "unknown-operator", "for equality", ""},
		{"def f(a b) if a ‸<= b then 1 else 0;", "unknown-operator", "1 - (b < a)", ""},
		{"def f(a b) if a ‸!= b then 1 else 0;", "syntax", "no operator `!=`", ""},
		{"def f(a b) a ‸&& b;", "unknown-operator", "def binary&", ""},
		{"def f(a b) a ‸% b + b;", "unknown-operator", "fmod", ""},
		{"def f(a) a ‸% 2 % 3;", "unknown-operator", "1 more place", ""},
		{"def f(a) a ‸** 2;", "unknown-operator", "for a power", "def f(a) a * 2;"},
		{"def f(a) a‸[0];", "foreign-syntax", "no lists", ""},
		{"1 ‸§+ 2;", "syntax", "`§` means nothing", "1 + 2;"},
		{"def f(a) a‸++;", "unknown-operator", "x = x + 1", ""},
		{"def f(a) a ‸+= 2;", "unknown-operator", "x = x + y", ""},
		{"def binary@ 5 (a b) a ‸@ b;", "unknown-operator", "after its whole definition", ""},
		{"extern binary@ 5 (a b);\n1 ‸@ 2;", "unknown-operator", "not a binary operator", ""},
		{"2 * ‸-1;", "unknown-operator", "no built-in prefix", "2 * (0 - 1);"},
		{"‸// doubles it's argument\ndef f(a) a * 2;", "foreign-syntax", "starts with `#`", "# doubles it's argument\ndef f(a) a * 2;"},
		{"‸/* one\ntwo */ 1;", "foreign-syntax", "starts with `#`", ""},
		{"def f(a) ‸{\n  a + 1;\n}\nf(1);", "foreign-syntax", "no blocks", "def f(a) (\n  a + 1\n)\nf(1);"},
		{"def f(a) a;\nf(‸\"hello, world\");", "foreign-syntax", "no strings", ""},
		{"def f(a) a;\nf(‸“hello world”);", "foreign-syntax", "no strings", ""},
		{"‸[1, 2];", "foreign-syntax", "no lists", ""},
		{"1‸\u00a0+\u00a02;\n3\u00a0;", "foreign-syntax", "non-breaking space", "1 + 2;\n3 ;"},
		{"3 ‸− 2;", "foreign-syntax", "U+2212", "3 - 2;"},
		{"def f(‸été) été + 1;", "syntax", "not ASCII", ""},
		{"‸1e3;", "unknown-variable", "`1e3` is not a number", ""},
		{"def f(x) (‸2x + 1);", "syntax", "`2x` is not a number", ""},
		{"def binary=‸= 9 (a b) a;", "syntax", "one character", ""},
		{"‸7.;", "syntax", "needs a digit", "7.0;"},
		{"‸1.2.3;", "syntax", "more than one dot", ""},
		{"def f(a)\n  a * 2;\n  ‸a * a;", "unknown-variable", "outside its function", ""},
		{"1; ‸y;", "unknown-variable", "no variable `y`", ""},
		{"def f(x) x; ‸x;", "unknown-variable", "outside its function", ""},
		{"def f(count) ‸cuont + 1;", "unknown-variable", "`count`", "def f(count) count + 1;"},
		{"def f(a) ‸b * b + a;\nf(1, 2);", "unknown-variable", "no variable `b`", ""},
		{"‸sin(1) + sin(2);", "unknown-function", "the library has it", "extern sin(x);\nsin(1) + sin(2);"},
		{"def twice(a) a + a;\n‸twcie(1);", "unknown-function", "`twice`", "def twice(a) a + a;\ntwice(1);"},
		{"‸f(1);\ndef f(a) a;", "unknown-function", "further down", ""},
		{"extern ‸pow(x);\npow(2, 3);", "argument-count", "takes 2", ""},
		{"extern f(a);\ndef ‸f(a b) a;", "argument-count", "takes 1", ""},
		{"def f(x ‸x) x;", "duplicate-parameter", "twice", ""},
		{"var a, b in a = b ‸= 3;", "bad-assignment", "groups to the left", ""},
		{"def binary@ ‸100.5 (a b) a;", "bad-operator", "from 1 to 100", ""},
		{"def binary@ ‸0 (a b) a;", "bad-operator", "from 1 to 100", ""},
		{"def unary!‸(a b) a;\n!1;", "bad-operator", "needs 1 parameter", ""},
	} {
		text := strings.Replace(c.text, "‸", "", 1)
		errors := analyze(text).Errors
		shown := render(errors)
		if len(errors) != 1 || string(errors[0].Code) != c.code || int(errors[0].Span.Start) != strings.Index(c.text, "‸") || !strings.Contains(shown, c.says) {
			t.Errorf("%s\nwant one %s error that says %q, got\n%s", c.text, c.code, c.says, shown)
			continue
		}
		var fixed string
		if fixes := errors[0].Fixes; len(fixes) > 0 {
			fixed = source.Apply(text, fixes[0].Edits)
		}
		if fixed != c.fixed || len(analyze(fixed).Errors) > 0 {
			t.Errorf("%s\nis fixed as %q, want %q with no error", c.text, fixed, c.fixed)
		}
	}
}

func TestAForeignDefinitionWithFurtherMistakesIsStillKnown(t *testing.T) {
	errors := analyze("function f(x) { return x + 1; }\nf(1);").Errors
	if shown := render(errors); len(errors) != 2 || !strings.Contains(errors[0].Message, "`def`") || strings.Contains(shown, "unknown-function") {
		t.Errorf("want errors for `function` and `{`, got\n%s", shown)
	}
}

func TestABrokenItemCoversItsStrayToken(t *testing.T) {
	for _, text := range []string{"def f(a) (a + 1))", ") def f(a) a", "1 + 2 then"} {
		tree := analyze(text).Tree
		items := tree.Children(tree.Root)
		if got := tree.File.Slice(tree.Span(items[0]).To(tree.Span(items[len(items)-1]))); got != text {
			t.Errorf("the items of %q cover only %q", text, got)
		}
	}
}

func TestTheRestOfAChainThatIsTooLongIsNotRead(t *testing.T) {
	errors := analyze("1" + strings.Repeat("+1", 2*syntax.MaxDepth) + " 7.").Errors
	if len(errors) != 1 || errors[0].Code != diag.TooDeep {
		t.Errorf("want only too-deep, got\n%s", render(errors))
	}
}

func TestUnfinished(t *testing.T) {
	for text, want := range map[string]bool{
		"def f(a)": true, "def": true, "if 1 then 2": true, "(1 +": true, "var a = 1 in": true, "def binary|": true, "def f(a) if a then\n\nf(1) +": true,
		"1 + 2": false, "(1;": false, "1)": false, "7. +": false, "-1 +": false, "": false,
	} {
		if got := analyze(text).Tree.Unfinished; got != want {
			t.Errorf("%q: unfinished is %v", text, got)
		}
	}
}

func TestEntriesKeepTheirOperators(t *testing.T) {
	options := lang.ParseOptions{Environment: lang.NewEnvironment(kaleidoscope.Language), Interactive: true}
	for _, entry := range []struct{ text, code string }{
		{"def binary| 5 (a b) a", ""},
		{"def unary!(v) v", ""},
		{"extern binary| (x y)", ""},
		{"!1 | 2", ""},
		{"def binary| 50 (a b) b", ""},
		{"def f(a) a", ""},
		{"def f(a b) a", "argument-count"},
		{"sin(1)", "unknown-function"},
		{"def sin(a b) a", ""},
		{"sin(1, 2)", ""},
	} {
		file := analysis.Analyze(kaleidoscope.Language, source.NewFile("entry", entry.text), options)
		code := ""
		if len(file.Errors) > 0 {
			code = string(file.Errors[0].Code)
		} else {
			file.Export(file.Environment)
		}
		if code != entry.code {
			t.Errorf("%s: want the code %q, got\n%s", entry.text, entry.code, render(file.Errors))
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(open, close string, depth int) string {
		return "def unary!(v) v; def f(v) v; " + strings.Repeat(open, depth) + "1" + strings.Repeat(close, depth)
	}
	for _, c := range []struct {
		open, close string
		limit       int
	}{
		{"(", ")", syntax.MaxNesting},
		{"f(", ")", syntax.MaxNesting},
		{"!", "", syntax.MaxNesting},
		{"var a in ", "", syntax.MaxNesting},
		{"if 1 then ", " else 0", syntax.MaxNesting},
		{"1 + ", "", syntax.MaxDepth},
		{"if 0 then 0 else ", "", syntax.MaxDepth},
	} {
		if errors := analyze(nested(c.open, c.close, c.limit)).Errors; len(errors) > 0 {
			t.Errorf("%q at the limit: %s", c.open, errors[0].Message)
		}
		for _, close := range []string{c.close, ""} {
			if errors := analyze(nested(c.open, close, c.limit+c.limit/10)).Errors; len(errors) != 1 || errors[0].Code != diag.TooDeep {
				t.Errorf("%q past the limit: %d errors", c.open, len(errors))
			}
		}
	}
}

// Each mistake costs the same, however much of the line follows it.
func TestManyMistakesOnOneLine(t *testing.T) {
	tree := analyze(strings.Repeat("1 + ; ", 20_000)).Tree
	if len(tree.Diagnostics) < diag.MaxShown || len(tree.Nodes) > 10*20_000 {
		t.Errorf("%d errors and %d nodes", len(tree.Diagnostics), len(tree.Nodes))
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range testenv.Texts(f, "testdata/kaleidoscope") {
		f.Add(text)
	}
	f.Add("def biny: 1 (a b) b;\n\ndef f(n) g@h(n, n) : f(" + strings.Repeat("$", 900)) // many errors in each repair
	f.Add("\x92" + strings.Repeat("`", 1100))                                           // read again once it is too deep
	f.Add("fn f(a, b) { return -a == “b” } // é\n for i = 7.; [1] do")
	f.Fuzz(func(t *testing.T, text string) {
		file := analyze(text)
		tree := file.Tree
		tree.Walk(tree.Root, func(n syntax.NodeID) bool {
			for _, child := range tree.Children(n) {
				if span := tree.Span(child); child != syntax.None && (span.Len() < 0 || !tree.Span(n).Covers(span)) {
					t.Fatalf("a %v at %v holds a %v at %v", tree.Kind(n), tree.Span(n), tree.Kind(child), span)
				}
			}
			return true
		})
		if tree.Has(tree.Root, syntax.Damaged) && len(file.Errors) == 0 {
			t.Fatal("a damaged tree has no error")
		}
		for _, d := range file.Diagnostics() {
			if d.Message == "" {
				t.Fatalf("a %s error has no message", d.Code)
			}
			for _, fix := range d.Fixes {
				source.Apply(text, fix.Edits)
			}
		}
	})
}

func BenchmarkAnalyze(b *testing.B) {
	for name, line := range map[string]string{"valid": "var a = 1 in if a < 2 then a * 3 else (a + 4);\n", "mistakes": "var a = 1 in if a < 2 a * 3 else (a + 4);\n"} {
		text := strings.Repeat(line, 100_000)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				analyze(text)
			}
		})
	}
}
