package build

import (
	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A path is the state of the translation on one way through the code.
//
// It treats the interpreter's registers and globals as a write-back cache. A word
// is loaded when it is first read, and a write changes only its slot. Changed
// slots are stored before a call, and by Go after an exit. So a loop without calls
// keeps its variables in the processor's registers, globals too.
type path struct {
	// block is where its code goes.
	block *ir.Block
	// at is the instruction that it waits at.
	at int32
	// slots is indexed as [words] says. Those beyond its end are zero.
	slots     []slot
	facts     []fact
	mostFacts int
	// lastWritten is the value that was last put in a register.
	lastWritten *ir.Node
	// lastCall tells the calls apart that may have come last on this path: it is the graph's size at the latest, or 0.
	lastCall int32
	// work counts the instructions from the root to here. Where paths meet, it is their average.
	work int32
	// hasEnded means that control cannot get here. Code is emitted as usual, and thrown away.
	hasEnded bool
}

// A slot is what is known of one word of the interpreter's stack.
type slot struct {
	// value is nil if the value is only in memory. Then kind and function say what is known of it.
	value    *ir.Node
	kind     kind
	function *Function
	// isChanged means that memory does not have the value.
	isChanged bool
}

// words numbers the words that have been touched, so that a path needs slots for
// only those. A word is an offset from the root's frame, or a global's negative number.
type words struct {
	wordOf []int32
	// These give a word's index plus one.
	ofRegister, ofGlobal []int32
}

func (w *words) indexOf(word int32) int {
	table, key := &w.ofRegister, int(word)
	if word < 0 {
		table, key = &w.ofGlobal, int(-word)
	}
	if key >= len(*table) {
		*table = append(*table, make([]int32, key+1-len(*table))...)
	}
	if (*table)[key] == 0 {
		w.wordOf = append(w.wordOf, word)
		(*table)[key] = int32(len(w.wordOf))
	}
	return int((*table)[key] - 1)
}

func (p *path) slotAt(index int) *slot {
	if index >= len(p.slots) {
		p.slots = append(p.slots, make([]slot, index+1-len(p.slots))...)
	}
	return &p.slots[index]
}

// newPath returns a path that knows nothing.
func (b *builder) newPath(block *ir.Block) *path {
	if len(b.sparePaths) == 0 {
		b.sparePaths = append(b.sparePaths, &path{slots: make([]slot, 0, 16), facts: make([]fact, 0, fewFacts/2)})
	}
	last := len(b.sparePaths) - 1
	p := b.sparePaths[last]
	b.sparePaths = b.sparePaths[:last]
	*p = path{block: block, slots: p.slots[:0], facts: p.facts[:0], mostFacts: fewFacts}
	if b.Budget >= budgetForManyFacts {
		p.mostFacts = manyFacts
	}
	return p
}

// fork returns a path that knows what another does.
func (b *builder) fork(from *path, block *ir.Block) *path {
	p := b.newPath(block)
	p.slots, p.facts = append(p.slots, from.slots...), append(p.facts, from.facts...)
	p.lastWritten, p.lastCall, p.work = from.lastWritten, from.lastCall, from.work
	return p
}

// end is for a path whose block has its last node.
func (b *builder) end() {
	if !b.path.hasEnded {
		b.sparePaths = append(b.sparePaths, b.path)
	}
	b.goNowhere()
}

// goNowhere makes the current path one that control cannot reach.
func (b *builder) goNowhere() {
	b.discarded.Nodes = b.discarded.Nodes[:0]
	b.nowhere = path{block: &b.discarded, slots: b.nowhere.slots[:0], facts: b.nowhere.facts[:0], mostFacts: fewFacts, hasEnded: true}
	b.path = &b.nowhere
}

// setAside adds the current path to some that are waiting, and leaves none to work on.
func (b *builder) setAside(waiting []*path) []*path {
	if !b.path.hasEnded {
		waiting = b.waitingPaths.Append(waiting, b.path)
	}
	b.goNowhere()
	return waiting
}

// word returns the word of one of the current frame's registers, or of a global.
func (b *builder) word(r bytecode.Register) int32 {
	if r < 0 {
		return r
	}
	return b.frame.offset + r
}

// slot returns the slot of a register. The pointer is good until another is asked for.
func (b *builder) slot(r bytecode.Register) *slot { return b.path.slotAt(b.indexOf(b.word(r))) }

// get returns the value of a register or a global.
func (b *builder) get(r bytecode.Register) *ir.Node {
	if r < 0 {
		if g := b.globals[r]; g.isConstant {
			return b.constantGlobal(r, g.value)
		}
	}
	return b.loadSlot(b.indexOf(b.word(r)))
}

func (b *builder) set(r bytecode.Register, v *ir.Node) {
	*b.slot(r) = slot{value: v, isChanged: true}
	b.path.lastWritten = v
}

// home returns the address of a word, as a base and an offset.
func (b *builder) home(word int32) (*ir.Node, int64) {
	if word < 0 {
		return b.pins[ir.Globals], int64(word) * vm.WordSize
	}
	return b.pins[ir.Frame], int64(word) * vm.WordSize
}

// loadSlot returns the value in a slot, which it loads from memory if it must.
func (b *builder) loadSlot(index int) *ir.Node {
	s := *b.path.slotAt(index)
	if s.value != nil {
		return s.value
	}
	base, offset := b.home(b.wordOf[index])
	var v *ir.Node
	if s.kind == floatKind {
		v = b.emitLoad(ir.Float, base, offset)
	} else {
		v = b.assume(b.emitLoad(ir.Tagged, base, offset), s.kind)
	}
	if s.function != nil {
		b.learnFunction(v, s.function)
	}
	b.path.slots[index] = slot{value: v}
	return v
}

// storeSlot makes memory agree with a slot.
func (b *builder) storeSlot(index int) {
	if s := *b.path.slotAt(index); s.isChanged {
		base, offset := b.home(b.wordOf[index])
		b.emit(ir.Store, ir.NoValue, base, b.storable(s.value)).Imm = offset
		b.path.slots[index].isChanged = false
	}
}

// inMemory returns what is still known of a slot when its value is only in memory.
func (b *builder) inMemory(s slot) slot {
	if s.value == nil {
		return s
	}
	return slot{kind: kindOf(s.value), function: b.functionOf(s.value)}
}

// isLive reports whether the interpreter would need a word, if it went on from the current instruction.
func (b *builder) isLive(word int32) bool {
	for f := b.frame; f != nil; f = f.caller {
		if word >= f.offset {
			return f.function.isLive(f.at, word-f.offset)
		}
	}
	return true // a global
}

// storeAll stores the changed slots of some words.
func (b *builder) storeAll(should func(word int32) bool) {
	for index, s := range b.path.slots {
		if s.isChanged && should(b.wordOf[index]) {
			b.storeSlot(index)
		}
	}
}

// narrowAll makes sure that storing any live slot needs no guard. A call does this
// first, since it stores them when it has already begun to change the frames.
func (b *builder) narrowAll() {
	for index := range b.path.slots {
		if s := b.path.slots[index]; s.isChanged && b.isLive(b.wordOf[index]) {
			b.narrow(s.value)
		}
	}
}

// forgetAfterCall drops what a call makes stale. It keeps no processor register,
// may move any object, and may write any global and the words from its frame on.
func (b *builder) forgetAfterCall(calleeFrame int32) {
	for index, s := range b.path.slots {
		switch word := b.wordOf[index]; {
		case word < 0 || word >= calleeFrame || !b.isLive(word):
			b.path.slots[index] = slot{}
		case s.value != nil && !isConstant(s.value):
			b.path.slots[index] = b.inMemory(s)
		}
	}
	b.path.facts, b.path.lastCall = b.path.facts[:0], int32(b.Graph.Nodes)
}

// replace puts a better representation of a value wherever the path has it.
func (b *builder) replace(old, better *ir.Node) {
	for i := range b.path.slots {
		if b.path.slots[i].value == old {
			b.path.slots[i].value = better
		}
	}
	for i := range b.path.facts {
		if f := &b.path.facts[i]; f.value == old && f.op == ir.Load {
			f.value = better
		}
	}
}
