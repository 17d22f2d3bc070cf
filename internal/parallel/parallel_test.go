package parallel_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"lectern/internal/parallel"
	"lectern/internal/test/testenv"
)

func TestEachItemIsWorkedOnOnce(t *testing.T) {
	testenv.UseProcessors(t, 4)
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.Int()).Draw(t, "items")
		var calls atomic.Int64
		got := slices.Collect(parallel.Map(context.Background(), items, func(_ context.Context, item int) int {
			calls.Add(1)
			return item
		}))
		if !slices.Equal(got, items) || int(calls.Load()) != len(items) {
			t.Errorf("got %v from %d calls", got, calls.Load())
		}
	})
}

func TestResultsKeepTheirOrderWhenTheLastIsDoneFirst(t *testing.T) {
	testenv.UseProcessors(t, 3)
	done := []chan struct{}{make(chan struct{}), make(chan struct{}), make(chan struct{})}
	got := slices.Collect(parallel.Map(t.Context(), []int{0, 1, 2}, func(_ context.Context, i int) int {
		defer close(done[i])
		if i < 2 {
			<-done[i+1]
		}
		return i
	}))
	if !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestLeavingTheLoopCancelsTheWorkAndWaitsForIt(t *testing.T) {
	const workers = 2
	testenv.UseProcessors(t, workers)
	var started, finished atomic.Int64
	items := append([]bool{false}, slices.Repeat([]bool{true}, 100)...)
	for range parallel.Map(t.Context(), items, func(ctx context.Context, waits bool) bool {
		started.Add(1)
		defer finished.Add(1)
		if waits {
			<-ctx.Done()
		}
		return waits
	}) {
		break
	}
	if started.Load() > 1+workers || finished.Load() != started.Load() {
		t.Errorf("%d were started and %d finished", started.Load(), finished.Load())
	}
}

// Work that was cancelled has not been done, so what it returns means nothing.
func TestNoResultComesAfterACancellation(t *testing.T) {
	testenv.UseProcessors(t, 2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for result := range parallel.Map(ctx, []int{1, 2, 3}, func(_ context.Context, item int) int {
		cancel()
		return item
	}) {
		t.Errorf("got %d", result)
	}
}
