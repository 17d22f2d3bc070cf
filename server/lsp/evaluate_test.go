package lsp

import (
	"strings"
	"testing"

	"lectern/internal/test/lsptest"
)

// evalText evaluates the last place at which some code stands in a document's text.
func (e *editor) evalText(d *lsptest.Document, text, code string) runAnswer {
	e.t.Helper()
	before := text[:strings.LastIndex(text, code)]
	line, column := strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")-1
	return e.evalRange(d, span(line, column, line, column+len(code)))
}

func TestEvaluationNeverMarksCorrectCode(t *testing.T) {
	for _, c := range []struct{ language, text, code, message string }{
		{"lox", "var n = 2; var x = 5;\nfun f(x) { return x * n; }", "x * n", "`x` has a value only during a call"},
		{"lox", "class A { m() { return this.m; } }", "this.m", "`this` has a value only during a call"},
		{"lox", "for (var i = 0; i < 1; i = i + 1) print i;", "print i;", "`i` has a value only while the code around it runs"},
		{"lox", "fun f() { return 1; }", "return 1;", "return"},
		{"lox", "print 1 + 2;", "1 +", "expression"},
		{"lox", "class A { area() {} } A().area();", "area", "`area` is not defined"},
		{"kaleidoscope", "def f(x) x * 2;", "x * 2", "`x` has a value only during a call"},
		{"crisp", "(defun f (x) (* x 2))", "(* x 2)", "`x` has a value only during a call"},
		{"crisp", "(let ((a 1)) (print a))", "(print a)", "`a` has a value only while"},
	} {
		e := start(t)
		d := e.Open("untitled:1", c.language, c.text)
		contains(t, e.evalText(d, c.text, c.code).shown(), c.message)
		contains(t, strings.Join(d.Hints(), " "), c.message)
		equal(t, e.errorsAfterWaiting(), nil)
	}
}

// errorsAfterWaiting is errorsShown for a document whose first diagnostics may not have come yet.
func (e *editor) errorsAfterWaiting() []lsptest.Diagnostic {
	e.t.Helper()
	const published = "textDocument/publishDiagnostics"
	return e.errorsIn(append([]lsptest.Message{e.Await(published)}, e.Drain(published)...))
}

func TestANewerResultReplacesAnError(t *testing.T) {
	const text = "fun f(x) { return -x; }\nif (false) f(nil);\nf(1);"
	e := start(t)
	d := e.lox(text)
	e.evalText(d, text, "f(nil)")
	equal(t, e.errorsShown()[0].Range.Start.Line, 0)
	equal(t, e.evalText(d, text, "f(1)").shown(), "-1")
	equal(t, e.errorsShown(), nil)
	e.eval(d, "f(nil)")
	equal(t, len(e.errorsShown()), 1)
	e.eval(d, "f(2)")
	equal(t, e.errorsShown(), nil)
}

func TestEvaluationBesideAHalfTypedFunction(t *testing.T) {
	for language, text := range map[string][2]string{
		"lox":          {"var k = 1;\nk = 3;\nfun f(x) { return k * x; }\nprint f(2);\nfun g(a) {\n  return a +", "print f(2);"},
		"kaleidoscope": {"def binary% 5 (a b) a * b;\ndef f(x) 3 % x;\nf(2);\ndef g(a) a +", "f(2)"},
		"crisp":        {"(defmacro thrice (x) `(* 3 ,x))\n(defun f (x) (thrice x))\n(print (f 2))\n(defun g (a)\n  (+ a", "(print (f 2))"},
	} {
		e := start(t)
		d := e.Open("untitled:1", language, text[0])
		answer := e.evalText(d, text[0], text[1])
		equal(t, answer.Error, nil)
		contains(t, answer.Output, "6")
		e.eval(d, "g")
		equal(t, e.lastEvent(), "note `g` has an error, so it is not defined yet")
	}
}

func TestEvaluationDeclaresWhatWasWrittenSinceTheRun(t *testing.T) {
	for language, c := range map[string]struct{ first, added, code string }{
		"lox":          {"var n = 1; n = 2;", "\nvar k = 3; fun g() { return k; } fun f() { return n * g(); } var unused = exit(1);", "f()"},
		"kaleidoscope": {"def n() 2;", "\nextern fabs(x); def binary% 5 (a b) a * b; def f() n() % fabs(0 - 3);", "f()"},
		"crisp":        {"(define n 2)", "\n(defmacro thrice (x) `(* 3 ,x)) (defun abs (x) (thrice x))", "(abs n)"},
	} {
		e := start(t)
		d := e.Open("untitled:1", language, c.first)
		e.run(d)
		d.Change(object{"text": c.first + c.added})
		equal(t, e.eval(d, c.code).shown()[:1], "6")
	}

	e := start(t)
	equal(t, e.eval(e.lox("-nil;\nfun below() { return 1; }"), "below()").shown(), "1")
}

func TestResultsGoToAFunctionThatHasNotChanged(t *testing.T) {
	for language, c := range map[string]struct{ text, added, code string }{
		"lox":   {"class A {\n  f(x) { print 7; return -x; }\n}", "\nif (false) A().f(nil);", "A().f(nil)"},
		"crisp": {"(defun f (x)\n  (print 7) (car x))", "\n(when false (f 1))", "(f 1)"},
	} {
		e := start(t)
		d := e.Open("untitled:1", language, c.text)
		e.run(d)
		text := "\n" + c.text + c.added
		d.Change(object{"text": text})
		e.evalText(d, text, c.code)
		equal(t, e.errorsShown()[0].Range.Start.Line, 2)
		equal(t, d.Hints()[0][:2], "2:")
	}
}

func TestEachCommandSaysWhatHappened(t *testing.T) {
	const text = "fun f() {}\nvar a = 1;\nif (false) exit(3);\nexit(0);"
	e := start(t, withSettings(object{"timeout": 600}))
	d := e.lox(text)
	e.run(d)
	equal(t, e.lastEvent(), "note the program exited with status 0")
	e.evalText(d, text, "fun f() {}")
	equal(t, e.events(), []string{"start ", "result ", "note defined f"})
	e.evalText(d, text, "exit(3)")
	equal(t, e.lastEvent(), "error the program exited with status 3")
	equal(t, d.Hints(), []string{"0:10 ✓ defined f", "2:19 exit status 3", "3:8 exit status 0"})

	e.Send(executeCommand, d.Command("lectern.eval", "code", "for (;;) {}"))
	e.awaitEvent("start")
	e.Send(executeCommand, d.Command("lectern.eval", "code", "a"))
	e.command(d, "lectern.stop")
	equal(t, e.events(), []string{"error the program was interrupted", "start a", "error it was stopped before it ran"})
	e.command(d, "lectern.reset")
	equal(t, e.events(), []string{"note the interpreter is reset"})
	e.command(d, "lectern.stop")
	equal(t, e.events(), []string{"note nothing is running"})

	k := e.Open("untitled:1", "kaleidoscope", "")
	e.run(k)
	e.events()
	e.eval(k, "4")
	equal(t, e.events(), []string{"start 4", "output Evaluated to 4.000000\n", "result "})
}
