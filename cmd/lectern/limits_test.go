package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// TestLimits tries the rows of docs/limits.md in each language, in a file and in the REPL. That on a file's
// size is in testdata/files.txtar.
func TestLimits(t *testing.T) {
	nested := func(before, open, inner, end, after string) func(int) string {
		return func(n int) string { return before + strings.Repeat(open, n) + inner + strings.Repeat(end, n) + after }
	}
	counted := func(format string) func(int) string { return func(n int) string { return fmt.Sprintf(format, n) } }
	fixed := func(text string) func(int) string { return func(int) string { return text } }
	const never = -1

	for _, c := range []struct {
		name, language, flag string
		program              func(size int) string
		works, fails         int
		status               int
		message              string
	}{
		{"nesting", "lox", "", nested("", "(", "1", ")", ";"), 1000, 1001, 65, "too-deep"},
		{"nesting", "kaleidoscope", "", nested("", "(", "1", ")", ";"), 1000, 1001, 65, "too-deep"},
		{"nesting", "crisp", "", nested("", "(- ", "1", ")", ""), 1000, 1001, 65, "too-deep"},
		{"chain", "lox", "", nested("var a = 1; a", "+a", "", "", ";"), 200_000, 250_000, 65, "too-deep"},
		{"chain", "kaleidoscope", "", nested("def f(a) a", "+a", "", "", "; f(1);"), 200_000, 250_000, 65, "too-deep"},
		{"list", "crisp", "", nested("(list", " 1", "", "", ")"), 250_000, never, 0, ""},
		{"calls", "lox", "", counted("fun f(n) { if (n > 0) 1 + f(n - 1); return 0; } f(%d);"), 100_000, 1e9, 70, "stack-overflow"},
		{"calls", "kaleidoscope", "", counted("def f(n) if n then 1 + f(n - 1) else 0; f(%d);"), 100_000, 1e9, 70, "stack-overflow"},
		{"calls", "crisp", "", counted("(defun f (n) (if (> n 0) (+ 1 (f (- n 1))) 0)) (f %d)"), 100_000, 1e9, 70, "stack-overflow"},
		{"time", "lox", "--timeout=20ms", fixed("while (true) {}"), never, 0, 70, "timeout"},
		{"time", "kaleidoscope", "--timeout=20ms", fixed("for i = 0, 1 in 0;"), never, 0, 70, "timeout"},
		{"time", "crisp", "--timeout=20ms", fixed("(let go () (go))"), never, 0, 70, "timeout"},
		{
			"memory", "lox", "--max-memory=16MiB",
			counted("class A {} var l; for (var i = 0; i < %d; i = i + 1) { var a = A(); a.next = l; l = a; }"),
			1000, 1e9, 70, "out-of-memory",
		},
		{"memory", "crisp", "--max-memory=16MiB", counted("(range 0 %d)"), 1000, 1e9, 70, "out-of-memory"},
		{"errors", "lox", "", nested("", "print;\n", "", "", ""), 0, 250, 65, "50 more problems"},
		{"errors", "kaleidoscope", "", nested("", "x;\n", "", "", ""), 0, 250, 65, "50 more problems"},
		{"errors", "crisp", "", nested("", "(if)\n", "", "", ""), 0, 250, 65, "50 more problems"},
	} {
		t.Run(c.name+"/"+c.language, func(t *testing.T) {
			t.Parallel()
			try := func(start string, size, status int, message string) {
				// TestMain put lectern on PATH.
				command := exec.Command("lectern", strings.Fields(start+" --format short "+c.flag+" --lang "+c.language)...)
				command.Stdin = strings.NewReader(c.program(size))
				output, err := command.CombinedOutput()
				if command.ProcessState.ExitCode() != status || !strings.Contains(string(output), message) {
					t.Errorf("%s, size %d: want status %d and %q, got %v and %.300q", start, size, status, message, err, output)
				}
			}
			run := func(size, status int, message string) {
				try("run -", size, status, message)
				switch c.name {
				case "time": // Ctrl-C is the REPL's limit
				case "errors": // as entries, each would have one
					try("repl -", size, status, message)
				default:
					try("repl", size, status, message)
				}
			}
			if c.works != never {
				run(c.works, 0, "")
			}
			if c.fails != never {
				run(c.fails, c.status, c.message)
			}
		})
	}
}
