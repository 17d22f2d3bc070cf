package repl_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

// saveAndRun enters some lines, and returns what :save then writes and what that prints. It must run.
func saveAndRun(t *testing.T, name, entries string) (text, output string) {
	t.Helper()
	language := analysis.LanguageNamed(name)
	path := filepath.Join(t.TempDir(), "saved"+language.FileExtensions[0])
	said := transcript(t, name, entries+"\n:save "+path+"\n")
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v after\n%s\nwhich gave\n%s", err, entries, said)
	}
	var out strings.Builder
	file := analysis.Analyze(language, source.NewFile(path, string(saved)), lang.ParseOptions{})
	if err := engine.New(engine.Options{Language: language}).Run(t.Context(), file, engine.RunOptions{Stdout: &out}).Err; err != nil {
		t.Fatalf("%v in\n%s\nwhich was saved after\n%s", err, saved, entries)
	}
	return string(saved), strings.ReplaceAll(strings.ReplaceAll(out.String(), "Evaluated to ", ""), ".000000", "")
}

func TestWhatIsSavedRuns(t *testing.T) {
	for _, c := range []struct {
		name, language, entries, output string
		leftOut                         int
	}{
		{"a replaced operator", "kaleidoscope", "def binary| 5 (a b) a+b;\n2|3;\ndef binary| 5 (a b) a*b;\n2|4;", "5\n8\n", 0},
		{
			"an operator that uses later ones", "kaleidoscope",
			"def binary| 5 (a b) 0;\ndef operator1(x) x|3;\ndef binary& 6 (a b) a-b;\ndef binary| 5 (a b) 1;\ndef binary| 5 (x y) x&y;\noperator1(5);", "2\n", 0,
		},
		{"a new precedence", "kaleidoscope", "def binary| 5 (a b) a*b;\n1+2|3+4;\ndef binary| 50 (a b) a*b;\n1+2|3+4;", "21\n11\n", 0},
		{"a built-in operator's precedence", "kaleidoscope", "def binary+ 50 (a b) 0;\n2*3+4;\ndef binary+ 20 (a b) 0;\n2*3+4;", "14\n10\n", 0},
		{"a replaced prefix operator", "kaleidoscope", "def unary!(v) 1;\n!0;\ndef unary!(v) 2;\n!0;", "1\n2\n", 0},
		{"a replaced callee", "kaleidoscope", "def f(x) x;\ndef g(x) f(x)+1;\ng(1);\ndef f(x) x*10;\ng(1);", "2\n11\n", 0},
		{"a replaced library function", "kaleidoscope", "extern cos(x);\ndef h(x) cos(x);\nh(0);\ndef cos(x) 7;\nh(0);", "1\n7\n", 0},
		{"a definition below a call in its entry", "kaleidoscope", "def f() 1;\nf();\nf(); def f() 2;\ndef f() 3;\nf();", "1\n2\n3\n", 0},
		{"a call that would no longer end", "kaleidoscope", "def f(x) 1;\ndef g(x) f(x);\ng(1);\ndef f(x) g(x) + 1;\n7;", "1\n7\n", 0},
		{"a definition after a failure", "kaleidoscope", "extern gone();\n1; gone(); def f() 2;\nf();", "1\n2\n", 0},
		{"the start of a failed entry", "lox", "var a = 1; a = 2; nil(); a = 3;\nprint a;", "2\n", 0},
		{"part of a failed item", "lox", "var f;\n{ fun g() { print 1; } f = g; nil(); }\nf(); print 2;\nprint 3;", "2\n3\n", 1},
		{"typed input", "lox", "var c = getc();\n\nif (c < 0) nil();\nprint 1;", "1\n", 1},
		{"no terminator", "lox", "fun f() { print 1; }\nf() // why\nif (true) f()", "1\n1\n", 0},
		{"a late else", "lox", "if (false) print 1;\n:lang\nelse print 2;", "2\n", 0},
		{"the else of a failed if", "lox", "if (false) print 0;\nif (nil()) print 1;\n:lang\nelse if (true) print 2;\n:lang\nelse print 3; print 4;", "4\n", 0},
		{"the start of a failed entry", "crisp", "(define a 1) (defmacro m () `a) (car 0)\n(print (m))", "1\n", 0},
		{"a failure in a macro", "crisp", "(define a 0) (defmacro m () `(car a))\n(begin (set! a '(1)) (car 0))\n(m)\n(set! a '(2)) (print (m))", "2\n", 1},
		{"a macro from eval", "crisp", "(eval '(defmacro m () `1))\n(print (m))\n(print 2)", "2\n", 1},
	} {
		t.Run(c.language+"/"+c.name, func(t *testing.T) {
			text, output := saveAndRun(t, c.language, c.entries)
			if output != c.output || strings.Count(text, "Left out") != c.leftOut {
				t.Errorf("it prints %q, want %q, from\n%s", output, c.output, text)
			}
		})
	}
}

