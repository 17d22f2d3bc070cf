// Package parallel works on many items at once, and keeps the results in order.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Map yields what work returns for each item, in the items' order, with one
// worker for each processor. When ctx is done or the loop is left, the context
// of the work in hand is cancelled, and Map waits for that work to return.
func Map[Item, Result any](ctx context.Context, items []Item, work func(context.Context, Item) Result) iter.Seq[Result] {
	return MapOn(ctx, Processors(), items, work)
}

// Processors returns how many workers can run at once.
func Processors() int { return runtime.GOMAXPROCS(0) }

// processorsMu guards changes to their number.
var processorsMu sync.Mutex

// AddProcessor lets Go run one more goroutine at once, until remove is called. One that finds no
// processor free waits tens of milliseconds for Go's scheduler, but the system's lets it in at once.
func AddProcessor() (remove func()) {
	add := func(count int) {
		processorsMu.Lock()
		defer processorsMu.Unlock()
		runtime.GOMAXPROCS(Processors() + count)
	}
	add(1)
	return func() { add(-1) }
}

// MapOn is [Map] with a given number of workers, for work that is itself parallel.
func MapOn[Item, Result any](ctx context.Context, count int, items []Item, work func(context.Context, Item) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		results := make([]chan Result, len(items))
		for i := range results {
			results[i] = make(chan Result, 1)
		}
		var taken atomic.Int64
		for range min(count, len(items)) {
			workers.Go(func() {
				for i := taken.Add(1) - 1; i < int64(len(items)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
					results[i] <- work(ctx, items[i])
				}
			})
		}
		for _, next := range results {
			select {
			case <-ctx.Done():
				return
			case result := <-next:
				if ctx.Err() != nil || !yield(result) {
					return
				}
			}
		}
	}
}
