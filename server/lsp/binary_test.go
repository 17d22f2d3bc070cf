package lsp

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"lectern/internal/test/lsptest"
	"lectern/internal/test/testenv"
)

func startBinary(t *testing.T, flags ...string) (*editor, *exec.Cmd) {
	t.Helper()
	command := exec.Command(testenv.Binary(t), append([]string{"lsp"}, flags...)...)
	e := &editor{Client: lsptest.Start(t, command), t: t}
	e.Initialize(nil)
	return e, command
}

func TestFromBrokenFileToInlineResults(t *testing.T) {
	logPath := filepath.Join(t.TempDir(), "log")
	e, command := startBinary(t, "--stdio", "--log", logPath)
	d := e.lox("// Doubles n.\nfun twice(n) {\n  return n * 2\n}\nprint twice(21);\n")

	found := d.Diagnostics()
	equal(t, len(found), 1)
	equal(t, found[0].Range.Start.Line, 2)
	contains(t, found[0].Message, "`;`")
	contains(t, e.hover(d, 4, 7), "fun twice(n)", "Doubles n.")
	equal(t, e.ranges("definition", d.At(4, 7)), []string{"1:4-1:9"})

	d.Edit(span(2, 14, 2, 14), ";")
	equal(t, len(d.Diagnostics()), 0)
	equal(t, d.Hints(), nil)
	d.Save()
	e.Await("workspace/inlayHint/refresh")
	equal(t, d.Hints(), []string{"4:16 42"})

	e.Ask("shutdown", nil)
	e.Notify("exit", nil)
	e.AwaitEnd()
	equal(t, command.Wait(), nil)
	log, err := os.ReadFile(logPath)
	equal(t, err, nil)
	contains(t, string(log), "serving")
}

func TestExitStatusWithoutShutdown(t *testing.T) {
	e, command := startBinary(t)
	e.Notify("exit", nil)
	e.AwaitEnd()
	_ = command.Wait()
	equal(t, command.ProcessState.ExitCode(), 1)
}

// The client fails a test on any byte outside a message.
func TestAProgramCannotReachTheProtocolsStreams(t *testing.T) {
	e, command := startBinary(t)
	d := e.lox("")
	equal(t, e.eval(d, `print "Content-Length: 2";`).Output, "Content-Length: 2\n")
	equal(t, e.eval(d, `print_error("oops");`).Output, "oops\n")
	equal(t, e.eval(d, `getc()`).shown(), "-1")
	equal(t, e.eval(d, `breakpoint()`).shown(), "nil")
	equal(t, e.eval(d, `exit(0)`).shown(), "")
	equal(t, e.eval(d, `exit(1)`).shown(), "exit: the program exited with status 1")
	kaleidoscope := e.Open("untitled:1", "kaleidoscope", "")
	contains(t, e.eval(kaleidoscope, "extern putchard(c); putchard(13); putchard(10);").Output, "\rEvaluated", "\nEvaluated")
	e.HangUp()
	equal(t, command.Wait(), nil)
}

func TestSavingComparesWithTheUsersInterpreter(t *testing.T) {
	e, _ := startBinary(t)
	configure := func(command string) {
		e.Notify("workspace/didChangeConfiguration", object{"settings": object{"lectern": object{"compareWith": command, "timeout": 60}}})
	}
	// This stands for an interpreter with a bug: it prints tokens, whatever the program does.
	configure("'" + testenv.Binary(t) + "' show tokens")
	d := e.Open("untitled:1", "lox", "var a = 1;\nprint a;")
	d.Save()
	var found []lsptest.Diagnostic
	for len(found) == 0 {
		found = d.Diagnostics()
	}
	equal(t, found[0].Range, span(1, 0, 1, 8))
	contains(t, found[0].Message, "your interpreter differs here: it should print 1, but prints")
	d.Edit(span(0, 8, 0, 9), "2")
	equal(t, len(d.Diagnostics()), 0)

	configure("./no-such-interpreter")
	d.Save()
	contains(t, string(e.Await("window/showMessage").Params), "lectern.compareWith does not work")
}
