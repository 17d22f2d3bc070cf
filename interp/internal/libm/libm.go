// Package libm has the mathematical functions of C's library, for every language.
//
// Go's own are too rough for a language whose reference is C: its cube root of 27
// by Pow is below 3, its Exp overflows early, and its results depend on the processor.
//
// Each function here works in three steps. It splits its argument into a point of
// a table and a small remainder; it takes a few terms of a Taylor series for the
// remainder; and it joins the two in double-double arithmetic, good for about 66
// bits. So the result is nearly always the double nearest to the true value, and
// otherwise the next one. A table is computed when it is first needed.
//
// The results are the same on every processor. Go may fuse x*y + z into one
// operation with one rounding, and does on arm64. So every product that meets a
// sum is written with [times], which forbids that, or math.FMA, which demands it.
package libm

import "math"

// Mod is C's fmod: the exact remainder, with the sign of x.
func Mod(x, y float64) float64 {
	// math.Mod loops over the quotient's bits, so whole numbers take a short cut.
	if math.Abs(x) < 1<<53 && math.Abs(y) < 1<<53 {
		if i, j := int64(x), int64(y); float64(i) == x && float64(j) == y && j != 0 {
			return math.Copysign(float64(i%j), x)
		}
	}
	return math.Mod(x, y)
}

// isOrdinary reports whether x is neither zero, infinite nor NaN. For those Go's
// functions give what C's do.
func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// nearestWhole rounds a number that is smaller than 2^51. A sum this large has no
// bits left for a fraction.
func nearestWhole(x float64) float64 {
	const large = 3 << 51
	return float64(x+large) - large
}
