package llvmir

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// definitionAttributes keeps LLVM from taking a function for the one of
// its name in C's library. It knows hundreds, and more with each version.
const definitionAttributes = " nobuiltin"

// reserved holds the names that a program's function cannot keep even so: the
// module's own; those that LLVM may emit calls to; and those that the C run time
// would take in place of its own.
const reserved = ` main printf putchar fflush write exit putchard printd breakpoint` +
	` acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh cospi erf erfc exp exp10 exp2 expm1` +
	` fabs fdim floor fma fmax fmaximum fmaximum_num fmin fminimum fminimum_num fmod frexp hypot ldexp lgamma` +
	` log log10 log1p log2 logb modf nearbyint nextafter pow remainder rint round roundeven` +
	` sin sincos sinh sinpi sqrt tan tanh tgamma trunc` +
	` puts putc fputc fputs fwrite memcpy memmove memset strlen` +
	` malloc calloc realloc free abort atexit stdin stdout stderr environ data_start _start _init _fini _end _edata _exit `

func isReserved(name string) bool {
	// C keeps for itself the global names that start with an underscore.
	return strings.HasPrefix(name, "_") || strings.Contains(reserved, " "+name+" ")
}

// identifier returns a name as it is written after `@`. None starts with a digit.
func identifier(name string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._"
	if strings.Trim(name, plain) != "" {
		return quote(name)
	}
	return name
}

func quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%02X`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}

// literal writes a double as LLVM does: in decimal if seven digits give it back, and else its bits.
func literal(number float64) string {
	if math.IsNaN(number) {
		return "0x7FF8000000000000" // the sign of a computed NaN depends on the processor
	}
	decimal := strconv.FormatFloat(number, 'e', 6, 64)
	if again, _ := strconv.ParseFloat(decimal, 64); again == number && !math.IsInf(number, 0) {
		return decimal
	}
	return fmt.Sprintf("0x%016X", math.Float64bits(number))
}
