package lsp

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"lectern/internal/test/lsptest"
)

type runAnswer struct {
	Output string
	Value  *string
	Error  *struct{ Code, Message string }
}

// shown returns the value, or the error as "CODE: MESSAGE".
func (a runAnswer) shown() string {
	if a.Error != nil {
		return a.Error.Code + ": " + a.Error.Message
	}
	return orZero(a.Value)
}

func (e *editor) command(d *lsptest.Document, name string, pairs ...any) runAnswer {
	e.t.Helper()
	return lsptest.Result[runAnswer](e.t, e.Ask(executeCommand, d.Command(name, pairs...)))
}

func (e *editor) run(d *lsptest.Document) runAnswer {
	e.t.Helper()
	return e.command(d, "lectern.run")
}

func (e *editor) eval(d *lsptest.Document, code string) runAnswer {
	e.t.Helper()
	return e.command(d, "lectern.eval", "code", code)
}

func (e *editor) evalRange(d *lsptest.Document, r lsptest.Range) runAnswer {
	e.t.Helper()
	return e.command(d, "lectern.eval", "range", r)
}

type outputEvent struct{ URI, Kind, Text string }

// events takes the lectern/output that has come, as "KIND TEXT", with chunks joined.
func (e *editor) events() (events []string) {
	for _, m := range e.Drain(outputMethod) {
		event := lsptest.Decode[outputEvent](e.t, m.Params)
		if last := len(events) - 1; event.Kind == "output" && last >= 0 && strings.HasPrefix(events[last], "output ") {
			events[last] += event.Text
		} else {
			events = append(events, event.Kind+" "+event.Text)
		}
	}
	return events
}

func (e *editor) awaitEvent(kind string) outputEvent {
	e.t.Helper()
	for {
		if event := lsptest.Decode[outputEvent](e.t, e.Await(outputMethod).Params); event.Kind == kind {
			return event
		}
	}
}

// errorsShown returns the errors in the last diagnostics that have come.
func (e *editor) errorsShown() []lsptest.Diagnostic {
	e.t.Helper()
	return e.errorsIn(e.Drain("textDocument/publishDiagnostics"))
}

func (e *editor) errorsIn(published []lsptest.Message) (found []lsptest.Diagnostic) {
	e.t.Helper()
	for _, d := range lsptest.Decode[struct{ Diagnostics []lsptest.Diagnostic }](e.t, published[len(published)-1].Params).Diagnostics {
		if d.Severity == 1 {
			found = append(found, d)
		}
	}
	return found
}

func TestWhatLinesPrinted(t *testing.T) {
	for _, test := range []struct {
		language, text string
		hints          []string
	}{
		{"lox", "for (var i = 0; i < 10; i = i + 1) print i; // é🦉\r\nif (false) print 0;", []string{"0:50 9 (×10)"}},
		{"lox", "print 1; print 2;\nprint \"\";\nprint \"a\nb\";", []string{"0:17 1, 2", "1:9 ⏎", "3:3 a⏎b"}},
		{"lox", `print "` + strings.Repeat("é", 500) + `";`, []string{"0:509 " + strings.Repeat("é", 80) + "…"}},
		{"kaleidoscope", "extern putchard(c);\ndef bar(n) for i = 1, i < n in putchard(42);\nbar(3);", []string{"1:44 ***", "2:7 Evaluated to 0.000000"}},
		{"crisp", "(defvar x 6)\n(print (* x 7))\n(map print '(1 2))", []string{"1:15 42", "2:18 2 (×2)"}},
		{"kaleidoscope", "extern printd(x);\nprintd(3);\nprintd(\n4)", []string{"1:10 3.000000, Evaluated to 0.000000", "3:2 4.000000, Evaluated to 0.000000"}},
		{"crisp", "(display \"x: \") (display 5)\n(newline)\n(newline)", []string{"0:27 x: 5", "2:9 ⏎"}},
		{"crisp", "(for-each (lambda (i) (display i) (display \"-\")) '(1 2))", []string{"0:56 1-2-"}},
		{"crisp", "(for-each (lambda (i) (display i) (newline)) '(1 2))", []string{"0:52 2 (×2)"}},
	} {
		e := start(t)
		d := e.Open("untitled:1", test.language, test.text)
		d.Save()
		e.awaitEvent("result")
		equal(t, d.Hints(), test.hints)
	}
}

func TestOnlyASaveOfASoundFileRuns(t *testing.T) {
	e := start(t)
	d := e.lox("var n = 1; print n;")
	d.Edit(span(0, 8, 0, 9), "2")
	d.Diagnostics()
	equal(t, e.events(), nil)
	d.Save()
	equal(t, e.eval(d, "n").shown(), "2")
	equal(t, e.events(), []string{"start ", "output 2\n", "result ", "start n", "result 2"})

	d.Edit(span(0, 8, 0, 9), "")
	d.Save()
	equal(t, e.eval(d, "n").shown(), "2")
	equal(t, e.events(), []string{"start n", "result 2"})
	answer := e.run(d)
	equal(t, e.events(), []string{"start ", "error main.lox:1:8: " + answer.Error.Message})
}

