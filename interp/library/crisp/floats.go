package crisp

import (
	"math"
	"math/big"

	"lectern/analysis/diag"
	"lectern/interp/internal/libm"
	"lectern/interp/vm"
)

func onFloat(f func(float64) float64) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) { return vm.Float(f(toFloat(args[0]))), nil }
}

// isBigInt reports whether a number is an Int that a Float may be unable to hold.
func isBigInt(v vm.Value) bool { return !v.IsFloat() && !v.IsSmallInt() }

// onIntOrFloat is onFloat for a function whose result fits in a Float even if its argument does not.
func onIntOrFloat(ofInt func(*big.Int) float64, ofFloat func(float64) float64) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
		if isBigInt(args[0]) {
			return vm.Float(ofInt(args[0].BigInt(new(big.Int)))), nil
		}
		return vm.Float(ofFloat(toFloat(args[0]))), nil
	}
}

func atan(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	if len(args) == 1 {
		return vm.Float(libm.Atan(toFloat(args[0]))), nil
	}
	y, x := args[0], args[1]
	if !isBigInt(y) && !isBigInt(x) || isNaN(y) || isNaN(x) {
		return vm.Float(libm.Atan2(toFloat(y), toFloat(x))), nil
	}
	return vm.Float(libm.Atan2OfBig(exactly(y), exactly(x))), nil
}

func rounding(round func(float64) float64) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		if !args[0].IsFloat() {
			return args[0], nil
		}
		switch whole := round(args[0].Float()); {
		case math.Abs(whole) < 1<<62:
			return m.Int(int64(whole)), nil
		case math.IsInf(whole, 0) || math.IsNaN(whole):
			return vm.Void, vm.Errorf(diag.Range, "`%s` cannot be rounded to an Int", brief(m, args[0]))
		default:
			n, _ := big.NewFloat(whole).Int(nil)
			return m.BigInt(n), nil
		}
	}
}

// power is expt where the result is a Float.
func power(base, exponent vm.Value) float64 {
	y := toFloat(exponent)
	var result float64
	if isBigInt(base) {
		result = libm.PowOfInt(base.BigInt(new(big.Int)), y)
	} else {
		result = libm.Pow(toFloat(base), y)
	}
	// A large Int may be odd, but as a Float it is always even.
	if isBigInt(exponent) && exponent.BigInt(new(big.Int)).Bit(0) == 1 {
		return math.Copysign(result, toFloat(base))
	}
	return result
}
