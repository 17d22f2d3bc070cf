package native_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/crisp"
	"lectern/interp/engine"
	"lectern/interp/native"
)

// Machine code does these builtins in line, and must leave to them all rare cases and errors.
func TestListBuiltins(t *testing.T) {
	needMachineCode(t)
	var entries strings.Builder // quoted, as the checked build would collect for each that a program makes
	for i := range 1500 {
		fmt.Fprintf(&entries, "(%d)", i)
	}
	setUp := `(define ring (list '(1) '(2))) (set-cdr! (cdr ring) ring) (define long '(` + entries.String() + `))
		(defun short (v) (if (pair? v) (car v) v))`
	values := []string{"'()", "'((a . 1) (2 . b) (2.0) (\"s\"))", "'(a 2 \"s\")", "'((a) . b)", "ring", "long", "'a", "2", "2.0", `"s"`, "1499"}
	for _, call := range []string{
		"(reverse y)", "(append x y)", "(append y '(1) x)", "(memq x y)", "(member x y)", "(assq x y)", "(assoc x y)", "(fold-right cons x y)",
	} {
		for _, y := range values {
			// Each of these runs to its first error, so the values that are no lists come last.
			text := fmt.Sprintf(`%s (defun f (x y) (short %s)) (for-each (lambda (i) (f '(1) '((1)))) (range 0 9))
				(for-each (lambda (x) (print (f x %s))) (list long %s))`, setUp, call, y, strings.Join(slices.Concat(values[:3], values[6:]), " "))
			compare(t, engine.Options{Language: crisp.Language}, text, native.Eager, native.Stress)
			compare(t, engine.Options{Language: crisp.Language}, strings.Replace(text, "(list long", "(list ring", 1), native.Eager)
		}
	}
}

// A walk in line uses fuel. These would use it up hundreds of times, if each call walked as far as it may.
func TestListsAndStringsAreNotWalkedInVain(t *testing.T) {
	needMachineCode(t)
	for _, call := range []string{
		"(list? ring)", "(list-ref ring i)", "(equal? (cons 1 long) (cons 1 long))", "(pair? (member long (list long)))",
		`(string=? "a` + strings.Repeat(".", 4000) + `" (car texts))`,
	} {
		text := `(define ring (list 1 2)) (set-cdr! (cdr ring) ring) (define long (range 0 900))
			(define texts (list (format "b{0}" "` + strings.Repeat(".", 4000) + `")))
			(let loop ((i 0) (result false)) (if (< i 20000) (loop (+ i 1) ` + call + `) (print result)))`
		if want, s := compare(t, engine.Options{Language: crisp.Language}, text, native.Hot); want.failure != "" || s.Runs == 0 || s.Refuels > 100 {
			t.Errorf("%s gives %+v, with %+v", call, want, s)
		}
	}
}

func TestListsTooLongToWalkInLine(t *testing.T) {
	needMachineCode(t)
	const text = `
		(defun all (xs ys last)
		  (list (length xs) (car (reverse xs)) (list-ref (append xs '(end)) (+ last 1)) (memq last xs) (list? xs) (equal? xs ys)))
		(for-each (lambda (n) (print (all (range 0 n) (range 0 n) (- n 1)))) '(2 65535 65536 65537 65538 70000 70000 70000 70000 2))`
	if want, s := compare(t, engine.Options{Language: crisp.Language}, text, native.Eager); !strings.Contains(want.output, "(70000 69999 end (69999) true true)") || s.Failures == 0 {
		t.Errorf("got %+v, with %+v", want, s)
	}
}

// compareCalls warms a function up with good arguments, and then calls it with each of some others, which may be an error.
func compareCalls(t *testing.T, function, good string, others ...string) {
	t.Helper()
	for _, arguments := range others {
		text := fmt.Sprintf(`(define rope (apply string-append (map number->string (range 1000 1050))))
			(define f %s) (for-each (lambda (i) (f %s)) (range 0 9)) (for-each (lambda (i) (write (f %s))) (range 0 9))`, function, good, arguments)
		compare(t, engine.Options{Language: crisp.Language}, text, native.Eager, native.Stress)
	}
}

