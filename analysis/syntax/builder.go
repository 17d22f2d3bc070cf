package syntax

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// depthAllowance lets a chain of MaxDepth operators stand inside nested statements and brackets.
const depthAllowance = 4 * MaxNesting

// A Builder makes a tree from the leaves up. It embeds the tree so far.
type Builder struct {
	*Tree
	// extent is the text that the tree is for.
	extent  source.Span
	symbols symbolTable
	// fresh holds the symbols that are not in the table, in order.
	fresh []Symbol
	// heights holds those that are too large for a node's own field.
	heights map[NodeID]int
	tooDeep bool
}

// NewBuilder starts the tree of a file, with room for about this many nodes.
func NewBuilder(file *source.File, nodes int) *Builder {
	return &Builder{extent: source.SpanOf(0, len(file.Text)), Tree: &Tree{
		File:       file,
		Nodes:      make([]Node, 1, nodes+1),
		Names:      []string{""},
		children:   make([]NodeID, 0, nodes),
		firstChild: make([]uint32, 2, nodes+2),
	}}
}

// smallestSample is how many nodes it takes to estimate how many the whole text has.
const smallestSample = 1024

// grow makes room for some nodes and their children. In a large file it makes room for all the text after
// an offset, if that is as dense as the text before, since to grow step by step costs as much as to parse.
func (b *Builder) grow(offset int32, nodes, children int) {
	if len(b.Nodes)+nodes <= cap(b.Nodes) {
		b.children = slices.Grow(b.children, children)
		return
	}
	count, rest := len(b.Nodes), max(int(b.extent.End-offset), 0)
	room := count + 16
	if count >= smallestSample {
		most := max(rest/2, 3*count) // only macros make more than a node of two bytes
		expected := min(count*rest/max(int(offset-b.extent.Start), 1), most)
		room = expected + expected/16 + count/4
	}
	b.Nodes = slices.Grow(b.Nodes, max(room, nodes))
	b.children, b.firstChild = slices.Grow(b.children, max(room, children)), slices.Grow(b.firstChild, cap(b.Nodes)-count)
}

// Add adds a node, which is Damaged if it is an Error or a child is Damaged.
// In place of a node that would be too deep it adds an empty Error.
func (b *Builder) Add(node Node, children ...NodeID) NodeID {
	return b.add(node.Kind, node.Op, node.Flags, node.Span, node.Value, children)
}

// add takes a node as separate fields, since Go copies a whole Node through
// memory, which stalls on the bytes just written and doubles the cost.
func (b *Builder) add(kind Kind, op Op, flags Flags, span source.Span, value uint32, children []NodeID) NodeID {
	t := b.Tree
	n, first := len(t.Nodes), len(t.children)
	if n == cap(t.Nodes) || first+len(children) > cap(t.children) {
		b.grow(span.End, 1, len(children))
	}
	t.Nodes, t.children, t.firstChild = t.Nodes[:n+1], t.children[:first+len(children)], t.firstChild[:n+2]
	t.firstChild[n+1] = uint32(first + len(children))

	nodes, kept, below := t.Nodes, t.children[first:], 0
	for i, child := range children {
		below = max(below, int(nodes[child].height))
		flags |= nodes[child].Flags & Damaged
		kept[i] = child
	}
	if kind == Error {
		flags |= Damaged
	}
	t.counts[kind]++
	node := &nodes[n]
	node.Kind, node.Op, node.Flags, node.height, node.Span, node.Value = kind, op, flags, uint8(min(below+1, tall)), span, value
	if below+1 >= tall {
		b.checkHeight(NodeID(n))
	}
	return NodeID(n)
}

// A node's height is the count of levels from it down. One that is tall has it in [Builder.heights].
const tall = math.MaxUint8

// checkHeight keeps the height of the last node, which is tall. One that is too tall becomes an empty Error.
func (b *Builder) checkHeight(n NodeID) {
	height := tall
	for _, child := range b.Children(n) {
		if b.Nodes[child].height == tall {
			height = max(height, b.heights[child]+1)
		}
	}
	if span := b.Span(n); height > MaxDepth+depthAllowance {
		b.ReportTooDeep(source.Span{Start: span.End, End: span.End}, MaxDepth)
		b.Nodes[n] = Node{Kind: Error, Flags: Damaged, height: 1, Span: span}
		b.children, b.firstChild[n+1] = b.children[:b.firstChild[n]], b.firstChild[n]
		return
	}
	b.setHeight(n, height)
}

func (b *Builder) setHeight(n NodeID, height int) {
	if b.heights == nil {
		b.heights = map[NodeID]int{}
	}
	b.heights[n] = height
}

