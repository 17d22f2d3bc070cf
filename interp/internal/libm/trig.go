package libm

import (
	"math"
	"math/big"
	"sync"
)

// π in three doubles. An angle near a multiple of π loses its leading digits when
// that multiple is taken away, so the multiple needs many more.
const (
	piHigh   = 0x1.921fb54442d18p+1
	piMiddle = 0x1.1a62633145c07p-53
	piLow    = math.Pi - piHigh - piMiddle
)

// The table of sines divides a circle into equal steps.
const circleSteps, halfCircle, quarterCircle = 512, 256, 128

var sineTable = sync.OnceValue(func() *[circleSteps]wide {
	var table [circleSteps]wide
	for i := 1; i <= quarterCircle; i++ {
		sine := factorialSeries(wide{piHigh, piMiddle}.times(wide{high: float64(i) / halfCircle}), 1, 2, -1)
		table[i], table[halfCircle-i] = sine, sine
		table[halfCircle+i], table[circleSteps-i] = sine.negated(), sine.negated()
	}
	return &table
})

// Sin returns the sine of an angle in radians.
func Sin(x float64) float64 {
	if !isOrdinary(x) {
		return math.Sin(x)
	}
	steps, r := reduce(x)
	return sine(steps, r).high
}

// Cos returns the cosine of an angle in radians.
func Cos(x float64) float64 {
	if !isOrdinary(x) {
		return math.Cos(x)
	}
	steps, r := reduce(x)
	return sine(steps+quarterCircle, r).high
}

// Tan returns the tangent of an angle in radians.
func Tan(x float64) float64 {
	if !isOrdinary(x) {
		return math.Tan(x)
	}
	steps, r := reduce(x)
	return sine(steps, r).over(sine(steps+quarterCircle, r)).high
}

// sine returns that of a + r, where a is a number of steps: sin a cos r + cos a sin r.
func sine(steps int, r wide) wide {
	table := sineTable()
	sinA, cosA := table[steps&(circleSteps-1)], table[(steps+quarterCircle)&(circleSteps-1)]

	// cos r is 1 + cosRest, and sin r is r.high + sinRest.
	h, s := r.high, times(r.high, r.high)
	cosRest := times(s, -1./2+times(s, 1./24-times(s, 1./720))) - times(h, r.low)
	sinRest := times(times(s, h), -1./6+times(s, 1./120-times(s, 1./5040))) + r.low

	linear := exactProduct(cosA.high, h)
	sum := join(sinA.high, linear.high)
	small := sum.low + linear.low + sinA.low + times(cosA.low, h) + times(cosA.high, sinRest) + times(sinA.high, cosRest)
	return join(sum.high, small)
}

// reduce splits an angle into the nearest number of steps and a remainder.
// For x = 1 those are 81 steps of π/256, and 0.00598.
func reduce(x float64) (steps int, remainder wide) {
	if math.Abs(x) > 1<<40 {
		return reduceHuge(x)
	}
	k := nearestWhole(times(x, halfCircle/math.Pi))
	middle := exactProduct(-k, piMiddle/halfCircle)
	r := exactSum(math.FMA(-k, piHigh/halfCircle, x), middle.high)
	return int(k), join(r.high, r.low+middle.low-times(k, piLow/halfCircle))
}

// piBits is enough for the largest double, which has 1,024 bits before its point.
const piBits = 1280

// reduceHuge is reduce in whole numbers, which count units of 2^-piBits.
func reduceHuge(x float64) (steps int, remainder wide) {
	angle, _ := new(big.Float).SetMantExp(big.NewFloat(x), piBits).Int(nil)
	step := bigStep()
	halfStep := new(big.Int).Rsh(step, 1)
	k, r := new(big.Int).DivMod(angle.Add(angle, halfStep), step, new(big.Int))
	fraction, exponent := split(r.Sub(r, halfStep))
	remainder = wide{math.Ldexp(fraction.high, exponent-piBits), math.Ldexp(fraction.low, exponent-piBits)}
	return int(k.Mod(k, big.NewInt(circleSteps)).Int64()), remainder
}

// bigStep is π/256 in those units, by Machin's formula: π = 16 atan(1/5) - 4 atan(1/239).
var bigStep = sync.OnceValue(func() *big.Int {
	atanOfInverse := func(factor, x int64) *big.Int {
		sum, power := new(big.Int), new(big.Int).Lsh(big.NewInt(factor), piBits)
		power.Quo(power, big.NewInt(x))
		for n := int64(1); power.Sign() != 0; n += 2 {
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-x*x))
		}
		return sum
	}
	pi := new(big.Int).Sub(atanOfInverse(16, 5), atanOfInverse(4, 239))
	return pi.Quo(pi, big.NewInt(halfCircle))
})

// atanSteps is how many steps the table of arc tangents takes from 0 to 1.
const atanSteps = 128

var atanTable = sync.OnceValue(func() *[atanSteps + 1]wide {
	var table [atanSteps + 1]wide
	for i := 1; i <= atanSteps; i++ {
		r := rotate(float64(i), atanSteps, times(float64(i-1), 1./atanSteps))
		table[i] = table[i-1].plus(oddSeries(r, r.times(r).negated()))
	}
	return &table
})

// rotate turns the point (x, y) back by the angle whose tangent is c, and returns
// its new slope, which is (y - cx) / (x + cy).
func rotate(y, x, c float64) wide {
	cx, cy := exactProduct(c, x), exactProduct(c, y)
	rise, run := exactSum(y-cx.high, -cx.low), join(x, cy.high) // y is near cx, so their difference is exact
	run.low += cy.low
	return rise.over(run)
}

// shallowAngle returns the angle of a point for which 0 < y ≤ x.
func shallowAngle(y, x float64) wide {
	slope := y / x
	switch {
	case slope < 0x1p-60: // so small an angle is its own tangent
		return wide{high: slope}
	case x > 0x1p800 || x < 0x1p-800: // wide numbers would overflow or underflow
		_, exponent := math.Frexp(x)
		y, x = math.Ldexp(y, -exponent), math.Ldexp(x, -exponent)
	}
	i := int(times(slope, atanSteps) + 0.5)
	r := rotate(y, x, times(float64(i), 1./atanSteps))
	s := times(r.high, r.high)
	r.low += times(times(s, r.high), -1./3+times(s, 1./5-times(s, 1./7-times(s, 1./9))))
	return atanTable()[i].plus(r)
}

// Atan returns the arc tangent of x, in radians.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y), from -π to π.
func Atan2(y, x float64) float64 {
	if !isOrdinary(x) || !isOrdinary(y) {
		return math.Atan2(y, x)
	}
	// Every angle is a reflection of one in the first eighth of the circle.
	var angle wide
	if height, width := math.Abs(y), math.Abs(x); height <= width {
		angle = shallowAngle(height, width)
	} else {
		angle = wide{piHigh / 2, piMiddle / 2}.plus(shallowAngle(width, height).negated())
	}
	if x < 0 {
		angle = wide{piHigh, piMiddle}.plus(angle.negated())
	}
	return math.Copysign(angle.high, y)
}
