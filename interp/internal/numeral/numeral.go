// Package numeral holds what the languages share in how they print a double.
package numeral

import (
	"math"
	"strconv"
)

// Append is [strconv.AppendFloat], but writes nan, inf and -inf. The sign of a
// NaN depends on the processor, so it is left out.
func Append(text []byte, f float64, format byte, precision int) []byte {
	switch {
	case math.IsNaN(f):
		return append(text, "nan"...)
	case math.IsInf(f, 1):
		return append(text, "inf"...)
	case math.IsInf(f, -1):
		return append(text, "-inf"...)
	default:
		return strconv.AppendFloat(text, f, format, precision, 64)
	}
}
