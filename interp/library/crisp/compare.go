package crisp

import (
	"math"
	"math/big"
	"slices"

	"lectern/interp/vm"
)

// An order is a set of the ways in which two numbers can compare. With a NaN it is empty.
type order uint8

const (
	less order = 1 << iota
	equal
	greater
)

// compare orders two numbers by their exact values.
func compare(a, b vm.Value) order {
	if (a.IsSmallInt() || a.IsFloat()) && (b.IsSmallInt() || b.IsFloat()) {
		switch x, y := toFloat(a), toFloat(b); { // a small Int is exact as a Float
		case x < y:
			return less
		case x > y:
			return greater
		case x == y:
			return equal
		default:
			return 0
		}
	}
	switch {
	case !a.IsFloat() && !b.IsFloat():
		return less << (a.BigInt(new(big.Int)).Cmp(b.BigInt(new(big.Int))) + 1)
	case isNaN(a) || isNaN(b):
		return 0
	default:
		return less << (exactly(a).Cmp(exactly(b)) + 1)
	}
}

func isNaN(v vm.Value) bool { return v.IsFloat() && math.IsNaN(v.Float()) }

func exactly(v vm.Value) *big.Float {
	if v.IsFloat() {
		return big.NewFloat(v.Float())
	}
	return new(big.Float).SetInt(v.BigInt(new(big.Int)))
}

func chain(wanted order) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		for i := 1; i < len(args); i++ {
			if err := m.Poll(); err != nil || compare(args[i-1], args[i])&wanted == 0 {
				return vm.False, err
			}
		}
		return vm.True, nil
	}
}

func hasSign(wanted order) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
		return vm.Bool(compare(args[0], vm.SmallInt(0)) == wanted), nil
	}
}

func hasParity(bit uint) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
		if n := args[0]; n.IsSmallInt() {
			return vm.Bool(uint(n.SmallInt()&1) == bit), nil
		}
		return vm.Bool(args[0].BigInt(new(big.Int)).Bit(0) == bit), nil
	}
}

// extreme returns min or max.
func extreme(wanted order) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		best := args[0]
		for _, arg := range args[1:] {
			if err := m.Poll(); err != nil {
				return vm.Void, err
			}
			if compare(arg, best) == wanted || isNaN(arg) {
				best = arg
			}
		}
		if slices.ContainsFunc(args, vm.Value.IsFloat) {
			return vm.Float(toFloat(best)), nil
		}
		return best, nil
	}
}
