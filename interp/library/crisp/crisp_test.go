package crisp_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/vm"
)

// nest applies a function to 0 as often as it is told.
const nest = "(defun nest (n f) (let next ((n n) (x 0)) (if (= n 0) x (next (- n 1) (f x)))))"

func run(ctx context.Context, options engine.Options, text string) (shown string, err error) {
	return runTo(ctx, nil, options, text)
}

func runTo(ctx context.Context, stdout io.Writer, options engine.Options, text string) (shown string, err error) {
	options.Language = crisp.Language
	e := engine.New(options)
	outcome := e.Run(ctx, e.Analyze(source.NewFile("test.crisp", text), lang.ParseOptions{}), engine.RunOptions{Stdout: stdout})
	return outcome.Value.String(), outcome.Err
}

func diagnosticOf(err error) *diag.Diagnostic {
	d := &diag.Diagnostic{}
	errors.As(err, &d)
	return d
}

func TestEveryBuiltinIsDefined(t *testing.T) {
	e := engine.New(engine.Options{Language: crisp.Language})
	for name := range e.Machine.Globals() {
		if e.Environment.Lookup(name) == nil || strings.HasPrefix(name, "%") {
			t.Errorf("`%s` is not in the descriptor", name)
		}
	}
	for _, global := range crisp.Language.Library {
		if _, isDefined := e.Global(global.Name); isDefined == (global.Kind == lang.Macro) {
			t.Errorf("`%s` is a %v, but whether it has a value is %v", global.Name, global.Kind, isDefined)
		}
	}
}

func TestErrorCodes(t *testing.T) {
	for code, programs := range map[diag.Code][]string{
		diag.UnboundName:   {"(+1 1)", "(set! ghost 1)", "(%cdrs '())", "(let () (define a b) (define b 1) a)"},
		diag.NotCallable:   {"(1 1)", "(apply 1 '())", "(map 1 '(1))", "('car '(1))"},
		diag.ArgumentCount: {"(car)", "(-)", "(= 1)", "(map car)", "((lambda (a &rest b) a))", "(let f ((a 1)) (f))", "(newline 1)", "(atan 1 2 3)"},
		diag.Type: {
			`(+ 1 "a")`, `(+ "a")`, `(< 2 1 'a)`, `(= "a" "a")`, "(zero? '())", "(quotient 1.0 2)", "(even? 2.0)", "(sqrt 'a)",
			"(car '())", "(rest 1)", "(cadr '(1))", "(length '(1 . 2))", "(length ())", "(reverse '(1 . 2))", "(append '(1 . 2) '())",
			"(list-ref '(1) 0.0)", "(memq 1 '(2 . 3))", "(assoc 1 '(1))", "(apply + 1)", "(range 0 1.0)",
			"(map - 1)", "(map + '(1) 1)", "(for-each - '(1 . 2))", "(filter - 1)", "(fold-left + 0 1)", "(fold-right + 0 '(1 . 2))",
			`(string-append "a" 1)`, "(string-length 'a)", `(symbol->string "a")`, "(format 1)", "(doc 1)", "(exit 'a)",
		},
		diag.Range: {
			"(expt 9 (expt 9 9))", "(expt 2 4194304)", "(expt (expt 10 400) (expt 10 400))", "(let ((n (expt 2 3000000))) (* n n))",
			"(let ((n (expt 2 4194303))) (+ n n))", "(list-ref '(1) 1)", "(list-ref '(1) -1)", `(substring "é" 0 2)`, `(substring "ab" 2 1)`,
			"(round 1e999)", "(floor (/ 0 0.0))", "(random 0)", "(random -0.5)", `(format "{1}" 0)`, "(exit 256)",
		},
		diag.DivisionByZero: {"(/ 1 0)", "(/ 1.5 0)", "(/ 0)", "(quotient 1 0)", "(remainder 1 0)", "(modulo (expt 9 99) 0)"},
		diag.OutOfMemory: {
			"(range 0 10000000000)", "(range 0 (expt 10 30))",
			`(format "{0}" (nest 100 (lambda (x) (cons x x))))`, `(let grow ((s "é")) (grow (string-append s s)))`,
			"(eval (nest 100 (lambda (x) (list '+ x x))))", "(defmacro m (&rest a) `(m ,@a ,@a)) (eval '(m 1))",
			"(defmacro m (x) `" + strings.Repeat("(- ", 100) + ",x" + strings.Repeat(")", 100) + ") (eval (nest 500 (lambda (x) (list 'm x))))",
		},
		diag.BadForm: {"(eval '(lambda (x x) x))", "(eval (list 'defmacro 'm '() (list 'quasiquote car)))"},
	} {
		for _, program := range programs {
			if _, err := run(t.Context(), engine.Options{MaxMemory: 16 << 20}, nest+program); diagnosticOf(err).Code != code {
				t.Errorf("%s: got %q (%v), want %s", program, diagnosticOf(err).Code, err, code)
			}
		}
	}
}

