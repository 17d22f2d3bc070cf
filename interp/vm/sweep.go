package vm

import (
	"maps"
	"slices"
)

// Some things cannot move, because instructions and headers refer to them by
// address or by number: code, literals, symbols, natives, shapes, layouts and the
// slots of globals. Now and then a collection also marks those that it meets, and
// sweeps away the rest. So eval in a loop and a long REPL session do not fill the memory.
//
//	a closure           marks its unit; each frame holds its closure
//	a unit              marks its constants, its globals, and what its inline caches name
//	an instance, class  marks its shape
//	a shape             marks its parent, its field's name and its layout
//	a layout            marks the names of its methods, and its empty shape

// A sweeper decides when to sweep.
type sweeper struct {
	// sweepable counts the bytes of all that a sweep could free.
	sweepable int
	// untilSweep is how many more bytes may pile up.
	untilSweep int
	// hasNewData means that a unit with data has been loaded since the last sweep.
	hasNewData bool
}

// minSweepInterval is the least that untilSweep starts from.
const minSweepInterval = 4 << 20

// addSweepable counts bytes that the machine is about to hold until a sweep.
func (m *Machine) addSweepable(bytes int) {
	m.account(bytes)
	m.sweepable += bytes
	m.untilSweep -= bytes
}

func (m *Machine) removeSweepable(bytes int) {
	m.account(-bytes)
	m.sweepable -= bytes
}

// isSweepDue does not wait for code with data to pile up, as data can be of any size.
func (m *Machine) isSweepDue() bool {
	return m.untilSweep < 0 || m.hasNewData || checked && m.stress > 0
}

// beginSweep comes before anything is copied.
func (m *Machine) beginSweep(roots []Value) {
	for _, words := range m.literals {
		words[0] &^= reachedFlag
	}
	for _, u := range m.units {
		u.marked = false
	}
	for _, v := range roots {
		m.markValue(v)
	}
	for h := range m.handles {
		m.markValue(h.Value)
	}
	m.markBoundGlobals()
}

// markValue marks the symbol, the native or the shape that a word stands for, if any.
func (m *Machine) markValue(v Value) {
	switch {
	case v.IsSymbol():
		m.symbolNames.mark(int32(v))
	case v.IsNative():
		m.natives.mark(int32(v))
	case v.has(instanceHeader):
		m.markShape(m.shapeOf(v))
	}
}

// markHeapWord is markValue for a word of the heap, which may be any object's header.
func (m *Machine) markHeapWord(word *Value) {
	switch v := *word; {
	case v.has(closureHeader):
		u, _ := m.locate(*at(word, entryWord))
		m.markUnit(u)
	case v.has(recordHeader) && v&detailMask == tableRecord:
		table := fieldTable(addressOf(word))
		for slot := range table.slots() {
			m.symbolNames.mark(symbolID(*table.key(slot)))
		}
	default:
		m.markValue(v)
	}
}

func (m *Machine) markUnit(u *unit) {
	if u.marked {
		return
	}
	u.marked = true
	m.forwardData(u)
	for _, v := range u.Data {
		m.markValue(Value(v))
	}
	for _, v := range u.constants {
		m.markValue(m.forward(v)) // which marks a literal
	}
	for _, r := range u.Globals {
		m.globalNames.mark(-r)
	}
	for _, site := range u.propertySites {
		m.symbolNames.mark(site.N)
		m.markShape(m.shapeOf(Value(site.J)))
		m.markValue(Value(site.K))
	}
	for _, used := range u.uses {
		m.markUnit(used)
	}
}

func (m *Machine) markShape(s *shape) {
	for ; s != nil && !m.shapes.isMarked(s.index()); s = s.parent {
		m.shapes.mark(s.index())
		m.symbolNames.mark(s.name)
		m.markShape(s.layout.empty)
		if s == s.layout.empty {
			m.markLayout(s.layout)
		}
	}
}

func (m *Machine) markLayout(l *layout) {
	for name := range l.methods {
		m.symbolNames.mark(name)
	}
	for _, name := range l.fields {
		m.symbolNames.mark(name)
	}
	if l.outer != nil {
		m.markShape(l.outer.empty)
	}
}

func (h *heap) forwardData(u *unit) {
	for i, v := range u.Data {
		u.Data[i] = uint64(h.forward(Value(v)))
	}
}

// finishSweep frees what the collection did not mark.
func (m *Machine) finishSweep() {
	if m.tier != nil {
		m.tier.Sweep()
	}
	for _, u := range m.units {
		if !u.marked {
			m.freeUnit(u)
		}
	}
	isFreed := func(u *unit) bool { return !u.marked }
	m.units, m.unitsWithData = slices.DeleteFunc(m.units, isFreed), slices.DeleteFunc(m.unitsWithData, isFreed)
	for text, words := range m.literals {
		if words[0]&reachedFlag == 0 {
			m.freeLiteral(text)
		}
	}

	// A layout outlives its superclass's, but then no declaration can ask for it again.
	maps.DeleteFunc(m.layouts, func(key layoutKey, l *layout) bool {
		return !m.shapes.isMarked(l.empty.index()) || key.super != nil && !m.shapes.isMarked(key.super.empty.index())
	})
	m.shapes.sweep(m.freeShape)
	m.symbolNames.sweep(m.freeSymbol)
	clear(m.members) // it may name shapes and symbols whose numbers are now free
	m.natives.sweep(m.freeNative)
	m.globalNames.sweep(m.freeGlobal)

	// The interval grows with what a sweep must visit, so that sweeping takes linear time in all.
	m.untilSweep, m.hasNewData = max(minSweepInterval, m.sweepable, m.size*wordSize/2), false
}
