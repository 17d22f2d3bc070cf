package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"lectern/interp/engine"
)

func TestMemoryCanBeFreedAfterItRanOut(t *testing.T) {
	for limit := int64(2 << 20); limit < 2<<20+128<<10; limit += 47 << 10 {
		newSession("lox", engine.Options{MaxMemory: limit}).expect(t,
			"class C {} var all; while (true) { var c = C(); c.next = all; all = c; }", "error out-of-memory",
			`fun forget() { all = nil; return "forgotten"; }`+strings.Repeat("forget;", 100)+"forget()", `"forgotten"`,
			"for (var i = 0; i < 100000; i = i + 1) C();", "",
		)
	}
}

func TestStackOverflowGivesItsMemoryBack(t *testing.T) {
	newSession("crisp", engine.Options{MaxMemory: 16 << 20}).expect(t,
		"(length (range 0 400000))", "400000",
		"(defun f () (+ 1 (f))) (f)", "error stack-overflow",
		"(length (range 0 400000))", "400000",
	)
}

func TestFrameTooLargeForTheLimit(t *testing.T) {
	newSession("crisp", engine.Options{MaxMemory: 1 << 20}).expect(t,
		"(list "+strings.Repeat("0 ", 150_000)+")", "error out-of-memory",
		"(length (range 0 10000))", "10000",
	)
}

func TestFinishedCodeKeepsNothingAlive(t *testing.T) {
	repeat := func(times int, form string) string {
		return fmt.Sprintf("(let spin ((i 0)) (if (< i %d) (begin %s (spin (+ i 1))) i))", times, form)
	}
	newSession("crisp", engine.Options{MaxMemory: 4 << 20}).expect(t,
		`(define kept (eval '(lambda () (list "text" '(1 "two"))))) (define word (eval "word")) 0`, "0",
		repeat(40, "(eval `(length ',(range 0 20000)))"), "40",
		repeat(10000, "(cons (eval i) (range 0 100))"), "10000",
		`(define long (format "{0}" (range 0 20000))) 0`, "0",
		repeat(100, "(eval `(string-length ,(string-append long (number->string i))))"), "100",
		"(cons word (kept))", `("word" "text" (1 "two"))`,
	)
	s := newSession("lox", engine.Options{MaxMemory: 2 << 20})
	for i := range 100 {
		s.expect(t, fmt.Sprintf(`"%s%d" == ""`, strings.Repeat("x", 50_000), i), "false")
	}
}

func TestLastResultIsNotKept(t *testing.T) {
	s := newSession("crisp", engine.Options{MaxMemory: 4 << 20})
	s.enter("(range 0 100000)")
	s.expect(t, "(length '("+strings.Repeat("0 ", 25_000)+"))", "25000")
}

func TestASmallHeapThatShrinksAndGrowsReusesItsMemory(t *testing.T) {
	s := newSession("crisp", engine.Options{})
	s.expect(t, `(defun build (n list) (if (= n 0) list (build (- n 1) (cons n list))))
		(defun waste (n) (when (> n 0) (build 10 '()) (waste (- n 1))))
		(defun rounds (n) (when (> n 0) (build 50000 '()) (waste 20000) (rounds (- n 1))))
		(rounds 10)`, "false")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s.expect(t, "(rounds 50)", "false")
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20 {
		t.Errorf("it took %d MiB from Go", allocated>>20)
	}
}