func TestMessages(t *testing.T) {
	for program, want := range map[string]string{
		`(error "no such key:" "a" '(1 "b"))`: `no such key: "a" (1 "b")`,
		`(+ 1 "a")`:                           "`+` needs a number, but argument 2 is a string, `\"a\"`",
		"(pop '())":                           "`pop` needs a pair, but this is the empty list",
		"(caddr '(1 2))":                      "`caddr` needs a pair, but the `cddr` of `(1 2)` is the empty list",
		"(map - '(1 . 2))":                    "`map` needs a list, but what follows the dot of `(1 . 2)` is an Int, `2`",
		"(m) (defmacro m () `1)":              "`m` is used before its definition has run",
		"(list-ref '(a b) 2)":                 "index 2 is outside this list of 2 elements",
	} {
		if _, err := run(t.Context(), engine.Options{}, program); diagnosticOf(err).Message != want {
			t.Errorf("%s: got %v, want %s", program, err, want)
		}
	}
}

func TestForeignSyntaxIsExplained(t *testing.T) {
	for program, want := range map[string]string{
		"#true": "`true`", "(setq a 1)": "`set!`", "(print “hi”)": "straight", "(print [1 2])": "round", `#\a`: "no characters",
	} {
		if _, err := run(t.Context(), engine.Options{}, program); !strings.Contains(diagnosticOf(err).Help, want) {
			t.Errorf("%s: the help is %q, want %s in it", program, diagnosticOf(err).Help, want)
		}
	}
}

func TestExit(t *testing.T) {
	_, err := run(t.Context(), engine.Options{}, "(for-each exit '(3 4))")
	if exit, _ := errors.AsType[vm.Exit](err); exit.Status != 3 {
		t.Errorf("got %v, want status 3", err)
	}
}

func TestAFailedEntryKeepsOnlyTheDefinitionsThatRan(t *testing.T) {
	e := engine.New(engine.Options{Language: crisp.Language})
	for _, entry := range [][2]string{
		{"(defmacro ran () `1) (car 0) (defmacro ran () `2) (defmacro never () `3)", string(diag.Type)},
		{"(ran)", "1"},
		{"(never)", string(diag.UnboundName)},
		{"(define ran (car 0))", string(diag.Type)},
		{"(ran)", "1"},
		{"(force (delay 5))", "5"},
		{"(defun delay (a b) b)", "delay"},
		{"(delay 6 7)", "7"},
		{"(define ran 4)", "ran"},
		{"ran", "4"},
	} {
		outcome := e.Run(t.Context(), e.Analyze(source.NewFile("entry", entry[0]), lang.ParseOptions{}), engine.RunOptions{})
		if got := outcome.Value.String() + string(outcome.Code()); got != entry[1] {
			t.Errorf("%s: got %s (%v), want %s", entry[0], got, outcome.Err, entry[1])
		}
	}
}

func TestDeepData(t *testing.T) {
	for program, want := range map[string]string{
		"(equal? (nest 1000000 list) (nest 1000000 list))":               "true",
		`(string-length (format "{0}" (nest 1000000 list)))`:             "2000001",
		"(let ((x (nest 1000000 list))) (eq? x (eval (list 'quote x))))": "true",
		"(nest 1000000 list)":                               strings.Repeat("(", 1000) + "...",
		"(eval (nest 200000 (lambda (x) (list 'begin x))))": "0",
		"(eval (nest 300000 (lambda (x) (list 'begin x))))": string(diag.TooDeep),
		"(eval (nest 100 (lambda (x) (list '+ x x))))":      string(diag.BadForm),
	} {
		if shown, err := run(t.Context(), engine.Options{}, nest+program); shown+string(diagnosticOf(err).Code) != want {
			t.Errorf("%s: got %.40s (%v), want %.40s", program, shown, err, want)
		}
	}
}

