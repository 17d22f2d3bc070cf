package regalloc

import (
	"math"
	"slices"

	"lectern/interp/internal/bitset"
	"lectern/interp/native/ir"
)

// A value is live at a place if some path from there still uses it.

// numberValues gives new IDs, from 1, to the nodes that need a register. The few that are
// used outside their own block come first, so that the sets of liveIn need room only for them.
// It returns the first ID after those, and after all.
func numberValues(graph *ir.Graph) (crossing, count int) {
	// Until a value has its ID, it has a negative number that names its block.
	markOf := func(b *ir.Block) int32 { return int32(-1 - b.Index) }
	eachValue := func(visit func(*ir.Node, *ir.Block)) {
		for _, b := range graph.Blocks {
			for _, phi := range b.Phis {
				visit(phi, b)
			}
			for _, n := range b.Nodes {
				if n.NeedsRegister() {
					visit(n, b)
				}
			}
		}
	}
	count = 1
	number := func(n *ir.Node, _ *ir.Block) {
		if n.ID < 0 {
			n.ID = int32(count)
			count++
		}
	}
	eachValue(func(n *ir.Node, b *ir.Block) { n.ID = markOf(b) })
	for _, b := range graph.Blocks {
		use := func(n *ir.Node) {
			if n.ID != markOf(b) {
				number(n, b)
			}
		}
		for _, n := range b.Nodes {
			n.Inputs(use)
		}
		for _, next := range b.Successors {
			for _, phi := range next.Phis {
				use(phi.Args[b.PhiIndex()])
			}
		}
	}
	crossing = count
	eachValue(number)
	return crossing, count
}

// findLiveness fills in liveIn. It goes backward through the blocks until nothing changes.
func (a *allocator) findLiveness() {
	live := a.live
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(a.graph.Blocks) {
			a.liveOut(b, live)
			for _, n := range slices.Backward(b.Nodes) {
				stepBack(n, live, nil)
			}
			for _, phi := range b.Phis {
				live.Remove(phi.ID)
			}
			grew := a.liveIn.Row(b.Index).AddAll(live)
			changed = changed || grew && b.LoopEnd() != nil
		}
	}
}

// liveOut sets live to the values that are live at the end of a block.
func (a *allocator) liveOut(b *ir.Block, live bitset.Set) {
	clear(live)
	for _, next := range b.Successors {
		live.AddAll(a.liveIn.Row(next.Index))
		for _, phi := range next.Phis {
			if arg := phi.Args[b.PhiIndex()]; arg.NeedsRegister() {
				live.Add(arg.ID)
			}
		}
	}
}

// stepBack turns the values that are live after a node into those live before it.
// It calls lastUse, if that is not nil, for each value that the node is the last to use.
func stepBack(n *ir.Node, live bitset.Set, lastUse func(*ir.Node)) {
	if n.NeedsRegister() {
		live.Remove(n.ID)
	}
	n.Inputs(func(input *ir.Node) {
		if input.NeedsRegister() && !live.Has(input.ID) {
			live.Add(input.ID)
			if lastUse != nil {
				lastUse(input)
			}
		}
	})
}

// findUses numbers the nodes in the order of the blocks, and notes where each value
// must be in a register. An exit is no such place: it can read a spilled value.
func (a *allocator) findUses() {
	position := int32(0)
	for _, b := range a.graph.Blocks {
		a.blocks[b.Index].start = position
		for _, phi := range b.Phis {
			a.values[phi.ID].node = phi
		}
		for _, n := range b.Nodes {
			if n.NeedsRegister() {
				a.values[n.ID].node = n
			}
			for _, arg := range n.Args {
				a.addUse(arg, position)
			}
			position++
		}
		a.blocks[b.Index].end = position
		if len(b.Successors) == 1 {
			for _, phi := range b.Successors[0].Phis {
				if arg := phi.Args[b.PhiIndex()]; arg.NeedsRegister() {
					a.addUse(arg, position-1)
					a.values[arg.ID].feeds = phi
				}
			}
		}
	}
}

func (a *allocator) addUse(n *ir.Node, position int32) {
	if n.NeedsRegister() {
		a.values[n.ID].uses = a.positions.Append(a.values[n.ID].uses, position)
	}
}

// A span is the positions of a loop's nodes.
type span struct{ start, end int32 }

// nextUse returns about how far the current position is from the next use of a value.
func (a *allocator) nextUse(n *ir.Node) int32 {
	uses := a.values[n.ID].uses
	next, _ := slices.BinarySearch(uses, a.position)
	// A use in the next round of this loop comes before any use after the loop.
	if len(a.loops) > 0 {
		loop := a.loops[len(a.loops)-1]
		if next == len(uses) || uses[next] >= loop.end {
			if first, _ := slices.BinarySearch(uses, loop.start); first < next {
				return loop.end - a.position + uses[first] - loop.start
			}
			return math.MaxInt32
		}
	}
	if next == len(uses) {
		return math.MaxInt32
	}
	return uses[next] - a.position
}
