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

	// These take a proper list of pairs. The second may reuse its pairs.

	PrimitiveLength
	PrimitiveReverseInPlace
	PrimitiveReverse

	// These take two values, of which the second is such a list. For the first of them the other
	// is ignored, and for the next it is a list too. For the searches it is a key that needs no memory.

	PrimitiveReverseSecond
	PrimitiveAppend
	PrimitiveMember
	PrimitiveAssoc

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
)

// Arguments returns how many the primitive takes.
func (p Primitive) Arguments() int {
	if p == PrimitiveMin || p == PrimitiveMax || PrimitiveReverseSecond <= p && p <= PrimitiveAssoc {
		return 2
	}
	return 1
}
