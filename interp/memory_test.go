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

	"lectern/analysis"
	"lectern/internal/feed"
	"lectern/interp"
	"lectern/interp/engine"
	"lectern/interp/repl"
)

var definitions = flag.Int("definitions", 5000, "how often TestDefinitionsAreFreed makes each kind of definition")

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

// smallLimit is a memory limit that a few thousand definitions would pass, if they were kept.
const smallLimit = 1 << 20

func numbered(text string, round int) string { return strings.ReplaceAll(text, "#", fmt.Sprint(round)) }

// staysFlat runs a loop, and fails if that leaves more than the limit and the given text account for.
func staysFlat(t *testing.T, loop func() (interpreter any, textBytes int)) {
	before := liveBytes()
	interpreter, text := loop()
	growth := liveBytes() - before
	runtime.KeepAlive(interpreter)
	t.Logf("%d rounds leave %d KiB, with %d KiB of text", *definitions, growth>>10, text>>10)
	if growth > 2*smallLimit+text*5/4 { // a growing slice has up to a quarter to spare
		t.Error("that is too much")
	}
}

// evaluateOften defines something over and over with Eval.
func evaluateOften(ctx context.Context, language, text string) (interpreter any, textBytes int) {
	in := must(interp.New(interp.Options{Language: language, MaxMemory: smallLimit}))
	for i := range *definitions {
		must(in.Eval(ctx, "entry", numbered(text, i)))
	}
	return in, 0
}

// enterOften does so in the REPL of the command line, which keeps the text for :save.
func enterOften(t *testing.T, language, text string) (interpreter any, textBytes int) {
	round := 0
	entries := feed.New(feed.ReaderFunc(func(into []byte) (int, error) {
		if round == *definitions {
			return 0, io.EOF
		}
		round++
		size := copy(into, numbered(text, round)+"\n")
		textBytes += size
		return size, nil
	}))
	e := engine.New(engine.Options{Language: analysis.LanguageNamed(language), MaxMemory: smallLimit})
	session := repl.New(e, repl.Options{Input: &repl.Stream{Feed: entries}, Stdout: io.Discard, Stderr: io.Discard})
	check(session.Run(t.Context()))
	if session.Status() != 0 {
		t.Error("an entry failed")
	}
	return session, textBytes
}

func TestDefinitionsAreFreed(t *testing.T) {
	// Each # becomes the number of the round.
	for _, c := range []struct{ kind, language, text string }{
		{"function", "lox", "fun f(x) { return x + #; } f(1);"},
		{"class", "lox", "class P { m#() { return 1; } } P().m#();"},
		{"shape", "lox", "{ class S {} var s = S(); s.a# = 1; s.b# = 2; }"},
		{"operator", "kaleidoscope", "def binary| 5 (a b) a + #; 1 | 2;"},
		{"macro", "crisp", "(defmacro m (x) `(+ ,x #)) (m 1)"},
		{"symbol", "crisp", "(list 's# (string->symbol \"t#\"))"},
	} {
		t.Run(c.kind+" by Eval", func(t *testing.T) {
			staysFlat(t, func() (any, int) { return evaluateOften(t.Context(), c.language, c.text) })
		})
		t.Run(c.kind+" in the REPL", func(t *testing.T) {
			staysFlat(t, func() (any, int) { return enterOften(t, c.language, c.text) })
		})
	}
	t.Run("Go function", func(t *testing.T) {
		staysFlat(t, func() (any, int) {
			in := must(interp.New(interp.Options{MaxMemory: smallLimit}))
			for range *definitions {
				data := make([]byte, 1024)
				check(in.Define(t.Context(), "f", 0, func(context.Context, []interp.Value) (any, error) { return len(data), nil }))
				must(in.Call(t.Context(), "f"))
			}
			return in, 0
		})
	})
}
