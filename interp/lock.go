package interp

import (
	"context"

	"lectern/interp/vm"
)

// A lock guards the engine. It is re-entrant by way of contexts: while the
// program is inside a Go function, that function's context carries a new lock,
// which lies inside the one that is held.
//
//	Eval(ctx)               holds the outermost lock
//	  the program calls f   whose context, inner, has a lock of its own
//	    Call(inner)         takes that, while Call(ctx) on another goroutine waits
type lock struct {
	// free holds a token while nobody has the lock. It is closed once the Go
	// function has returned, and a late caller then waits for outer.
	free  chan struct{}
	outer *lock
}

func newLock(outer *lock) *lock {
	l := &lock{free: make(chan struct{}, 1), outer: outer}
	l.unlock()
	return l
}

func (l *lock) unlock() { l.free <- struct{}{} }

// lockKey is the key of an interpreter's lock in a context.
type lockKey struct{ in *Interpreter }

func (in *Interpreter) lockOf(ctx context.Context) *lock {
	if l, found := ctx.Value(lockKey{in}).(*lock); found {
		return l
	}
	return in.outermost
}

// acquire waits for the context's lock, which the caller must unlock.
func (in *Interpreter) acquire(ctx context.Context) (*lock, error) {
	l := in.lockOf(ctx)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case _, open := <-l.free:
			if open {
				return l, nil
			}
			l = l.outer
		}
	}
	return nil, ctx.Err()
}

// locked uses the engine, and turns the result into what the host may keep.
func (in *Interpreter) locked(ctx context.Context, use func() (vm.Value, error)) (Value, error) {
	l, err := in.acquire(ctx)
	if err != nil {
		return Value{}, err
	}
	defer l.unlock()
	v, err := use()
	if err != nil {
		return Value{}, toHostError(ctx, err)
	}
	return in.toHost(v), nil
}

// callOut runs the host's code on the program's behalf. It returns once no call
// that was made with the new context is in progress.
func (in *Interpreter) callOut(host func(context.Context)) {
	ctx := in.engine.Machine.Context()
	inner := newLock(in.lockOf(ctx))
	defer func() {
		<-inner.free
		close(inner.free)
	}()
	host(context.WithValue(ctx, lockKey{in}, inner))
}
