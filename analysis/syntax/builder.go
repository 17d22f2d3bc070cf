package syntax

import (
	"fmt"
	"math/big"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// depthAllowance is room above MaxDepth for what encloses a chain of that length.
const depthAllowance = 4 * MaxNesting

// A Builder makes a tree from the leaves up. It embeds the tree so far.
type Builder struct {
	*Tree
	symbols map[string]Symbol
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
		symbols: map[string]Symbol{"": 0},
		depths:  make([]uint32, 1, nodes+1),
	}
}

// Add adds a node, which is Damaged if it is an Error or a child is Damaged.
// In place of a node that would be too deep it adds an empty Error.
func (b *Builder) Add(node Node, children ...NodeID) NodeID {
	var depth uint32
	for _, child := range children {
		depth = max(depth, b.depths[child])
		node.Flags |= b.Nodes[child].Flags & Damaged
	}
	if depth >= MaxDepth+depthAllowance {
		b.ReportTooDeep(source.Span{Start: node.Span.End, End: node.Span.End}, MaxDepth)
		node, children, depth = Node{Kind: Error, Span: node.Span}, nil, 0
	}
	if node.Kind == Error {
		node.Flags |= Damaged
	}
	node.firstChild, node.childCount = uint32(len(b.children)), uint32(len(children))
	b.children = append(b.children, children...)
	b.Nodes = append(b.Nodes, node)
	b.depths = append(b.depths, depth+1)
	return NodeID(len(b.Nodes) - 1)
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
	return b.Add(Node{Kind: Integer, Span: span, Value: uint32(len(b.integers) - 1)})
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
	symbol, known := b.symbols[name]
	if !known {
		symbol = b.Fresh(name)
		b.symbols[name] = symbol
	}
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
