package vm

import "math/big"

// Int returns the value of an int. One that fits is always small, so that equal
// small ints are equal words.
func (m *Machine) Int(n int64) Value {
	if FitsSmallInt(n) {
		return SmallInt(n)
	}
	return m.BigInt(big.NewInt(n))
}

// BigInt is Int for any size.
func (m *Machine) BigInt(n *big.Int) Value {
	if n.IsInt64() && FitsSmallInt(n.Int64()) {
		return SmallInt(n.Int64())
	}
	if len(n.Bits()) >= largestObject {
		panic(outOfMemory{})
	}
	negative := 0
	if n.Sign() < 0 {
		negative = 1
	}
	v := m.newObject(objectTag, header(bigIntHeader, 1+len(n.Bits()), negative))
	copy(digitsOf(v.words()[1:]), n.Bits())
	return v
}

// BigInt sets n to the int v, small or big, and returns n. It may share the
// digits, so n is for reading only, and is good as long as the Value is.
func (v Value) BigInt(n *big.Int) *big.Int {
	if v.IsSmallInt() {
		return n.SetBits(nil).SetInt64(v.SmallInt())
	}
	n.SetBits(digitsOf(v.words()[1:]))
	if v.header()&detailMask != 0 {
		n.Neg(n)
	}
	return n
}