func TestIndexesIntoLists(t *testing.T) {
	needMachineCode(t)
	for _, name := range []string{"list-ref", "list-tail"} {
		compareCalls(t, "(lambda (x y) ("+name+" x y))", "'(a b) 1",
			"'(a b) 0", "'(a b) 2", "'(a b) 3", "'(a b) -1", "'(a b) 1.0", "'() 0", "'a 0", "'(a . b) 1", "(range 0 1500) 1499", "'(a b) (expt 2 64)")
	}
}

func TestStringBuiltins(t *testing.T) {
	needMachineCode(t)
	compareCalls(t, "(lambda (x) (string-length x))", `"ab"`, `""`, `"né"`, "rope", "'a")
	compareCalls(t, "(lambda (x y) (string=? x y))", `"a" "b"`, `"ab" (string-append "a" "b")`, `"ab" "abc"`, "rope (substring rope 0 200)", `"a" 1`, `1 "a"`)
	compareCalls(t, "(lambda (x y z) (substring x y z))", `"ab" 0 1`,
		`"ab" 1 2`, `"ab" 2 3`, `"ab" -1 0`, `"ab" 1 1`, `"ab" 0 2`, `"né" 1 2`, "rope 20 21", `"ab" 0.0 1`, "'a 0 1")
	compareCalls(t, `(lambda (x y) (list (string-append x y) (string-length (string-append x "--" y x))))`, `"a" "b"`,
		`"" ""`, `"lectern" "né"`, `(substring rope 0 47) "1"`, `(substring rope 0 48) "1"`, `rope "a"`, `"a" rope`, `"a" 1`)
}

func TestEquivalencesAndPredicates(t *testing.T) {
	needMachineCode(t)
	const text = `
		(define nan (/ 0.0 0.0))
		(define ring (list 1 2)) (set-cdr! (cdr ring) ring)
		(define shared (list nan))
		(defun some () (list 1 1.0 0.0 -0.0 nan (expt 2 64) 'a '() "ab" (string-append "a" "b") car (lambda () nan) shared ring (range 0 1500)
			(list 1 2) (list 1 2 3) (list 1 'a) (list 1 2.0) (cons 1 2) (cons 1 2.5) (list nan) (list (list 1) 2) (list "ab") (list (expt 2 64))))
		(defun compare (x y) (list (eq? x y) (equal? x y) (eq? x "ab") (equal? '(1 2) y) (equal? x 1.0)))
		(defun sort (x) (list (list? x) (function? x) (integer? x) (int? x) (number? x) (symbol? x) (string? x)))
		(defun left (found) (and found (length found)))
		(defun entries () (map cons (some) (range 0 99)))
		(defun position (entry) (and entry (cdr entry)))
		(defun find (x) (list (left (memq x (some))) (left (member x (some))) (position (assq x (entries))) (position (assoc x (entries)))
			(left (member (list x 2) (some))) (left (member "ab" (list x "ab"))) (left (member 0.0 (list x)))))
		(for-each (lambda (x) (for-each (lambda (y) (print (compare x y) (find y) (sort y))) (some))) (some))`
	if want, _ := compare(t, engine.Options{Language: crisp.Language}, text, native.Eager, native.Stress); want.failure != "" {
		t.Error(want.failure)
	}
}

func TestBuiltinsAsValues(t *testing.T) {
	needMachineCode(t)
	compareCalls(t, "(lambda (x y) (map (lambda (g) (g x y)) (list + - * = < <= > >= min cons list eq? (lambda (a b) a))))", "1 2",
		"2 2", "2.5 1", "1 (/ 0.0 0.0)", "(expt 2 46) (expt 2 46)", "(expt 2 64) 1", "'a 1")
	compareCalls(t, "(lambda (x) (map (lambda (g) (g x)) (list car cdr cadr cdar length reverse list)))", "'((1) 2)", "'((1))", "'(1 2)", "1")

	// The call goes on meaning the old builtin when its global gets another value.
	const text = `
		(defun repeat (n f total) (if (= n 0) total (repeat (- n 1) f (f total 1))))
		(define kept (list + max))
		(defun all () (print (map (lambda (f) (repeat 20000 f 0)) kept)))
		(all) (eval '(set! + -)) (eval '(set! max min)) (all)`
	if want, _ := compare(t, engine.Options{Language: crisp.Language}, text, allModes...); want.output != "(20000 1)\n(20000 1)\n" {
		t.Errorf("got %+v", want)
	}
}
