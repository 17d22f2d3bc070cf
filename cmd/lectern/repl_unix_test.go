//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

const signProgram = "fun sign(n) {\n\n\treturn\tn < 0;\n\n}\nif (sign(3)) print \"minus\";\nelse print \"plus\";\n"

func TestPasteIsOneEntry(t *testing.T) {
	s := prompted(t)
	s.step(paste(signProgram), "... else print \"plus\";\n...")
	s.step("\r", ">>> fun sign(n) {\n...\n...     return    n < 0;\n...\n... }\n... if (sign(3)) print \"minus\";\n... else print \"plus\";\nplus\n>>>")
	s.step(paste("print 1;\nprint 2;")+up+erase+erase+"7;\r", ">>> print 7;\n... print 2;\n7\n2\n>>>")
	s.step(paste("\"\x1b[2J\""), `>>> "\x1b[2J"`)
}

func TestUnbracketedPaste(t *testing.T) {
	s := prompted(t)
	for _, lineEnd := range []string{"\r", "\n", "\r\n"} {
		s.step("\x0c"+strings.ReplaceAll(signProgram+"\""+fmt.Sprint(len(lineEnd), lineEnd[0])+"\"\n", "\n", lineEnd),
			"...     return    n < 0;\n...\n... }\n>>> if (sign(3)) print \"minus\";\n... else print \"plus\";\nplus\n"+
				fmt.Sprintf(">>> \"%d %d\"\n\"%[1]d %[2]d\"\n>>>", len(lineEnd), lineEnd[0]))
	}
}

func TestContinuation(t *testing.T) {
	s := prompted(t)
	s.step("fun f() {\r", "{\n...")
	s.cursorAt(6)
	s.step("if (true) {\r", "...   if (true) {\n...")
	s.step("return 1;\r", "...     return 1;\n...")
	s.step("}\r", "...   }\n...")
	s.step("}"+up+up+"\x05"+left+"2\r", "...     return 12;\n...   }\n... }\n>>>")
	s.step("f()\r", "12\n>>>")

	s.step("print 1\r", ">>> print 1\n...")
	s.stepTo("\r", "missing-semicolon")
	s.step("{\r", ">>> {\n...")
	s.step("\r", ">>> {\n...\n...")
	s.stepTo("\r", "unmatched-brace")
	s.step("if (false) 1;\x1b\r", "1;\n...")
	s.step("else print 2;\r", "2\n>>>")
	s.step("if (false) print 3;\r", "3;\n>>>")
	s.step("else {\r", ">>> else {\n...")
	s.step("print 4; }\r", "\n4\n>>>")
}

func TestEditingKeys(t *testing.T) {
	s := prompted(t)
	for _, c := range [][2]string{
		{"bc\x01a\x05d", "abcd"},
		{"bc\x1b[Ha\x1b[Fd", "abcd"},
		{"ac\x02b\x06d", "abcd"},
		{"abc\x01\x04" + right + "\x1b[3~", "b"},
		{"one two\x1bb_\x01\x1bf_", "one_ _two"},
		{"one two\x1b[1;5D\x0b\x01\x19", "twoone"},
		{"a b.c d\x17\x17|\x19", "a |b.c d"},
		{"a b.c\x1b\x7f", "a b."},
		{"one two\x01\x1bd", " two"},
		{"abc" + left + "\x15x", "xc"},
		{"ab\x14", "ba"},
		{"keep\x15\x1f!", "keep!"},
		{"ae\u0301" + erase + "z", "az"},
		{"a\x1b[15~\x1b[Ib", "ab"},
	} {
		s.step(c[0], "\n>>> "+c[1])
		s.step(ctrlC, "^C\n>>>")
	}
}

func TestWideCharacters(t *testing.T) {
	s := prompted(t)
	s.step(`print "日本🦉";`, `>>> print "日本🦉";`)
	s.cursorAt(4 + 15)
	s.step(left+left+erase, `>>> print "日本";`)
	s.cursorAt(4 + 11)
	s.step("語\r", "\n日本語\n>>>")
	// One cell is left at the end of the row, where a wide character does not fit.
	s.step(`"`+strings.Repeat("日", 39), strings.Repeat("日", 37)+"\n日日")
	s.cursorAt(4)
}

