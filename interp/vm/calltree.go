package vm

import (
	"slices"
	"time"

	"lectern/interp/bytecode"
)

// A Sample is the time that was spent with one stack of calls.
type Sample struct {
	// Stack starts with the line that was running. A recursion is folded: each line
	// that has a call in progress is there once.
	Stack []Site
	Weight
}

// A callTree gathers a [Sampler]'s ticks by their stacks. Only the run's goroutine uses it.
type callTree struct {
	machine *Machine
	root    *callNode
	*places
	// atAddress caches the places of instructions.
	atAddress map[Value]place

	// callers holds who had called each function when it was last seen on the stack. For a
	// tick that is nearly always just now, but a tail call may have taken its frame meanwhile.
	callers map[*bytecode.Function]*callNode
	// latest is the stack that was seen last.
	latest *callNode
	// unplaced holds the ticks in functions that have not been seen yet.
	unplaced map[position]Weight

	// nextWalk is the earliest time to look at the stack again.
	nextWalk  time.Time
	addresses []Value
}

// A callNode is a stack: its parent's, and one more site.
type callNode struct {
	parent   *callNode
	site     Site
	children map[Site]*callNode
	Weight
}

func newCallTree(m *Machine, unit *bytecode.Unit) callTree {
	root := &callNode{}
	return callTree{
		machine: m, root: root, latest: root, atAddress: map[Value]place{},
		places:  &places{unit: unit, prelude: m.Library.Prelude, numbers: map[placeKey]uint64{}},
		callers: map[*bytecode.Function]*callNode{}, unplaced: map[position]Weight{},
	}
}

func (t *callTree) placeAt(address Value) place {
	p, isKnown := t.atAddress[address]
	if isKnown {
		return p
	}
	u, at := t.machine.locate(address)
	if u == nil || !t.isLasting(u.Unit) {
		return place{}
	}
	p.function = u.FunctionAt(at)
	if u.Unit == t.unit {
		p.sites = []Site{t.siteOf(p.function, at)}
	}
	t.atAddress[address] = p
	return p
}

// add puts ticks in the tree. The machine's frame is that of the instruction at pc.
func (t *callTree) add(ticks map[position]Weight, pc Value) {
	// A stack can be half a million calls deep. Walks get a fiftieth of the run's time.
	const restFactor = 50
	if start := time.Now(); !start.Before(t.nextWalk) {
		t.walk(pc)
		t.nextWalk = start.Add(restFactor * time.Since(start))
	}
	t.place(ticks, nil)
}

// walk notes the callers of each function on the stack.
func (t *callTree) walk(pc Value) {
	t.addresses = t.addresses[:0]
	for address := range t.machine.callsFrom(pc) {
		// Of a call that repeats itself, the outermost and the innermost are enough.
		if n := len(t.addresses); n < 2 || t.addresses[n-1] != address || t.addresses[n-2] != address {
			t.addresses = append(t.addresses, address)
		}
	}
	t.latest = t.root
	for _, address := range slices.Backward(t.addresses) {
		p := t.placeAt(address)
		if p.function != nil {
			t.callers[p.function] = t.latest
		}
		for _, site := range p.sites {
			t.latest = t.latest.call(site)
		}
	}
}

// place adds ticks below their callers. Where those are unknown it takes
// otherwise, or if that is nil, leaves the tick for later.
func (t *callTree) place(ticks map[position]Weight, otherwise *callNode) {
	for at, weight := range ticks {
		t.unplaced[at] = t.unplaced[at].plus(weight)
	}
	for at, weight := range t.unplaced {
		p := t.placeAt(at.instruction)
		if at.inMachineCode != 0 {
			p = t.withNumber(at.inMachineCode)
		}
		node := t.callers[p.function]
		switch {
		case node != nil:
		case p.function == nil:
			node = t.latest
		case otherwise != nil:
			node = otherwise
		default:
			continue
		}
		for i, site := range p.sites {
			if i < len(p.sites)-1 {
				node = node.call(site)
			} else {
				node = node.child(site)
			}
		}
		node.Weight = node.plus(weight)
		delete(t.unplaced, at)
	}
}

// call is child, but folds a recursion.
func (n *callNode) call(site Site) *callNode {
	for outer := n; outer != nil; outer = outer.parent {
		if outer.site == site {
			return n
		}
	}
	return n.child(site)
}

func (n *callNode) child(site Site) *callNode {
	if n.children == nil {
		n.children = map[Site]*callNode{}
	}
	if n.children[site] == nil {
		n.children[site] = &callNode{parent: n, site: site}
	}
	return n.children[site]
}

// finish adds the last ticks, and returns all that are in the unit's code.
func (t *callTree) finish(ticks map[position]Weight) (samples []Sample) {
	t.place(ticks, t.root)
	for pending := []*callNode{t.root}; len(pending) > 0; pending = pending[1:] {
		for _, node := range pending[0].children {
			pending = append(pending, node)
			if node.Samples > 0 {
				samples = append(samples, Sample{t.stackOf(node), node.Weight})
			}
		}
	}
	return samples
}

func (t *callTree) stackOf(node *callNode) (stack []Site) {
	for ; node != t.root; node = node.parent {
		stack = append(stack, node.site)
	}
	return stack
}
