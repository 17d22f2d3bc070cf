package codegen

import "lectern/interp/native/regalloc"

// An amd64 instruction is made of these parts, most of them optional:
//
//	prefix  REX  opcode  ModRM  SIB  displacement  immediate
//
// ModRM names two operands. Its field "reg" is a register, or else more of the
// opcode. Its field "r/m" is a register or a place in memory. REX holds the fourth
// bit of each register's number, and says whether the operands have 64 bits.
// So `add r9, [rbx+24]` is 4C 03 4B 18. See Intel's manual, volume 2, chapter 2.

// An amd64Opcode is the bytes that pick an instruction.
type amd64Opcode struct {
	prefix byte // 0 for none
	wide   bool // the operands have 64 bits
	code   string
}

func wide(code string) amd64Opcode             { return amd64Opcode{0, true, code} }
func narrow(code string) amd64Opcode           { return amd64Opcode{0, false, code} }
func sse(prefix byte, code string) amd64Opcode { return amd64Opcode{prefix, false, "\x0F" + code} }

// An amd64Operand is what goes in the r/m field.
type amd64Operand struct {
	mode         addressing
	register     int64
	displacement int64
	label        label
}

type addressing uint8

const (
	direct   addressing = iota // the register itself
	indirect                   // the word at the register plus the displacement
	relative                   // the word at the label; no immediate may follow
)

func inRegister(r int64) amd64Operand { return amd64Operand{mode: direct, register: r} }

func inMemory(base, displacement int64) amd64Operand {
	return amd64Operand{mode: indirect, register: base, displacement: displacement}
}

// operand returns any place as an operand. A constant is read from the end of the code.
func (x *amd64) operand(p place) amd64Operand {
	switch p.Kind {
	case regalloc.Spilled:
		return inMemory(amd64Context, offsetInContext(p))
	case regalloc.Immediate:
		return amd64Operand{mode: relative, label: x.constant(p.N)}
	default:
		return inRegister(p.N)
	}
}

func fitsInt8(n int64) bool  { return n == int64(int8(n)) }
func fitsInt32(n int64) bool { return n == int64(int32(n)) }

func isSmallImmediate(p place) bool { return p.Kind == regalloc.Immediate && fitsInt32(p.N) }

// encode writes an instruction, up to its immediate.
func (x *amd64) encode(op amd64Opcode, reg int64, rm amd64Operand) {
	if op.prefix != 0 {
		x.write(op.prefix)
	}
	rex := byte(reg>>3<<2 | rm.register>>3)
	if op.wide {
		rex |= 8
	}
	if rex != 0 {
		x.write(0x40 | rex)
	}
	x.bytes = append(x.bytes, op.code...)

	modRM := func(mod byte, rm int64) {
		x.write(mod<<6 | byte(reg&7)<<3 | byte(rm&7))
		if mod != 3 && rm&7 == rsp { // this number means that a SIB follows
			x.write(0x24)
		}
	}
	switch {
	case rm.mode == direct:
		modRM(3, rm.register)
	case rm.mode == relative:
		modRM(0, rbp) // this number with no displacement means "relative"
		x.refer(rm.label)
		x.write32(0)
	case rm.displacement == 0 && rm.register&7 != rbp:
		modRM(0, rm.register)
	case fitsInt8(rm.displacement):
		modRM(1, rm.register)
		x.write(byte(rm.displacement))
	default:
		modRM(2, rm.register)
		x.write32(uint32(rm.displacement))
	}
}

// These instructions share their forms, and differ in three bits.
const (
	aluAdd     = 0
	aluAnd     = 4
	aluSub     = 5
	aluCompare = 7
)

// alu writes one of them, on a register and any place.
func (x *amd64) alu(kind, r int64, with place) {
	switch {
	case !isSmallImmediate(with):
		x.encode(wide(string([]byte{byte(kind<<3 | 3)})), r, x.operand(with))
	case fitsInt8(with.N):
		x.encode(wide("\x83"), kind, inRegister(r))
		x.write(byte(with.N))
	default:
		x.encode(wide("\x81"), kind, inRegister(r))
		x.write32(uint32(with.N))
	}
}

// loadImmediate takes the shortest of three forms.
func (x *amd64) loadImmediate(r, n int64) {
	switch {
	case n == int64(uint32(n)): // a write of 32 bits clears the rest
		if r >= 8 {
			x.write(0x41)
		}
		x.write(0xB8 | byte(r&7))
		x.write32(uint32(n))
	case fitsInt32(n):
		x.encode(wide("\xC7"), 0, inRegister(r))
		x.write32(uint32(n))
	default:
		x.write(0x48|byte(r>>3), 0xB8|byte(r&7))
		x.write32(uint32(n))
		x.write32(uint32(n >> 32))
	}
}

// An amd64Condition is a test of the flags. Its lowest bit turns it into its opposite.
type amd64Condition byte

const (
	ifOverflow     amd64Condition = 0x0
	ifBelow        amd64Condition = 0x2
	ifAboveOrEqual amd64Condition = 0x3
	ifZero         amd64Condition = 0x4
	ifNotZero      amd64Condition = 0x5
	ifBelowOrEqual amd64Condition = 0x6
	ifAbove        amd64Condition = 0x7
	ifParity       amd64Condition = 0xA
	ifNoParity     amd64Condition = 0xB
	ifLess         amd64Condition = 0xC
	ifGreaterEqual amd64Condition = 0xD
	ifLessOrEqual  amd64Condition = 0xE
	ifGreater      amd64Condition = 0xF
)

func (x *amd64) jumpOn(c amd64Condition, to label) {
	x.write(0x0F, 0x80|byte(c))
	x.distanceTo(to)
}

func (x *amd64) jump(to label) {
	x.write(0xE9)
	x.distanceTo(to)
}

func (x *amd64) distanceTo(to label) {
	x.refer(to)
	x.write32(0)
}

// finish counts each distance from the end of its four bytes, where the instruction ends.
func (x *amd64) finish() {
	x.resolve(func(_ uint32, distance int) uint32 { return uint32(distance - 4) })
}

func (x *amd64) pad(multiple int) {
	nops := [...]string{
		1: "\x90", 2: "\x66\x90", 3: "\x0F\x1F\x00", 4: "\x0F\x1F\x40\x00", 5: "\x0F\x1F\x44\x00\x00",
		6: "\x66\x0F\x1F\x44\x00\x00", 7: "\x0F\x1F\x80\x00\x00\x00\x00", 8: "\x0F\x1F\x84\x00\x00\x00\x00\x00",
	}
	for len(x.bytes)%multiple != 0 {
		x.bytes = append(x.bytes, nops[min(multiple-len(x.bytes)%multiple, 8)]...)
	}
}