func TestResize(t *testing.T) {
	s := prompted(t)
	s.step("1\r2\r3\r", "3\n>>>")
	digits := strings.Repeat("0123456789", 5)
	s.step(digits, digits)
	s.resize(30, 24)
	s.step("", ">>> "+digits[:26]+"\n"+digits[26:])
	s.cursorAt(24)
	s.resize(100, 10)
	s.step("", "\n>>> "+digits)
	s.step("\x01-", "\n>>> -"+digits)
	s.cursorAt(5)
}

func TestEntryTallerThanTheScreen(t *testing.T) {
	s := prompted(t)
	s.step(paste("var n = 0;\n"+strings.Repeat("n = n + 1;\n", 100)+"n"), "... n = n + 1;\n... n")
	s.send(strings.Repeat(up, 101) + "\x05" + left + left + "5")
	s.until("the first line", func() bool { return strings.HasPrefix(s.text(), ">>> var n = 50;") })
	s.step("\r", "... n\n150\n>>>")
}

func TestHighlighting(t *testing.T) {
	for setting, want := range map[string]string{"NO_COLOR=": "\x1b[35mprint\x1b[0m \x1b[32m\"a\x1b[0m", "NO_COLOR=1": "print \"a"} {
		t.Run(setting, func(t *testing.T) {
			s := prompted(t, setting)
			s.send(`print "a`)
			s.until(want, func() bool { return bytes.Contains(s.written, []byte(want)) })
		})
	}
}

func TestCompletion(t *testing.T) {
	s := prompted(t)
	s.step("class P {} var point = P(); point.width = 3; point.weight = 4;\r", "4\n>>>")
	s.step("poi\t", ">>> point")
	s.step(".\t", ">>> point.w")
	s.step("\t", ">>> point.w\nweight  width")
	s.step("i\t\r", ">>> point.width\n3\n>>>")
	s.step("var\tsum = poi\t.we\t + 1;\rsum\r", ">>> var    sum = point.weight + 1;\n>>> sum\n5\n>>>")
}

func TestHistory(t *testing.T) {
	s := prompted(t)
	other := launch(t, s.command.Dir).ready()
	other.step("\"other\"\r", "\"other\"\n>>>")
	s.step("{ // note\r", "note\n...")
	s.step("print \"kept\";\r", ";\n...")
	s.step("}\r", "\nkept\n>>>")
	for _, each := range []*screen{s, other} {
		each.send(ctrlD)
		each.ends(0)
	}
	if info, err := os.Stat(filepath.Join(s.command.Dir, "lectern", "history")); err != nil || info.Mode() != 0o600 {
		t.Errorf("the history is %v, %v", info, err)
	}

	s = launch(t, s.command.Dir).ready()
	s.step("draft"+up, ">>> { // note\n...   print \"kept\";\n... }")
	s.step(down, ">>> draft")
	s.step(ctrlC+up+"\r", "... }\nkept\n>>>")
	s.step(ctrlR+"e", "... }\nsearch: e")
	s.step(ctrlR, ">>> \"other\"\nsearch: e")
	s.step("z", "search (no match): ez")
	s.step("\x07", "kept\n>>>")
	s.step(ctrlR+"oth\r", ">>> \"other\"\n\"other\"\n>>>")
}

func TestHistoryThatCannotBeSaved(t *testing.T) {
	s := prompted(t, "XDG_STATE_HOME="+os.DevNull)
	s.stepTo("1 + 1\r", "the history will not be saved")
	s.step(up+"0\r", "11\n>>>")
}

func TestInterrupt(t *testing.T) {
	s := prompted(t)
	s.step("var n = 0;\r", ";\n>>>")
	s.step("while (true) { n = n + 1; if (n == 9) print \"running\"; }\r", "\nrunning")
	s.stepTo(ctrlC, "error[interrupted]")
	s.step("var seen = n;\rn >= 9 and n == seen\r", "\ntrue\n>>>")
	s.step("{\rdropped"+ctrlC+"1\r", "dropped^C\n>>> 1\n1\n>>>")
	s.step("print \"again\"; for (;;) {}\r", "\nagain")
	s.check(s.command.Process.Signal(os.Interrupt))
	s.step("", "it was stopped here\n>>>")

	s.send(":lang crisp\r\x0c")
	s.until("a clear screen", func() bool { return s.text() == ">>>" })
	s.stepTo("(let go () (go))\r"+ctrlC, "error[interrupted]")
}

