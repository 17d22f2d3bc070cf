package libm

import "math"

// A wide number, or double-double, is a double and what rounding left out of it.
// Together they hold about 106 bits.
type wide struct{ high, low float64 }

// times returns a product that is rounded by itself, and never fused with a sum.
func times(a, b float64) float64 { return float64(a * b) }

// exactProduct returns a × b with nothing lost.
func exactProduct(a, b float64) wide {
	high := times(a, b)
	return wide{high, math.FMA(a, b, -high)}
}

// exactSum returns a + b with nothing lost. This is Knuth's two-sum.
func exactSum(a, b float64) wide {
	high := a + b
	fromB := high - a
	return wide{high, (a - (high - fromB)) + (b - fromB)}
}

// join is exactSum in half the steps, for a first term that is the larger.
func join(large, small float64) wide {
	high := large + small
	return wide{high, small - (high - large)}
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return join(sum.high, sum.low+(a.low+b.low))
}

func (a wide) times(b wide) wide {
	product := exactProduct(a.high, b.high)
	return join(product.high, product.low+(times(a.high, b.low)+times(a.low, b.high)))
}

// over divides as in long division: a first digit, then one more from the remainder.
func (a wide) over(b wide) wide {
	first := a.high / b.high
	remainder := math.FMA(-first, b.high, a.high) + (a.low - times(first, b.low))
	return join(first, remainder/b.high)
}

// scaled returns the double nearest to a × 2^exponent, for an a that is near 1.
func (a wide) scaled(exponent int) float64 {
	if -1000 < exponent && exponent < 1000 {
		return a.high * math.Float64frombits(uint64(1023+exponent)<<52)
	}
	result := math.Ldexp(a.high, exponent)
	if math.Abs(result) >= smallestNormal {
		return result
	}
	// The tiniest doubles have fewer bits, so a.high has been rounded a second time.
	lost := a.high - math.Ldexp(result, -exponent) + a.low
	return result + math.Ldexp(lost, exponent)
}

const smallestNormal = 0x1p-1022

// The two series below are slow and exact to the last bits of a wide. They fill the tables.

// factorialSeries sums x^n/n! for n = first, first+step, and so on, where first
// is 0 or 1, and each term has the sign of the one before it times sign.
func factorialSeries(x wide, first, step int, sign float64) (sum wide) {
	term := wide{high: 1}
	if first == 1 {
		term = x
	}
	for n := first; isSignificant(term); term = term.times(wide{high: sign}) {
		sum = sum.plus(term)
		for range step {
			n++
			term = term.times(x).over(wide{high: float64(n)})
		}
	}
	return sum
}

// oddSeries sums x + ratio·x/3 + ratio²·x/5 + …, which is atanh x for a ratio of x²,
// and atan x for one of -x².
func oddSeries(x, ratio wide) (sum wide) {
	for n, power := 1.0, x; isSignificant(power); n, power = n+2, power.times(ratio) {
		sum = sum.plus(power.over(wide{high: n}))
	}
	return sum
}

func isSignificant(term wide) bool { return math.Abs(term.high) > 0x1p-110 }
