package native_test

import (
	"fmt"
	"strings"
)

// In crisp, the counters are Ints and the objects are lists of numbers.
type crispGenerator struct{ *generator }

func crispProgram(seed uint64, rounds int) string {
	g := crispGenerator{newGenerator(seed, rounds)}
	lines := []string{
		`(define limit 7) (define n0 1) (define n1 2) (define a0 'a) (define l0 '(1 2 3))`,
		`(defun tame (x) (if (< -1e22 x 1e22) x 3)) (defun double (x) (* x 2)) (defun dec (x) (- x 1)) (define c0 double)`,
		`(defun counter (n) (lambda (by) (set! n (tame (+ n by))) n))`,
		`(defun head (xs) (if (pair? xs) (car xs) 0)) (defun tail (xs) (if (null? xs) xs (cdr xs)))`,
		`(defun depth (n x) (if (< n 1) x (+ 1 (depth (- n 1) x)))) (defun sum (&rest xs) (apply + xs))`,
		`(defun ping (n x) (if (zero? n) x (pong (- n 1) (+ x 1)))) (defun pong (n x) (if (<= n 0) (c0 x) (ping (- n 1) x)))`,
		`(defun swap (n x y) (if (= n 0) (- x y) (swap (- n 1) y x))) (defun small? (x) (< x 5))`,
		`(defun combine (f x y) (f x y))`,
	}
	g.declare(counters, "limit")
	g.declare(numbers, "n0", "n1")
	g.declare(anything, "a0")
	g.declare(objects, "l0")
	g.declare(closures, "c0")
	for ; g.functions < functionCount; g.functions++ {
		g.calls = 3
		lines = append(lines, fmt.Sprintf("(defun f%d (p i l) %s)", g.functions, g.scoped(func() string {
			g.declare(numbers, "p")
			g.declare(counters, "i")
			g.declare(objects, "l")
			return g.expand(g.pick("$n", "$e $n", "$e $e $n"), 3)
		})))
	}

	g.calls = 6
	g.declare(counters, "turn")
	g.declare(numbers, "total")
	main := g.expand("$e $e\n", 3)
	for range 1 + g.IntN(4) {
		main += fmt.Sprintf("(when (= turn %d) %s)\n", g.someRound(), g.change())
	}
	main += g.expand("(print total n0 $a) (main (+ turn 1) (tame $n))", 2)
	main = fmt.Sprintf(g.pick("(let main ((turn 0) (total 0)) (when (< turn %d)\n%s))", "(defun main (turn total) (when (< turn %d)\n%s))\n(main 0 0)"), rounds, main)
	return strings.Join(lines, "\n") + "\n" + main + "\n(print n1 (length l0))\n"
}

func (g crispGenerator) change() string {
	if g.oneIn(14) { // these lead to an error
		return g.expand(g.pick(`(set! $N "oops")`, "(set! $L 5)", "(set! c0 f0)", "(set! limit 0.5)", "(set! c0 'c)", "(set! missing 1)"), 0)
	}
	return g.expand(g.pick("(set! $N 1.5)", "(set! $N 4)", "(set! $N 140737488355327)", "(set! $N (expt 2 62))", "(set! $N (/ 0.0 0.0))", "(set! $N -0.0)",
		"(set! c0 $c)", "(set! dec double)", "(set! limit -3)", "(set! f1 f0)", "(set! max min)", "(set! $A $a)",
		"(eval '(set! * +))", "(eval '(defun double (x) (+ x 0.5)))", "(eval '(define limit 100000000))", "(eval '(set! abs dec))"), 1)
}

// bindings declares some numbers, and returns them in the form that let takes.
func (g crispGenerator) bindings(count, depth int) (text string) {
	names := make([]string, count)
	for i := range names {
		names[i] = g.newName()
		text += g.expand("("+names[i]+" $n)", depth)
	}
	g.declare(numbers, names...)
	return text
}

func (g crispGenerator) loop(depth int) string {
	return g.scoped(func() string {
		name, i, count := g.newName(), g.newName(), 1+g.IntN(2+g.IntN(12))
		head := fmt.Sprintf("(let %s ((%s 0) %s)", name, i, g.bindings(count, 0))
		g.declare(counters, i)
		next := fmt.Sprintf("(%s (+ %s 1) %s)", name, i, repeat(count, func() string { return g.expand(g.pick("$N", "$i", "(+ $N $i)", "(tame $n)"), min(depth, 1)) }))
		return head + g.expand(fmt.Sprintf(" (cond ((> %s %d) $n) ($b %s) (else $e %[3]s)))", i, g.IntN(4), next), depth)
	})
}