func TestSuspend(t *testing.T) {
	t.Parallel()
	s := launchProgram(t, "sh", t.TempDir(), "-i", "PS1=shell$ ", "ENV=")
	s.step("", "shell$")
	s.step("lectern\n", ">>>")
	s.step("var kept = 4", "= 4")
	s.step("\x1a", "shell$")
	s.step("echo $((6 * 7))\n", "echo $((6 * 7))\n42\nshell$") // the terminal echoes again
	s.step("fg\n", ">>> var kept = 4")
	s.step("2; print \"spin\"; for (;;) {}\r", "\nspin")
	s.step("\x1a", "shell$")
	s.send("fg\n")
	s.until("the third start", func() bool { return bytes.Count(s.written, []byte(ansi.SetModeBracketedPaste)) >= 3 })
	s.stepTo(ctrlC, "error[interrupted]")
	s.step("kept\r", "\n42\n>>>")
	s.step(ctrlD, "shell$")
	s.send("exit\n")
	s.ends(0)
}

func TestTypeAhead(t *testing.T) {
	s := prompted(t)
	s.step("{ print \"busy\"; var t = clock(); while (clock() < t + 0.5) {} }\r", "\nbusy")
	s.step("13"+left+"2\r"+paste("4;\n5")+"\r"+ctrlD, ">>> 123\n123\n>>> 4;\n... 5\n5\n>>>")
	s.ends(0)
}

func TestProgramReadsTheKeyboard(t *testing.T) {
	s := prompted(t)
	s.step("print \"key?\"; print getc(); getc()\r", "\nkey?")
	s.step("x"+erase+"A\r", "key?\nA\n65\n10\n>>>")
	s.step("getc()\r"+ctrlD, "-1\n>>>")
	s.stepTo("getc()\r"+ctrlC, "error[interrupted]")
}

func TestStateAfterAnError(t *testing.T) {
	s := prompted(t)
	s.step("var keep; fun fail() { nil(); }\r", "}\n>>>")
	s.stepTo("{ var n = 41; fun next() { n = n + 1; return n; } keep = next; fail(); }\r", "1 | var keep; fun fail() { nil(); }")
	s.step("{ var a = \"x\"; print keep(); }\r", "\n42\n>>>")
	s.send(ctrlD)
	s.ends(0)
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for name, c := range map[string]struct {
		keys   string
		signal os.Signal
		status int
	}{
		"Ctrl-D": {keys: ctrlD}, "quit": {keys: ":quit\r"}, "exit": {keys: "exit(3)\r", status: 3},
		"quit while paused": {keys: "while (true) breakpoint();\r:quit\r"},
		"exit while paused": {keys: "breakpoint()\rexit(4)\r", status: 4},
		"terminated":        {signal: syscall.SIGTERM, status: 130},
		"SIGQUIT":           {signal: syscall.SIGQUIT, status: 130},
		"terminated in run": {keys: "for (;;) {}\r", signal: syscall.SIGTERM, status: 130},
	} {
		t.Run(name, func(t *testing.T) {
			s := prompted(t)
			s.send(c.keys)
			if c.signal != nil {
				s.step("", strings.TrimSpace(">>> "+c.keys))
				s.check(s.command.Process.Signal(c.signal))
			}
			s.ends(c.status)
		})
	}
}

