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
	if _, end := v.Spine(); end.IsPair() {
		return vm.Errorf(diag.Type, "`%s` needs a list that ends, but `%s` is cyclic", name, brief(m, v))
	} else if end != v {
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

func cons(m *vm.Machine, args []vm.Value) (vm.Value, error) { return m.Cons(args[0], args[1]), nil }

func setCar(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	args[0].SetCar(args[1])
	return vm.False, nil
}

func setCdr(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	args[0].SetCdr(args[1])
	return vm.False, nil
}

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
	_, end := args[0].Spine()
	return vm.Bool(end == vm.Nil), nil
}

func length(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	count, end := args[0].Spine()
	return vm.SmallInt(int64(count)), checkEnd(m, "length", args[0], end)
}

func reverse(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return reversed(m, "reverse", args[0])
}

func reversed(m *vm.Machine, name string, whole vm.Value) (vm.Value, error) {
	result, w := vm.Nil, vm.Walk{At: whole}
	for ; w.More(); w.Next() {
		result = m.Cons(w.At.Car(), result)
	}
	return result, checkEnd(m, name, whole, w.At)
}

// appendLists shares the last list, and so does not read it.
func appendLists(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if len(args) == 0 {
		return vm.Nil, nil
	}
	var joined listBuilder
	for _, items := range args[:len(args)-1] {
		w := vm.Walk{At: items}
		for ; w.More(); w.Next() {
			joined.add(m, w.At.Car())
		}
		if w.At != vm.Nil {
			return vm.Void, notAList(m, "append", items)
		}
		if err := m.Poll(); err != nil {
			return vm.Void, err
		}
	}
	return joined.endingIn(args[len(args)-1]), nil
}

// drop follows a number of cdrs, if the list has so many.
func drop(items, count vm.Value) (rest vm.Value, found bool) {
	if !count.IsSmallInt() || count.SmallInt() < 0 {
		return vm.Void, false
	}
	w, steps := vm.Walk{At: items}, int(count.SmallInt())
	for w.More() && w.Steps < steps {
		w.Next()
	}
	if w.Steps < steps && w.At.IsPair() { // whole rounds of a cycle change nothing
		return drop(w.At, vm.SmallInt(int64((steps-w.Steps)%w.Period())))
	}
	return w.At, w.Steps == steps
}

func listRef(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if rest, found := drop(args[0], args[1]); found && rest.IsPair() {
		return rest.Car(), nil
	}
	return vm.Void, outside(m, "list-ref", args[0], args[1])
}

func listTail(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if rest, found := drop(args[0], args[1]); found {
		return rest, nil
	}
	return vm.Void, outside(m, "list-tail", args[0], args[1])
}

func outside(m *vm.Machine, name string, items, index vm.Value) error {
	count, end := items.Spine()
	if end != vm.Nil {
		return notAList(m, name, items)
	}
	return vm.Errorf(diag.Range, "index %s is outside this list of %s", brief(m, index), diag.Plural(count, "element"))
}

func lastPair(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	for w := (vm.Walk{At: args[0]}); w.More(); w.Next() {
		if !w.At.Cdr().IsPair() {
			return w.At, nil
		}
	}
	return vm.Void, notAList(m, "last-pair", args[0])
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

// An equivalence is that of `eq?` or of `equal?`.
type equivalence func(m *vm.Machine, a, b vm.Value) (bool, error)

// search returns memq or member.
func search(name string, matches equivalence) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		w := vm.Walk{At: args[1]}
		for ; w.More(); w.Next() {
			if found, err := matches(m, args[0], w.At.Car()); found || err != nil {
				return w.At, err
			}
		}
		return vm.False, checkEnd(m, name, args[1], w.At)
	}
}

// searchPairs returns assq or assoc.
func searchPairs(name string, matches equivalence) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		w := vm.Walk{At: args[1]}
		for ; w.More(); w.Next() {
			entry := w.At.Car()
			if !entry.IsPair() {
				return vm.Void, wrongType(m, name, lang.PairType, "an element of this list", entry)
			}
			if found, err := matches(m, args[0], entry.Car()); found || err != nil {
				return entry, err
			}
		}
		return vm.False, checkEnd(m, name, args[1], w.At)
	}
}

func apply(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	last := len(args) - 1
	count, end := args[last].Spine()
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
