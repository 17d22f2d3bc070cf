package engine_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

type session struct {
	*engine.Engine
	// options are those of each run.
	options engine.RunOptions
	output  strings.Builder
}

func newSession(language string, options engine.Options) *session {
	options.Language = analysis.LanguageNamed(language)
	s := &session{Engine: engine.New(options)}
	s.options.Stdout = &s.output
	return s
}

func (s *session) run(ctx context.Context, text string) engine.Outcome {
	return s.Run(ctx, s.Analyze(source.NewFile("entry", text), lang.ParseOptions{Interactive: true}), s.options)
}

// enter returns what an entry printed, followed by its value or its error's code.
func (s *session) enter(text string) string {
	s.output.Reset()
	outcome := s.run(context.Background(), text)
	return s.output.String() + summary(outcome)
}

func summary(outcome engine.Outcome) string {
	switch {
	case len(outcome.Errors) > 0:
		return "error " + string(outcome.Code())
	case outcome.Err != nil:
		return outcome.Err.Error()
	default:
		return outcome.Value.String()
	}
}

// expect takes entries, each followed by what enter must return for it.
func (s *session) expect(t *testing.T, script ...string) {
	t.Helper()
	for pair := range slices.Chunk(script, 2) {
		if got := s.enter(pair[0]); got != pair[1] {
			t.Errorf("%.200s\n got %.200q\nwant %q", pair[0], got, pair[1])
		}
	}
}

func TestFailedEntryLeavesSoundState(t *testing.T) {
	newSession("lox", engine.Options{}).expect(t,
		"ghost = 5;", "error unbound-name",
		"print ghost;", "error unbound-name",
		"var half = nil + 1;", "error type",
		"half", "error unbound-name",
		"var keep;", "",
		"{ var n = 41; fun next() { n = n + 1; return n; } keep = next; nil(); }", "error not-callable",
		`{ var a = "x"; var b = "y"; print keep(); print a + b; }`, "42\nxy\n",
	)
}

func TestRedefinedBuiltinReachesCompiledCode(t *testing.T) {
	newSession("crisp", engine.Options{}).expect(t,
		"(defun f (x) (if (not (null? x)) (+ (cadr x) 1 2) (list 0)))", "f",
		"(list (f '(1 2)) (f '()))", "(5 (0))",
		"(set! + *)", "<function *>",
		"(f '(1 3))", "6",
		"(eval '(defun cadr (x) 10))", "cadr",
		"(f '(1 3))", "20",
		"(defun not (x) x)", "not",
		"(f '(1 3))", "(0)",
		"(defun car (x) 0)", "car",
		"(map abs '(-1 -2))", "(1 2)",
	)
}

