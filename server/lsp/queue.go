package lsp

import (
	"context"
	"errors"
	"sync/atomic"
)

// errWithdrawn is why a job is cancelled when the client has taken its request back.
var errWithdrawn = errors.New("the request was cancelled")

// A queue does a document's runs and evaluations, one at a time and in order.
// It belongs to the read loop.
type queue struct {
	wanted context.Context // of the jobs since the last stop; nil if there are none
	cancel context.CancelCauseFunc
	last   <-chan struct{} // closed when all jobs so far have ended; nil if there were none
}

// stop cancels the job in progress and those that wait.
func (q *queue) stop(reason error) {
	if q.wanted != nil {
		q.cancel(reason)
		q.wanted = nil
	}
}

// untilStop returns a context that the next stop ends.
func (q *queue) untilStop(parent context.Context) context.Context {
	if q.wanted == nil {
		q.wanted, q.cancel = context.WithCancelCause(parent)
	}
	return q.wanted
}

func (q *queue) isIdle() bool {
	select {
	case <-q.last:
		return true
	default:
		return q.last == nil
	}
}

// A job is one use of a document's interpreter. Its context may have ended
// before it starts.
type job func(ctx context.Context) (any, error)

// enqueue, on the read loop, has a job done after those before it. The work
// returned waits for its answer, and cancels it if asker ends first.
func (s *server) enqueue(asker context.Context, q *queue, do job) work {
	ctx, cancel := context.WithCancelCause(q.untilStop(s.ctx))
	previous, done := q.last, make(chan struct{})
	q.last = done

	var started atomic.Bool
	var result any
	var err error
	go func() {
		defer close(done)
		defer cancel(nil)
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
			cancel(errWithdrawn)
			if !started.Load() {
				return nil, asker.Err()
			}
			<-done // so that nothing of a cancelled run follows its reply
		}
		return result, err
	}
}
