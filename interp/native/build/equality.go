package build

import (
	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

func (b *builder) match()    { b.jumpOnMatch(b.always(true)) }
func (b *builder) mismatch() { b.jumpOnMatch(b.always(false)) }

// A verdict ends the current path, given the test of whether two values are equal.
// It is jumpOnMatch for a jump, and finishWithBool for a call. In a search it may go on to the next element.
type verdict func(areEqual test)

// settleIf gives a verdict in the case that a test holds, and goes on with the case that it does not.
func (b *builder) settleIf(t test, end verdict, areEqual bool) {
	b.when(t, func() { end(b.always(areEqual)) })
}

// equality is Lox's ==.
func (b *builder) equality(in *bytecode.Instruction) {
	b.compareValues(b.get(in.B), b.secondOperand(in), b.jumpOnMatch)
}

// compareValues compares numbers by value, strings by their bytes, and the rest by identity.
func (b *builder) compareValues(x, y *ir.Node, end verdict) {
	if x.Rep == ir.Float || y.Rep == ir.Float {
		end(test{floats(ir.Equal), b.asDouble(x), b.asDouble(y)})
		return
	}
	if kindOf(y) == (kind{}) { // otherwise it is no double
		b.when(b.is(x, floatKind), func() { end(test{floats(ir.Equal), b.asDouble(x), b.asDouble(y)}) })
	}
	b.settleIf(same(b.box(x), b.box(y)), end, true)
	b.settleIf(b.is(x, stringKind).not(), end, false)
	b.settleIf(b.is(y, stringKind).not(), end, false)
	if !b.path.hasEnded {
		b.compareStrings(b.pieceOf(x), b.pieceOf(y), end)
	}
}

// compareStrings is for two strings that are not the same object.
func (b *builder) compareStrings(x, y piece, end verdict) {
	flags := x.header
	if y.literal == nil {
		flags = b.compute(ir.And, ir.Raw, x.header, y.header)
	}
	b.settleIf(b.hasNone(flags, vm.LiteralFlag).not(), end, false) // equal literals are one object
	b.settleIf(same(x.length, y.length).not(), end, false)
	b.withFlat(x.pointer, x.header, func(flatX *ir.Node) {
		b.withFlat(y.pointer, y.header, func(flatY *ir.Node) { b.compareBytes(flatX, flatY, x.length, end) })
	})
}

// withFlat calls then with a string whose bytes follow its header. A rope will do if it has been flattened.
func (b *builder) withFlat(s, header *ir.Node, then func(flat *ir.Node)) {
	b.require(test{unsigned(ir.Greater | ir.Equal), header, b.bits(vm.StringHeader)}, func() {
		b.when(b.isExactly(b.emitLoad(ir.Tagged, s, vm.RightWord*vm.WordSize), vm.Nil).not(), b.askGo)
		then(b.unbox(b.emitLoad(ir.Tagged, s, vm.LeftWord*vm.WordSize), stringKind))
	})
	then(s)
}

// longestCompared is the length in bytes beyond which a builtin is left to its native, which compares many words at a time.
const longestCompared = 256

// compareBytes is for two flat strings, of the same length.
func (b *builder) compareBytes(x, y, length *ir.Node, end verdict) {
	if b.failures() > 0 { // ropes that were found equal share their bytes
		b.settleIf(same(x, y), end, true)
	}
	if b.instruction().Op.IsCall() {
		b.require(test{unsigned(ir.Less | ir.Equal), length, b.raw(longestCompared)}, b.askGo)
	}
	// Both are padded with zeros, so whole words can be compared, from the last down to the header.
	b.repeat([]*ir.Node{b.padded(length)}, func(variables []*ir.Node) []*ir.Node {
		offset := variables[0]
		wordOf := func(s *ir.Node) *ir.Node { return b.emitLoad(ir.Raw, b.emit(ir.Add, ir.Raw, s, offset), 0) }
		b.settleIf(same(offset, b.raw(0)), end, true)
		b.settleIf(same(wordOf(x), wordOf(y)).not(), end, false)
		b.poll()
		return []*ir.Node{b.emit(ir.Subtract, ir.Raw, offset, b.raw(vm.WordSize))}
	})
}

// sameness decides crisp's eq? and equal? if one side needs no memory, or both are one object.
func (b *builder) sameness(in *bytecode.Instruction) {
	x, y := b.get(in.B), b.get(in.C)
	if x.Rep == ir.Int && y.Rep == ir.Int {
		b.jumpOnMatch(same(x, y))
		return
	}
	x, y = b.box(x), b.box(y)
	b.when(same(x, y), func() {
		b.seldom(same(x, b.bits(vm.NaN)), b.fallBack)
		b.match()
	})
	for _, v := range []*ir.Node{x, y} {
		b.when(b.isImmediate(v), b.mismatch)
	}
	b.fallBack()
}

// isImmediate tests whether a boxed value is Nil, a Bool, a symbol, a native or a small int.
func (b *builder) isImmediate(v *ir.Node) test {
	return test{unsigned(ir.Less), b.compute(ir.Subtract, ir.Raw, v, b.bits(vm.Nil)), b.bits(vm.PairTag - vm.Nil)}
}
