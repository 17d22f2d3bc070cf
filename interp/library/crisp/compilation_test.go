package crisp_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"lectern/analysis/crisp"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
	library "lectern/interp/library/crisp"
	"lectern/interp/vm"
)

// switchOff writes each builtin that has an instruction, so that code goes back to calling it.
func switchOff() string {
	text := "(begin"
	for _, native := range library.Library.Natives {
		if native.Intrinsic != vm.NoIntrinsic {
			text += fmt.Sprintf(" (set! %s %[1]s)", native.Name)
		}
	}
	return text + ")"
}

// A mode is a way to compile and run.
type mode struct {
	oneFile bool
	trace   io.Writer
	onStep  func(engine.Pause, engine.Step)
}

// outcome returns what some entries print, and the error that ends them.
func outcome(t *testing.T, how mode, entries ...string) string {
	t.Helper()
	var output strings.Builder
	e := engine.New(engine.Options{Language: crisp.Language, Trace: how.trace, OneFile: how.oneFile})
	for _, entry := range entries {
		file := e.Analyze(source.NewFile("entry", entry), lang.ParseOptions{})
		if len(file.Errors) > 0 {
			t.Fatalf("%s\n%v", entry, &file.Errors[0])
		}
		if err := e.Run(t.Context(), file, engine.RunOptions{Stdout: &output, OnStep: how.onStep}).Err; err != nil {
			return output.String() + diagnosticOf(err).Message
		}
	}
	return output.String()
}

func TestResultDoesNotDependOnCompilation(t *testing.T) {
	const programs = 80
	setUp := macros + "(define g 5) (define x 3) (define y -7) (defun switch-off () 0)"
	g, off, failed := newGenerator(commonShapes, ownShapes), switchOff(), 0
	plain, stepping := mode{}, mode{onStep: func(engine.Pause, engine.Step) {}}
	for range programs {
		program := g.fill("(print (list I N L B S) (list x y g))", []string{"g", "x", "y"}, 5)
		function := "(defun main (x y) " + program + ")"
		want := outcome(t, plain, setUp, program)
		if !strings.HasSuffix(want, "\n") {
			failed++
		}
		for how, got := range map[string]string{
			"in a function":         outcome(t, plain, setUp, function, "(main x y)"),
			"as one file":           outcome(t, mode{oneFile: true}, setUp+function+"(main x y)"),
			"by eval":               outcome(t, plain, setUp, "(eval '"+program+")"),
			"for a debugger":        outcome(t, stepping, setUp, program),
			"in a debugged call":    outcome(t, stepping, setUp, function, "(main x y)"),
			"without intrinsics":    outcome(t, plain, setUp, off, function, "(main x y)"),
			"with all sites undone": outcome(t, plain, setUp, function, off, "(main x y)"),
			"and undone midway":     outcome(t, plain, setUp, "(defun switch-off () (eval '"+off+"))", program),
			"with a trace":          outcome(t, mode{trace: io.Discard}, setUp, function, off, "(main x y)"),
		} {
			if got != want {
				t.Fatalf("%s\ngives %q,\nbut compiled %s, %q", program, want, how, got)
			}
		}
	}
	if failed < programs/20 || failed > programs/2 {
		t.Errorf("%d of %d programs fail, so errors or results go untested", failed, programs)
	}
}

// The code is compiled while the builtins are intact, and knows nothing of the entries that replace them.
func TestCalleeIsEvaluatedBeforeALaterEntryReplacesIt(t *testing.T) {
	for _, test := range []struct{ first, later, want string }{
		{"(defun f () (+ 5 (g)))", "(defun g () (set! + -) 2)", "7 3"},
		{"(defun f () (list (car (g))))", "(defun g () (set! car cdr) '(1 2))", "(1) ((2))"},
		{"(defun f () (if (not (null? (g))) 'yes 'no))", "(defun g () (set! not (lambda (x) x)) 1)", "yes no"},
		{"(defun f () (* 5 (car '(2))))", "(defun car (x) (set! * +) 2)", "10 7"},
		{"(defun g (x) 'old) (defun f () (g (car '(2))))", "(defun car (x) (set! g (lambda (x) 'new)))", "old new"},
	} {
		if got := outcome(t, mode{}, test.first, test.later, `(print (f) " " (f))`); got != test.want+"\n" {
			t.Errorf("%s then %s prints %q, want %q", test.first, test.later, got, test.want)
		}
	}
}
