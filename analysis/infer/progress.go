package infer

import (
	"math"
	"sync"
	"sync/atomic"
)

// The types of a large tree are worked out on a goroutine of their own, node by node. Lint goes
// through the tree in the same order, so on a second processor it can follow close behind:
//
//	| nodes whose types are final | nodes to come |
//	   lint ---------->     infer ->
//
// The methods of a Result wait for what they read, so lint's findings do not depend on the timing.

const (
	// stepSize is how many nodes get their types before the readers are told.
	stepSize = 4096
	// A tree of fewer steps is done before a second processor would be of use.
	fewestSteps = 4
)

// progress counts the nodes, from the first, whose types are final.
type progress struct {
	count   atomic.Uint32
	mu      sync.Mutex
	changed sync.Cond
}

func (p *progress) advance(count uint32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.count.Store(count)
	p.changed.Broadcast()
}

// awaitNode returns once the count has passed a node.
func (p *progress) awaitNode(n uint32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.count.Load() <= n {
		p.changed.Wait()
	}
}

// start does the work on a small tree at once, and has that on a large one done by another goroutine.
func (r *Result) start(work func()) {
	r.progress.changed.L = &r.progress.mu
	r.finish = sync.OnceFunc(func() {
		defer r.progress.advance(math.MaxUint32) // past every node, also after a panic
		work()
	})
	if len(r.types) < fewestSteps*stepSize {
		r.finish()
		return
	}
	go func() {
		defer func() { _ = recover() }() // Wait panics with the same value, where the caller can recover
		r.finish()
	}()
}

// Wait returns once all types are worked out. If the other goroutine has not begun, it does the work itself.
func (r *Result) Wait() { r.finish() }
