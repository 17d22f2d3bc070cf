package crisp

import (
	"math/big"
	"strconv"
	"strings"
)

// MaxIntBits is the size of the largest Int.
const MaxIntBits = 1 << 22

// maxIntDigits is the number of decimal digits in 2 to the power of MaxIntBits.
const maxIntDigits = 1_262_612

// NumberKind says whether the reader takes a text for an Int or a Float.
func NumberKind(text string) (kind Kind, isNumber bool) {
	switch atomKind(text) {
	case tokenInt:
		return Int, true
	case tokenFloat:
		return Float, true
	default:
		return Symbol, false
	}
}

// ParseFloat returns the value of a Float's text. One that is too large is infinite.
func ParseFloat(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// ParseInt returns the value of an Int's text, or nil if it is too large.
func ParseInt(text string) *big.Int {
	if small, err := strconv.ParseInt(text, 10, 64); err == nil {
		return big.NewInt(small)
	}
	digits, negative := strings.CutPrefix(text, "-")
	digits = strings.TrimLeft(digits, "0")
	if len(digits) > maxIntDigits {
		return nil
	}
	value := parseDigits(digits)
	if value.BitLen() > MaxIntBits {
		return nil
	}
	if negative {
		value.Neg(value)
	}
	return value
}

// parseDigits halves a long number, because SetString takes quadratic time.
func parseDigits(digits string) *big.Int {
	const longestWhole = 4000
	if len(digits) <= longestWhole {
		value, _ := new(big.Int).SetString(digits, 10)
		return value
	}
	half := len(digits) / 2
	value := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(digits)-half)), nil)
	value.Mul(value, parseDigits(digits[:half]))
	return value.Add(value, parseDigits(digits[half:]))
}
