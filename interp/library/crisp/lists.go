package crisp

import (
	"math"
	"math/big"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/interp/vm"
)

const pairSize = 16

// A listBuilder makes a list from front to back.
type listBuilder struct{ first, last vm.Value }

func (b *listBuilder) add(m *vm.Machine, element vm.Value) {
	pair := m.Cons(element, vm.Nil)
	b.first, b.last = b.endingIn(pair), pair
}

func (b *listBuilder) endingIn(tail vm.Value) vm.Value {
	if !b.last.IsPair() {
		return tail
	}
	b.last.SetCdr(tail)
	return b.first
}

// notAList is the error for a value that a builtin needs to be a proper list.
func notAList(m *vm.Machine, name string, v vm.Value) error {
	if _, end := measure(v); end != v {
		return wrongType(m, name, lang.ListType, "what follows the dot of `"+brief(m, v)+"`", end)
	}
	return wrongType(m, name, lang.ListType, "this", v)
}

// checkEnd returns an error unless a walk of a list stopped at its proper end.
func checkEnd(m *vm.Machine, name string, items, end vm.Value) error {
	if end != vm.Nil {
		return notAList(m, name, items)
	}
	return nil
}

// measure returns the number of pairs in a chain, and what the last one ends in.
func measure(items vm.Value) (count int, end vm.Value) {
	for ; items.IsPair(); items = items.Cdr() {
		count++
	}
	return count, items
}

func cons(m *vm.Machine, args []vm.Value) (vm.Value, error) { return m.Cons(args[0], args[1]), nil }

func list(m *vm.Machine, args []vm.Value) (vm.Value, error) { return m.List(args, vm.Nil), nil }

// accessor returns car, cdr, cadr or the like, which takes the steps in its name from the right.
func accessor(name string) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		v := args[0]
		for i := len(name) - 2; i > 0; i-- {
			switch {
			case !v.IsPair():
				return vm.Void, wrongType(m, name, lang.PairType, "the `c"+name[i+1:]+"` of `"+brief(m, args[0])+"`", v)
			case name[i] == 'a':
				v = v.Car()
			default:
				v = v.Cdr()
			}
		}
		return v, nil
	}
}

func isList(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	_, end := measure(args[0])
	return vm.Bool(end == vm.Nil), nil
}

func length(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	count, end := measure(args[0])
	return vm.SmallInt(int64(count)), checkEnd(m, "length", args[0], end)
}

func reverse(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return reversed(m, "reverse", args[0])
}

func reversed(m *vm.Machine, name string, whole vm.Value) (vm.Value, error) {
	result, items := vm.Nil, whole
	for ; items.IsPair(); items = items.Cdr() {
		result = m.Cons(items.Car(), result)
	}
	return result, checkEnd(m, name, whole, items)
}

// appendLists shares the last list, and so does not read it.
func appendLists(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if len(args) == 0 {
		return vm.Nil, nil
	}
	var joined listBuilder
	for i, items := range args[:len(args)-1] {
		for ; items.IsPair(); items = items.Cdr() {
			joined.add(m, items.Car())
		}
		if items != vm.Nil {
			return vm.Void, notAList(m, "append", args[i])
		}
		if err := m.Poll(); err != nil {
			return vm.Void, err
		}
	}
	return joined.endingIn(args[len(args)-1]), nil
}

func listRef(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if index := args[1]; index.IsSmallInt() && index.SmallInt() >= 0 {
		items := args[0]
		for left := index.SmallInt(); left > 0 && items.IsPair(); left-- {
			items = items.Cdr()
		}
		if items.IsPair() {
			return items.Car(), nil
		}
	}
	count, end := measure(args[0])
	if end != vm.Nil {
		return vm.Void, notAList(m, "list-ref", args[0])
	}
	return vm.Void, vm.Errorf(diag.Range, "index %s is outside this list of %s", brief(m, args[1]), diag.Plural(count, "element"))
}

func intRange(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	start, end := args[0], args[1]
	if compare(start, end) != less {
		return vm.Nil, nil
	}
	size := math.MaxInt
	if count := new(big.Int).Sub(end.BigInt(new(big.Int)), start.BigInt(new(big.Int))); count.BitLen() < 48 {
		size = int(count.Int64()) * pairSize
	}
	m.Reserve(size)
	result := vm.Nil
	for range size / pairSize {
		var err error
		end, err = subtract(m, end, vm.SmallInt(1))
		if err == nil {
			err = m.Poll()
		}
		if err != nil {
			return vm.Void, err
		}
		result = m.Cons(end, result)
	}
	return result, nil
}

func memq(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	items := args[1]
	for ; items.IsPair(); items = items.Cdr() {
		if err := m.Poll(); err != nil || same(m, args[0], items.Car()) {
			return items, err
		}
	}
	return vm.False, checkEnd(m, "memq", args[1], items)
}

func member(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	items := args[1]
	for ; items.IsPair(); items = items.Cdr() {
		if found, err := alike(m, args[0], items.Car()); found || err != nil {
			return items, err
		}
	}
	return vm.False, checkEnd(m, "member", args[1], items)
}

func assoc(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	items := args[1]
	for ; items.IsPair(); items = items.Cdr() {
		entry := items.Car()
		if !entry.IsPair() {
			return vm.Void, wrongType(m, "assoc", lang.PairType, "an element of this list", entry)
		}
		if found, err := alike(m, args[0], entry.Car()); found || err != nil {
			return entry, err
		}
	}
	return vm.False, checkEnd(m, "assoc", args[1], items)
}

func apply(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	last := len(args) - 1
	count, end := measure(args[last])
	if end != vm.Nil {
		return vm.Void, notAList(m, "apply", args[last])
	}
	var few [8]vm.Value
	spread := few[:0]
	count += last - 1
	if count > len(few) {
		m.Reserve(count * pairSize / 2)
		spread = make([]vm.Value, 0, count)
	}
	spread = append(spread, args[1:last]...)
	for items := args[last]; items != vm.Nil; items = items.Cdr() {
		spread = append(spread, items.Car())
	}
	return m.CallInstead(args[0], spread)
}
