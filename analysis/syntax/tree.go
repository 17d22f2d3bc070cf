// Package syntax is the one syntax tree that every language parses into.
//
// A tree is a few flat slices with no pointers between nodes, so that a large
// file costs few allocations and later passes keep their facts in slices indexed
// by [NodeID]. Children come before their parent, each node has one parent at
// most, and a parent's span covers its children's. A finished tree never changes.
package syntax

import (
	"cmp"
	"math/big"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// The limits on depth. Past either, the error is [diag.TooDeep].
const (
	// MaxNesting bounds brackets, statements and prefix operators in text.
	MaxNesting = 1000
	// MaxDepth bounds any tree, so that passes may recurse on it.
	MaxDepth = 200_000
)

// A NodeID is a node's index in its tree.
type NodeID uint32

// None stands for an absent node. It has the kind Missing and no children.
const None NodeID = 0

// A Symbol is a name's index in its tree. Two names are the same name if their
// symbols are equal; a macro's private names only share their spelling.
type Symbol uint32

// A Node is what a tree stores for each node but its children.
type Node struct {
	Kind  Kind
	Op    Op
	Flags Flags
	// height is for the builder: see [tall].
	height uint8
	Span   source.Span
	// Value is a Symbol, a literal or its index, or what the kind says.
	Value uint32
}

// A Tree is the parse of one file.
type Tree struct {
	File *source.File
	Root NodeID
	// Nodes may include some that a parser made and then dropped, which
	// Root does not reach.
	Nodes []Node
	// Names holds the spelling of each Symbol. Symbol 0 is the empty name.
	Names []string
	// Comments are in order, and exclude their line break.
	Comments    []source.Span
	Diagnostics []diag.Diagnostic
	// Unfinished means that the only thing wrong is that the text ends too soon.
	Unfinished bool

	// Docs holds the documentation strings of Functions and Lambdas.
	Docs map[NodeID]string
	// Templates holds, for each Macro, what its language needs to expand it.
	Templates map[NodeID]any
	// Origins holds those of the nodes that macros made, in the nodes' order.
	Origins []Origin

	// The children of node n are those from firstChild[n] up to firstChild[n+1].
	children   []NodeID
	firstChild []uint32

	counts [len(kindNames)]int32

	numbers  []float64
	integers []*big.Int
	texts    []string
}

// An Origin is the place in a macro's template that a Generated node came from.
type Origin struct {
	Node NodeID
	At   *source.Location
}

// Origin returns the place in a macro's template that a node came from, if it did.
func (t *Tree) Origin(n NodeID) (at source.Location, found bool) {
	i, found := slices.BinarySearchFunc(t.Origins, n, func(o Origin, n NodeID) int { return cmp.Compare(o.Node, n) })
	if found {
		at = *t.Origins[i].At
	}
	return at, found
}

// Count returns how many nodes of a kind were made, which includes any that were dropped.
func (t *Tree) Count(kind Kind) int { return int(t.counts[kind]) }

// Kind returns a node's kind.
func (t *Tree) Kind(n NodeID) Kind { return t.Nodes[n].Kind }

// Op returns a node's op.
func (t *Tree) Op(n NodeID) Op { return t.Nodes[n].Op }

// Span returns a node's span.
func (t *Tree) Span(n NodeID) source.Span { return t.Nodes[n].Span }

// Location returns a node's span with its file.
func (t *Tree) Location(n NodeID) source.Location { return t.File.At(t.Nodes[n].Span) }

// Has reports whether a node has any of the flags.
func (t *Tree) Has(n NodeID, flags Flags) bool { return t.Nodes[n].Flags&flags != 0 }

// Children returns a node's children, None included. Callers must not change them.
func (t *Tree) Children(n NodeID) []NodeID {
	end := t.firstChild[n+1]
	return t.children[t.firstChild[n]:end:end]
}

// Child returns one child, or None if the node has too few.
func (t *Tree) Child(n NodeID, index int) NodeID {
	first := t.firstChild[n]
	if uint32(index) >= t.firstChild[n+1]-first {
		return None
	}
	return t.children[first+uint32(index)]
}

// LastChild returns a node's last child, or None if it has none.
func (t *Tree) LastChild(n NodeID) NodeID { return t.Child(n, len(t.Children(n))-1) }

// EndsBefore reports whether one node is complete before another is. Unlike their
// spans, this also tells the order of nodes that come from one use of a macro.
func (t *Tree) EndsBefore(a, b NodeID) bool { return a < b }

// Symbol returns the symbol of a Name, Decl, Property or Quoted, and 0 for other nodes.
func (t *Tree) Symbol(n NodeID) Symbol {
	if node := &t.Nodes[n]; node.Kind.hasSymbol() {
		return Symbol(node.Value)
	}
	return 0
}

// Name returns the spelling of a node's symbol.
func (t *Tree) Name(n NodeID) string { return t.Names[t.Symbol(n)] }

// inTable is the lowest bit of the Value of a Number or an Integer. The other bits
// are an index if it is set, and else the number itself.
const inTable = 1

// Number returns the value of a Number.
func (t *Tree) Number(n NodeID) float64 {
	packed := t.Nodes[n].Value
	if packed&inTable == 0 {
		return float64(packed >> 1)
	}
	return t.numbers[packed>>1]
}

// Integer returns the value of an Integer. Callers must not change it.
func (t *Tree) Integer(n NodeID) *big.Int {
	if small, fits := t.Int64(n); fits {
		return big.NewInt(small)
	}
	return t.integers[t.Nodes[n].Value>>1]
}

// Int64 returns the value of an Integer, if it fits.
func (t *Tree) Int64(n NodeID) (value int64, fits bool) {
	packed := t.Nodes[n].Value
	if packed&inTable == 0 {
		return int64(int32(packed) >> 1), true
	}
	large := t.integers[packed>>1]
	return large.Int64(), large.IsInt64()
}

// Text returns the value of a String.
func (t *Tree) Text(n NodeID) string { return t.texts[t.Nodes[n].Value] }

// Walk visits n and what it holds, parents first. It skips None, and the
// children of a node for which visit returns false.
func (t *Tree) Walk(n NodeID, visit func(NodeID) bool) {
	if n != None && visit(n) {
		for _, child := range t.Children(n) {
			t.Walk(child, visit)
		}
	}
}
