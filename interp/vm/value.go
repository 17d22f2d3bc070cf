package vm

import "math"

// A Value is one word with no Go pointer in it: a double, or a tag and a 48-bit
// payload in the bits of a NaN. Arithmetic on anything but a number therefore
// yields NaN, and one test of the result replaces a test of each operand.
//
// A Value that refers to the heap is good until the next collection, which
// happens only between instructions. Go code that keeps one longer uses a [Handle].
type Value uint64

const (
	tagShift    = 48
	payloadMask = 1<<tagShift - 1

	nan          Value = 0xFFF8 << tagShift // the only NaN that is stored
	immediateTag Value = 0xFFF9 << tagShift
	intTag       Value = 0xFFFA << tagShift
	// The payload of the rest is an address.
	pairTag     Value = 0xFFFB << tagShift
	stringTag   Value = 0xFFFC << tagShift
	closureTag  Value = 0xFFFD << tagShift
	instanceTag Value = 0xFFFE << tagShift
	objectTag   Value = 0xFFFF << tagShift // its header says what it is

	// These two carry an index in their low 32 bits.
	symbolTag = immediateTag | 1<<32
	nativeTag = immediateTag | 2<<32

	signBit Value = 1 << 63
	// beyondInt64 is 2^63 as a double. As words, only smaller doubles without a sign are below it.
	beyondInt64 Value = 0x43E0 << tagShift

	// intZero is in the middle of its tag's range, so ints compare as words and
	// a sum that overflows changes the tag.
	intZero = intTag + 1<<47
)

// The values that need no memory.
const (
	// Nil is also the empty list.
	Nil Value = immediateTag + iota
	False
	True
	// Void is the result of code that ends in a statement. No program sees it.
	Void
	// Unbound fills a variable until it is defined.
	Unbound
)

// MaxSmallInt and MinSmallInt bound the ints that fit in a Value.
const (
	MaxSmallInt = 1<<47 - 1
	MinSmallInt = -1 << 47
)

// Float returns the value of a double.
func Float(f float64) Value {
	if math.IsNaN(f) {
		return nan
	}
	return bits(f)
}

// bits is Float for a double that is known not to be NaN.
func bits(f float64) Value { return Value(math.Float64bits(f)) }

// FitsSmallInt reports whether an int needs no memory.
func FitsSmallInt(n int64) bool { return MinSmallInt <= n && n <= MaxSmallInt }

// SmallInt returns the value of an int that fits.
func SmallInt(n int64) Value { return intZero + Value(n) }

// Bool returns True or False.
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// IsFloat reports whether v is a double.
func (v Value) IsFloat() bool { return v <= nan }

// Float returns v as a double, which is NaN if v is anything else.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v)) }

// IsSmallInt reports whether v is an int that needs no memory.
func (v Value) IsSmallInt() bool { return v.has(intTag) }

// SmallInt returns the int that v is.
func (v Value) SmallInt() int64 { return int64(v - intZero) }

// IsTrue reports whether v counts as true: all do but Nil and False.
func (v Value) IsTrue() bool { return v-Nil > False-Nil }

// IsPair reports whether v is a pair.
func (v Value) IsPair() bool { return v.has(pairTag) }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return v.has(stringTag) }

// IsSymbol reports whether v is a symbol.
func (v Value) IsSymbol() bool { return v>>32 == symbolTag>>32 }

// IsNative reports whether v is a function that is written in Go.
func (v Value) IsNative() bool { return v>>32 == nativeTag>>32 }

func (v Value) has(tag Value) bool { return v>>tagShift == tag>>tagShift }

func (v Value) isReference() bool { return v >= pairTag }

// A Kind is a sort of value.
type Kind uint8

// The kinds of value.
const (
	NilKind Kind = iota
	BoolKind
	FloatKind
	IntKind // small or big
	StringKind
	SymbolKind
	PairKind
	ArrayKind
	FunctionKind // a closure, a native or a bound method
	ClassKind
	InstanceKind
	VoidKind // Void or Unbound
)

// Kind returns the sort of value that v is.
func (v Value) Kind() Kind {
	switch {
	case v.IsFloat():
		return FloatKind
	case v == Nil:
		return NilKind
	case v == True || v == False:
		return BoolKind
	case v.IsSmallInt() || v.isObject(bigIntHeader):
		return IntKind
	case v.IsString():
		return StringKind
	case v.IsSymbol():
		return SymbolKind
	case v.IsPair():
		return PairKind
	case v.has(instanceTag):
		return InstanceKind
	case v.IsArray():
		return ArrayKind
	case v.isObject(classHeader):
		return ClassKind
	case v.IsNative() || v.isReference():
		return FunctionKind
	default:
		return VoidKind
	}
}
