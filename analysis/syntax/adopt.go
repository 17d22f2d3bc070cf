package syntax

import (
	"sync"

	"lectern/analysis/source"
)

// adopted holds builders whose memory can serve again, so that a keystroke makes less garbage.
var adopted sync.Pool

// NewPartBuilder starts the tree of a part of a file, for another builder to adopt.
func NewPartBuilder(file *source.File, part source.Span) *Builder {
	const bytesPerNode = 4
	b, found := adopted.Get().(*Builder)
	if !found {
		b = NewBuilder(file, part.Len()/bytesPerNode)
	}
	clear(b.symbols.entries)
	b.File = file
	return &Builder{Tree: b.Tree, extent: part, symbols: symbolTable{entries: b.symbols.entries}}
}

// Adopt adds what another builder has made of a later part of the text, just as if this one had made it.
// That must have no diagnostic and define no macro. It returns some nodes of the other with their new ids,
// in the same slice, and the new Symbol for each of the other's. Nothing may use the other after it.
func (b *Builder) Adopt(other *Builder, nodes []NodeID) ([]NodeID, []Symbol) {
	shift, symbols := NodeID(len(b.Nodes)-1), b.adoptSymbols(other)
	b.grow(other.extent.Start, len(other.Nodes)-1, len(other.children))
	b.adoptNodes(other, symbols)
	b.adoptChildren(other, shift)
	for kind, count := range other.counts {
		b.counts[kind] += count
	}
	for n, height := range other.heights {
		b.setHeight(n+shift, height)
	}
	for n, doc := range other.Docs {
		b.Docs[n+shift] = doc
	}
	for _, origin := range other.Origins {
		b.MarkOrigin(origin.Node+shift, origin.At)
	}
	b.Comments = append(b.Comments, other.Comments...)
	for i := range nodes {
		nodes[i] += shift
	}
	// In the pool it must not keep this version of the text alive.
	clear(other.Names)
	other.Tree = &Tree{Nodes: other.Nodes[:1], Names: other.Names[:1], children: other.children[:0], firstChild: other.firstChild[:2]}
	adopted.Put(other)
	return nodes, symbols
}

func (b *Builder) adoptSymbols(other *Builder) []Symbol {
	symbols, fresh := make([]Symbol, len(other.Names)), other.fresh
	for i, name := range other.Names {
		if len(fresh) > 0 && fresh[0] == Symbol(i) {
			symbols[i], fresh = b.Fresh(name), fresh[1:]
		} else {
			symbols[i] = b.Intern(name)
		}
	}
	return symbols
}

// adoptNodes copies nodes and their literals, and points each Value at its new place.
func (b *Builder) adoptNodes(other *Builder, symbols []Symbol) {
	first := len(b.Nodes)
	b.Nodes = append(b.Nodes, other.Nodes[1:]...)
	added := b.Nodes[first:]
	for i := range added {
		switch node := &added[i]; {
		case node.Kind.hasSymbol():
			node.Value = uint32(symbols[node.Value])
		case node.Kind == String:
			node.Value += uint32(len(b.texts))
		case node.Kind == Number && node.Value&inTable != 0:
			node.Value += uint32(len(b.numbers)) << 1
		case node.Kind == Integer && node.Value&inTable != 0:
			node.Value += uint32(len(b.integers)) << 1
		}
	}
	b.texts = append(b.texts, other.texts...)
	b.numbers = append(b.numbers, other.numbers...)
	b.integers = append(b.integers, other.integers...)
}

func (b *Builder) adoptChildren(other *Builder, shift NodeID) {
	firstChild, start := b.firstChild, uint32(len(b.children))
	for _, index := range other.firstChild[2:] {
		firstChild = append(firstChild, start+index)
	}
	b.firstChild, b.children = firstChild, append(b.children, other.children...)
	added := b.children[start:]
	for i, child := range added {
		if child != None {
			added[i] = child + shift
		}
	}
}
