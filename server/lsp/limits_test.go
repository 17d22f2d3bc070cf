package lsp

import (
	"fmt"
	"strings"
	"testing"
)

// TestLimitsInEachLanguage tries the rows of docs/limits.md just below and past the limit.
func TestLimitsInEachLanguage(t *testing.T) {
	nested := func(before, open, inner, end, after string) func(int) string {
		return func(n int) string { return before + strings.Repeat(open, n) + inner + strings.Repeat(end, n) + after }
	}
	counted := func(format string) func(int) string { return func(n int) string { return fmt.Sprintf(format, n) } }
	patient, hasty, frugal := object{"timeout": 600}, object{"timeout": 0.5}, object{"timeout": 600, "maxMemory": 16}

	for _, c := range []struct {
		name, language string
		settings       object
		program        func(size int) string
		works, fails   int
		code           string
	}{
		{"nesting", "lox", patient, nested("", "(", "1", ")", ";"), 1000, 1001, "too-deep"},
		{"nesting", "kaleidoscope", patient, nested("", "(", "1", ")", ";"), 1000, 1001, "too-deep"},
		{"nesting", "crisp", patient, nested("", "(- ", "1", ")", ""), 1000, 1001, "too-deep"},
		{"chain", "lox", patient, nested("var a = 1; print a", "+a", "", "", ";"), 200_000, 210_000, "too-deep"},
		{"chain", "kaleidoscope", patient, nested("def f(a) a", "+a", "", "", "; f(1);"), 200_000, 210_000, "too-deep"},
		{"chain", "crisp", patient, nested("(define a (= 1 2)) (cond", " (a 1)", "", "", ")"), 200_000, 210_000, "too-deep"},
		{"calls", "lox", patient, counted("fun f(n) { if (n > 0) return 1 + f(n - 1); return 0; } f(%d);"), 100_000, 1e9, "stack-overflow"},
		{"calls", "kaleidoscope", patient, counted("def f(n) if n then 1 + f(n - 1) else 0; f(%d);"), 100_000, 1e9, "stack-overflow"},
		{"calls", "crisp", patient, counted("(defun f (n) (if (> n 0) (+ 1 (f (- n 1))) 0)) (f %d)"), 100_000, 1e9, "stack-overflow"},
		{"time", "lox", hasty, counted("while (%d > 0) {}"), 0, 1, "timeout"},
		{"time", "kaleidoscope", hasty, counted("for i = 0, %d in 0;"), 0, 1, "timeout"},
		{"time", "crisp", hasty, counted("(let go () (when (> %d 0) (go)))"), 0, 1, "timeout"},
		{"memory", "lox", frugal, counted(`var s = "x"; for (var i = 0; i < %d; i = i + 1) s = s + s;`), 21, 24, "out-of-memory"},
		{"memory", "crisp", frugal, counted("(range 0 %d)"), 200_000, 1_000_000, "out-of-memory"},
	} {
		t.Run(c.name+"/"+c.language, func(t *testing.T) {
			t.Parallel()
			e := start(t, withSettings(c.settings))
			equal(t, e.run(e.Open("untitled:below", c.language, c.program(c.works))).shown(), "")
			contains(t, e.run(e.Open("untitled:past", c.language, c.program(c.fails))).shown(), c.code+": ")
		})
	}
}

func TestShownDiagnosticsInEachLanguage(t *testing.T) {
	e := start(t)
	for language, mistake := range map[string]string{"lox": "print;\n", "kaleidoscope": "x;\n", "crisp": "(if)\n"} {
		below := e.Open("untitled:below-"+language, language, strings.Repeat(mistake, 200)).Diagnostics()
		equal(t, len(below), 200)
		past := e.Open("untitled:past-"+language, language, strings.Repeat(mistake, 201)).Diagnostics()
		equal(t, past[200].Message, "1 more problem not shown")
	}
}

func TestKeptOutputInEachLanguage(t *testing.T) {
	const kept, line = 1 << 20, len("1234567.000000\n")
	e := start(t, withSettings(object{"timeout": 600}))
	for language, format := range map[string]string{
		"lox":          `for (var i = 0; i < %d; i = i + 1) print "1234567.000000";`,
		"kaleidoscope": "extern printd(x); for i = 1, i < %d in printd(1234567);",
		"crisp":        `(for-each (lambda (i) (print "1234567.000000")) (range 0 %d))`,
	} {
		for lines, isCut := range map[int]bool{kept/line - 2: false, kept/line + 1: true} {
			output := e.run(e.Open(fmt.Sprint("untitled:", language, lines), language, fmt.Sprintf(format, lines))).Output
			equal(t, strings.Contains(output, "of output were cut"), isCut)
			equal(t, (len(output)+512)/1024, kept/1024)
		}
	}
}
