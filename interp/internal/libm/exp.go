package libm

import (
	"math"
	"sync"
)

// Go's constants have hundreds of bits, so a difference of two gives what a double lacks.
const (
	ln2High = 0x1.62e42fefa39efp-1
	ln2Low  = math.Ln2 - ln2High
)

// expSteps is how many entries the table has between one power of two and the next.
const expSteps = 128

// expTable holds 2^(i/expSteps).
var expTable = sync.OnceValue(func() *[expSteps]wide {
	var table [expSteps]wide
	for i := range table {
		table[i] = factorialSeries(wide{ln2High, ln2Low}.times(wide{high: float64(i) / expSteps}), 0, 1, 1)
	}
	return &table
})

// Exp returns e to the power of x.
func Exp(x float64) float64 { return exp(wide{high: x}) }

// exp splits x into k steps of ln 2 / 128 and a remainder r, so that e^x is
// 2^(k/128) × e^r. For x = 1, k is 185 and r is -0.0018, and e = 2 × 2^(57/128) × e^r.
func exp(x wide) float64 {
	switch {
	case math.IsNaN(x.high):
		return x.high
	case x.high > 710:
		return math.Inf(1)
	case x.high < -746:
		return 0
	}
	k := nearestWhole(times(x.high, expSteps/math.Ln2))
	r := exactSum(math.FMA(-k, ln2High/expSteps, x.high), x.low-times(k, ln2Low/expSteps))

	// e^r is 1 + r.high + rest.
	h, square := r.high, times(r.high, r.high)
	rest := r.low + times(square, 1./2+times(h, 1./6)+times(square, 1./24+times(h, 1./120)+times(square, 1./720)))

	entry := expTable()[int(k)&(expSteps-1)]
	linear := exactProduct(entry.high, h)
	sum := join(entry.high, linear.high)
	small := sum.low + linear.low + entry.low + times(entry.low, h) + times(entry.high, rest)
	return join(sum.high, small).scaled(int(k) >> 7)
}

// logSteps is how many entries the table has from 0 to 1. It covers 3/4 to 3/2.
const logSteps, firstLogStep, lastLogStep = 256, 192, 384

// A logEntry has a double near 1/c for its point c, and the logarithm of 1/inverse.
type logEntry struct {
	inverse float64
	log     wide
}

var logTable = sync.OnceValue(func() *[lastLogStep + 1]logEntry {
	var table [lastLogStep + 1]logEntry
	for i := firstLogStep; i <= lastLogStep; i++ {
		// ln(1/v) is 2 atanh((1-v) / (1+v)).
		inverse := logSteps / float64(i)
		z := exactSum(1, -inverse).over(exactSum(1, inverse))
		half := oddSeries(z, z.times(z))
		table[i] = logEntry{inverse, half.plus(half)}
	}
	return &table
})

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !isOrdinary(x) || x < 0 {
		return math.Log(x)
	}
	return log(x, 0).high
}

// log returns the logarithm of x × 2^scale, for a positive x. It writes that as
// 2^e × c × (1 + r), where c is in the table, and adds the three logarithms.
// For x = 10, e is 3, c is 320/256 and r is next to nothing.
func log(x float64, scale int) wide {
	m, e := math.Frexp(x)
	if m < 0.75 { // so that an x near 1 has e = 0, and no digits cancel
		m, e = m+m, e-1
	}
	entry := &logTable()[int(times(m, logSteps)+0.5)]
	ratio := exactProduct(m, entry.inverse)
	r := join(ratio.high-1, ratio.low)

	// ln(1 + r) is r - r²/2 + r³/3 - …, whose first two terms need more than a double.
	h, square := r.high, exactProduct(r.high, r.high)
	s := square.high
	cubic := 1./3 - times(h, 1./4) + times(s, 1./5-times(h, 1./6)+times(s, 1./7-times(h, 1./8)+times(s, 1./9)))
	series := join(h, times(s, -0.5))
	series.low += r.low - times(h, r.low) - times(square.low, 0.5) + times(times(s, h), cubic)

	twos := float64(e + scale)
	powerOfTwo := exactProduct(twos, ln2High)
	first := join(powerOfTwo.high, entry.log.high)
	second := exactSum(first.high, series.high)
	return join(second.high, powerOfTwo.low+times(twos, ln2Low)+entry.log.low+first.low+second.low+series.low)
}

// Pow returns x to the power of y.
func Pow(x, y float64) float64 {
	isWhole := y == math.Trunc(y)
	switch {
	case !isOrdinary(x) || !isOrdinary(y):
		return math.Pow(x, y)
	case x < 0 && !isWhole:
		return math.NaN()
	case x < 0 && Mod(y, 2) != 0:
		return -Pow(-x, y)
	}
	x = math.Abs(x)
	switch {
	case y == 2:
		return x * x
	case y == 0.5:
		return math.Sqrt(x)
	case isWhole && 0 < y && y <= mostSquared && 0x1p-20 < x && x < 0x1p20:
		return bySquaring(x, int(y))
	default:
		return expOfProduct(log(x, 0), y)
	}
}

// expOfProduct returns e^(logarithm × y).
func expOfProduct(logarithm wide, y float64) float64 {
	if rough := times(logarithm.high, y); math.Abs(rough) > 1000 {
		return Exp(rough) // the wide product might overflow
	}
	return exp(logarithm.times(wide{high: y}))
}

// mostSquared is the largest exponent for bySquaring. Up to it, a power such as 10^23
// can lie exactly halfway between two doubles, and only exact arithmetic picks the even one.
const mostSquared = 34

func bySquaring(x float64, n int) float64 {
	result, square := wide{high: 1}, wide{high: x}
	for ; n > 1; n /= 2 {
		if n%2 != 0 {
			result = result.times(square)
		}
		square = square.times(square)
	}
	return result.times(square).high
}