func TestAnySessionIsSavedAsAProgram(t *testing.T) {
	entries := map[string][]string{
		"lox": {
			"var a = 1;", "var a = nil;", "a = a + 1", "print a; b();", "fun b() { a = 2; }", "{ a = b; nil(); }", "a();", "class a {} -a;",
			"if (a) b();", "else a = 3;", "else if (a < 2) print 1;", "var = ;", "// a comment", ":lang", "b = 1; b();",
		},
		"kaleidoscope": {
			"def f(x) x;", "def f(x) g(x)|1;", "extern g(x);", "def g(x) 2", "f(1)", "def binary| 1 (a b) a;", "def binary| 60 (a b) b;",
			"extern binary| 5 (a b);", "var x in x = 1 | 2;", "def unary|(v) v;", "|1|2*3;", "g(1); def h() 1;", "h();", "y; 1;",
		},
		"crisp": {
			"(define a 1)", "(defmacro a () `2)", "(a)", "(+ a 1)", "(defun b () a) (car a)", "(b)", "(begin (set! a list) (car 0))",
			"(eval '(defmacro b () `3))", "(define b 4) )", "(define car b)",
		},
	}
	for language, choices := range entries {
		random := rand.New(rand.NewPCG(1, 2))
		for range 60 {
			var session strings.Builder
			for range 10 {
				session.WriteString(choices[random.IntN(len(choices))] + "\n")
			}
			saveAndRun(t, language, session.String())
		}
	}
}

func TestASavedKaleidoscopeSessionPrintsTheSame(t *testing.T) {
	choices := []string{
		"def f(x) x+1;", "def f(x) if x < 1 then 3 else g(x-1)*2;", "def g(x) x*5;", "def g(x) if x < 1 then!x else f(x-1)|2;",
		"def binary| 5 (a b) a-b;", "def binary| 50 (a b) a*b+sin(a);", "def binary/ 15 (a b) a/b+7;", "def binary+ 45 (a b) 0;",
		"def unary!(v) v+2;", "def unary!(v) if v < 1 then 9 else !(v-1)/2;", "def sin(x) x+4;", "def sin(x) 8/2;",
		"def f_v1(x) 6;", "f_v1(1);", "f(2);", "g(3);", "!2|1+2|f(1)*3;", "sin(1)/2+3;", "!!g(1)|!2;", "f(1); def g(x) 11; g(1);",
	}
	const start = "extern f(x); extern g(x); extern sin(x); def unary!(v) 0; def binary| 9 (a b) a;\ndef f(x) 0; def g(x) 0;\n"
	values := func(output string) (all []string) {
		for line := range strings.Lines(output) {
			if value, found := strings.CutPrefix(line, "Evaluated to "); found {
				all = append(all, strings.ReplaceAll(value, ".000000", ""))
			}
		}
		return all
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		session := start
		for range 16 {
			session += choices[random.IntN(len(choices))] + "\n"
		}
		session += "f(3);\n"
		want := strings.Join(values(transcript(t, "kaleidoscope", session)), "")
		if text, got := saveAndRun(t, "kaleidoscope", session); got != want || want == "" {
			t.Fatalf("the session\n%s\nprints\n%s\nbut is saved as\n%s\nwhich prints\n%s", session, want, text, got)
		}
	}
}

func TestSaveRefusesAnotherLanguagesExtension(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.lox")
	said := transcript(t, "crisp", "1\n:save "+path+"\n")
	if _, err := os.Stat(path); err == nil || !strings.Contains(said, "`.crisp`") {
		t.Errorf("it said %q", said)
	}
}

func TestSaveKeepsEditsToASavedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.lox")
	save := "var a;\n:save " + path + "\n"
	var out strings.Builder
	in := strings.NewReader(save + save)
	session := open("lox", in, &out)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(session.Run(t.Context()))
	check(os.WriteFile(path, []byte("// edited"), 0o644))
	in.Reset(save)
	check(session.Run(t.Context()))
	text, err := os.ReadFile(path)
	check(err)
	if string(text) != "// edited" || strings.Count(out.String(), "Saved to") != 2 || !strings.Contains(out.String(), ":save!") {
		t.Errorf("the file holds %q after:\n%s", text, &out)
	}
}
