package lsp

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"lectern/interp/engine"
)

// errSuperseded is why a run is cancelled when nobody wants its end shown.
var errSuperseded = errors.New("a newer run took its place")

// A runner does a document's runs and evaluations, one at a time and in order.
type runner struct {
	// These belong to the read loop.
	wanted context.Context // of the jobs since the last stop; nil if there are none
	cancel context.CancelCauseFunc
	last   <-chan struct{} // closed when all jobs so far have ended; nil if there were none

	mu   sync.Mutex
	idle *interpreter // nil if there is none, or a job has it
}

// An interpreter is the state that runs have left.
type interpreter struct {
	*engine.Engine
	// ranBuffer is false if static errors have kept the buffer from running.
	ranBuffer bool
}

func newInterpreter(d *document, limits settings) *interpreter {
	return &interpreter{Engine: engine.New(engine.Options{Language: d.language, MaxMemory: limits.maxMemory})}
}

// stop cancels the job in progress and those that wait.
func (r *runner) stop(reason error) {
	if r.wanted != nil {
		r.cancel(reason)
		r.wanted = nil
	}
}

// swap replaces the idle interpreter. A job takes it out while it runs, so that
// no request waits for it.
func (r *runner) swap(next *interpreter) (previous *interpreter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	previous, r.idle = r.idle, next
	return previous
}

// discard drops the interpreter.
func (r *runner) discard() {
	if r.swap(nil) != nil {
		releaseMemory()
	}
}

func (r *runner) ranBuffer() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.idle != nil && r.idle.ranBuffer
}

// global shows the value of a global, unless a run is in progress.
func (r *runner) global(name string) (shown string, found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.idle == nil {
		return "", false
	}
	value, found := r.idle.Global(name)
	return value.String(), found
}

// A job is one turn at a document's interpreter. Its context may have ended
// before it starts.
type job func(ctx context.Context) (any, error)

// enqueue, on the read loop, has a job done after those before it. The work
// returned waits for its answer, and cancels it if asker ends first.
func (s *server) enqueue(asker context.Context, r *runner, do job) work {
	if r.wanted == nil {
		r.wanted, r.cancel = context.WithCancelCause(s.ctx)
	}
	ctx, cancel := context.WithCancel(r.wanted)
	previous, done := r.last, make(chan struct{})
	r.last = done

	var started atomic.Bool
	var result any
	var err error
	go func() {
		defer close(done)
		defer cancel()
		defer s.recoverAs(&err)
		if previous != nil {
			<-previous
		}
		started.Store(true)
		result, err = do(ctx)
	}()
	return func() (any, error) {
		select {
		case <-done:
		case <-asker.Done():
			cancel()
			if !started.Load() {
				return nil, asker.Err()
			}
			<-done // so that nothing of a cancelled run follows its reply
		}
		return result, err
	}
}
