package syntax

import (
	"fmt"
	"math/big"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// depthAllowance lets a chain of MaxDepth operators stand inside nested statements and brackets.
const depthAllowance = 4 * MaxNesting

// A Builder makes a tree from the leaves up. It embeds the tree so far.
type Builder struct {
	*Tree
	symbols map[string]Symbol
	// recent is a cache in front of the map. It holds the last symbol for each one-byte hash.
	recent  [256]Symbol
	depths  []uint32
	tooDeep bool
}

// NewBuilder starts the tree of a file, with room for about this many nodes.
func NewBuilder(file *source.File, nodes int) *Builder {
	return &Builder{
		Tree: &Tree{
			File:     file,
			Nodes:    make([]Node, 1, nodes+1),
			Names:    []string{""},
			children: make([]NodeID, 0, nodes),
		},
		symbols: map[string]Symbol{},
		depths:  make([]uint32, 1, nodes+1),
	}
}

// Grow makes room for this many more nodes.
func (b *Builder) Grow(nodes int) {
	b.Nodes, b.children, b.depths = slices.Grow(b.Nodes, nodes), slices.Grow(b.children, nodes), slices.Grow(b.depths, nodes)
}

// smallestSample is how many nodes it takes to estimate how many the whole text has.
const smallestSample = 1024

// growForRest makes room for the text after an offset, if it is as dense as that
// before. Growing step by step would cost a large file as much as parsing it.
func (b *Builder) growForRest(offset int) {
	count, rest := len(b.Nodes), len(b.File.Text)-offset
	expected := min(count*rest/max(offset, 1), rest/2)
	b.Grow(expected + expected/16 + count/4 + 16)
}

// Add adds a node, which is Damaged if it is an Error or a child is Damaged.
// In place of a node that would be too deep it adds an empty Error.
func (b *Builder) Add(node Node, children ...NodeID) NodeID {
	return b.add(node.Kind, node.Op, node.Flags, node.Span, node.Value, children)
}

// add takes a node as separate fields, and stores them one by one. Go copies a whole Node
// through memory, which stalls on the bytes just written and doubles the cost.
func (b *Builder) add(kind Kind, op Op, flags Flags, span source.Span, value uint32, children []NodeID) NodeID {
	t, first := b.Tree, len(b.children)
	if len(t.Nodes) == cap(t.Nodes) && len(t.Nodes) >= smallestSample {
		b.growForRest(int(span.End))
	}
	var depth uint32
	for _, child := range children {
		depth = max(depth, b.depths[child])
		flags |= t.Nodes[child].Flags & Damaged
		t.children = append(t.children, child)
	}
	if depth >= MaxDepth+depthAllowance {
		b.ReportTooDeep(source.Span{Start: span.End, End: span.End}, MaxDepth)
		t.children = t.children[:first]
		return b.add(Error, NoOp, 0, span, 0, nil)
	}
	if kind == Error {
		flags |= Damaged
	}
	n := len(t.Nodes)
	t.Nodes = append(t.Nodes, Node{})
	b.depths = append(b.depths, depth+1)
	node := &t.Nodes[n]
	node.Kind, node.Op, node.Flags, node.Span, node.Value = kind, op, flags, span, value
	node.firstChild, node.childCount = uint32(first), uint32(len(children))
	return NodeID(n)
}

// AddName adds a Name, Decl, Property or Quoted.
func (b *Builder) AddName(kind Kind, span source.Span, name string) NodeID {
	return b.Add(Node{Kind: kind, Span: span, Value: uint32(b.Intern(name))})
}

// AddNumber adds a Number.
func (b *Builder) AddNumber(span source.Span, value float64) NodeID {
	b.numbers = append(b.numbers, value)
	return b.Add(Node{Kind: Number, Span: span, Value: uint32(len(b.numbers) - 1)})
}

// AddInteger adds an Integer.
func (b *Builder) AddInteger(span source.Span, value *big.Int) NodeID {
	b.integers = append(b.integers, value)
	return b.Add(Node{Kind: Integer, Span: span, Value: uint32(len(b.integers)-1)<<1 | inTable})
}

// AddInt64 adds an Integer, which most often takes no room outside its node.
func (b *Builder) AddInt64(span source.Span, value int64) NodeID {
	if packed := int32(value << 1); int64(packed>>1) == value {
		return b.Add(Node{Kind: Integer, Span: span, Value: uint32(packed)})
	}
	return b.AddInteger(span, big.NewInt(value))
}

// AddString adds a String.
func (b *Builder) AddString(span source.Span, value string) NodeID {
	b.texts = append(b.texts, value)
	return b.Add(Node{Kind: String, Span: span, Value: uint32(len(b.texts) - 1)})
}

// Mark sets flags on a node that has no parent yet, and returns the node.
func (b *Builder) Mark(n NodeID, flags Flags) NodeID {
	b.Nodes[n].Flags |= flags
	return n
}

// Intern returns the symbol of a name.
func (b *Builder) Intern(name string) Symbol {
	if name == "" {
		return 0
	}
	recent := &b.recent[name[0]*31+name[len(name)-1]*7+byte(len(name))]
	if b.Names[*recent] == name {
		return *recent
	}
	symbol, known := b.symbols[name]
	if !known {
		symbol = b.Fresh(name)
		b.symbols[name] = symbol
	}
	*recent = symbol
	return symbol
}

// Fresh returns a symbol that differs from every other of the same spelling.
func (b *Builder) Fresh(name string) Symbol {
	b.Names = append(b.Names, name)
	return Symbol(len(b.Names) - 1)
}

// Report records a diagnostic in the tree's file.
func (b *Builder) Report(span source.Span, d diag.Diagnostic) {
	d.Location = b.File.At(span)
	b.Diagnostics = append(b.Diagnostics, d)
}

// ReportTooDeep records that a limit on depth was passed, the first time only.
func (b *Builder) ReportTooDeep(span source.Span, limit int) {
	if b.tooDeep {
		return
	}
	b.tooDeep = true
	b.Report(span, diag.Diagnostic{
		Code:    diag.TooDeep,
		Message: fmt.Sprintf("this code is nested more than %d levels deep", limit),
		Help:    "split it up, with variables or functions for the parts",
	})
}

// TooDeep reports whether a limit on depth was passed. The parser should then
// give up, so that the refusal is quick.
func (b *Builder) TooDeep() bool { return b.tooDeep }

// A Checkpoint is a state of a builder, for a parser that may read some text again.
type Checkpoint struct {
	nodes, children, numbers, integers, texts, comments, diagnostics int32
	tooDeep                                                          bool
}

// Checkpoint returns the builder's state.
func (b *Builder) Checkpoint() Checkpoint {
	return Checkpoint{
		int32(len(b.Nodes)), int32(len(b.children)), int32(len(b.numbers)), int32(len(b.integers)),
		int32(len(b.texts)), int32(len(b.Comments)), int32(len(b.Diagnostics)), b.tooDeep,
	}
}

// Rewind drops the nodes, comments and diagnostics added since a checkpoint. Symbols stay.
func (b *Builder) Rewind(c Checkpoint) {
	b.Nodes, b.depths, b.children = b.Nodes[:c.nodes], b.depths[:c.nodes], b.children[:c.children]
	b.numbers, b.integers, b.texts = b.numbers[:c.numbers], b.integers[:c.integers], b.texts[:c.texts]
	b.Comments, b.Diagnostics, b.tooDeep = b.Comments[:c.comments], b.Diagnostics[:c.diagnostics], c.tooDeep
}

// Finish adds the Program that holds the items, and returns the tree.
func (b *Builder) Finish(items []NodeID) *Tree {
	b.Root = b.Add(Node{Kind: Program, Span: source.SpanOf(0, len(b.File.Text))}, items...)
	return b.Tree
}
