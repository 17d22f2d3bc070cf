package crisp_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes programs that end, from shapes in which a capital is a hole:
// I for an Int, B for a Bool, L for a list of Ints and V for a variable that holds an Int.
// A and C are names that the shape binds, for the holes after its `|`.
type generator struct {
	*rand.Rand
	shapes map[rune][]string
}

func newGenerator(tables ...map[rune][]string) generator {
	g := generator{rand.New(rand.NewPCG(*seed, 0)), map[rune][]string{}}
	for _, table := range tables {
		for hole, shapes := range table {
			g.shapes[hole] = append(g.shapes[hole], shapes...)
		}
	}
	return g
}

var seed = flag.Uint64("seed", 1, "the seed of the generated programs")

// macros are those that the shapes use. They repeat, bind and define things.
const macros = "(defmacro twice (e) `(begin ,e ,e)) (defmacro either (p q) `(let ((kept ,p)) (if (odd? kept) kept ,q))) " +
	"(defmacro getter (name e) `(define (,name) ,e)) (defmacro with (name e &rest body) `((lambda (,name) ,@body) ,e)) "

// commonShapes mean the same in Scheme.
var commonShapes = map[rune][]string{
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
		"(twice I)", "(either I I)", "(let ((start I)) (getter get I) (- (get) start (get)))", "(let ((start I)) (with A start (with C 1 |I)))",
		"(- V (begin (set! V I) 1) V)", "(modulo I 5)", "(quotient I -1)", "(remainder (* I -1 I) 140737488355329)",
		"(let outer ((n 0) (A I) (C I)) |(let inner ((m 0) (A I)) (cond ((= n 2) I) ((= m 1) (outer (+ n 1) C I)) (else (inner (+ m 1) I)))))",
		"(let next ((n 0) (A I) (C I)) |(or (and (= n 2) I) (begin I (next (+ n 1) (begin (set! C I) A) C))))",
		"(let ((A I) (C I)) |(define (up n) (if (= n 0) I (down (- n 1)))) (define down (lambda (n) (set! A I) (up n))) (up 2))",
	},
	'B': {
		"(< I I)", "(>= I I)", "(= I I)", "(<= I I I)", "(eq? 3 I)", "(equal? L L)", "(zero? I)", "(odd? I)", "(null? L)", "(not B)", "(and B B)", "(or B B)", "(if B B B)",
		"(not (< I 3))", "(not (pair? L))", "(equal? I I)",
	},
	'L': {
		"(list I I)", "(cons I L)", "(append L L)", "(reverse L)", "(filter even? L)", "(if B L L)",
		"`(,@L 1 ,I . ,L)", "(cddr `(,I ,I ,@L))", "(apply (lambda (n . more) more) I L)",
		"(let next ((n 0) (A I) (C I) (all '())) |(if (< n 2) (next (+ n 1) I I (cons (lambda () I) all)) (map (lambda (f) (f)) all)))",
	},
}

// ownShapes are crisp's alone. N is any number, S a string of 100 code
// points or more, and X something that may fail.
var ownShapes = map[rune][]string{
	'I': {"(set! V I)", "(if B (length (list N N)) X)", "(eval `(+ ,I 1))", "(begin (print N) I)", "(begin (switch-off) I)"},
	'B': {"(< N N)", "(= N N)", "(not (>= N N))", "(> N 1)", "(<= N 0.5)", "(eq? N N)", "(eq? N 0)", "(zero? N)", "(if L B B)", "(equal? S S)", "(string<? S S)"},
	'S': {
		"(string-append S S)", "(substring (string-append \"<é\" S) 2 102)", "(substring S 0 100)", "(format \"{0}\" S)", "(eval S)",
		"(let ((p S) (q S)) (print (equal? p q) (string-length p) q) p)",
	},
	'L': {"(map - L (list I I))", "(or L L)"},
	'N': {"I", "(+ N N)", "(- N 1)", "(- N 0)", "(- N N N)", "(* N N)", "(/ N N)", "(- N -140737488355328)", "(if B N N)"},
	'X': {"I", "I", "I", "(car L)", "(cadr L)", "(quotient I I)", "(modulo N 2)", "(+ I L)", "(ghost (car L))", "((lambda (n) n) I I)", "(let () (define early (+ I late)) (define late 1) 0)"},
}

var leaves = map[rune][]string{
	'I': {"V", "V", "V", "V", "0", "1", "3", "-2", "40000", "140737488355327", "-140737488355328"},
	'B': {"true", "false", "(> V 2)"},
	'L': {"'()", "'(1 2)", "(list V)"},
	'N': {"V", "1", "0.5", "-0.0", "0.0", "1e308", "(/ 0.0 0.0)", "140737488355328.0", "140737488355327"},
	'S': {`"` + strings.Repeat("ab", 50) + `"`},
	'X': {"V"},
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
		case g.shapes[r] == nil:
			out.WriteRune(r)
		case depth <= 0:
			out.WriteString(g.fill(g.pick(leaves[r]), variables, 0))
		default:
			out.WriteString(g.fill(g.pick(g.shapes[r]), variables, depth-1-g.IntN(2)))
		}
	}
	return out.String()
}
