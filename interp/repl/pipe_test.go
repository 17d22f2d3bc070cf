package repl_test

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"lectern/analysis"
	"lectern/internal/feed"
	"lectern/internal/test/testenv"
)

// pipe hides that a text is all there.
func pipe(text string) io.Reader { return struct{ io.Reader }{strings.NewReader(text)} }

// slowly gives a text a byte at a time, each after a minute of a synctest's clock.
func slowly(text string) io.Reader {
	bytes := iotest.OneByteReader(strings.NewReader(text))
	return feed.ReaderFunc(func(into []byte) (int, error) {
		time.Sleep(time.Minute)
		return bytes.Read(into)
	})
}

func TestPipedEntries(t *testing.T) {
	for _, c := range []struct{ name, language, input, want string }{
		{"else in a loop", "lox", "var i = 0;\nwhile (i < 2) if (i == 0) i = 1;\n\n// or\nelse { print i; i = 2; }\n", "1\n"},
		{"else in an if", "lox", "if (true) if (false) print 1;\nelse print 2;\n", "2\n"},
		{"else after an error", "lox", "if (nil()) print 1;\nelse if (true) print 2;\nelse print 3;\n4\n", "!not-callable\n4\n"},
		{"a broken function", "lox", "fun f() {\n  var x = ;\n  print 1;\n}\n2\n", "!syntax\n2\n"},
		{"a broken head", "lox", "if (1 +)\n  print 1;\n// why\nelse\n  print 2;\n3\n", "!syntax\n3\n"},
		{"a leading operator", "lox", "1\n  - 2\n  * 3;\n-4\n", "1\n!syntax\n-4\n"},
		{"a command ends an entry", "lox", "1 +\n:lang\n", "!syntax\nlox\n"},
		{"documentation", "lox", "// a\r\n// b\r\nfun f() {}\r\n:doc f\r\n", "fun f()\n  a\n  b\n"},
		{"shared input", "lox", "getc()\r\nA1\r\n", "65\n1\n"},
		{"a body that goes on", "kaleidoscope", "def f(x) x\n  + 1\n* 2\nf(1)\n", "Evaluated to 3.000000\n"},
		{"a broken form", "crisp", "(defun f (x)\n  (if)\n  (print 1))\n2\n", "!bad-form\n2\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				quick, slow := transcriptOf(t, c.language, pipe(c.input)), transcriptOf(t, c.language, slowly(c.input))
				if quick != c.want || slow != c.want {
					t.Errorf("got %q at once and %q slowly, want %q", quick, slow, c.want)
				}
			})
		})
	}
}

// Lines of the example programs, in any order, make all sorts of broken entries.
func TestTimingChangesNothing(t *testing.T) {
	for _, language := range analysis.Languages {
		var lines []string
		for _, text := range testenv.Texts(t, "testdata/"+language.Name) {
			if !strings.ContainsAny(text, "\x00") && !mayVary(text) {
				lines = append(lines, strings.SplitAfter(text, "\n")...)
			}
		}
		random := rand.New(rand.NewPCG(3, 4))
		for range 60 {
			var input strings.Builder
			for range 4 {
				start := random.IntN(len(lines) - 3)
				input.WriteString(strings.Join(lines[start:start+3], ""))
			}
			synctest.Test(t, func(t *testing.T) {
				var quick, slow strings.Builder
				quickError := open(language.Name, pipe(input.String()), &quick).Run(t.Context())
				slowError := open(language.Name, slowly(input.String()), &slow).Run(t.Context())
				if quick.String() != slow.String() || quickError != nil || slowError != nil {
					t.Errorf("%s\ngives at once (%v)\n%s\nand slowly (%v)\n%s", &input, quickError, &quick, slowError, &slow)
				}
			})
		}
	}
}

// mayVary is true of a program whose lines might run for ever, end the session, or give other results each time.
func mayVary(text string) bool {
	for _, word := range []string{"while", "for ", "(let ", "clock", "runtime", "random", "exit", "overflow"} {
		if strings.Contains(text, word) {
			return true
		}
	}
	return len(text) > 10_000
}
