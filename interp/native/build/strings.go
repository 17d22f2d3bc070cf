package build

import (
	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A short result of joining strings is made in line, a word at a time. The second
// string is written over the zeros that pad the first. For "lectern" + "s, too":
//
//	header  l e c t e r n 0                       the words of the first
//	                      s ,   t o o 0 0         those of the second, from byte 7
//
// There is room for all the words of both, which may be one more than the result
// needs. The collector copies by the header's length, and so drops it.

// A piece is a string that is about to be joined or compared.
type piece struct {
	pointer, header, length *ir.Node
	// literal has its words, if they are known.
	literal []vm.Value
}

// join translates an Add of which an operand is no number. It leaves errors, conversions and most ropes to Go.
func (b *builder) join() {
	in := b.instruction()
	operands := [2]*ir.Node{b.get(in.B), b.secondOperand(in)}
	if in.Mode&bytecode.Swapped != 0 {
		operands[0], operands[1] = operands[1], operands[0]
	}
	var pieces [2]piece
	for i, v := range operands {
		if in.Mode&bytecode.Converts != 0 {
			b.when(b.is(v, stringKind).not(), b.askGo)
		} else {
			b.require(b.is(v, stringKind), b.askGo)
		}
		if b.path.hasEnded {
			return
		}
		pieces[i] = b.pieceOf(v)
	}
	left, right := pieces[0], pieces[1]
	if isLong := b.isTooLongToCopy(left, right); in.Mode&bytecode.SawRope != 0 {
		b.when(isLong, func() { b.extendRope(left, right) })
	} else {
		b.require(isLong.not(), b.askGo)
	}
	b.joinShort(left, right, b.finish)
}

func (b *builder) pieceOf(v *ir.Node) piece {
	p := piece{pointer: b.assume(v, stringKind)}
	if v.Op == ir.Constant {
		p.literal = b.objects[vm.Value(v.Imm)&vm.PayloadMask|vm.StringTag].words
	}
	if p.literal != nil {
		p.header = b.bits(p.literal[0])
	} else {
		p.header = b.emitLoad(ir.Raw, p.pointer, 0)
	}
	p.length = b.compute(ir.And, ir.Raw, p.header, b.raw(vm.LengthMask))
	return p
}

func (b *builder) joinedLength(left, right piece) *ir.Node {
	return b.compute(ir.Add, ir.Raw, left.length, right.length)
}

// isTooLongToCopy also holds if either is a rope, as every rope is longer than that.
func (b *builder) isTooLongToCopy(left, right piece) test {
	for _, p := range []piece{left, right} {
		if p.literal != nil && p.length.Imm > vm.LongestCopied {
			return b.always(true)
		}
	}
	return test{unsigned(ir.Greater), b.joinedLength(left, right), b.raw(vm.LongestCopied)}
}

func (b *builder) joinedHeader(kind vm.Value, left, right piece) *ir.Node {
	isASCII := b.compute(ir.And, ir.Raw, b.compute(ir.And, ir.Raw, left.header, right.header), b.raw(vm.ASCIIFlag))
	return b.compute(ir.Add, ir.Raw, b.compute(ir.Add, ir.Raw, isASCII, b.joinedLength(left, right)), b.bits(kind))
}

// extendRope does the usual step of building a long text, as [vm.Machine.Concat] does:
// a short piece joins the last part of a rope. Go keeps count of code points, so the text must be ASCII.
func (b *builder) extendRope(rope, right piece) {
	header := b.joinedHeader(vm.RopeHeader, rope, right)
	b.seldom(b.hasNone(header, vm.ASCIIFlag), b.askGo)
	b.seldom(test{unsigned(ir.Greater | ir.Equal), rope.header, b.bits(vm.StringHeader)}, b.askGo) // it is flat
	if b.path.hasEnded {
		return
	}
	first := b.emitLoad(ir.Tagged, rope.pointer, vm.LeftWord*vm.WordSize)
	second := b.emitLoad(ir.Tagged, rope.pointer, vm.RightWord*vm.WordSize)
	b.seldom(b.is(second, stringKind).not(), b.askGo) // it is flattened, or a slice
	last := b.pieceOf(second)
	b.seldom(b.isTooLongToCopy(last, right), b.askGo)
	b.joinShort(last, right, func(joined *ir.Node) {
		// Not newObject, which would remember these words. They change when the rope is flattened.
		longer := b.allocate(stringKind, b.raw(vm.RopeWords*vm.WordSize))
		for i, word := range []*ir.Node{header, first, b.box(joined)} {
			b.emit(ir.Store, ir.NoValue, longer, word).Imm = int64(i) * vm.WordSize
		}
		b.finish(longer)
	})
}

// joinShort copies two flat strings to a new one, and calls then with it.
func (b *builder) joinShort(left, right piece, then func(joined *ir.Node)) {
	if b.path.hasEnded {
		return
	}
	bytes := b.compute(ir.Add, ir.Raw, b.padded(left.length), b.padded(right.length))
	joined := b.allocate(stringKind, b.compute(ir.Add, ir.Raw, bytes, b.raw(vm.WordSize)))
	b.emit(ir.Store, ir.NoValue, joined, b.joinedHeader(vm.StringHeader, left, right))
	b.copyWords(left, joined, func() {
		b.copyWords(right, b.emit(ir.Add, ir.Raw, joined, left.length), func() { then(joined) })
	})
}

// padded rounds a length up to whole words.
func (b *builder) padded(length *ir.Node) *ir.Node {
	return b.compute(ir.And, ir.Raw, b.compute(ir.Add, ir.Raw, length, b.raw(vm.WordSize-1)), b.raw(-vm.WordSize))
}

// copyWords writes the bytes of a flat string from one word after an address, and calls then.
func (b *builder) copyWords(p piece, to *ir.Node, then func()) {
	if p.literal != nil {
		for i, word := range p.literal[1:] {
			b.emit(ir.Store, ir.NoValue, to, b.bits(word)).Imm = int64(i+1) * vm.WordSize
		}
		then()
		return
	}
	b.repeat([]*ir.Node{b.padded(p.length)}, func(variables []*ir.Node) []*ir.Node {
		offset := variables[0]
		b.when(same(offset, b.raw(0)), then)
		word := b.emitLoad(ir.Raw, b.emit(ir.Add, ir.Raw, p.pointer, offset), 0)
		b.emit(ir.Store, ir.NoValue, b.emit(ir.Add, ir.Raw, to, offset), word)
		return []*ir.Node{b.emit(ir.Subtract, ir.Raw, offset, b.raw(vm.WordSize))}
	})
}

// stringPrimitive translates a call of one of crisp's builtins for strings. An argument
// of another type is an error, so its guard leaves that to the interpreter.
func (b *builder) stringPrimitive(p vm.Primitive) {
	stringAt := func(index int) piece {
		b.guard(b.is(b.argument(index), stringKind))
		return b.pieceOf(b.argument(index))
	}
	s := stringAt(0)
	switch p {
	case vm.PrimitiveStringEqual:
		b.compareValues(s.pointer, stringAt(1).pointer, b.finishWithBool)
	case vm.PrimitiveStringLength:
		b.require(b.isASCII(s.header), b.askGo)
		b.finish(b.withBits(b.emit(ir.Copy, ir.Int, s.length), smallBits))
	case vm.PrimitiveSubstring: // only of one code point, which is how a program looks at a character
		start, end := b.expect(b.argument(1), intKind), b.expect(b.argument(2), intKind)
		b.when(same(b.compute(ir.Subtract, ir.Raw, end, start), b.raw(1)).not(), b.askGo)
		b.codePoint(s.pointer, s.header, start)
	default:
		var joinFrom func(left piece, next int)
		joinFrom = func(left piece, next int) {
			if next == b.instruction().Argc() {
				b.finish(left.pointer)
				return
			}
			right := stringAt(next)
			b.when(b.isTooLongToCopy(left, right), b.askGo)
			b.joinShort(left, right, func(joined *ir.Node) { joinFrom(b.pieceOf(joined), next+1) })
		}
		joinFrom(s, 1)
	}
}