func TestCyclesEnd(t *testing.T) {
	const cycles = "(define ring (list '(1) '(2))) (set-cdr! (cdr ring) ring) (define knot (list '- 0)) (set-car! (cdr knot) knot)"
	const shared = "(nest 100 (lambda (x) (cons x x)))"
	wants := map[string]string{
		"ring": "#0=((1) (2) . #0#)", "knot": "#0=(- #0#)", "(list-tail ring 12345678901)": "#0=((2) (1) . #0#)",
		"(equal? " + shared + shared + ")": "true", "(equal? knot (list '- knot))": "true", "(equal? ring (cdr ring))": "false",
		"(eval ring)": "bad-form", "(eval (list 'quasiquote ring))": "bad-form", "(eval (list 'lambda ring 1))": "bad-form",
		"(eval knot)": "too-deep", "(eval (list 'quasiquote knot))": "too-deep", "(eval (list 'defmacro 'm '() (list 'quasiquote knot)))": "too-deep",
		"(error knot ring)": "user", "(+ 1 ring)": "type",
		"(let hot ((n 0)) (length (if (< n 100000) knot ring)) (hot (+ n 1)))": "type",
	}
	for _, call := range []string{
		"(length ring)", "(reverse ring)", "(append ring '())", "(last-pair ring)", "(apply + ring)", "(memq 0 ring)", "(member 0 ring)",
		"(assoc 0 ring)", "(assq 0 ring)", "(fold-right + 0 ring)", "`(,@ring 1)",
	} {
		wants[call] = "type"
	}
	for program, want := range wants {
		if shown, err := run(t.Context(), engine.Options{}, nest+cycles+program); shown+string(diagnosticOf(err).Code) != want {
			t.Errorf("%s: got %.60s (%v), want %s", program, shown, err, want)
		}
	}
}

// Pairs that refer to each other at random equal a copy, and are shown as they are written.
func TestRandomGraphsPrintAndCompare(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 150 {
		count, wiring := 1+random.IntN(12), ""
		for i := range 2 * count {
			if to := random.IntN(count + count/2); to < count {
				wiring += fmt.Sprintf("(set-c%cr! (list-ref all %d) (list-ref all %d))", "ad"[i%2], i/2, to)
			}
		}
		build := fmt.Sprintf("(defun build () (define all (map list (range 0 %d))) %s (car all))", count, wiring)
		var printed strings.Builder
		same, err := runTo(t.Context(), &printed, engine.Options{}, build+"(write (build)) (equal? (build) (build))")
		shown, _ := run(t.Context(), engine.Options{}, build+"(build)")
		if err != nil || same != "true" || printed.Len() < engine.UsualLength && shown != printed.String() {
			t.Fatalf("%s\nequal? is %s (%v); it is written %.200s and shown %.200s", build, same, err, &printed, shown)
		}
	}
}

func TestLongWorkCanBeStopped(t *testing.T) {
	const shared = "(nest 100 (lambda (x) (cons x x)))"
	for _, program := range []string{
		"(let go () (go))", "(defun f () (apply f '())) (f)", "(defun f () (eval '(f))) (f)",
		"(print " + shared + ")", "(let ((x " + shared + ") (y " + shared + ")) (let go () (member x (list y)) (go)))",
		`(display (let grow ((s "a") (n 29)) (if (= n 0) (map (lambda (i) s) (range 0 9999)) (grow (string-append s s) (- n 1)))))`,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if _, err := run(ctx, engine.Options{}, nest+program); diagnosticOf(err).Code != diag.Timeout {
			t.Errorf("%s: got %v, want a timeout", program, err)
		}
		cancel()
	}
}

func BenchmarkStartUp(b *testing.B) {
	for b.Loop() {
		engine.New(engine.Options{Language: crisp.Language})
	}
}
