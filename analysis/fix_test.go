package analysis_test

import (
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/source"
)

func fix(name, text string) (fixed string, count int) {
	language, _ := analysis.LanguageOf(name)
	file, count := analysis.Fix(language, source.NewFile(name, text))
	return file.Text, count
}

func TestFixMakesCertainFixes(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		count            int
	}{
		{"names.lox", "var count = null;\nprint True or cuont;\n", "var count = nil;\nprint true or cuont;\n", 2},
		{"uncovered.lox", "print null\nprint 2\n", "print nil;\nprint 2;\n", 3},
		{"prose.lox", "print 1 // the first line\nprint 2;\n", "print 1; // the first line\nprint 2;\n", 1},
		{"crlf.lox", "var a = 1\r\nprint a\r\n", "var a = 1;\r\nprint a;\r\n", 2},
		{"increment.lox", "var n = 0;\nn++;\n", "var n = 0;\nn = n + 1;\n", 1},
		{"above-an-error.lox", "print 1\nprint 2 +;\nprint 3\n", "print 1;\nprint 2 +;\nprint 3\n", 1},
		{"beside-a-scope-error.lox", "return;\nprint 1\n", "return;\nprint 1;\n", 1},
		{"externs.ks", "sin(1) + cos(2);\n", "extern sin(x);\nextern cos(x);\nsin(1) + cos(2);\n", 2},
		{"declared-name.ks", "extern sin(x); def f(x) var y = x * 2\n sin(y);\n", "extern sin(x); def f(x) var y = x * 2 in\n sin(y);\n", 1},
		{"own-function.ks", "def hen(x) x; def f(x) if x\n hen(1) else 2;\n", "def hen(x) x; def f(x) if x then\n hen(1) else 2;\n", 1},
		{"commas.ks", "def f(a, b) a + b;\n", "def f(a b) a + b;\n", 1},
		{"names.crisp", "(print (mapcar not (list #true #false)))\n", "(print (map not (list true false)))\n", 3},
	} {
		if got, count := fix(c.name, c.text); got != c.want || count != c.count {
			t.Errorf("%s: got %d fixes and %q, want %d and %q", c.name, count, got, c.count, c.want)
		}
	}
}

func TestFixLeavesWhatIsNotCertain(t *testing.T) {
	for name, text := range map[string]string{
		"declared-word.lox":     "var function = 1;\nfunction f() {}\n",
		"declared-type.lox":     "class String {}\nString s = String();\n",
		"assigned-word.lox":     "fun set() { null = 1; }\nprint null;\n",
		"captured-word.crisp":   "(defun f (map) (mapcar car map))\n",
		"nested-comment.lox":    "/* off:\n/* note */\nprint \"live\";\n*/\n",
		"inside-a-comment.lox":  "/* off:\n/* note */\nprint \"live\"\nprint null;\n*/\n",
		"comment.ks":            "// 1;\n2;\n",
		"quotes.lox":            "var a = 1; var b = 2;\nprint a' + b';\n",
		"curly-quotes.crisp":    "(print “a b”)\n",
		"division.lox":          "var c = a // b;\nprint c;\n",
		"bare-division.lox":     "var a = 7;\nvar c = a // 2\nprint c;\n",
		"divided-by-a-call.lox": "var a = 7;\nvar c = a // len(a)\nprint c;\n",
		"continued.lox":         "var c = 1\n  clock();\n",
		"lua-comment.lox":       "print 1\n-- done\nprint 2;\n",
		"undeclared-call.ks":    "def f(x) var y = x * 2\n min(y);\n",
		"new.lox":               "class A {}\nvar a = new A;\n",
		"const.lox":             "const a = 1; a = 2;\n",
		"final.lox":             "final a = 1; a = 2;\n",
		"struct.lox":            "var p = .{\na: 1,\n};\n",
		"two-indexes.lox":       "var g;\nprint g[0][1];\n",
		"lost-operator.lox":     "var a = 1; var b = 2;\nvar c = a\nb;\n",
		"lost-brace.lox":        "class A {\n  m() {}\n  fun f() {}\n  print 1;\n",
		"new-error.lox":         "{\n  let a = 1;\n  let a = 2;\n}\n",
		"own-append.crisp":      "(define (f) (append 1 ()))\n(define (append a b) b)\n(print (f))\n",
		"printed-false.crisp":   "(print (cons 1 ()))\n",
		"printed-symbol.crisp":  "(defmacro show (e) `(print ',e ,e))\n(show (if false #true 1))\n",
		"defined-by-eval.crisp": "(eval '(define True 1))\n(print True)\n",
	} {
		if got, count := fix(name, text); got != text || count != 0 {
			t.Errorf("%s: got %d fixes and %q", name, count, got)
		}
	}
}

// What `check` calls safe is what `check --fix` makes, while the editor keeps all the fixes.
func TestVerifiedDiagnosticsKeepRefusedFixes(t *testing.T) {
	list := analyze("a.lox", "print 1\nprint 2;\nprint 'three';\n").VerifiedDiagnostics()
	if len(list) != 2 || len(list[1].Fixes) == 0 {
		t.Fatalf("got %v, want two errors with fixes", list)
	}
	for i, want := range []bool{true, false} {
		if _, safe := list[i].SafeFix(); safe != want {
			t.Errorf("%s: whether it has a safe fix: got %v", list[i].Message, safe)
		}
	}
}

func BenchmarkFix(b *testing.B) {
	for name, lines := range map[string]int{"1k": 1000, "10k": 10_000} {
		text := strings.Repeat("print null;\n", lines)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				fix("a.lox", text)
			}
		})
	}
}

func TestOwnFunctionIsNotTakenForTheLibrarys(t *testing.T) {
	f := analyze("a.crisp", "(define (f) (append 1 ()))\n(define (append a b) (list a b))\n(print (f))\n")
	if list := f.Diagnostics(); len(list) > 0 {
		t.Errorf("false alarm: %s", list[0].Message)
	}
}
