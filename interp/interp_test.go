package interp_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"runtime"
	"strings"
	"sync"
	"testing"

	"lectern/interp"
)

func TestCallsTakeTurns(t *testing.T) {
	ctx, in := t.Context(), must(interp.New(interp.Options{}))
	check(in.Define(ctx, "one", 0, func(ctx context.Context, _ []interp.Value) (any, error) {
		runtime.Gosched()
		return in.Eval(ctx, "inner", `"a" + "b"; 1`)
	}))
	must(in.Eval(ctx, "test", "var n = 0; fun bump() { n = n + one(); }"))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 100 {
				must(in.Call(ctx, "bump"))
			}
		})
	}
	group.Wait()
	if got := must(in.Get(ctx, "n")).Interface(); got != 800.0 {
		t.Errorf("n is %v", got)
	}
}

func TestContextOfFinishedFuncWaitsLikeAnyOther(t *testing.T) {
	in := must(interp.New(interp.Options{}))
	var kept context.Context
	check(in.Define(t.Context(), "keep", 0, func(ctx context.Context, _ []interp.Value) (any, error) {
		kept = ctx
		return nil, nil
	}))
	must(in.Call(t.Context(), "keep"))
	if got := must(in.Eval(kept, "test", "1 + 2")).String(); got != "3" {
		t.Errorf("got %s", got)
	}
}

func TestValuesOutliveCollections(t *testing.T) {
	ctx, in := t.Context(), must(interp.New(interp.Options{MaxMemory: 4 << 20}))
	box := must(in.Eval(ctx, "test", `class Box {} fun make() { var b = Box(); b.text = "a" + "b"; return b; } make()`))
	must(in.Eval(ctx, "test", "for (var i = 0; i < 300000; i = i + 1) make();"))
	if got := must(box.Property(ctx, "text")).Interface(); got != "ab" {
		t.Errorf("got %v", got)
	}
}

func TestWrongUsesAreErrors(t *testing.T) {
	ctx := t.Context()
	lox, other := must(interp.New(interp.Options{MaxMemory: 4 << 20})), must(interp.New(interp.Options{}))
	crisp, kaleidoscope := must(interp.New(interp.Options{Language: "crisp"})), must(interp.New(interp.Options{Language: "kaleidoscope"}))
	class := must(other.Eval(ctx, "test", "class C {} C"))
	cyclic := []any{nil}
	cyclic[0] = cyclic
	failure := func(_ any, err error) error { return err }

	for want, err := range map[string]error{
		"another interpreter":     lox.Set(ctx, "x", class),
		"no value for a Go chan":  lox.Set(ctx, "x", make(chan int)),
		"no value for a Go []":    lox.Set(ctx, "x", []any{1}),
		"is exactly":              lox.Set(ctx, "x", math.MaxInt64),
		"out-of-memory":           lox.Set(ctx, "x", strings.Repeat("x", 8<<20)),
		"cyclic":                  crisp.Set(ctx, "x", cyclic),
		"no global variables":     kaleidoscope.Set(ctx, "x", 1),
		"no value for a Go bool":  failure(kaleidoscope.Call(ctx, "sin", true)),
		`"x" is not defined`:      failure(lox.Call(ctx, "x")),
		"takes 0 arguments":       failure(class.Call(ctx, 1)),
		"C is not an instance":    failure(class.Property(ctx, "x")),
		"C is not a list":         failure(class.Elements(ctx)),
		"there is no value":       failure(interp.Value{}.Call(ctx)),
		"there is no language":    failure(interp.New(interp.Options{Language: "cobol"})),
		"exited with status 3":    failure(lox.Eval(ctx, "test", "exit(3);")),
		"test:1:8: error[missing": failure(lox.Eval(ctx, "test", "print 1 print 2;")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNaNFromGoStaysANumber(t *testing.T) {
	ctx, in := t.Context(), must(interp.New(interp.Options{}))
	check(in.Set(ctx, "x", math.Float64frombits(0xFFFE_0000_0000_0008)))
	if got := must(in.Eval(ctx, "test", "x")).String(); got != "nan" {
		t.Errorf("got %s", got)
	}
}

func TestFuncErrorsAndPanicsLeaveItUsable(t *testing.T) {
	ctx, in := t.Context(), must(interp.New(interp.Options{Language: "kaleidoscope"}))
	refusal := errors.New("no")
	check(in.Define(ctx, "fail", 1, func(_ context.Context, args []interp.Value) (any, error) {
		if args[0].Interface() == 1.0 {
			panic(refusal)
		}
		return nil, refusal
	}))
	if _, err := in.Eval(ctx, "test", "extern fail(x); fail(0)"); !errors.Is(err, refusal) {
		t.Errorf("got %v", err)
	}
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the panic did not reach the host")
			}
		}()
		must(in.Eval(ctx, "test", "fail(1)"))
	}()
	if got := must(in.Eval(ctx, "test", "1 + 2")).Interface(); got != 3.0 {
		t.Errorf("got %v", got)
	}
}

func TestEndlessRecursionThroughGo(t *testing.T) {
	ctx, in := t.Context(), must(interp.New(interp.Options{}))
	check(in.Define(ctx, "again", 0, func(ctx context.Context, _ []interp.Value) (any, error) { return in.Call(ctx, "f") }))
	_, err := in.Eval(ctx, "test", "fun f() { again(); } f();")
	if failure, ok := errors.AsType[*interp.Error](err); !ok || failure.Code != "stack-overflow" {
		t.Errorf("got %v", err)
	}
}

func TestIntTooLargeForTheHeapIsRefused(t *testing.T) {
	digits := make([]big.Word, 1<<24)
	digits[len(digits)-1] = 1
	err := must(interp.New(interp.Options{Language: "crisp"})).Set(t.Context(), "n", new(big.Int).SetBits(digits))
	if failure, _ := errors.AsType[*interp.Error](err); failure == nil || failure.Code != "out-of-memory" {
		t.Errorf("got %v", err)
	}
}