func TestTheAnswersShape(t *testing.T) {
	e := start(t)
	d := e.lox("print 1;")
	equal(t, string(e.Ask(executeCommand, d.Command("lectern.run")).Result), `{"output":"1\n","value":null,"error":null}`)
	equal(t, string(e.Ask(executeCommand, d.Command("lectern.eval", "code", `""`)).Result), `{"output":"","value":"\"\"","error":null}`)
	answer := e.eval(e.Open("untitled:1", "kaleidoscope", "def f(x) x * 2;"), "f(4)")
	equal(t, answer.Output, "Evaluated to 8.000000\n")
	contains(t, answer.shown(), "8")
}

func TestOtherEditorsGetLogMessages(t *testing.T) {
	e := start(t, withCapabilities(`{}`))
	d := e.lox("print 1;")
	e.eval(d, "2")
	e.eval(d, "exit(3)")
	var got []string
	for _, m := range e.Drain("") {
		if m.Method != "textDocument/publishDiagnostics" {
			got = append(got, fmt.Sprint(m.Method, lsptest.Decode[struct{ Message string }](t, m.Params)))
		}
	}
	equal(t, got, each([]string{"1", "main.lox: done", "⇒ 2", "the program exited with status 3"}, func(text string) string {
		return "window/logMessage{" + text + "}"
	}))
}

func TestARunTimeErrorIsADiagnosticUntilAnEdit(t *testing.T) {
	e := start(t)
	d := e.lox("fun inner(x) { return -x; }\nfun outer(x) { return inner(x); }\nprint 1;\nouter(nil);")
	equal(t, e.run(d).Error.Code, "type")
	found := e.errorsShown()
	equal(t, len(found), 1)
	equal(t, found[0].Range.Start.Line, 0)
	var stack []string
	for _, call := range found[0].RelatedInformation {
		stack = append(stack, fmt.Sprint(call.Location.Range.Start.Line, " ", call.Message))
	}
	equal(t, stack, []string{"0 in `inner`", "1 in `outer`", "3 at top level"})
	equal(t, d.Hints(), []string{"2:8 1"})

	e.Drain("")
	d.Edit(span(3, 6, 3, 9), "1")
	equal(t, len(d.Diagnostics()), 0)
	e.Await("workspace/inlayHint/refresh")
	equal(t, d.Hints(), nil)
}

func TestRefreshThatIsIgnoredComesAgain(t *testing.T) {
	t.Parallel()
	e := start(t)
	d := e.lox("print 1;")
	e.command(d, "lectern.run")
	e.Await("workspace/inlayHint/refresh")
	e.Await("workspace/inlayHint/refresh")
	equal(t, d.Hints(), []string{"0:8 1"})
}

func TestEvaluationKeepsStateAndPositions(t *testing.T) {
	e := start(t)
	d := e.lox("var n = 1;\nfun step() {\n  n = n + 1;\n  return n;\n}\nprint \"🦉\"; step();\n\n")
	equal(t, e.evalRange(d, span(5, 12, 7, 0)).shown(), "3") // after the buffer's own step
	equal(t, d.Hints(), []string{"5:19 ⇒ 3"})
	contains(t, e.hover(d, 0, 4), "Value after the last run", "\n3\n")

	d.Edit(span(2, 10, 2, 11), "10; print n")
	equal(t, e.evalRange(d, span(3, 3, 3, 3)).shown(), "")
	equal(t, e.eval(d, "step()").shown(), "13")
	equal(t, d.Hints(), []string{"2:22 13", "4:1 ✓ defined step"})

	e.eval(d, "n = nil;")
	equal(t, e.eval(d, "step()").Error.Code, "type")
	equal(t, e.errorsShown()[0].Range.Start.Line, 2)

	// The function that fails has only moved, so it is found again.
	d.Edit(span(0, 0, 0, 0), "\n")
	e.evalRange(d, span(6, 12, 6, 18))
	equal(t, e.errorsShown()[0].Range.Start.Line, 3)
	contains(t, e.lastEvent(), "error main.lox:4:")

	// Once it has changed, its caller gets the error.
	d.Edit(span(4, 2, 4, 2), " ")
	e.evalRange(d, span(6, 12, 6, 18))
	equal(t, e.errorsShown()[0].Range, span(6, 12, 6, 18))
	contains(t, e.lastEvent(), "error main.lox:7:12: ", "in `step` as it was before you changed it")

	refused(t, e.Ask(executeCommand, d.Command("lectern.eval", "range", span(7, 0, 7, 0))), requestFailedCode)
	e.command(d, "lectern.reset")
	equal(t, e.errorsShown(), nil)
	equal(t, e.eval(d, "n").shown(), "11")
}

