package build

import (
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// search is memq, assq, member or assoc. Mostly the key is a symbol or a small int,
// which equals only its own word. The loop for other keys is added when one has been met.
func (b *builder) search(p vm.Primitive, key, list *ir.Node, giveUp func()) {
	inEntries := p == vm.PrimitiveAssq || p == vm.PrimitiveAssoc
	looksInside := p == vm.PrimitiveMember || p == vm.PrimitiveAssoc
	anyKey := func() {
		b.findElement(list, inEntries, giveUp, func(element *ir.Node, end verdict) { b.equivalence(key, element, looksInside, end, giveUp) })
	}
	if k := kindOf(b.argument(0)); k != (kind{}) && k != intKind {
		anyKey()
		return
	}
	b.require(b.isImmediate(key), anyKey)
	b.findElement(list, inEntries, giveUp, func(element *ir.Node, end verdict) { end(same(element, key)) })
}

// findElement finishes with the first pair whose car passes a comparison, or with false.
// The pairs are those of the list, or with inEntries its elements.
func (b *builder) findElement(list *ir.Node, inEntries bool, giveUp func(), compare func(element *ir.Node, end verdict)) {
	b.eachPair(list, b.raw(0), longestInLine, func(end, _, _ *ir.Node) {
		b.seldom(b.isExactly(end, vm.Nil).not(), giveUp)
		b.finish(b.boolean(false))
	}, func(pair, nothing *ir.Node) *ir.Node {
		if inEntries {
			entry := b.loadCar(pair)
			b.seldom(b.is(entry, pairKind).not(), giveUp)
			pair = b.unbox(entry, pairKind)
		}
		var found, different []*path
		compare(b.loadCar(pair), func(areEqual test) {
			b.when(areEqual, func() { found = b.setAside(found) })
			different = b.setAside(different)
		})
		if b.rejoin(found) {
			b.finish(pair)
		}
		b.rejoin(different)
		return nothing
	})
}

// equivalence is crisp's eq?, or with looksInside its equal?.
func (b *builder) equivalence(x, y *ir.Node, looksInside bool, end verdict, giveUp func()) {
	if looksInside {
		b.when(b.is(x, pairKind), func() { b.compareLists(x, y, end, giveUp) })
	}
	b.seldom(b.is(x, objectKind), giveUp) // it may be a big int
	b.compareValues(x, y, end)
}

// compareLists is equal? for as long as the elements are the same words, or one of them needs no memory.
func (b *builder) compareLists(x, y *ir.Node, end verdict, giveUp func()) {
	b.eachPair(x, y, longestInLine, func(last, other, _ *ir.Node) {
		b.seldom(b.isImmediate(last).not(), giveUp)
		end(same(last, other))
	}, func(pair, other *ir.Node) *ir.Node {
		b.settleIf(b.is(other, pairKind).not(), end, false)
		otherPair := b.unbox(other, pairKind)
		b.settleIf(same(pair, otherPair), end, true) // the lists share the rest
		element, otherElement := b.loadCar(pair), b.loadCar(otherPair)
		b.when(same(element, otherElement).not(), func() {
			b.settleIf(b.isImmediate(element), end, false)
			b.settleIf(b.isImmediate(otherElement), end, false)
			giveUp()
		})
		b.seldom(same(element, b.bits(vm.NaN)), giveUp)
		return b.loadCdr(otherPair)
	})
}
