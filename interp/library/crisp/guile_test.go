package crisp_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lectern/internal/testenv"
	"lectern/interp/engine"
)

// bothOutputs returns the lines that we and Guile print for a program.
func bothOutputs(t *testing.T, path string) (ours, guiles []string) {
	t.Helper()
	guile := exec.CommandContext(t.Context(), testenv.Program(t, "guile-3.0"), "--no-auto-compile", "-s", "../../../bench/crisp/shim.scm", path)
	guile.Stderr = t.Output()
	want, err := guile.Output()
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if _, err := run(t.Context(), engine.Options{Stdout: &got}, string(text)); err != nil {
		got.WriteString(err.Error())
	}
	return strings.Split(got.String(), "\n"), strings.Split(string(want), "\n")
}

func TestTextbookProgramsPrintWhatGuilePrints(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/crisp/programs/*.crisp")
	if len(paths) < 10 {
		t.Fatalf("found only %d programs", len(paths))
	}
	for _, path := range paths {
		if got, want := bothOutputs(t, path); !slices.Equal(got, want) {
			t.Errorf("%s prints %q, but under Guile %q", path, got, want)
		}
	}
}

func TestGeneratedProgramsPrintWhatGuilePrints(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(1, 0))}
	lines := make([]string, 400)
	for i := range lines {
		lines[i] = fmt.Sprintf("(define g %d) (print (let ((x 3) (y -7)) (list %s x y g)))", i, g.fill("I", []string{"g", "x", "y"}, 5))
	}
	path := filepath.Join(t.TempDir(), "generated.crisp")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	got, want := bothOutputs(t, path)
	for i, line := range lines {
		if got[i] != want[i] {
			t.Fatalf("%s\nprints %s, but under Guile %s", line, got[i], want[i])
		}
	}
}

// A generator writes programs that end, from shapes in which a capital is a hole:
// I for an Int, B for a Bool, L for a list of Ints and V for a variable that holds an Int.
// A and C are names that the shape binds, for the holes after its `|`.
type generator struct{ *rand.Rand }

var shapes = map[rune][]string{
	'I': {
		"(+ I I)", "(- I I)", "(- I)", "(+ I I I)", "(remainder (* I I) 1000000000000000003)", "(max I I)",
		"(quotient I 3)", "(modulo I -7)", "(remainder I (+ 1 (abs I)))", "(modulo I (- -1 (abs I)))",
		"(if B I I)", "(cond (B I) ((and B I)) (else I I))", "(or (and B I) I)", "(begin (when B (set! V I)) I)",
		"(begin (set! V I) V)", "(begin (unless B (set! V I)) V)", "(length L)", "(apply + I L)", "(car (cons I L))", "(cadr `(,I ,I ,@L))",
		"(let ((A I) (C I)) |I)", "(let* ((A I) (C I)) |I I)", "(apply (car (cdr (list (list I I) (lambda (A C) |I)))) '(1 2))",
		"(let ((start I)) (define (get) (+ A C)) (define A start) (define C 2) |(+ I (get)))",
		"(let ((A I) (C I)) |(let ((f (lambda () I))) (+ (f) I (f))))",
		"(let next ((n 0) (A I) (C I)) |(if (< n 2) (next (+ n 1) I I) I))",
		"(let next ((n 0) (A I) (C I)) |(if (< n 2) (- I (next (+ n 1) C A)) I))",
		"(let next ((n 0) (A I) (C I)) |(cond ((= n 2) I) (B (next (+ n 1) I A)) (else (+ 1 (next (+ n 1) C I)))))",
		"(let ((start I)) (define (f n A . C*) (define C (length C*)) |(if (zero? n) I (f (- n 1) I I))) (f 2 start))",
		"(let ((items L)) (fold-left (lambda (A C) |I) 0 items))",
	},
	'B': {"(< I I)", "(>= I I)", "(= I I)", "(<= I I I)", "(eq? 3 I)", "(equal? L L)", "(zero? I)", "(odd? I)", "(null? L)", "(not B)", "(and B B)", "(or B B)", "(if B B B)"},
	'L': {
		"(list I I)", "(cons I L)", "(append L L)", "(reverse L)", "(filter even? L)", "(if B L L)",
		"(let next ((n 0) (A I) (C I) (all '())) |(if (< n 2) (next (+ n 1) I I (cons (lambda () I) all)) (map (lambda (f) (f)) all)))",
	},
}

var leaves = map[rune][]string{
	'I': {"V", "V", "V", "V", "0", "1", "3", "-2", "40000", "140737488355327", "-140737488355328"},
	'B': {"true", "false", "(> V 2)"},
	'L': {"'()", "'(1 2)", "(list V)"},
}

func (g generator) pick(options []string) string { return options[g.IntN(len(options))] }

func (g generator) fill(shape string, variables []string, depth int) string {
	names := map[rune]string{'A': g.pick([]string{"x", "a"}), 'C': g.pick([]string{"y", "c"})}
	var out strings.Builder
	for _, r := range shape {
		switch {
		case r == '|':
			variables = append(slices.Clip(variables), names['A'], names['C'])
		case r == 'V':
			out.WriteString(g.pick(variables))
		case names[r] != "":
			out.WriteString(names[r])
		case shapes[r] == nil:
			out.WriteRune(r)
		case depth <= 0:
			out.WriteString(g.fill(g.pick(leaves[r]), variables, 0))
		default:
			out.WriteString(g.fill(g.pick(shapes[r]), variables, depth-1-g.IntN(2)))
		}
	}
	return out.String()
}
