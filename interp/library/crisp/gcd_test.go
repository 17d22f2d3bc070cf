package crisp_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand"
	"runtime"
	"strings"
	"testing"
	"time"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

func TestGCDOfHugeInts(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	number := func(bits uint) *big.Int { return new(big.Int).Rand(random, new(big.Int).Lsh(big.NewInt(1), bits)) }
	for i, bits := range [][3]uint{
		{90_000, 90_000, 9}, {70_000, 150_000, 999}, {150_000, 70_000, 64}, {20_000, 20_000, 70_000}, {9, 9, 70_000}, {99, 70_000, 70_000},
	} {
		common := number(bits[2])
		x, y := new(big.Int).Mul(number(bits[0]), common), new(big.Int).Mul(number(bits[1]), common)
		program := fmt.Sprintf("(= %v (gcd %s%v %s%v))", new(big.Int).GCD(nil, nil, x, y), "-"[:i%2], x, "-"[:i/2%2], y)
		if shown, err := run(t.Context(), engine.Options{}, program); shown != "true" {
			t.Errorf("factors of %v bits: got %s (%v)", bits, shown, err)
		}
	}
}

// stopSoon cancels a run a moment after it prints.
type stopSoon context.CancelFunc

func (cancel stopSoon) Write(text []byte) (int, error) {
	time.AfterFunc(20*time.Millisecond, cancel)
	return len(text), nil
}

func TestAStoppedGCDLeavesNoWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const program = "(let ((a (expt 3 1500000)) (b (expt 5 1000000))) (newline) (gcd a b))"
	if _, err := runTo(ctx, stopSoon(cancel), engine.Options{}, program); diagnosticOf(err).Code != diag.Interrupted {
		t.Errorf("got %v, want an interruption", err)
	}
	stacks := make([]byte, 1<<20)
	if text := string(stacks[:runtime.Stack(stacks, true)]); strings.Contains(text, "math/big") {
		t.Errorf("the work goes on:\n%s", text)
	}
}
