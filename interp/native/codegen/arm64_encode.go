package codegen

import "lectern/interp/native/regalloc"

// An arm64 instruction is one word of 32 bits. Most have the number of their
// result's register in bits 0 to 4, and those of their operands from bits 5 and 16.
// So `add x1, x2, x3` is 0x8B000000 | 3<<16 | 2<<5 | 1. See Arm's Architecture
// Reference Manual, chapter C4.

// The instructions, with zeros for their operands.
const (
	a64Add              = 0x8B000000
	a64Sub              = 0xCB000000
	a64AddImmediate     = 0x91000000
	a64SetFlags         = 0x20000000 // a variant of the three above
	a64And              = 0x8A000000
	a64AndSettingFlags  = 0xEA000000
	a64Or               = 0xAA000000
	a64ShiftedRight     = 0x00800000 // a variant that shifts the second operand, by bits 10 to 15
	a64Multiply         = 0x9B007C00
	a64MultiplyHigh     = 0x9B407C00
	a64MultiplySubtract = 0x9B008000
	a64Divide           = 0x9AC00C00
	a64SignedBitField   = 0x93400000
	a64UnsignedBitField = 0xD3400000
	a64MoveZero         = 0xD2800000
	a64MoveNot          = 0x92800000
	a64MoveKeep         = 0xF2800000

	a64FloatAdd      = 0x1E602800
	a64FloatSubtract = 0x1E603800
	a64FloatMultiply = 0x1E600800
	a64FloatDivide   = 0x1E601800
	a64FloatMove     = 0x1E604000
	a64FloatAbs      = 0x1E60C000
	a64FloatNegate   = 0x1E614000
	a64FloatSqrt     = 0x1E61C000
	a64FloatCeil     = 0x1E64C000
	a64FloatFloor    = 0x1E654000
	a64FloatCompare  = 0x1E602000
	a64FloatSelect   = 0x1E600C00
	a64IntToFloat    = 0x9E620000
	a64FloatToInt    = 0x9E780000
	a64FloatToBits   = 0x9E660000
	a64BitsToFloat   = 0x9E670000

	// These take an offset from -256 to 255. See access for the other forms.
	a64Load       = 0xF8400000
	a64Store      = 0xF8000000
	a64Load32     = 0xB8400000
	a64Store32    = 0xB8000000
	a64LoadFloat  = 0xFC400000
	a64StoreFloat = 0xFC000000

	a64LoadFloatRelative = 0x5C000000
	a64Address           = 0x10000000
	a64Jump              = 0x14000000
	a64JumpIf            = 0x54000000
	a64Call              = 0x94000000
	a64JumpTo            = 0xD61F0000
	a64CallRegister      = 0xD63F0000
	a64Return            = 0xD65F03C0
	a64Nop               = 0xD503201F
)

// An arm64Condition is a test of the flags.
type arm64Condition uint32

const (
	condEQ arm64Condition = iota
	condNE
	condHS
	condLO
	condMI
	condPL
	condVS
	condVC
	condHI
	condLS
	condGE
	condLT
	condGT
	condLE
)

func (x *arm64) encode(op uint32, result, first, second int64) {
	x.write32(op | uint32(second)<<16 | uint32(first)<<5 | uint32(result))
}

// encodeTo writes an instruction that needs the distance to a label.
func (x *arm64) encodeTo(op uint32, to label) {
	x.refer(to)
	x.write32(op)
}

func (x *arm64) jump(to label) { x.encodeTo(a64Jump, to) }

func (x *arm64) jumpOn(c arm64Condition, to label) { x.encodeTo(a64JumpIf|uint32(c), to) }

// finish counts distances in words. The plain jump and call have 26 bits for it, and the rest 19.
func (x *arm64) finish() {
	x.resolve(func(op uint32, distance int) uint32 {
		words := uint32(distance / 4)
		if op == a64Jump || op == a64Call {
			return op | words&(1<<26-1)
		}
		return op | words&(1<<19-1)<<5
	})
}

func (x *arm64) pad(multiple int) {
	for len(x.bytes)%multiple != 0 {
		x.write32(a64Nop)
	}
}

// loadImmediate sets a register 16 bits at a time. The first instruction fills the
// rest with zeros or with ones, whichever leaves less to do.
func (x *arm64) loadImmediate(r, n int64) {
	pieces := [4]uint16{uint16(n), uint16(n >> 16), uint16(n >> 32), uint16(n >> 48)}
	balance := 0
	for _, piece := range pieces {
		switch piece {
		case 0:
			balance++
		case 0xFFFF:
			balance--
		}
	}
	op, filler := uint32(a64MoveZero), uint16(0)
	if balance < 0 {
		op, filler = a64MoveNot, 0xFFFF
	}
	for i, piece := range pieces {
		if piece == filler && (op == a64MoveKeep || i < len(pieces)-1) {
			continue
		}
		if op == a64MoveNot {
			piece = ^piece
		}
		x.write32(op | uint32(i)<<21 | uint32(piece)<<5 | uint32(r))
		op = a64MoveKeep
	}
}

// access loads or stores a register at an offset from another, in the form that can reach it.
func (x *arm64) access(op uint32, r, base, offset int64) {
	const scaled, indexed = 0x01000000, 0x00206800
	size := int64(1) << (op >> 30)
	switch {
	case offset >= 0 && offset%size == 0 && offset/size < 1<<12:
		x.encode(op|scaled|uint32(offset/size)<<10, r, base, 0)
	case offset >= -256 && offset < 256:
		x.encode(op|uint32(offset&0x1FF)<<12, r, base, 0)
	default:
		x.loadImmediate(arm64Index, offset)
		x.encode(op|indexed, r, base, arm64Index)
	}
}

// addOrSubtract does either, and with a64SetFlags also compares. The first operand is a register.
func (x *arm64) addOrSubtract(op uint32, to, first int64, second place) {
	const subtracts = a64Add ^ a64Sub
	if n := second.N; second.Kind == regalloc.Immediate && n > -1<<12 && n < 1<<12 {
		if n < 0 {
			op, n = op^subtracts, -n
		}
		x.encode(op^a64Add^a64AddImmediate|uint32(n)<<10, to, first, 0)
		return
	}
	x.encode(op, to, first, x.inGeneral(second, arm64Second))
}
