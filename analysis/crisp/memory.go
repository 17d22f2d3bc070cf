package crisp

import (
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// memory holds a reader's data. Atoms and lists are kept apart, so
// that memory which serves again needs only its own kind's fields set. Any field
// that newAtom or newUnread leaves alone must stay empty, or a later datum would find it.
type memory struct {
	atoms, lists arena[Datum]
	// kept holds the lists' Items.
	kept arena[*Datum]
}

// A memoryMark is a state to go back to. The zero mark is that of an empty memory.
type memoryMark struct{ atoms, lists, kept int }

func (m *memory) mark() memoryMark { return memoryMark{m.atoms.mark(), m.lists.mark(), m.kept.mark()} }

func (m *memory) release(mark memoryMark) {
	m.atoms.release(mark.atoms)
	m.lists.release(mark.lists)
	m.kept.release(mark.kept)
}

func (m *memory) newAtom(kind Kind, span source.Span, text string, symbol syntax.Symbol) *Datum {
	d := m.atoms.one()
	d.Kind, d.Span, d.Text, d.symbol = kind, span, text, symbol
	return d
}

func (m *memory) newList(span source.Span, items ...*Datum) *Datum {
	d := m.newUnread(span, 0, 0)
	d.Items = m.kept.take(len(items))
	copy(d.Items, items)
	return d
}

func (m *memory) newUnread(span source.Span, inside int, first syntax.Symbol) *Datum {
	d := m.lists.one()
	d.Kind, d.Dotted, d.Marked, d.Span, d.Items, d.inside, d.symbol = List, false, false, span, nil, int32(inside), first
	return d
}
