package build

import (
	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// A path remembers an array's length and where its elements are, so a loop that only
// reads and writes elements loads those once. It never remembers an element, nor the
// capacity, which a collection may lower.

func (b *builder) newArray(in *bytecode.Instruction) {
	capacity := int64(in.N)
	if capacity == 0 {
		capacity = vm.FirstCapacity
	}
	elements := b.allocate(objectKind, b.raw((vm.FirstElement+capacity)*vm.WordSize))
	b.store(elements, 0, immutable, b.bits(vm.ElementsHeader))
	b.emit(ir.Store, ir.NoValue, elements, b.raw(capacity)).Imm = vm.CapacityWord * vm.WordSize

	array := b.allocate(objectKind, b.raw(vm.ArrayWords*vm.WordSize))
	b.store(array, 0, immutable, b.bits(vm.ArrayHeader))
	b.store(array, vm.LengthWord, arrays, b.raw(int64(in.N)))
	b.store(array, vm.ElementsWord, arrays, elements)
	b.finish(array)
}

// expectArray returns an array behind guards, with its length.
func (b *builder) expectArray(v *ir.Node) (array, length *ir.Node) {
	array = b.expect(v, objectKind)
	b.guard(same(b.loadRaw(array, 0), b.bits(vm.ArrayHeader)))
	return array, b.loadOnce(wordKey(ir.Load, array, vm.LengthWord, arrays), ir.Raw)
}

func (b *builder) elementsOf(array *ir.Node) *ir.Node {
	return b.assume(b.load(array, vm.ElementsWord, arrays), objectKind)
}

// addressOfElement returns a base and an offset. The collector does not know the
// base, so nothing may allocate while it is in use.
func (b *builder) addressOfElement(array, index *ir.Node) (base *ir.Node, offset int64) {
	const largestOffset = 256
	if index.Op == ir.Constant && index.Imm >= 0 && index.Imm < largestOffset {
		return b.elementsOf(array), (vm.FirstElement + index.Imm) * vm.WordSize
	}
	distance := b.compute(ir.ShiftLeft, ir.Raw, index, b.raw(3))
	return b.emit(ir.Add, ir.Raw, b.elementsOf(array), distance), vm.FirstElement * vm.WordSize
}

func (b *builder) loadElement(array, index *ir.Node) *ir.Node {
	base, offset := b.addressOfElement(array, index)
	return b.emitLoad(ir.Tagged, base, offset)
}

func (b *builder) storeElement(array, index, v *ir.Node) {
	v = b.storable(v)
	base, offset := b.addressOfElement(array, index)
	b.emit(ir.Store, ir.NoValue, base, v).Imm = offset
}

// whenString translates the case that register B is a string, if that has been seen.
func (b *builder) whenString(in *bytecode.Instruction, then func(s, header *ir.Node)) {
	if v := b.get(in.B); in.Mode&bytecode.SawString != 0 || b.failures() > 0 || kindOf(v) == stringKind {
		b.when(b.is(v, stringKind), func() {
			s := b.assume(v, stringKind)
			then(s, b.emitLoad(ir.Raw, s, 0))
		})
	}
}

func (b *builder) isASCII(header *ir.Node) test {
	return b.hasNone(header, vm.ASCIIFlag).not()
}

func (b *builder) index(in *bytecode.Instruction) {
	index := b.raw(int64(in.N))
	if in.Op.Has('C') {
		var isWhole test
		index, isWhole = b.toWhole(b.expect(b.get(in.C), floatKind))
		b.guard(isWhole)
	}
	if in.Op.WritesA() {
		b.whenString(in, func(s, header *ir.Node) { b.codePoint(s, header, index) })
	}
	array, length := b.expectArray(b.get(in.B))
	b.guard(test{unsigned(ir.Less), index, length}) // a negative index is too large here
	if in.Op.WritesA() {
		b.finish(b.loadElement(array, index))
		return
	}
	b.storeElement(array, index, b.get(in.A))
	b.goOn()
}

// codePoint indexes a flat string of ASCII, and asks Go for any other.
func (b *builder) codePoint(s, header, index *ir.Node) {
	b.seldom(test{unsigned(ir.Less), header, b.bits(vm.StringHeader)}, b.askGo) // a rope
	b.require(b.isASCII(header), b.askGo)
	b.guard(test{unsigned(ir.Less), index, b.emit(ir.And, ir.Raw, header, b.raw(vm.LengthMask))})
	// This loads the four bytes that end with the wanted one, so that it never reads past the string.
	four := b.emit(ir.Load32, ir.Raw, b.emit(ir.Add, ir.Raw, b.emit(ir.Add, ir.Raw, s, index), b.raw(vm.WordSize-3)))
	character := b.emit(ir.ShiftRight, ir.Raw, four, b.raw(24))
	b.finish(b.newObject(stringKind, immutable, b.bits(vm.StringHeader|vm.ASCIIFlag|1), character))
}

func (b *builder) arrayIntrinsic(in *bytecode.Instruction) {
	if in.Op == bytecode.Length {
		b.whenString(in, func(_, header *ir.Node) {
			b.require(b.isASCII(header), b.fallBack)
			b.finish(b.compute(ir.IntToFloat, ir.Float, b.emit(ir.And, ir.Raw, header, b.raw(vm.LengthMask))))
		})
	}
	array, length := b.expectArray(b.get(in.B))
	switch in.Op {
	case bytecode.Length:
		b.finish(b.compute(ir.IntToFloat, ir.Float, length))
	case bytecode.Append:
		capacity := b.emitLoad(ir.Raw, b.elementsOf(array), vm.CapacityWord*vm.WordSize)
		b.seldom(same(length, capacity), b.askGo)
		b.storeElement(array, length, b.get(in.C))
		b.store(array, vm.LengthWord, arrays, b.compute(ir.Add, ir.Raw, length, b.raw(1)))
		b.finish(b.value(vm.Nil))
	default:
		b.guard(same(length, b.raw(0)).not())
		last := b.compute(ir.Subtract, ir.Raw, length, b.raw(1))
		element := b.loadElement(array, last)
		b.storeElement(array, last, b.raw(0))
		b.store(array, vm.LengthWord, arrays, last)
		b.finish(element)
	}
}
