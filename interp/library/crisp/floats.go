package crisp

import (
	"math"
	"math/big"

	"lectern/analysis/diag"
	"lectern/interp/vm"
)

func onFloat(f func(float64) float64) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) { return vm.Float(f(toFloat(args[0]))), nil }
}

func atan(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
	if len(args) == 2 {
		return vm.Float(math.Atan2(toFloat(args[0]), toFloat(args[1]))), nil
	}
	return vm.Float(math.Atan(toFloat(args[0]))), nil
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

// power is math.Pow, but for a whole exponent it keeps twice the digits while it
// squares. Otherwise the errors add up, and 10 to the -5 is not 1e-5.
func power(x, n float64) float64 {
	rough := math.Pow(x, n)
	if size := math.Abs(rough); n != math.Trunc(n) || math.Abs(n) > 1<<30 || !(1e-290 < size && size < 1e290) {
		return rough
	}
	result, square := wide{1, 0}, wide{x, 0}
	for left := int(math.Abs(n)); left > 0; left >>= 1 {
		if left&1 != 0 {
			result = result.times(square)
		}
		square = square.times(square)
	}
	if n >= 0 {
		return result.high
	}
	inverse := 1 / result.high
	return math.FMA(inverse, math.FMA(-inverse, result.high, 1)-inverse*result.low, inverse)
}

// A wide number is the sum of a double and what rounding left out of it.
type wide struct{ high, low float64 }

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high) // the conversion keeps it from being fused
	rest := math.FMA(a.high, b.high, -product) + (a.high*b.low + a.low*b.high)
	high := product + rest
	return wide{high, rest - (high - product)}
}
