package libm

import (
	"math"
	"math/big"
)

// These functions take an integer that a double cannot hold, though it can hold the result.

// split returns n as fraction × 2^exponent, where the fraction's size is from 1/2 to 1.
func split(n *big.Int) (fraction wide, exponent int) {
	mantissa := new(big.Float).SetPrec(128).SetInt(n)
	exponent = mantissa.MantExp(mantissa)
	fraction.high, _ = mantissa.Float64()
	fraction.low, _ = mantissa.Sub(mantissa, big.NewFloat(fraction.high)).Float64()
	return fraction, exponent
}

func logOfPositive(n *big.Int) wide {
	fraction, exponent := split(n)
	return log(fraction.high, exponent).plus(wide{high: fraction.low / fraction.high})
}

// LogOfInt is [Log] for an integer that is not zero.
func LogOfInt(n *big.Int) float64 {
	if n.Sign() < 0 {
		return math.NaN()
	}
	return logOfPositive(n).high
}

// SqrtOfInt returns the square root of an integer.
func SqrtOfInt(n *big.Int) float64 {
	if n.Sign() < 0 {
		return math.NaN()
	}
	wider := new(big.Float).SetPrec(256).SetInt(n)
	root, _ := wider.Sqrt(wider).Float64()
	return root
}

// PowOfInt is [Pow] for an integer whose size is more than 1.
func PowOfInt(n *big.Int, y float64) float64 {
	if !isOrdinary(y) {
		return math.Pow(2, y)
	}
	size := expOfProduct(logOfPositive(new(big.Int).Abs(n)), y)
	return Pow(float64(n.Sign()), y) * size
}

// Atan2OfBig is [Atan2] for numbers of any size.
func Atan2OfBig(y, x *big.Float) float64 {
	// Only their ratio matters, so both are scaled until the larger is within range.
	excess := max(y.MantExp(nil), x.MantExp(nil), 1000) - 1000
	scaledY, _ := new(big.Float).SetMantExp(y, -excess).Float64()
	scaledX, _ := new(big.Float).SetMantExp(x, -excess).Float64()
	return Atan2(scaledY, scaledX)
}