// AddLeaf is Add for a node that has no op and no children, and is no Error.
// That is half of all nodes, and it takes half the time.
func (b *Builder) AddLeaf(kind Kind, flags Flags, span source.Span, value uint32) NodeID {
	t := b.Tree
	n := len(t.Nodes)
	if n == cap(t.Nodes) {
		b.grow(span.End, 1, 0)
	}
	t.Nodes, t.firstChild = t.Nodes[:n+1], t.firstChild[:n+2]
	t.firstChild[n+1] = uint32(len(t.children))
	t.counts[kind]++
	node := &t.Nodes[n]
	node.Kind, node.Op, node.Flags, node.height, node.Span, node.Value = kind, NoOp, flags, 1, span, value
	return NodeID(n)
}

// AddName adds a Name, Decl, Property or Quoted.
func (b *Builder) AddName(kind Kind, span source.Span, name string) NodeID {
	return b.AddLeaf(kind, 0, span, uint32(b.Intern(name)))
}

// AddNumber adds a Number.
func (b *Builder) AddNumber(span source.Span, value float64) NodeID {
	b.numbers = append(b.numbers, value)
	return b.AddLeaf(Number, 0, span, uint32(len(b.numbers)-1)<<1|inTable)
}

// AddDecimal adds the Number that some digits spell, with or without a dot. One too large is infinity.
func (b *Builder) AddDecimal(span source.Span, digits string) NodeID {
	if small, fits := SmallInteger(digits); fits {
		return b.AddLeaf(Number, 0, span, small<<1)
	}
	value, _ := strconv.ParseFloat(digits, 64)
	return b.AddNumber(span, value)
}

// SmallInteger returns the value of up to nine digits. That is most of the numbers in
// programs, and strconv would add a twentieth to the time of parsing.
func SmallInteger(text string) (value uint32, fits bool) {
	if text == "" || len(text) > 9 {
		return 0, false
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		value = 10*value + uint32(digit)
	}
	return value, true
}

// AddInteger adds an Integer.
func (b *Builder) AddInteger(span source.Span, value *big.Int) NodeID {
	b.integers = append(b.integers, value)
	return b.AddLeaf(Integer, 0, span, uint32(len(b.integers)-1)<<1|inTable)
}

// AddInt64 adds an Integer, which most often takes no room outside its node.
func (b *Builder) AddInt64(span source.Span, value int64) NodeID {
	if packed := int32(value << 1); int64(packed>>1) == value {
		return b.AddLeaf(Integer, 0, span, uint32(packed))
	}
	return b.AddInteger(span, big.NewInt(value))
}

// AddString adds a String.
func (b *Builder) AddString(span source.Span, value string) NodeID {
	b.texts = append(b.texts, value)
	return b.AddLeaf(String, 0, span, uint32(len(b.texts)-1))
}

// Mark sets flags on a node that has no parent yet, and returns the node.
func (b *Builder) Mark(n NodeID, flags Flags) NodeID {
	b.Nodes[n].Flags |= flags
	return n
}

// MarkOrigin notes that a node was made from a place in a macro's template. Nodes must come in order.
func (b *Builder) MarkOrigin(n NodeID, at *source.Location) {
	if count := len(b.Origins); count == cap(b.Origins) && count >= smallestSample {
		// They are likely to stay the same share of the nodes, for which there is room already.
		b.Origins = slices.Grow(b.Origins, count*(cap(b.Nodes)-len(b.Nodes))/len(b.Nodes)+count/4)
	}
	b.Origins = append(b.Origins, Origin{b.Mark(n, Generated), at})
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
	nodes, numbers, integers, texts, comments, diagnostics int32
	tooDeep                                                bool
}

// Checkpoint returns the builder's state.
func (b *Builder) Checkpoint() Checkpoint {
	return Checkpoint{
		int32(len(b.Nodes)), int32(len(b.numbers)), int32(len(b.integers)),
		int32(len(b.texts)), int32(len(b.Comments)), int32(len(b.Diagnostics)), b.tooDeep,
	}
}

// Rewind drops the nodes, comments and diagnostics added since a checkpoint. Symbols stay.
func (b *Builder) Rewind(c Checkpoint) {
	b.Nodes, b.firstChild, b.children = b.Nodes[:c.nodes], b.firstChild[:c.nodes+1], b.children[:b.firstChild[c.nodes]]
	b.numbers, b.integers, b.texts = b.numbers[:c.numbers], b.integers[:c.integers], b.texts[:c.texts]
	b.Comments, b.Diagnostics, b.tooDeep = b.Comments[:c.comments], b.Diagnostics[:c.diagnostics], c.tooDeep
}

// Finish adds the Program that holds the items, and returns the tree.
func (b *Builder) Finish(items []NodeID) *Tree {
	b.Root = b.Add(Node{Kind: Program, Span: source.SpanOf(0, len(b.File.Text))}, items...)
	return b.Tree
}
