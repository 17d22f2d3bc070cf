package crisp

import (
	"math"

	"lectern/analysis/lang"
	"lectern/interp/vm"
)

func not(_ *vm.Machine, args []vm.Value) (vm.Value, error) { return vm.Bool(!args[0].IsTrue()), nil }

func isA(types lang.Types) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
		return vm.Bool(typeOf(args[0])&types != 0), nil
	}
}

func isInteger(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	_, fraction := math.Modf(args[0].Float()) // which is NaN for all but a finite Float
	return vm.Bool(fraction == 0 || args[0].Kind() == vm.IntKind), nil
}

func isStreamPair(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	return vm.Bool(args[0].IsPair() && args[0].Cdr().Kind() == vm.FunctionKind), nil
}

func isSame(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return vm.Bool(same(m, args[0], args[1])), nil
}

func isEqual(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	result, err := alike(m, args[0], args[1])
	return vm.Bool(result), err
}

// same is `eq?`.
func same(m *vm.Machine, a, b vm.Value) bool {
	switch {
	case a.IsFloat():
		return a.Float() == b.Float()
	case a == b || a.IsSmallInt() || a.IsSymbol():
		return a == b
	case a.IsString():
		return b.IsString() && m.EqualStrings(a, b)
	default:
		return a.Kind() == vm.IntKind && b.Kind() == vm.IntKind && compare(a, b) == equal
	}
}

func isIdentical(m *vm.Machine, a, b vm.Value) (bool, error) { return same(m, a, b), m.Poll() }

// alike is `equal?`. Two cyclic lists are alike if no walk through both finds a difference.
//
// Once it has passed more pairs than exist, the lists have cycles or shared parts. From
// then on it takes two pairs to be alike when it first meets them, as in Hopcroft and Karp's method.
func alike(m *vm.Machine, a, b vm.Value) (bool, error) {
	if !a.IsPair() {
		return isIdentical(m, a, b)
	}
	pending, unrecorded := make([][2]vm.Value, 0, 16), m.MostPairs()
	var classes unionFind
	for {
		for ; a != b && a.IsPair() && b.IsPair(); a, b = a.Car(), b.Car() {
			unrecorded--
			if unrecorded < 0 && !classes.join(a, b) {
				a = b
				break
			}
			if restA, restB := a.Cdr(), b.Cdr(); restA != vm.Nil || restB != vm.Nil {
				pending = append(pending, [2]vm.Value{restA, restB})
			}
		}
		if !same(m, a, b) {
			return false, nil
		}
		if len(pending) == 0 {
			return true, nil
		}
		if err := m.Poll(); err != nil {
			return false, err
		}
		last := len(pending) - 1
		a, b, pending = pending[last][0], pending[last][1], pending[:last]
	}
}

// A unionFind puts pairs into classes. Each pair leads toward the one that stands for its class.
type unionFind map[vm.Value]vm.Value

func (u unionFind) find(pair vm.Value) vm.Value {
	root := pair
	for next, found := u[root]; found; next, found = u[root] {
		root = next
	}
	for pair != root { // shortens the path for the next search
		next := u[pair]
		u[pair], pair = root, next
	}
	return root
}

// join puts two pairs into one class, and reports whether they were in two.
func (u *unionFind) join(a, b vm.Value) bool {
	if *u == nil {
		*u = unionFind{}
	}
	a, b = u.find(a), u.find(b)
	if a != b {
		(*u)[a] = b
	}
	return a != b
}