func (e *editor) lastEvent() string {
	events := e.events()
	return events[len(events)-1]
}

func TestEvaluationReplacesAFunctionInEachLanguage(t *testing.T) {
	for language, test := range map[string][4]string{
		"lox":          {"fun f() { return 1; }", "fun f() { return 2; }", "\nfun g() { return f(); }", "g()"},
		"kaleidoscope": {"def f() 1;", "def f() 2;", "\ndef g() f();", "g()"},
		"crisp":        {"(defun f () 1)", "(defun f () 2)", "\n(defun g () (f))", "(g)"},
	} {
		e := start(t)
		d := e.Open("untitled:1", language, test[0]+test[2])
		contains(t, e.eval(d, test[3]).shown(), "1")
		d.Change(object{"text": test[1] + test[2]})
		equal(t, e.evalRange(d, span(0, 2, 0, 2)).Error, nil)
		equal(t, e.eval(d, test[3]).shown()[:1], "2")
	}
}

func TestEvaluationInABrokenFile(t *testing.T) {
	e := start(t)
	d := e.lox("var n = ;")
	equal(t, e.eval(d, "1 + 2").shown(), "3")
	d.Edit(span(0, 8, 0, 8), "4")
	equal(t, e.eval(d, "n").shown(), "4")
}

func TestEvaluationsKeepTheirOrder(t *testing.T) {
	e := start(t)
	d := e.lox("var n = 0;")
	var ids []int
	for range 100 {
		ids = append(ids, e.Send(executeCommand, d.Command("lectern.eval", "code", "n = n + 1")))
	}
	for i, id := range ids {
		equal(t, lsptest.Result[runAnswer](t, e.Reply(id)).shown(), fmt.Sprint(i+1))
	}
}

func TestResultsBelongToOneVersionOfOneFile(t *testing.T) {
	e := start(t)
	d, all := e.lox("var k = 6;\nprint k * 7;"), span(0, 0, 2, 0)
	e.evalRange(d, all)
	equal(t, d.Hints(), []string{"1:12 42"})
	d.Edit(span(0, 8, 0, 9), "5")
	equal(t, d.Hints(), nil)

	id := e.Send(executeCommand, d.Command("lectern.eval", "range", all))
	other := e.Open("file:///course/other.lox", "lox", "var k = 6;\nprint k * 7;")
	e.Reply(id)
	equal(t, d.Hints(), []string{"1:12 35"})
	equal(t, other.Hints(), nil)

	id = e.Send(executeCommand, d.Command("lectern.run"))
	d.Edit(span(0, 8, 0, 9), "4")
	equal(t, lsptest.Result[runAnswer](t, e.Reply(id)).Output, "35\n")
	equal(t, d.Hints(), nil)
}

func TestLensesAndTheActionCarryWorkingCommands(t *testing.T) {
	type command struct {
		Title, Command string
		Arguments      []any
	}
	e := start(t, withCapabilities(`{}`))
	d := e.lox("print 1;\n2 + 3;")
	execute := func(c command) lsptest.Message {
		return e.Ask(executeCommand, object{"command": c.Command, "arguments": c.Arguments})
	}
	lenses := ask[[]struct{ Command command }](e, "codeLens", d.Params())
	equal(t, lenses[0].Command.Title+" "+lenses[1].Command.Title, "Run Stop")
	equal(t, lsptest.Result[runAnswer](t, execute(lenses[0].Command)).Output, "1\n")
	equal(t, execute(lenses[1].Command).Error, nil)
	execute(ask[[]command](e, "codeAction", everyRequest(d, 1, 2)["codeAction"])[0])
	equal(t, d.Hints(), []string{"0:8 1", "1:6 ⇒ 5"})
}

func TestCancellation(t *testing.T) {
	e := start(t)
	d := e.lox("var idle;")
	e.run(d)
	e.events()
	e.SendAs("e1", executeCommand, d.Command("lectern.eval", "code", "for (;;) {}"))
	e.awaitEvent("start")
	e.SendAs("queued", executeCommand, d.Command("lectern.eval", "code", "print 1;"))
	contains(t, e.hover(d, 0, 4), "idle")
	e.Notify("$/cancelRequest", object{"id": "queued"})
	refused(t, e.Reply("queued"), cancelledCode)

	for _, id := range []any{"e1", "e1", 99} {
		e.Notify("$/cancelRequest", object{"id": id})
	}
	refused(t, e.Reply("e1"), cancelledCode)
	equal(t, e.eval(d, "1").shown(), "1")
	equal(t, e.events(), []string{"error the program was interrupted", "start 1", "result 1"})
}

const endless = "print \"before\";\nvar i = 0;\nwhile (i < 3) {}"

