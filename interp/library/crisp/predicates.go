package crisp

import (
	"lectern/analysis/lang"
	"lectern/interp/vm"
)

func not(_ *vm.Machine, args []vm.Value) (vm.Value, error) { return vm.Bool(!args[0].IsTrue()), nil }

func isA(types lang.Types) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
		return vm.Bool(typeOf(args[0])&types != 0), nil
	}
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

// alike is `equal?`. It polls, since lists that share their parts can take exponential time.
func alike(m *vm.Machine, a, b vm.Value) (bool, error) {
	if !a.IsPair() {
		return same(m, a, b), m.Poll()
	}
	pending := make([][2]vm.Value, 0, 16)
	for {
		for ; a != b && a.IsPair() && b.IsPair(); a, b = a.Car(), b.Car() {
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
