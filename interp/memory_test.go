package interp_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"weak"

	"lectern/interp"
)

var definitions = flag.Int("definitions", 12_000, "how often TestDefinitionsAreFreed makes each kind of definition")

func TestDroppedValuesAreFreed(t *testing.T) {
	ctx := t.Context()
	crisp := must(interp.New(interp.Options{Language: "crisp", MaxMemory: 8 << 20}))
	check(crisp.Define(ctx, "ignore", 1, func(context.Context, []interp.Value) (any, error) { return nil, nil }))
	kept := must(crisp.Eval(ctx, "a", "(define (make) (range 0 10000)) (list 1 2)"))

	must(crisp.Eval(ctx, "b", "(let go ((i 0)) (when (< i 200) (ignore (make)) (go (+ i 1))))"))
	for range 200 {
		must(crisp.Call(ctx, "make"))
	}
	for range 200 {
		check(crisp.Set(ctx, "last", must(crisp.Eval(ctx, "c", "(make)"))))
	}
	if sum := must(crisp.Call(ctx, "apply", must(crisp.Get(ctx, "+")), kept)); sum.Interface() != int64(3) {
		t.Errorf("the value that was kept adds up to %v", sum)
	}
}

func TestReplacedGoFunctionsAreFreed(t *testing.T) {
	for _, language := range []string{"lox", "kaleidoscope", "crisp"} {
		in := must(interp.New(interp.Options{Language: language}))
		var all []weak.Pointer[[1024]byte]
		for range 2000 {
			data := new([1024]byte)
			all = append(all, weak.Make(data))
			check(in.Define(t.Context(), "f", 0, func(context.Context, []interp.Value) (any, error) { return data[0], nil }))
		}
		runtime.GC()
		alive := 0
		for _, data := range all {
			if data.Value() != nil {
				alive++
			}
		}
		if alive == 0 || alive > 50 {
			t.Errorf("%s keeps %d closures", language, alive)
		}
		runtime.KeepAlive(in)
	}
}

// liveBytes returns the size of all that Go's collector cannot free.
func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// Each # becomes the number of the round. The REPL of the command line has a test like this in package repl.
func TestDefinitionsAreFreed(t *testing.T) {
	for _, c := range []struct{ kind, language, text string }{
		{"function", "lox", "fun f(x) { return x + #; } f(1);"},
		{"class", "lox", "class P { m#() { return 1; } } P().m#();"},
		{"shape", "lox", "{ class S {} var s = S(); s.a# = 1; s.b# = 2; }"},
		{"operator", "kaleidoscope", "def binary| 5 (a b) a + #; 1 | 2;"},
		{"macro", "crisp", "(defmacro m (x) `(+ ,x #)) (m 1)"},
		{"symbol", "crisp", "(list 's# (string->symbol \"t#\"))"},
		{"Go function", "lox", ""},
	} {
		t.Run(c.kind, func(t *testing.T) {
			const limit = 2 << 20
			in := must(interp.New(interp.Options{Language: c.language, MaxMemory: limit, Stdout: io.Discard}))
			before := liveBytes()
			for i := range *definitions {
				if c.text == "" {
					check(in.Define(t.Context(), "f", 0, func(context.Context, []interp.Value) (any, error) { return i, nil }))
					must(in.Call(t.Context(), "f"))
				} else {
					must(in.Eval(t.Context(), "entry", strings.ReplaceAll(c.text, "#", fmt.Sprint(i))))
				}
			}
			growth := liveBytes() - before
			t.Logf("%d definitions leave %d KiB", *definitions, growth>>10)
			if growth > 2*limit {
				t.Error("that is more than the limit allows for")
			}
			runtime.KeepAlive(in)
		})
	}
}
