package vm

// A Primitive is the meaning of a native that machine code can do without calling it.
// It covers the arguments that are named here; the native itself serves all others.
type Primitive uint8

// The primitives.
const (
	NoPrimitive Primitive = iota

	// These take a double or a small int, and give a double.

	PrimitiveSqrt
	PrimitiveFloat
	PrimitiveFloatAbs
	PrimitiveFloatFloor
	PrimitiveFloatCeil

	// These take a double or a small int, and give an int.

	PrimitiveFloor
	PrimitiveCeil
	PrimitiveTruncate

	// These take numbers of one sort, and give that sort. The last two take two.

	PrimitiveAbs
	PrimitiveMin
	PrimitiveMax

	// These take proper lists.

	PrimitiveIsList // takes any value
	PrimitiveLength
	PrimitiveReverse
	PrimitiveReverseInPlace // may reuse the list's pairs
	PrimitiveReverseSecond  // ignores its first argument
	PrimitiveAppend
	PrimitiveListRef
	PrimitiveListTail

	// These compare any values but big ints, or search a proper list for one.
	// The first three take two pairs to differ, and the others look inside them.

	PrimitiveSame
	PrimitiveMemq
	PrimitiveAssq
	PrimitiveEqual
	PrimitiveMember
	PrimitiveAssoc

	// These take strings, and count in ints.

	PrimitiveStringEqual
	PrimitiveStringLength
	PrimitiveSubstring
	PrimitiveStringAppend

	// These give a Bool. The first two take a small int, the next two also a double,
	// and the rest anything but an object whose header says what it is.

	PrimitiveIsEven
	PrimitiveIsOdd
	PrimitiveIsPositive
	PrimitiveIsNegative
	PrimitiveIsInt
	PrimitiveIsFloat
	PrimitiveIsNumber
	PrimitiveIsString
	PrimitiveIsSymbol
	PrimitiveIsFunction
	PrimitiveIsWhole // leaves a double to the native too
)

// Takes reports whether the primitive covers a call with so many arguments.
func (p Primitive) Takes(arguments int) bool {
	switch p {
	case NoPrimitive:
		return false
	case PrimitiveAppend, PrimitiveStringAppend:
		return 2 <= arguments && arguments <= 4
	case PrimitiveSubstring:
		return arguments == 3
	case PrimitiveMin, PrimitiveMax, PrimitiveReverseSecond, PrimitiveListRef, PrimitiveListTail,
		PrimitiveSame, PrimitiveMemq, PrimitiveAssq, PrimitiveEqual, PrimitiveMember, PrimitiveAssoc, PrimitiveStringEqual:
		return arguments == 2
	default:
		return arguments == 1
	}
}
