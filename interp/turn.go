package interp

import (
	"context"
	"sync"

	"lectern/interp/vm"
)

// A turn is the right to use the engine. While the program is inside a Go
// function, that function's context carries a new turn, inside the one that is taken.
type turn struct {
	// free holds a token while nobody has the turn. It is closed once the
	// function has returned, and the turn is then outer's to give.
	free  chan struct{}
	outer *turn
}

func newTurn(outer *turn) *turn {
	t := &turn{free: make(chan struct{}, 1), outer: outer}
	t.release()
	return t
}

func (t *turn) release() { t.free <- struct{}{} }

// turnKey is the key of an interpreter's turn in a context.
type turnKey struct{ in *Interpreter }

func (in *Interpreter) turnOf(ctx context.Context) *turn {
	if t, found := ctx.Value(turnKey{in}).(*turn); found {
		return t
	}
	return in.outermost
}

// take waits for the context's turn, which the caller must release.
func (in *Interpreter) take(ctx context.Context) (*turn, error) {
	for t := in.turnOf(ctx); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case _, open := <-t.free:
			if open {
				in.dropped.release(in.engine.Machine)
				return t, nil
			}
			t = t.outer
		}
	}
	return nil, ctx.Err()
}

// inTurn uses the engine, and turns the outcome into what the host may keep.
func (in *Interpreter) inTurn(ctx context.Context, use func() (vm.Value, error)) (Value, error) {
	t, err := in.take(ctx)
	if err != nil {
		return Value{}, err
	}
	defer t.release()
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
	inner := newTurn(in.turnOf(ctx))
	defer func() {
		<-inner.free
		close(inner.free)
	}()
	host(context.WithValue(ctx, turnKey{in}, inner))
}

// droppedHandles are those whose Values Go has collected. They wait for the next
// turn. It is apart from its Interpreter, so that a cleanup does not keep that alive.
type droppedHandles struct {
	mu      sync.Mutex
	handles []*vm.Handle
}

func (d *droppedHandles) add(h *vm.Handle) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.handles = append(d.handles, h)
}

func (d *droppedHandles) release(m *vm.Machine) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, h := range d.handles {
		m.Release(h)
	}
	d.handles = nil
}
