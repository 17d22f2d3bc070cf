package repl_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/feed"
	"lectern/interp/engine"
	"lectern/interp/repl"
)

func open(language string, in io.Reader, out io.Writer) *repl.Session {
	return openOn(engine.New(engine.Options{Language: analysis.LanguageNamed(language)}), in, out)
}

func openOn(e *engine.Engine, in io.Reader, out io.Writer) *repl.Session {
	return repl.New(e, repl.Options{
		Input: &repl.Stream{Feed: feed.New(in)}, Stdout: out, Stderr: out, Renderer: diag.Renderer{Format: diag.Short},
	})
}

// transcript returns the output of some input, with each error cut down to its code.
func transcript(t testing.TB, language, input string) string {
	return transcriptOf(t, language, strings.NewReader(input))
}

func transcriptOf(t testing.TB, language string, input io.Reader) string {
	var out, brief strings.Builder
	if err := open(language, input, &out).Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if _, rest, found := strings.Cut(line, "error["); found {
			code, _, _ := strings.Cut(rest, "]")
			line = "!" + code + "\n"
		}
		brief.WriteString(line)
	}
	return brief.String()
}

func TestEntries(t *testing.T) {
	for _, c := range []struct{ name, language, input, want string }{
		{"values", "lox", "1 + 2\n\"a\";\n-1\nnil\nfun f() {}\nf();\nf()", "3\n\"a\"\n-1\nnil\nnil\n"},
		{"blank lines", "lox", "fun f() {\n\n\n\n\treturn 1;\n\n}\n\nf()\n", "1\n"},
		{"else", "lox", "if (false) print 1;\n\n// why\nelse if (false) {\n}\nelse print 2;\nprint 3;\n", "2\n3\n"},
		{"else in a loop", "lox", "for (var i = 0; i < 1; i = i + 1) if (false) print 1;\nelse print 2;\n", "2\n"},
		{"a stray else", "lox", "print 1;\nelse print 2;\n", "1\n!syntax\n"},
		{"leading operators", "lox", "1\n  - 2\n  * 3;\ntrue\nand 4\n", "-5\n4\n"},
		{"strings", "lox", "print \"a {\n\n:quit\n\";\n", "a {\n\n:quit\n\n"},
		{"as saved on Windows", "lox", "\uFEFF#!lectern\r\nif (false) 1;\r\nelse print \"a\r\nb\"; // caf\xe9\r\n2\r3", "a\nb\n2\n3\n"},
		{"a broken function", "lox", "fun f() {\n  var x = ;\n  print 1;\n}\n2\n", "!syntax\n2\n"},
		{"an unclosed bracket", "lox", "print (1;\n2\n", "!syntax\n2\n"},
		{"an early end", "lox", "1\nfun f() {\n", "1\n!unmatched-brace\n"},
		{"documentation", "lox", "// a\n\n// b\n// c\nfun f() {}\n// d\n:doc f\n", "fun f()\n  b\n  c\n"},
		{"too deep", "lox", strings.Repeat("{\n", 5000) + "print 1;\n" + strings.Repeat("}\n", 5000) + "2", "!too-deep\n2\n"},
		{"a command ends an entry", "lox", "1 +\n:lang\n", "!syntax\nlox\n"},
		{"shared input", "lox", "getc()\r\néprint getc();\n7", "233\n55\n"},
		{
			"failed entries", "lox",
			"ghost = 5;\nprint ghost;\nvar keep;\n{ var n = 41; fun next() { n = n + 1; return n; } keep = next; nil(); }\n" +
				"{ var a = \"x\"; var b = \"y\"; print keep(); print a + b; }\n",
			"!unbound-name\n!unbound-name\n!not-callable\n42\nxy\n",
		},
		{"no terminal, no pause", "lox", "breakpoint();\n1\n", "1\n"},
		{"one echo", "kaleidoscope", "def f(x)\n\n  x\n+ 1\nf(1)\n", "Evaluated to 2.000000\n"},
		{"redefinition", "kaleidoscope", "def f() 1;\ndef g() f();\ndef f() 2;\ny;\ng();\n", "!unknown-variable\nEvaluated to 2.000000\n"},
		{"an item with an error", "kaleidoscope", "def f(x) x + 1; y; def g(; f(2); # a; b\n", "!unknown-variable\n!syntax\nEvaluated to 3.000000\n"},
		{"a colon operator", "kaleidoscope", "def binary: 1 (a b) b;\ndef f(up) 1\n  :up\nf(2)\n:lang\n", "Evaluated to 2.000000\nkaleidoscope\n"},
		{"macros", "crisp", "(defmacro twice (x)\n\n  `(* 2 ,x))\n(twice\n4)\n'\n(a \"b\")\n", "twice\n8\n(a \"b\")\n"},
		{"never closed", "crisp", strings.Repeat("(\n", 2*syntax.MaxNesting), "!too-deep\n"},
		{"no else in an expression", "crisp", "(cond (true 1 3))\n(if true 4)\n", "3\n4\n"},
		{"an open line", "crisp", "(begin (display 1) 2)\n", "1\n2\n"},
		{"several forms", "crisp", "(define x 1) (+ x 1) (print \"a\") (display 3) '(x) (car 0) 5\n", "x\n2\na\nfalse\n3\nfalse\n(x)\n!type\n"},
		{"several statements", "lox", "1; 2;\n", "2\n"},
		{"IR of earlier entries", "kaleidoscope", "def f(x) x;\n:ir extern g(x)\n", "Read extern:\ndeclare double @g(double)\n"},
		{"reset", "lox", "var a = 1;\n:vars\n:reset\n:vars\na\n", "a = 1\n!unbound-name\n"},
		{"lang", "lox", ":lang crisp\n(+ 1 2)\n:quit\n4\n", "3\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := transcript(t, c.language, c.input); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnswersNeedNoFurtherLine(t *testing.T) {
	in, user := io.Pipe()
	screen, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- open("lox", in, out).Run(t.Context()) }()
	answers := bufio.NewScanner(screen)
	for _, entry := range []string{
		"7", "if (true) print 7;", "// a comment\n7",
		"{\n" + strings.Repeat("{\n}\n", 5000) + "print 7;\n}",
	} {
		for line := range strings.Lines(entry + "\n") {
			fmt.Fprint(user, line)
		}
		answers.Scan()
		if answers.Text() != "7" {
			t.Errorf("%.20q gave %q", entry, answers.Text())
		}
	}
	fmt.Fprintln(user, "print (1;")
	answers.Scan()
	if !strings.Contains(answers.Text(), "error[") {
		t.Errorf("a syntax error gave %q", answers.Text())
	}
	user.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

// Each part is all of one Run's input, so it has been dealt with before the next arrives.
func TestLateElse(t *testing.T) {
	const stray = "error[syntax]"
	for _, c := range []struct{ parts, want string }{
		{"if (false) print 1;|else print 2;", "2\n"},
		{"if (true) print 1;|else print 2; print 3;", "1\n3\n"},
		{"var a = 1; if (a == 1) a = 2;|else a = 3;|a", "2\n"},
		{"if (nil) {}|// why|:lang|else if (nil) print 1;|else if (2) print 2;|else if (3) print 3;|else print 4;", "lox\n2\n"},
		{"if (nil) {}|else {\n\nprint 1;\n}", "1\n"},
		{"if (nil) {}|else if (nil) {}\nelse print 1;", "1\n"},
		{"if (nil) {}\nfor (var i = 0; i < 1; i = i + 1) if (true) print 1;\nelse print 2;", "1\n"},
		{"if (nil) {}|else {}|else print 1;", stray},
		{"if (nil) {}|var a;|else print 1;", stray},
		{"if (nil) {}|{ else print 1; }", stray},
		{"if (nil) {}|:reset|else print 1;", stray},
		{"if (nil) {}|else var a;", stray},
		{"if (nil) if (nil) {}|else print 1;", stray},
	} {
		var in, out bytes.Buffer
		session := open("lox", &in, &out)
		for part := range strings.SplitSeq(c.parts, "|") {
			in.WriteString(part + "\n")
			if err := session.Run(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		if got := out.String(); got != c.want && (c.want != stray || !strings.Contains(got, stray)) {
			t.Errorf("%q gave %q, want %q", c.parts, got, c.want)
		}
	}
}

// longEntries returns single entries of some lines that each print 1, once.
func longEntries(lines int) map[string][2]string {
	of := func(language, head, line, tail string) [2]string {
		return [2]string{language, head + strings.Repeat(line, lines) + tail}
	}
	return map[string][2]string{
		"block":           of("lox", "{ var a = 0;\n", "\ta = a + 1;\n", "print 1; }\n"),
		"string":          of("lox", "print 1; var s = \"\n", "text ) }\n", "\";\n"),
		"else if":         of("lox", "if (false) {}\n", "else if (false) {}\n", "else print 1;\n"),
		"flush-left else": of("lox", "if (false) {}\n", "else if (false)\nprint 0;\n", "else print 1;\n"),
		"comments":        of("lox", "print\n", "// a comment\n\n", "1;\n"),
		"trailing plus":   of("kaleidoscope", "1 +\n", "0 +\n", "0;\n"),
		"leading plus":    of("kaleidoscope", "1\n", "+ 0\n", ";\n"),
		"list":            of("crisp", "(+ 1\n", "(* 0 2)\n", ")\n"),
	}
}

// The bytes that the parser is given stand for time, which a test cannot measure.
func TestLongEntriesAreParsedAFewTimes(t *testing.T) {
	for name, c := range longEntries(5000) {
		t.Run(name, func(t *testing.T) {
			language, parsed := analysis.LanguageNamed(c[0]), 0
			e := engine.New(engine.Options{Language: language})
			counting := *language
			counting.Parse = func(file *source.File, options lang.ParseOptions) *syntax.Tree {
				parsed += len(file.Text)
				return language.Parse(file, options)
			}
			e.Language = &counting
			var out strings.Builder
			if err := openOn(e, strings.NewReader(c[1]), &out).Run(t.Context()); err != nil {
				t.Fatal(err)
			}
			if got := out.String(); got != "1\n" && got != "Evaluated to 1.000000\n" || parsed > 200_000+40*len(c[1]) {
				t.Errorf("printed %.200q, and parsed %d bytes of %d", got, parsed, len(c[1]))
			}
		})
	}
}

func TestLateEntriesAllocateNoMore(t *testing.T) {
	for language, entries := range map[string]string{
		"lox":          "fun f%d(x) { return x + 1; }\nprint 1 ? 2 : 3;\n",
		"kaleidoscope": "def f%d(x) x + 1;\n(1 + ) 2;\n",
		"crisp":        "(define (f%d x) (+ x 1))\n(f1 1))\n",
	} {
		var input bytes.Buffer
		session, number := open(language, &input, io.Discard), 0
		allocated := func(count int) uint64 {
			for range count {
				number++
				fmt.Fprintf(&input, entries, number)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if err := session.Run(t.Context()); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if early, _, late := allocated(100), allocated(2000), allocated(100); late > 2*early {
			t.Errorf("%s: 100 early entries allocate %d bytes, and 100 late ones %d", language, early, late)
		}
	}
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	endless := feed.ReaderFunc(func(into []byte) (int, error) { return len(into), nil })
	var out strings.Builder
	session := open("lox", endless, &out)
	if err := session.Run(t.Context()); err != nil || session.Status() != engine.StatusStaticError || !strings.Contains(out.String(), "too-large") {
		t.Errorf("got %v and %q", err, out.String())
	}
}

func TestComplete(t *testing.T) {
	session := open("lox", strings.NewReader("class P { area() {} }\nvar point = P();\npoint.inner = P();\npoint.inner.width = 1;\n"), io.Discard)
	if err := session.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"print poi": "point", "whi": "while", "point.": "area inner", "1 + point.inner.w": "width", "\"poi": "", "exit(1).": "",
		"fun f(pole) { return po": "point pole", ":sa": ":save :save!", ":co": "", ":lang k": "kaleidoscope",
		":doc clo": "clock", ":time point.i": "inner", ":load ../repl/repl_t": "repl_test.go",
	} {
		if _, words := session.Complete(typed, len(typed)); !slices.Equal(words, strings.Fields(want)) {
			t.Errorf("%q offers %q, want %q", typed, words, want)
		}
	}
}

func FuzzSession(f *testing.F) {
	f.Add("if (a) 1;\nelse {\n\"\n:ast (\n:doc a.b\n", 0)
	f.Add("def f(x)\n x\n+ 1\n:ir f(1)\n:bytecode\n", 1)
	f.Add("(define a '(\n1))\n:vars\n:time a", 2)
	f.Fuzz(func(t *testing.T, input string, which int) {
		if strings.Contains(input, ":s") || strings.Contains(input, ":lo") {
			t.Skip("it could reach files")
		}
		language := analysis.Languages[uint(which)%uint(len(analysis.Languages))]
		session := openOn(engine.New(engine.Options{Language: language, MaxMemory: 16 << 20}), strings.NewReader(input), io.Discard)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second/5)
		defer cancel()
		_ = session.Run(ctx) // it may exit, or run out of time
		session.Complete(input, len(input))
		session.Indentation(input)
	})
}

func BenchmarkLongEntry(b *testing.B) {
	for _, lines := range []int{5000, 50_000} {
		for name, c := range longEntries(lines) {
			b.Run(fmt.Sprintf("%s/%d", name, lines), func(b *testing.B) {
				for b.Loop() {
					transcript(b, c[0], c[1])
				}
			})
		}
	}
}

// BenchmarkEntry compares a session's first hundred entries with the hundred after entry 10,000, each at its best.
func BenchmarkEntry(b *testing.B) {
	const batch, late = 100, 10_000
	for language, entry := range map[string]string{
		"lox":          "fun f%d(x) { return x + 1; } f%[1]d(1)\n",
		"kaleidoscope": "def f%d(x) x + 1; f%[1]d(1)\n",
		"crisp":        "(define (f%d x) (+ x 1)) (f%[1]d 1)\n",
	} {
		b.Run(language, func(b *testing.B) {
			var first, last []time.Duration
			for b.Loop() {
				var input bytes.Buffer
				session, number := open(language, &input, io.Discard), 0
				enter := func(count int) time.Duration {
					for range count {
						number++
						fmt.Fprintf(&input, entry, number)
					}
					start := time.Now()
					if err := session.Run(b.Context()); err != nil || session.Status() != 0 {
						b.Fatal("an entry failed", err)
					}
					return time.Since(start)
				}
				first = append(first, enter(batch))
				enter(late - batch)
				last = append(last, enter(batch))
			}
			b.ReportMetric(float64(slices.Min(first))/batch, "ns/first-entry")
			b.ReportMetric(float64(slices.Min(last))/batch, "ns/entry-10000")
		})
	}
}
