package native_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/native"
	"lectern/interp/native/codegen"
	"lectern/interp/vm"
)

func run(ctx context.Context, e *engine.Engine, text string, options engine.RunOptions) engine.Outcome {
	return e.Run(ctx, e.Analyze(source.NewFile("test", text), lang.ParseOptions{Interactive: true}), options)
}

func wantValue(t *testing.T, e *engine.Engine, text, want string) {
	t.Helper()
	if outcome := run(t.Context(), e, text, engine.RunOptions{}); outcome.Err != nil || outcome.Value.String() != want {
		t.Fatalf("%s gives %v and %v, want %s", text, outcome.Value, outcome.Err, want)
	}
}

// With one thread, the timer and Go's collector run only if machine code lets them. Otherwise this hangs.
func TestEndlessCodeStopsWithOneThread(t *testing.T) {
	needMachineCode(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for text, language := range map[string]*lang.Language{
		"while (true) {}": lox.Language,
		"fun f(n) { if (n < 1) return 1; return f(n - 1) + f(n - 1); } f(200);":                           lox.Language,
		"(define xs (range 0 1000000)) (let loop ((i 0)) (loop (+ i (length (if (< i 20000) '(1) xs)))))": crisp.Language,
		"(defun a (n) (b n)) (defun b (n) (next n)) (define next b) (set! next a) (a 1)":                  crisp.Language,
	} {
		e := engine.New(engine.Options{Language: language, JIT: native.On})
		ctx, cancel := context.WithCancel(t.Context())
		started := make(chan struct{}, 1)
		e.Native.Listing = notifier(started)
		go func() {
			<-started
			time.Sleep(10 * time.Millisecond)
			runtime.GC()
			cancel()
		}()
		if outcome := run(ctx, e, text, engine.RunOptions{}); outcome.Code() != diag.Interrupted {
			t.Errorf("%s ended with %v, and %+v", text, outcome.Err, e.Native.Statistics)
		}
	}
}

func TestLaterEntriesAndTheHostChangeConstants(t *testing.T) {
	needMachineCode(t)
	e := engine.New(engine.Options{Language: lox.Language, JIT: native.Hot})
	wantValue(t, e, `var scale = 2; fun one() { return 1; }
		fun sum() { var s = 0; for (var i = 0; i < 50000; i = i + 1) s = s + one() * scale; return s; } sum()`, "100000")
	wantValue(t, e, "fun one() { return 3; } sum()", "300000")
	e.SetGlobal("scale", engine.Value{Raw: vm.Float(1)})
	wantValue(t, e, "sum()", "150000")
	if e.Native.Discarded < 2 {
		t.Errorf("the code did not take them as constants: %+v", e.Native.Statistics)
	}
}

func TestBreakpointSeesAndChangesTheVariablesOfMachineCode(t *testing.T) {
	needMachineCode(t)
	for _, mode := range repeatableModes {
		e := engine.New(engine.Options{Language: lox.Language, JIT: mode})
		var seen []string
		outcome := run(t.Context(), e, `
			fun pause(i) { var half = i / 2; if (i == 70000) breakpoint(); }
			fun main() { var last = 0; var label = 1; for (var i = 0; i < 80000; i = i + 1) { last = i; pause(i); } return label; }
			main()`, engine.RunOptions{OnBreakpoint: func(p engine.Pause) {
			for depth, text := range []string{"half", "last", `label = "changed"`} {
				frame := p.Frame(min(depth, 1))
				seen = append(seen, e.Run(t.Context(), e.AnalyzeIn(frame, source.NewFile("entry", text)), engine.RunOptions{Frame: frame}).Value.String())
			}
		}})
		if got := fmt.Sprint(seen, outcome.Value); got != `[35000 70000 "changed"] "changed"` || e.Native.Runs == 0 {
			t.Errorf("with %s, got %s and %+v", mode, got, e.Native.Statistics)
		}
	}
}

func TestCodeIsFreedWithItsUnit(t *testing.T) {
	needMachineCode(t)
	e := engine.New(engine.Options{Language: crisp.Language, JIT: native.Hot, MaxMemory: 4 << 20})
	wantValue(t, e, `
		(let again ((n 0) (sum 0))
		  (if (= n 1000) sum (again (+ n 1) (+ sum (eval '(let loop ((i 0)) (if (< i 10100) (loop (+ i 1)) i)))))))`, "10100000")
	if s := e.Native.Statistics; s.Compiled < 500 || s.Compiled-s.Discarded > s.Compiled/2 {
		t.Errorf("got %+v", s)
	}
}

// Machine code skips stores, so a register that the interpreter would reuse may keep a stream's head.
func TestPassedPartsOfStreamsAreFreed(t *testing.T) {
	needMachineCode(t)
	for _, c := range []struct {
		name       string
		language   *lang.Language
		text, want string
	}{
		{"through other streams", crisp.Language, `
			(define (from n) (cons-stream n (from (+ n 1))))
			(define (nth s n) (if (= n 0) (stream-car s) (nth (stream-cdr s) (- n 1))))
			(define (squares s) (cons-stream (square (stream-car s)) (squares (stream-cdr s))))
			(define (keep wanted? s)
			  (if (wanted? (stream-car s))
			      (cons-stream (stream-car s) (keep wanted? (stream-cdr s)))
			      (keep wanted? (stream-cdr s))))
			(nth (keep odd? (squares (from 1))) 1000000)`, "4000004000001"},
		{"in a deep stack", crisp.Language, `
			(define (from n) (cons-stream n (from (+ n 1))))
			(define (nth s n) (if (= n 0) (stream-car s) (nth (stream-cdr s) (- n 1))))
			(define (without p s)
			  (if (= 0 (remainder (stream-car s) p))
			      (without p (stream-cdr s))
			      (cons-stream (stream-car s) (without p (stream-cdr s)))))
			(define (sieve s) (cons-stream (stream-car s) (sieve (without (stream-car s) (stream-cdr s)))))
			(nth (sieve (from 2)) 2999)`, "27449"},
		{"at the top level of a long file", lox.Language, "class Node {} var n = 0;" + strings.Repeat("n = n + n * 2 - n / 2;", 400) + `
			var last = Node();
			for (var i = 0; i < 2000000; i = i + 1) { last.next = Node(); last = last.next; n = n + 1; }
			n`, "2000000"},
	} {
		allocated := func(mode native.Mode) int64 {
			e := engine.New(engine.Options{Language: c.language, JIT: mode})
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			wantValue(t, e, c.text, c.want)
			runtime.ReadMemStats(&after)
			return int64(after.TotalAlloc - before.TotalAlloc)
		}
		interpreted := allocated(native.Off)
		for _, mode := range []native.Mode{native.Hot, native.Eager} {
			if more := allocated(mode) - interpreted; more > 10<<20 {
				t.Errorf("%s, mode %v allocates %d MiB more than the interpreter", c.name, mode, more>>20)
			}
		}
	}
}

// Go's decoder is the independent check of our encoder.
func TestAllCodeCanBeListed(t *testing.T) {
	needMachineCode(t)
	var listing strings.Builder
	for seed := range uint64(4) {
		for language, generate := range generators {
			e := engine.New(engine.Options{Language: language, JIT: native.Stress})
			e.Native.Listing = &listing
			run(t.Context(), e, generate(seed, 8), engine.RunOptions{})
		}
	}
	if text := listing.String(); !strings.Contains(text, "; exit: a check failed") || strings.Contains(text, codegen.Undecodable) {
		t.Errorf("got\n%s", text)
	}
}

// A notifier passes on that something was written, without waiting.
type notifier chan<- struct{}

func (n notifier) Write(text []byte) (int, error) {
	select {
	case n <- struct{}{}:
	default:
	}
	return len(text), nil
}

// The default mode compiles on another goroutine, at times that depend on the clock. Meanwhile
// these entries change what the job has taken as constant. With -race, this also finds what it shares.
func TestCodeIsCompiledWhileTheProgramChanges(t *testing.T) {
	needMachineCode(t)
	e := engine.New(engine.Options{Language: lox.Language, JIT: native.On})
	wantValue(t, e, "fun sum() { var s = 0; for (var i = 0; i < 3000; i = i + 1) s = s + Box(i).scaled(); return s; } 0", "0")
	for round := 1; e.Native.Compiled < 20 || e.Native.Runs == 0; round++ {
		if round == 100_000 {
			t.Fatalf("got %+v", e.Native.Statistics)
		}
		wantValue(t, e, fmt.Sprintf(`class Box { init(n) { this.n = n; } scaled() { return this.n * %d; } }
			sum() + sum() + sum()`, round%10), fmt.Sprint(3*4498500*(round%10)))
	}
}

func TestCodeThatKeepsStoppingIsLeftToTheInterpreter(t *testing.T) {
	needMachineCode(t)
	e := engine.New(engine.Options{Language: lox.Language, JIT: native.On})
	var text strings.Builder
	for i := range 300 { // so many fields go in a hash table, which machine code leaves to Go
		fmt.Fprintf(&text, "wide.f%d = 1;", i)
	}
	wantValue(t, e, "class Wide {} var wide = Wide();"+text.String()+`
		fun sum() { var s = 0; for (var i = 0; i < 1000000; i = i + 1) s = s + wide.f7; return s; } 0`, "0")
	for round := 0; e.Native.Compiled == 0 && round < 1000; round++ {
		wantValue(t, e, "sum()", "1000000")
	}
	before := e.Native.Statistics
	wantValue(t, e, "sum()", "1000000")
	if after := e.Native.Statistics; after.Rests == before.Rests || after.Refuels > before.Refuels+1 {
		t.Errorf("got %+v, and then %+v", before, after)
	}
}

func TestMemoryForCodeIsBounded(t *testing.T) {
	needMachineCode(t)
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "fun f%d() { return %[1]d; } f%[1]d();", i)
	}
	e := engine.New(engine.Options{Language: lox.Language, JIT: native.Eager})
	wantValue(t, e, text.String()+"f7()", "7")
	if s := e.Native.Statistics; s.Compiled < 1000 || s.Compiled-s.Discarded > 800 {
		t.Errorf("with many functions, got %+v", s)
	}

	// Few nodes, but each of the 500 branches would need a move for each of the 100 variables.
	text.Reset()
	for i := range 100 {
		fmt.Fprintf(&text, "var v%d = n + %[1]d;", i)
	}
	for i := range 500 {
		fmt.Fprintf(&text, "if (n == %d) v%d = 0; else ", i, i%100)
	}
	e = engine.New(engine.Options{Language: lox.Language, JIT: native.Eager})
	wantValue(t, e, "fun f(n) {"+text.String()+"n = 0; return v1 + v2; } f(2)", "3")
	if s := e.Native.Statistics; s.Refused != 1 {
		t.Errorf("with many branches and variables, got %+v", s)
	}
}
