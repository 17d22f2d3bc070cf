package engine_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

func TestTailCallOfBuiltinThatIsRedefinedLater(t *testing.T) {
	newSession("crisp", engine.Options{MaxMemory: 2 << 20}).expect(t,
		"(defun even? (n) (if (= n 0) true (odd? (- n 1))))", "even?",
		"(defun odd? (n) (if (= n 0) false (even? (- n 1))))", "odd?",
		"(even? 200000)", "true",
		"(defun down (n) (if (= n 0) 'done (list (- n 1))))", "down",
		"(define list down) (down 200000)", "done",
	)
}

func TestVariablesOfFailedCall(t *testing.T) {
	for _, c := range []struct{ program, want string }{
		{"(defun f (a) (let ((b 2)) (+ b (car a)))) (f 1)", "a=1 b=2"},
		{"(let next ((n 0) (m 1)) (lambda () (set! n 0)) (next 7 (error \"stop\")))", "n=0 m=1"},
	} {
		var got []string
		s := newSession("crisp", engine.Options{})
		s.options.OnError = func(pause engine.Pause, _ *diag.Diagnostic) {
			for _, v := range pause.Frame(0).Variables() {
				got = append(got, v.Name+"="+v.Value().String())
			}
		}
		err := s.run(t.Context(), c.program).Err
		if err == nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: %v, with variables %q", c.program, err, got)
		}
	}
}

// hugeValues makes lists whose elements are all one huge value, which takes little memory.
const hugeValues = `
	(defun double (s n) (if (= n 0) s (double (string-append s s) (- n 1))))
	(defun many (x) (map (lambda (i) x) (range 0 100000)))
	(define text (string-append (double "x" 22) "a"))
	(define other (string-append (double "x" 22) "b"))
	(define texts (many other))
	(define entries (many (list other)))
	(define ints (many (expt 2 4000000)))`

func TestBuiltinsStopAmidHugeValues(t *testing.T) {
	cancel := func() {}
	s := newSession("crisp", engine.Options{})
	s.options.OnOutput = func(source.Location, []byte) { cancel() }
	s.expect(t, hugeValues, "ints")
	for _, call := range []string{"(memq text texts)", "(member text texts)", "(assoc text entries)", "(apply = ints)", "(apply max ints)", "(apply + 0.5 ints)"} {
		var ctx context.Context
		ctx, cancel = context.WithCancel(t.Context())
		if got := summary(s.run(ctx, "(print) "+call)); got != "error interrupted" {
			t.Errorf("%s: %.40s", call, got)
		}
		cancel()
	}
	s.expect(t,
		"(length (eval (cons 'list texts)))", "100000",
		"(eq? (car ints) (car (eval (cons 'list ints))))", "true",
		"(string-length (doc (eval `(lambda () ,text 0))))", "4194305",
	)
}

func TestLongStringIsPrintedWhole(t *testing.T) {
	newSession("lox", engine.Options{}).expect(t,
		`var s = "ab"; for (var i = 0; i < 16; i = i + 1) s = s + s; print s;`, strings.Repeat("ab", 1<<16)+"\n",
	)
}

func TestErrorsPointToTheirCause(t *testing.T) {
	failure := func(language, program string) *diag.Diagnostic {
		d := &diag.Diagnostic{}
		err := newSession(language, engine.Options{}).run(t.Context(), program).Err
		errors.As(err, &d)
		return d
	}
	if d := failure("lox", "fun f() { var counter = 1; return conter; } f();"); d.Help != "did you mean `counter`?" {
		t.Errorf("a misspelt local has the help %q", d.Help)
	}
	if d := failure("crisp", "(map (lambda (a b) a) '(1))"); len(d.Labels) != 1 || d.Labels[0].File.Slice(d.Labels[0].Span) != "(a b)" {
		t.Errorf("a wrong call of a lambda has the labels %v", d.Labels)
	}
}

func TestOutputFromDeepInCodeThatEvalMade(t *testing.T) {
	var places []string
	s := newSession("crisp", engine.Options{})
	s.options.OnOutput = func(at source.Location, _ []byte) { places = append(places, at.File.Slice(at.Span)) }
	s.enter("(define form '(defun f (n) (if (= n 0) (print) (not (f (- n 1)))))) (eval form) (f 3) (f 1000)")
	if want := []string{"(f 3)", "(eval form)"}; !slices.Equal(places, want) {
		t.Errorf("got %q, want %q", places, want)
	}
}