func TestValuesAreShownForPeople(t *testing.T) {
	s := newSession("lox", engine.Options{})
	s.expect(t,
		`class P { init(x) { this.x = x; } } P("a")`, `P {x: "a"}`,
		"var p = P(1); p.self = p; p", "P {x: 1, self: P {…}}",
		"\"two\nlines\"", `"two\nlines"`,
	)
	if got := s.enter(`var s = "ab"; for (var i = 0; i < 25; i = i + 1) s = s + s; s`); len(got) > 1100 || !strings.HasSuffix(got, `…"`) {
		t.Errorf("a long string is shown as %d bytes", len(got))
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, c := range []struct{ language, program, want string }{
		{"lox", `var s = "x"; while (true) s = s + s;`, "error out-of-memory"},
		{"lox", "class C {} fun grow() { var l; while (true) { var c = C(); c.next = l; l = c; } } grow();", "error out-of-memory"},
		{"lox", "fun f() { f(); } f();", "error stack-overflow"},
		{"lox", `class C {} var i = 0; for (; i < 500000; i = i + 1) C().name = "a" + "b"; i`, "500000"},
		{"lox", "var i = 0; for (; i < 100000; i = i + 1) { class A { m() { return i; } } class B < A {} B().m(); } i", "100000"},
		{"lox", `var s = ""; for (var i = 0; i < 1000000; i = i + 1) s = s + "x"; s == s + ""`, "true"},
		{"crisp", "(let grow ((l '())) (grow (cons 1 l)))", "error out-of-memory"},
		{"crisp", "(let spin ((i 0)) (if (< i 20000) (spin (eval `((lambda (x) (+ x 1)) ,i))) i))", "20000"},
		{"crisp", "(let spin ((i 0)) (if (< i 20) (begin (range 0 200000) (spin (+ i 1))) i))", "20"},
	} {
		s := newSession(c.language, engine.Options{MaxMemory: 16 << 20})
		s.expect(t, c.program, c.want, "7", "7")
	}
}

func TestEveryLoopCanBeInterrupted(t *testing.T) {
	for _, c := range []struct{ language, program string }{
		{"lox", "print 1; for (;;) {}"},
		{"lox", "print 1; while (0 / 0 != 1) {}"},
		{"lox", "print 1; while (!(0 / 0 < 1)) {}"},
		{"lox", "fun f(n) { if (n > 0) { f(n - 1); f(n - 1); } } print 1; f(100);"},
		{"kaleidoscope", "1; for i = 0, 1 in 0;"},
		{"crisp", "(print 1) (let go () (go))"},
		{"crisp", "(defun go () (go)) (print 1) (go)"},
		{"crisp", "(defun go (&rest r) (apply go r)) (print 1) (go)"},
	} {
		ctx, cancel := context.WithCancel(context.Background())
		s := newSession(c.language, engine.Options{})
		s.options.OnOutput = func(source.Location, []byte) { cancel() }
		if got := summary(s.run(ctx, c.program)); got != "error interrupted" {
			t.Errorf("%s: %s", c.program, got)
		}
		cancel()
	}
}

func TestRepeatedCallsAreFolded(t *testing.T) {
	s := newSession("lox", engine.Options{})
	err := s.run(context.Background(), "fun a(n) { if (n == 0) nil(); b(n); }\nfun b(n) { a(n - 1); }\na(50);").Err
	var d *diag.Diagnostic
	if !errors.As(err, &d) {
		t.Fatal(err)
	}
	var got []string
	for _, frame := range d.Stack {
		got = append(got, fmt.Sprintf("%s %s +%d", frame.Function, frame.File.Slice(frame.Span), frame.Omitted))
	}
	if want := []string{"a nil() +0", "b a(n - 1) +0", "a b(n) +98", " a(50) +0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEntryInPausedCall(t *testing.T) {
	var seen string
	s := newSession("lox", engine.Options{})
	s.options.OnBreakpoint = func(pause engine.Pause) {
		frame := pause.Frame(0)
		entry := source.NewFile("entry", `var fresh = "a" + "b"; count = count + 1; local = this.size + count; local`)
		seen = summary(s.Run(context.Background(), s.AnalyzeIn(frame, entry), engine.RunOptions{Frame: frame}))
	}
	s.expect(t, `
		fun outer(count) {
			class Box {
				m() { var local = count; breakpoint(); print local; }
			}
			var box = Box();
			box.size = 10;
			box.m();
			return count;
		}
		outer(1)`, "12\n2",
		"fresh", `"ab"`,
	)
	if seen != "12" {
		t.Errorf("the entry gave %q", seen)
	}
}

func TestLargePrograms(t *testing.T) {
	numbered := func(count int, format string) string {
		var text strings.Builder
		for i := range count {
			text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
		}
		return text.String()
	}
	newSession("lox", engine.Options{}).expect(t,
		"fun f() {"+numbered(70_000, "var v# = #;")+"fun g() { return 0"+numbered(70_000, " + v#")+"; } return g; } f()()", "2449965000",
		numbered(5_000, "var g# = #;")+"g4999", "4999",
		"class C {} var c = C();"+numbered(1_000, "c.f# = #;")+"0"+numbered(1_000, " + c.f#"), "499500",
	)
	newSession("crisp", engine.Options{}).expect(t,
		"(length (list "+numbered(100_000, "# ")+"))", "100000",
		"(apply (lambda (&rest r) (length r)) (range 0 100000))", "100000",
	)
}