// expand fills a template. A capital letter stands for a variable, and a small one for an expression.
func (g crispGenerator) expand(template string, depth int) string {
	return fill(template, func(letter byte) string {
		deeper := func(templates ...string) string { return g.expand(g.pick(templates...), depth-1) }
		switch {
		case letter < 'a':
			return g.variable(map[byte]sort{'N': numbers, 'A': anything, 'L': objects, 'C': closures}[letter])
		case letter == 'd': // a divisor
			return g.pick("1", "2", "3", "7", "16", "-5", "1000003", "2147483648", "140737488355327", "limit", "limit")
		case letter == 'i' && depth <= 0:
			return g.pick(g.variable(counters), g.variable(counters), g.pick("0", "1", "-7", "12", "1103515245", "140737488355327", "-140737488355328"))
		case letter == 'i':
			return deeper("(+ $i $i)", "(- $i 1)", "(* $i $i)", "(quotient $i $d)", "(remainder $i $d)", "(modulo $i $d)", "(modulo (* $i $i $i) $d)",
				"(if $b $i $i)", "(abs $i)", "(min $i $i)", "(floor (/ $i 2.5))", "(ceiling (/ $i $d))", "(truncate (* $i 0.75))")
		case letter == 'n' && depth <= 0:
			return g.pick(g.variable(numbers), g.variable(numbers), deeper("$i"), g.pick("2", "0.5", "-1.25"))
		case letter == 'n' && g.oneIn(3) && g.mayCall():
			if g.functions > 0 && g.oneIn(2) {
				return deeper("(" + g.function() + " $n $i $l)")
			}
			return deeper("($c $n)", "(depth 3 $n)", "(ping 3 $n)", "(swap 3 $n $n)", "(sum $n $n)", "(fold-left + $n (map $c '(1 2)))",
				"(fold-left - (length $l) (filter small? (list $N $N)))", "(fold-right * 1 (map car (list (cons $N 0))))", "(sum)", "(- $n)",
				"(combine $o $n $n)", "(fold-left $o 1 (map $o (list $N $N) $l))", "(list-ref (list $N $N $N) (modulo $i 3))", "(string-length $s)")
		case letter == 'n' && g.oneIn(6):
			return g.loop(depth - 1)
		case letter == 'n' && g.oneIn(8):
			return g.scoped(func() string { return "(let (" + g.bindings(1+g.IntN(3), depth-1) + deeper(") $e $n)") })
		case letter == 'n':
			return deeper("(+ $n $n)", "(- $n $n)", "(* $n $n)", "(+ $n $n $n)", "(/ $n $d)", "(/ $n 0.5)", "(if $b $n $n)", "(head $l)", "(dec $n)",
				"(abs $n)", "(max $n $n)", "(sqrt $n)", "(float $n)", "$i", "$i")
		case letter == 'b' && depth > 0:
			return deeper("(and $b $b)", "(or $b $b)", "(not $b)", "(small? $n)", "$b", "(even? $i)", "(odd? $i)", "(< $n $n)")
		case letter == 'b':
			return deeper("(< $n $n)", "(>= $n $n)", "(= $n $n)", "(> $n 2)", "(not (<= $n $n))", "(zero? $n)", "(positive? $n)", "(negative? $n)", "(eq? $a $a)",
				"(equal? $a $a)", "(eq? $a 1)", "(null? $l)", "(pair? $a)", "(int? $a)", "(float? $a)", "(number? $a)", "(symbol? $a)", "(string? $a)", "$A",
				"(list? $a)", "(function? $a)", "(integer? $a)", "(equal? $l $l)", "(string=? $s $s)", "(combine <= $n $n)", "(combine > $n $n)")
		case letter == 'l':
			return deeper("$L", "$L", "(tail $L)", "(cons $N $L)", "(list $N $N)", "'()",
				"(reverse $L)", "(append (list $N $N) $L)", "(cons $N (append $L '()))", "(or (member $N $L) $L)", "(or (memq 2 $L) '())",
				"(or (assoc $N (list (list 1 $N) (list $N 2) (list 0.5))) $L)", "(append (list $N) (list $N) $L)", "(list-tail (cons $N $L) 1)",
				"(car (or (member $l (list $L (list $N $N) '())) '((7))))")
		case letter == 'o': // a function of two numbers
			return g.pick("+", "-", "min", "max", "(lambda (x y) y)")
		case letter == 's':
			return g.expand(g.pick(`"s"`, `"né"`, `(string-append "s" $s)`, `(substring "last" 2 3)`, `(string-append $s "" "t")`), depth)
		case letter == 'c':
			return deeper("$C", "double", "dec", "abs", "(counter $N)", "(lambda (x) (+ x $N))", "(lambda (x) (set! $N (tame x)))")
		case letter == 'e':
			return deeper("(set! $N (tame $n))", "(set! $N (tame $n))", "(set! $L $l)", "(set! $A $a)", "(when $b (print $n))", "$n")
		default:
			return deeper("$A", "$N", "$i", "$l", "'a", "'b", `"s"`, "false", "(< $N $N)", "(assq $A '((a . 1) (b . 2) (false . 3)))", "(member $A '(b \"s\" 1 ()))",
				`(assoc $s '(("ss" . 1) (s . 2) ("s" . 3)))`)
		}
	})
}
