package build

import (
	"slices"

	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// Most lists are short, and then going to Go and back takes longer than the builtin
// itself. So the common ones are loops in line. They change nothing until they are sure
// to succeed. In a rare case or at an error they give up, and the native starts from the beginning.

// A loop takes an exit after some steps, as its list may be cyclic. Those steps are
// wasted, so later versions of the code leave that call to the native.
const (
	longestInLine = 1 << 16
	// longestDrop is for list-ref and list-tail. Their natives are as quick, and skip whole rounds of a cycle.
	longestDrop = 1000
)

// listPrimitive translates a call of a builtin that walks a list.
func (b *builder) listPrimitive(p vm.Primitive) {
	if s := b.site(); s != nil && s.sawLongList {
		b.askGo()
		return
	}
	argc := b.instruction().Argc()
	first, last := b.box(b.argument(0)), b.box(b.argument(argc-1))
	var givenUp []*path
	giveUp := func() { givenUp = b.setAside(givenUp) }
	switch p {
	case vm.PrimitiveIsList:
		b.eachPair(last, b.raw(0), longestInLine, func(end, _, _ *ir.Node) { b.finishWithBool(b.isExactly(end, vm.Nil)) }, carryOn)
	case vm.PrimitiveLength:
		b.length(last)
	case vm.PrimitiveReverseInPlace:
		b.reverseInPlace(last, b.value(vm.Nil), b.finish)
	case vm.PrimitiveReverse, vm.PrimitiveReverseSecond:
		b.reverse(last, giveUp, b.finish)
	case vm.PrimitiveAppend:
		var isList []*path
		b.when(b.is(last, pairKind), func() { isList = b.setAside(isList) })
		b.seldom(b.isExactly(last, vm.Nil).not(), giveUp)
		isList = b.setAside(isList)
		if b.rejoin(isList) {
			b.appendArguments(argc-1, last, giveUp)
		}
	case vm.PrimitiveListRef, vm.PrimitiveListTail:
		b.seldom(b.is(b.argument(1), intKind).not(), giveUp)
		b.drop(first, b.assume(b.argument(1), intKind), p == vm.PrimitiveListRef, giveUp)
	case vm.PrimitiveSame, vm.PrimitiveEqual:
		b.equivalence(first, last, p == vm.PrimitiveEqual, b.finishWithBool, giveUp)
	case vm.PrimitiveMemq, vm.PrimitiveAssq, vm.PrimitiveMember, vm.PrimitiveAssoc:
		b.search(p, first, last, giveUp)
	default:
		giveUp()
	}
	if b.rejoin(givenUp) {
		b.askGo()
	}
}

// appendArguments puts copies of the first count arguments in front of a tail, from the right.
func (b *builder) appendArguments(count int, tail *ir.Node, giveUp func()) {
	if count == 0 {
		b.finish(tail)
		return
	}
	b.reverse(b.box(b.argument(count-1)), giveUp, func(copied *ir.Node) {
		b.reverseInPlace(copied, tail, func(joined *ir.Node) { b.appendArguments(count-1, joined, giveUp) })
	})
}

// drop is list-tail, or with takesCar list-ref.
func (b *builder) drop(list, count *ir.Node, takesCar bool, giveUp func()) {
	b.eachPair(list, count, longestDrop, func(end, left, _ *ir.Node) {
		if !takesCar {
			b.seldom(same(left, b.integer(0)).not(), giveUp)
			b.when(b.isExactly(end, vm.Nil), func() { b.finish(end) })
		}
		giveUp()
	}, func(pair, left *ir.Node) *ir.Node {
		b.when(same(left, b.integer(0)), func() {
			if takesCar {
				b.finish(b.loadCar(pair))
			} else {
				b.finish(pair)
			}
		})
		return b.emit(ir.Subtract, ir.Int, left, b.integer(1))
	})
}

// These do not remember what they load, as each round of a loop has another pair.

func (b *builder) loadCar(pair *ir.Node) *ir.Node {
	return b.emitLoad(ir.Tagged, pair, vm.CarWord*vm.WordSize)
}

func (b *builder) loadCdr(pair *ir.Node) *ir.Node {
	return b.emitLoad(ir.Tagged, pair, vm.CdrWord*vm.WordSize)
}

// eachPair emits a loop over a list, which carries a value from one round to the next.
// atEnd is given what the list ends in, and must end its path.
func (b *builder) eachPair(list, start *ir.Node, longest int64, atEnd func(end, carried, count *ir.Node), step func(pair, carried *ir.Node) *ir.Node) {
	b.repeat([]*ir.Node{list, start, b.integer(0)}, func(variables []*ir.Node) []*ir.Node {
		rest, carried, count := variables[0], variables[1], variables[2]
		b.when(b.is(rest, pairKind).not(), func() { atEnd(rest, carried, count) })
		b.exitUnless(same(count, b.integer(longest)).not(), LongList)
		setFuel(b.poll(), 2)
		pair := b.unbox(rest, pairKind)
		carried = step(pair, carried)
		return []*ir.Node{b.loadCdr(pair), carried, b.emit(ir.Add, ir.Int, count, b.integer(1))}
	})
}

func (b *builder) length(list *ir.Node) {
	b.eachPair(list, b.raw(0), longestInLine, func(end, _, count *ir.Node) {
		b.guard(b.isExactly(end, vm.Nil))
		count.Bits = smallBits
		b.finish(count)
	}, carryOn)
}

// carryOn is the step of a loop that only looks for a list's end.
func carryOn(_, carried *ir.Node) *ir.Node { return carried }

// reverse calls then with new pairs, which have a list's elements in the opposite order.
func (b *builder) reverse(list *ir.Node, giveUp func(), then func(*ir.Node)) {
	b.eachPair(list, b.value(vm.Nil), longestInLine, func(end, reversed, _ *ir.Node) {
		b.seldom(b.isExactly(end, vm.Nil).not(), giveUp)
		then(reversed)
	}, func(pair, reversed *ir.Node) *ir.Node {
		return b.box(b.newObject(pairKind, pairs, b.loadCar(pair), reversed))
	})
}

// reverseInPlace turns round the pairs of a proper list, ends them in a tail, and calls then with them.
// It cannot stop halfway. It need not, as its list was made by a loop that polled.
func (b *builder) reverseInPlace(list, tail *ir.Node, then func(*ir.Node)) {
	b.path.facts = slices.DeleteFunc(b.path.facts, func(f fact) bool { return f.op == ir.Load && f.a.Tag == pairKind.tag })
	b.repeat([]*ir.Node{list, tail}, func(variables []*ir.Node) []*ir.Node {
		rest, reversed := variables[0], variables[1]
		b.when(b.is(rest, pairKind).not(), func() { then(reversed) })
		pair := b.unbox(rest, pairKind)
		next := b.loadCdr(pair)
		b.emit(ir.Store, ir.NoValue, pair, reversed).Imm = vm.CdrWord * vm.WordSize
		return []*ir.Node{next, rest}
	})
}