func TestEndsOfAnEndlessLoop(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		timeout float64
		end     func(*editor, *lsptest.Document)
		code    string
	}{
		"timeout": {0.2, func(*editor, *lsptest.Document) {}, "timeout"},
		"stop": {60, func(e *editor, d *lsptest.Document) {
			e.Await("workspace/inlayHint/refresh")
			equal(e.t, d.Hints(), []string{"0:15 before"})
			e.command(d, "lectern.stop")
		}, "interrupted"},
		"progress": {60, func(e *editor, _ *lsptest.Document) {
			begin := lsptest.Decode[object](e.t, e.Await("$/progress").Params)
			equal(e.t, begin["value"], any(object{"kind": "begin", "title": "Running main.lox", "cancellable": true}))
			e.Notify("window/workDoneProgress/cancel", object{"token": begin["token"]})
			contains(e.t, string(e.Await("$/progress").Params), `"end"`)
		}, "interrupted"},
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t, withSettings(object{"timeout": test.timeout}))
			d := e.lox(endless)
			d.Save()
			test.end(e, d)
			contains(t, e.awaitEvent("error").Text, "main.lox:3:")
			found := e.errorsShown()
			equal(t, found[0].Code, any(test.code))
			equal(t, found[0].Range.Start.Line, 2)
			equal(t, d.Hints(), []string{"0:15 before"})
			equal(t, e.eval(d, "i").shown(), "0")
		})
	}
}

func TestStoppingTheRunBeforeAFirstEvaluation(t *testing.T) {
	e := start(t)
	d := e.lox(endless)
	id := e.Send(executeCommand, d.Command("lectern.eval", "code", "print 1;"))
	e.awaitEvent("output")
	e.command(d, "lectern.stop")
	answer := lsptest.Result[runAnswer](t, e.Reply(id))
	equal(t, answer.Output+answer.Error.Code, "before\ninterrupted")
}

func TestEndlessMemory(t *testing.T) {
	e := start(t, withSettings(object{"maxMemory": 32}))
	for text, code := range map[string]string{
		`var s = "x"; while (true) s = s + s;`:                               "out-of-memory",
		`class C {} var s; while (true) { var c = C(); c.next = s; s = c; }`: "out-of-memory",
		`fun f() { return 1 + f(); } f();`:                                   "stack-overflow",
	} {
		d := e.lox(text)
		equal(t, e.run(d).Error.Code, code)
		equal(t, e.errorsShown()[0].Code, any(code))
		equal(t, e.eval(d, "1 + 1").shown(), "2")
	}
}

func TestEndlessOutputIsCut(t *testing.T) {
	t.Parallel()
	e := start(t, withSettings(object{"timeout": 600}))
	d := e.lox("")
	answer := e.eval(d, `for (var i = 0; i < 120000; i = i + 1) { print i; print "🦉"; }`)
	equal(t, strings.HasPrefix(answer.Output, "0\n🦉\n1\n") && strings.HasSuffix(answer.Output, "\n119999\n🦉\n"), true)
	contains(t, answer.Output, "bytes of output were cut")
	equal(t, len(answer.Output)/1024, 1024)
	equal(t, strings.ContainsRune(answer.Output, utf8.RuneError), false)
	equal(t, e.events()[3] == "output "+answer.Output, true)

	id := e.Send(executeCommand, d.Command("lectern.eval", "code", "for (var i = 0; ; i = i + 1) print i;"))
	equal(t, e.awaitEvent("output").Text[:2], "0\n")
	e.command(d, "lectern.stop")
	contains(t, e.lastEvent(), "error the program was interrupted")
	equal(t, lsptest.Result[runAnswer](t, e.Reply(id)).Error.Code, "interrupted")
	// Output that came late would stand before or among these.
	e.eval(d, "print 1;")
	equal(t, e.events(), []string{"start print 1;", "output 1\n", "result "})
}

func TestEachSaveCancelsTheRunBefore(t *testing.T) {
	e := start(t, withSettings(object{"timeout": 600}))
	d := e.lox(`while (true) print "x";`)
	for range 50 {
		d.Save()
		time.Sleep(time.Millisecond)
	}
	d.Change(object{"text": "print 1;"})
	d.Save()
	e.eval(d, "")
	running := false
	for _, event := range e.events() {
		equal(t, running, event != "start ")
		running = event == "start " || strings.HasPrefix(event, "output")
	}
	equal(t, running, false)
	equal(t, d.Hints(), []string{"0:8 1"})
}

func TestClosingStopsTheRun(t *testing.T) {
	e := start(t, withSettings(object{"timeout": 600}))
	d := e.lox(endless)
	d.Save()
	e.awaitEvent("output")
	d.Close()
	e.awaitEvent("error")
	equal(t, e.errorsShown(), nil)
}
