package ir

import "slices"

// A Graph is the code of one function or loop.
type Graph struct {
	// Blocks are in an order in which each comes after its predecessors, except
	// for the ones that jump back to a loop's header. The first is the entry.
	Blocks []*Block
	// Nodes is how many nodes have been made.
	Nodes int

	// chunks hold the nodes. They are used again after a Reset.
	chunks []*[chunkSize]Node
}

const chunkSize = 64

// Reset empties the graph. Building another in the same memory is quicker than in new memory.
func (g *Graph) Reset() { g.Blocks, g.Nodes = g.Blocks[:0], 0 }

// A Block is a run of nodes that is entered only at its start.
//
// A block with two successors is their only predecessor. So the moves that an
// edge needs always have a block to go in.
type Block struct {
	// Index is the block's place in its graph.
	Index int
	Phis  []*Node
	// Nodes ends with a node that leaves the block.
	Nodes        []*Node
	Predecessors []*Block
	Successors   []*Block
	// Cold blocks seldom run, and are laid out after the others.
	Cold bool
}

// New returns a node that is in no block yet.
func (g *Graph) New(op Op, rep Rep, args ...*Node) *Node {
	if g.Nodes == len(g.chunks)*chunkSize {
		g.chunks = append(g.chunks, new([chunkSize]Node))
	}
	n := &g.chunks[g.Nodes/chunkSize][g.Nodes%chunkSize]
	*n = Node{Op: op, Rep: rep, ID: int32(g.Nodes), Origin: n, Bits: 64}
	n.Args = append(n.argStorage[:0], args...)
	g.Nodes++
	return n
}

// Link adds an edge between two blocks.
func Link(from, to *Block) {
	from.Successors = append(from.Successors, to)
	to.Predecessors = append(to.Predecessors, from)
}

// LoopEnd returns the last block that jumps back to b, or nil if b starts no loop.
func (b *Block) LoopEnd() *Block {
	var end *Block
	for _, from := range b.Predecessors {
		if from.Index >= b.Index && (end == nil || from.Index > end.Index) {
			end = from
		}
	}
	return end
}

// PhiIndex returns which argument of its successor's phis belongs to a block that ends in a Jump.
func (b *Block) PhiIndex() int { return slices.Index(b.Successors[0].Predecessors, b) }

// Inputs calls use for each value that a node or its exit reads.
func (n *Node) Inputs(use func(*Node)) {
	for _, arg := range n.Args {
		use(arg)
	}
	if n.Exit != nil {
		for _, value := range n.Exit.Values {
			use(value)
		}
	}
}

// RemoveDeadCode removes the nodes whose values nothing uses. That includes an
// object that is only written to, together with those writes.
func (g *Graph) RemoveDeadCode() {
	live := make([]bool, g.Nodes)
	storesTo := map[*Node][]*Node{}
	var pending []*Node
	keep := func(n *Node) {
		if !live[n.ID] {
			live[n.ID] = true
			pending = append(pending, n)
		}
	}
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			switch {
			case (n.Op == Store || n.Op == Store32) && n.Args[0].Op == Allocate:
				storesTo[n.Args[0]] = append(storesTo[n.Args[0]], n)
			case n.Rep == NoValue || n.Op.IsCall():
				keep(n)
			}
		}
	}
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		n.Inputs(keep)
		if n.Op == Allocate {
			for _, store := range storesTo[n] {
				keep(store)
			}
		}
	}
	isDead := func(n *Node) bool { return !live[n.ID] }
	for _, b := range g.Blocks {
		b.Phis, b.Nodes = slices.DeleteFunc(b.Phis, isDead), slices.DeleteFunc(b.Nodes, isDead)
	}
}