func TestCommands(t *testing.T) {
	s := prompted(t)
	s.save("a file.lox", "// Doubles it.\nfun twice(x) { return 2 * x; }")
	s.stepTo(":help\r", ":bytecode [CODE]")
	s.step(":load a \t\r", ">>> :load a file.lox\n>>>")
	for _, c := range [][2]string{
		{":vars", "twice = <fn twice>"}, {":doc twice", "fun twice(x)\n  Doubles it."}, {":time twice(4)", "8\nTook "},
		{":tokens", "IDENTIFIER"}, {":ast 1 + 2", "Binary"}, {":bytecode twice(1)", "call-global"}, {":save b.lox", "Saved to b.lox."},
		{":reset\rtwice", "unbound-name"}, {":load b.lox\rtwice(5)", "\n10\n"},
		{":lang kaleidoscope\r:ir\r4 + 5", "ret double 9.000000e+00\n}\nEvaluated to 9.000000\nready>"},
	} {
		s.stepTo("\x0c"+c[0]+"\r", c[1])
	}
	s.step("def f(x)\r", "ready> def f(x)\n   ...")
	s.send(ctrlC + ctrlD)
	s.ends(0)
	s.until("the module", func() bool { return bytes.Contains(s.written, []byte("@main")) })
}

func TestBreakpointInARun(t *testing.T) {
	for name, c := range map[string]struct{ program, assignment, end string }{
		"a.lox":   {"fun inner(n) {\n  breakpoint();\n  return n;\n}\nfun outer(m) { return inner(m + 1); }\nprint outer(1) * 2;", "n = n + 40", "\n84"},
		"a.ks":    {"extern breakpoint();\ndef inner(n) breakpoint() + n;\ndef outer(m) inner(m + 1);\nouter(1) * 2;", "n = n + 40", "Evaluated to 84.000000"},
		"a.crisp": {"(define (inner n) (breakpoint) n)\n(define (outer m) (* 2 (inner (+ m 1))))\n(display (outer 1))", "(set! n (+ n 40))", "\n84"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			if err := os.WriteFile(filepath.Join(folder, name), []byte(c.program), 0o644); err != nil {
				t.Fatal(err)
			}
			s := launch(t, folder, "run", name).ready()
			s.stepTo("", "Paused in `inner` at "+name)
			s.stepTo(":vars\r", "n = 2")
			s.stepTo("\x0c:where\r", "1 `outer` at "+name)
			s.stepTo("\x0c:up\r:vars\r", "m = 1")
			s.step(":down\r"+c.assignment+"\r:continue\r", c.end)
			s.ends(0)

			s = launch(t, folder, name).ready()
			s.send(":quit\r")
			s.ends(0)
		})
	}
}

func TestBreakpointInAnEntry(t *testing.T) {
	s := prompted(t)
	s.stepTo("class P { init(size) { this.width = 1; breakpoint(); print size + this.width; } }\rP(2);\r", "Paused in `init`")
	s.step("this.w\t", ">>> this.width")
	s.step(" = 10\r", "\n10\n>>>")
	s.stepTo("nil()\r", "error[")
	s.step("\x0cprint \"spin\"; for (;;) {}\r", "\nspin")
	s.stepTo(ctrlC, "error[interrupted]")
	s.stepTo("\x0c:reset\r", "not available while")
	s.stepTo(ctrlC+ctrlD, "\n12\n")
	s.stepTo("size\r", "unbound-name")
}

func TestDumbTerminal(t *testing.T) {
	s := prompted(t, "TERM=dumb")
	s.step("(1 +\n", "...")
	s.step("2)\n", "... 2)\n3\n>>>")
	s.step("print \"spin\"; for (;;) {}\n", "\nspin")
	s.stepTo(ctrlC, "error[interrupted]")
	s.send(ctrlD)
	s.ends(0)
	s.until("no escapes", func() bool { return !bytes.Contains(s.written, []byte("\x1b")) })
}

// BenchmarkPaste times a paste of 5,000 lines, from its first byte until its result is on the terminal.
func BenchmarkPaste(b *testing.B) {
	program := "{\n\tvar n = 0;\n" + strings.Repeat("\tif (n >= 0) n = n + 1; // count\n", 4996) + "\tprint n * 1001;\n}"
	for name, keys := range map[string]string{"bracketed": paste(program), "unbracketed": strings.ReplaceAll(program, "\n", "\r")} {
		b.Run(name, func(b *testing.B) {
			s := launch(b, b.TempDir()).ready()
			for b.Loop() {
				s.send(keys + "\r")
				s.until("the result", func() bool { return strings.Contains(s.text(), "5000996") })
				s.until("nothing", func() bool { s.written = nil; return true })
			}
		})
	}
}
