package analysis_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
)

// typeLines types text line by line, without its indentation, in an editor that
// starts each line under the one before and then makes the edits of Reindent.
func typeLines(language *lang.Language, before, typed, after string) string {
	text := before
	for line := range strings.Lines(typed) {
		text += strings.TrimLeft(line, " ")
		ended := text[strings.LastIndex(text[:len(text)-1], "\n")+1:]
		text += ended[:len(ended)-len(strings.TrimLeft(ended, " \t"))]
		file := analysis.Analyze(language, source.NewFile("typed", text+after), lang.ParseOptions{})
		text = source.Apply(text, file.Reindent(strings.Count(text, "\n"), true, analysis.Tabs{Width: 4}))
	}
	return text
}

func TestTypedProgramsComeOutFormatted(t *testing.T) {
	for _, folder := range []string{"examples", "bench", "testdata/lox/programs", "analysis/lox/testdata", "testdata/kaleidoscope/programs", "testdata/crisp/programs"} {
		for _, s := range samplesIn(t, filepath.Join(testenv.Root(t), folder)) {
			want, _ := formatText(s.language, s.text)
			if got := typeLines(s.language, "", want, ""); got != want {
				t.Errorf("%s:\n%s", s.path, udiff.Unified("formatted", "typed", want, got))
			}
		}
	}
}

func TestTypingInOtherLayouts(t *testing.T) {
	// What follows the typed text's last line break is the indentation of the next line.
	for _, c := range []struct{ language, before, typed, after string }{
		{"lox", "", "if (a)\n  print 1;\nelse\n  print 2;\nprint 3;\n", ""},
		{"lox", "", "class Circle\n{\n  area()\n  {\n    if (a)\n    {\n      return 1;\n    }\n  }\n}\n", ""},
		{"lox", "", "if (a)\n  b;\nelse\n  if (c)\n    d;\n  else\n    e;\nf;\n", ""},
		{"lox", "", "print a\n    + b\n    and c;\nvar s =\n    f(1,\n  2);\n", ""},
		{"lox", "", "fun f() {\n  // why\n  while (a)\n    // because\n    b;\n  ", "\n}\nprint 1;"},
		{"lox", "print (;\nvar = 1;\n", "fun f() {\n  if (a)\n    ", ""},
		{"lox", "fun f() {\n    if (a) {\n        ", "while (b) {\n            c;\n        }\n    }\n    ", "\n}"},
		{"lox", "fun f() {\n  ", "g(1,\n    ", ");\n}"},
		{"lox", "// lectern:enable all\n", "switch (a) {\n  case 1:\n    b;\n  case 2: c;\n  default: {\n    d;\n  }\n}\n", ""},
		{"lox", "// lectern:enable all\n", "switch (a) {\n  ", "\n}"},
		{"lox", "// lectern:enable all\n", "f(1, fun (a) {\n  var b = [\n    1,\n  ];\n  return a\n      ? 1\n      : 2;\n});\n", ""},
		{"lox", "// lectern:enable all\n", "class A {\n  static pi {\n    /* a */\n    return 3;\n  }\n  ", "\n}"},
		{"kaleidoscope", "", "def fib(x)\n  if x < 3 then\n    1\n  else\n    fib(x-1)+fib(x-2);\nfib(9);\n", ""},
		{"kaleidoscope", "", "def f(x)\n  if x\n  then 1\n  else\n    if x < 0 then\n      2\n    else\n      3;\n", ""},
		{"kaleidoscope", "def binary: 1 (a b) b;\ndef unary!(v) v;\n", "def f(n)\n  var a = 1 in\n    !g(a) :\n    ", "\ndef g(x) x;"},
		{"crisp", "", "(defun sq (n)\n  (* n n))\n(print (sq 2))\n", ""},
		{"crisp", "", "(defun f (n)\n  (cond ((a) 1)\n        ", "))\n(f 1)"},
		{"crisp", "(defmacro while (test &rest body) `(when ,test ,@body))\n", "(while (a)\n  ", ")"},
	} {
		complete := c.typed[:strings.LastIndex(c.typed, "\n")+1]
		if got := typeLines(analysis.LanguageNamed(c.language), c.before, complete, c.after); got != c.before+c.typed {
			t.Errorf("%s", udiff.Unified("want", "typed", c.before+c.typed+"|\n", got+"|\n"))
		}
	}
}

func TestReindentLeavesWhatWasMeant(t *testing.T) {
	for _, text := range []string{
		"print \"a string\n   of lines\n      ",
		"fun f() {\n  print 1 2;\n      ",
		"var sum = f(a,\n            b);\n",
		"{\n  {\n       print 1;\n       ",
	} {
		file := analysis.Analyze(analysis.LanguageNamed("lox"), source.NewFile("typed", text), lang.ParseOptions{})
		if edits := file.Reindent(strings.Count(text, "\n"), true, analysis.Tabs{Width: 4}); len(edits) > 0 {
			t.Errorf("%q became %q", text, source.Apply(text, edits))
		}
	}
}

func TestReindentWithTabs(t *testing.T) {
	const text = "fun f() {\r\n\tif (a)\r\n\t"
	file := analysis.Analyze(analysis.LanguageNamed("lox"), source.NewFile("typed", text), lang.ParseOptions{})
	if got := source.Apply(text, file.Reindent(2, true, analysis.Tabs{Width: 8, Used: true})); got != text+"\t" {
		t.Errorf("got %q", got)
	}
}
