package crisp

import (
	"math"
	"math/big"

	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// This file holds the operations that are exact on Ints. Their operands' types have been checked.

type operation func(m *vm.Machine, a, b vm.Value) (vm.Value, error)

func fold(m *vm.Machine, op operation, args []vm.Value) (result vm.Value, err error) {
	result = args[0]
	for _, arg := range args[1:] {
		result, err = op(m, result, arg)
		if err == nil {
			err = m.Poll()
		}
		if err != nil {
			break
		}
	}
	return result, err
}

func folding(op operation, identity vm.Value) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		if len(args) == 0 {
			return identity, nil
		}
		return fold(m, op, args)
	}
}

func subtractOrNegate(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if len(args) == 1 {
		return negate(m, args[0])
	}
	return fold(m, subtract, args)
}

func divideOrInvert(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if len(args) == 1 {
		return divide(m, vm.SmallInt(1), args[0])
	}
	return fold(m, divide, args)
}

func toFloat(v vm.Value) float64 {
	switch {
	case v.IsFloat():
		return v.Float()
	case v.IsSmallInt():
		return float64(v.SmallInt())
	default:
		nearest, _ := v.BigInt(new(big.Int)).Float64()
		return nearest
	}
}

// bigOperands returns two Ints to read, and a number to hold a result.
func bigOperands(m *vm.Machine, a, b vm.Value) (x, y, result *big.Int) {
	s := stateOf(m)
	return a.BigInt(&s.left), b.BigInt(&s.right), &s.result
}

// bigResult returns the value of an Int that may be too large, and may have taken long.
func bigResult(m *vm.Machine, n *big.Int) (vm.Value, error) {
	if n.BitLen() > crisp.MaxIntBits {
		return vm.Void, tooLarge()
	}
	return m.BigInt(n), m.Poll()
}

func tooLarge() error {
	d := vm.Errorf(diag.Range, "the result would be an Int of more than %d bits", crisp.MaxIntBits)
	d.Help = "that is over a million digits; to keep only a remainder, take `modulo` at each step"
	return d
}

func dividedByZero() error { return vm.Errorf(diag.DivisionByZero, "cannot divide by the Int 0") }

func add(m *vm.Machine, a, b vm.Value) (vm.Value, error) {
	switch {
	case a.IsSmallInt() && b.IsSmallInt():
		return m.Int(a.SmallInt() + b.SmallInt()), nil
	case a.IsFloat() || b.IsFloat():
		return vm.Float(toFloat(a) + toFloat(b)), nil
	}
	x, y, sum := bigOperands(m, a, b)
	return bigResult(m, sum.Add(x, y))
}

func subtract(m *vm.Machine, a, b vm.Value) (vm.Value, error) {
	switch {
	case a.IsSmallInt() && b.IsSmallInt():
		return m.Int(a.SmallInt() - b.SmallInt()), nil
	case a.IsFloat() || b.IsFloat():
		return vm.Float(toFloat(a) - toFloat(b)), nil
	}
	x, y, difference := bigOperands(m, a, b)
	return bigResult(m, difference.Sub(x, y))
}

func negate(m *vm.Machine, v vm.Value) (vm.Value, error) {
	if v.IsFloat() {
		return vm.Float(-v.Float()), nil
	}
	return subtract(m, vm.SmallInt(0), v)
}

func abs(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	switch v := args[0]; {
	case v.IsFloat():
		return vm.Float(math.Abs(v.Float())), nil
	case compare(v, vm.SmallInt(0)) == less:
		return negate(m, v)
	default:
		return v, nil
	}
}

func multiply(m *vm.Machine, a, b vm.Value) (vm.Value, error) {
	switch {
	case a.IsSmallInt() && b.IsSmallInt() && math.Abs(toFloat(a)*toFloat(b)) < 1<<62:
		return m.Int(a.SmallInt() * b.SmallInt()), nil
	case a.IsFloat() || b.IsFloat():
		return vm.Float(toFloat(a) * toFloat(b)), nil
	}
	x, y, product := bigOperands(m, a, b)
	if x.BitLen()+y.BitLen()-1 > crisp.MaxIntBits {
		return vm.Void, tooLarge()
	}
	return bigResult(m, product.Mul(x, y))
}

func divide(m *vm.Machine, a, b vm.Value) (vm.Value, error) {
	switch small := a.IsSmallInt() && b.IsSmallInt(); {
	case b == vm.SmallInt(0):
		return vm.Void, dividedByZero()
	case small && a.SmallInt()%b.SmallInt() == 0:
		return m.Int(a.SmallInt() / b.SmallInt()), nil
	case small || a.IsFloat() || b.IsFloat():
		return vm.Float(toFloat(a) / toFloat(b)), nil
	}
	x, y, whole := bigOperands(m, a, b)
	if _, rest := whole.QuoRem(x, y, new(big.Int)); rest.Sign() == 0 {
		return bigResult(m, whole)
	}
	// Neither side need fit in a Float for their ratio to.
	ratio, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(x), new(big.Float).SetInt(y)).Float64()
	return vm.Float(ratio), nil
}

// divideInts divides two Ints, toward zero.
func divideInts(m *vm.Machine, args []vm.Value, small func(a, b int64) int64, large func(z, x, y *big.Int) *big.Int) (vm.Value, error) {
	switch a, b := args[0], args[1]; {
	case b == vm.SmallInt(0):
		return vm.Void, dividedByZero()
	case a.IsSmallInt() && b.IsSmallInt():
		return m.Int(small(a.SmallInt(), b.SmallInt())), nil
	default:
		x, y, result := bigOperands(m, a, b)
		return bigResult(m, large(result, x, y))
	}
}

func quotient(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return divideInts(m, args, func(a, b int64) int64 { return a / b }, (*big.Int).Quo)
}

func remainder(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return divideInts(m, args, func(a, b int64) int64 { return a % b }, (*big.Int).Rem)
}

func modulo(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	zero, divisor := vm.SmallInt(0), args[1]
	rest, err := remainder(m, args)
	if err != nil || rest == zero || compare(rest, zero) == compare(divisor, zero) {
		return rest, err
	}
	return add(m, rest, divisor)
}

func expt(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	base, exponent := args[0], args[1]
	if base.IsFloat() || exponent.IsFloat() || compare(exponent, vm.SmallInt(0)) == less {
		return vm.Float(power(base, exponent)), nil
	}
	x, n, result := bigOperands(m, base, exponent)
	if x.BitLen() <= 1 && n.Sign() > 0 { // 0, 1 or -1
		if n.Bit(0) == 0 {
			return abs(m, args)
		}
		return base, nil
	}
	bits := min(math.Log2(math.Abs(toFloat(base))), float64(x.BitLen()))
	if bits*toFloat(exponent) > crisp.MaxIntBits*1.001 {
		return vm.Void, tooLarge()
	}
	return bigResult(m, result.Exp(x, n, nil))
}
