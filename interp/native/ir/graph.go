package ir

import (
	"slices"

	"lectern/interp/native/internal/arena"
)

// A Graph is the code of one function or loop.
type Graph struct {
	// Blocks are in an order in which each comes after its predecessors, except
	// for the ones that jump back to a loop's header. The first is the entry.
	Blocks []*Block
	// Nodes is how many nodes have been made.
	Nodes int

	nodes    arena.Arena[Node]
	blocks   arena.Arena[Block]
	exits    arena.Arena[Exit]
	nodeRefs arena.Arena[*Node]
	edges    arena.Arena[*Block]
}

// Reset empties the graph, and keeps its memory for the next.
func (g *Graph) Reset() {
	g.Blocks, g.Nodes = g.Blocks[:0], 0
	g.nodes.Reset()
	g.blocks.Reset()
	g.exits.Reset()
	g.nodeRefs.Reset()
	g.edges.Reset()
}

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
	n := g.nodes.New()
	n.Op, n.Rep, n.ID, n.Origin, n.Bits = op, rep, int32(g.Nodes), n, 64
	n.Args = g.Append(nil, args...)
	g.Nodes++
	return n
}

// NewBlock adds an empty block.
func (g *Graph) NewBlock() *Block {
	b := g.blocks.New()
	g.Blocks = append(g.Blocks, b)
	return b
}

// NewExit returns an exit that has a copy of some values.
func (g *Graph) NewExit(index int, collects bool, values []*Node) *Exit {
	exit := g.exits.New()
	exit.Index, exit.Collects, exit.Values = index, collects, g.Append(nil, values...)
	return exit
}

// Append is Go's append, in the graph's memory.
func (g *Graph) Append(nodes []*Node, more ...*Node) []*Node {
	return g.nodeRefs.Append(nodes, more...)
}

// Link adds an edge between two blocks.
func (g *Graph) Link(from, to *Block) {
	from.Successors = g.edges.Append(from.Successors, to)
	to.Predecessors = g.edges.Append(to.Predecessors, from)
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
			pending = g.Append(pending, n)
		}
	}
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			switch {
			case (n.Op == Store || n.Op == Store32) && n.Args[0].Op == Allocate:
				storesTo[n.Args[0]] = g.Append(storesTo[n.Args[0]], n)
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
