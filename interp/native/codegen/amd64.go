package codegen

import (
	"math"

	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/native/regalloc"
)

// The registers of amd64, by their numbers in an instruction.
const (
	rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi = 0, 1, 2, 3, 4, 5, 6, 7

	amd64Frame   = rbx
	amd64Context = 13 // as in cpu/enter_amd64.s
	amd64Globals = 14
	amd64Fuel    = 15

	// With rax, this one is free for use within one operation.
	amd64FloatScratch = 15
)

// AMD64 returns that processor.
func AMD64() *Processor {
	return &Processor{
		registers: regalloc.Registers{
			General:        []int64{rcx, rsi, rdi, 8, 9, 10, 11, rbp, 12, rdx},
			Float:          []int64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14},
			Pinned:         [...]int64{ir.Frame: amd64Frame, ir.Globals: amd64Globals, ir.Context: amd64Context},
			Temporary:      float(amd64FloatScratch), // a move between two words of memory needs rax
			FloatTemporary: float(amd64FloatScratch),
		},
		scratch:    general(rax),
		fuel:       general(amd64Fuel),
		newBackend: func(b *buffer) backend { return &amd64{b} },
	}
}

// amd64 is the back end for Intel's and AMD's processors, from SSE 4.1 on.
//
// Their arithmetic makes only the NaN that the interpreter stores, and passes that
// one on unchanged. So a double needs no care when it is boxed.
type amd64 struct{ *buffer }

func (x *amd64) move(to, from place) {
	switch {
	case to == from || to.Kind == regalloc.Nowhere:
	case to.Kind == regalloc.Spilled:
		x.store(x.operand(to), from)
	case to.Kind == regalloc.Register && from.Kind == regalloc.Immediate:
		x.loadImmediate(to.N, from.N)
	case to.Kind == regalloc.Register && from.Kind == regalloc.FloatRegister:
		x.encode(amd64Opcode{0x66, true, "\x0F\x7E"}, from.N, inRegister(to.N)) // movq
	case from.Kind == regalloc.Register && to.Kind == regalloc.FloatRegister:
		x.encode(amd64Opcode{0x66, true, "\x0F\x6E"}, to.N, inRegister(from.N)) // movq
	case from.Kind == regalloc.FloatRegister:
		x.encode(sse(0, "\x28"), to.N, inRegister(from.N)) // movaps
	default:
		x.load(to, x.operand(from))
	}
}

func (x *amd64) load(to place, from amd64Operand) {
	if to.Kind == regalloc.FloatRegister {
		x.encode(sse(0xF2, "\x10"), to.N, from) // movsd
	} else {
		x.encode(wide("\x8B"), to.N, from) // mov
	}
}

func (x *amd64) store(to amd64Operand, from place) {
	switch {
	case from.Kind == regalloc.FloatRegister:
		x.encode(sse(0xF2, "\x11"), from.N, to) // movsd
	case isSmallImmediate(from):
		x.encode(wide("\xC7"), 0, to) // mov
		x.write32(uint32(from.N))
	default:
		x.encode(wide("\x89"), x.inGeneral(from), to) // mov
	}
}

// inGeneral returns the register that holds a word, which is rax if it had none.
func (x *amd64) inGeneral(p place) int64 {
	if p.Kind == regalloc.Register {
		return p.N
	}
	x.move(general(rax), p)
	return rax
}

func (x *amd64) inFloat(p place) int64 {
	if p.Kind == regalloc.FloatRegister {
		return p.N
	}
	x.move(float(amd64FloatScratch), p)
	return amd64FloatScratch
}

func (x *amd64) compute(in *instruction, exit label) {
	n, to, a, b := in.Node, in.To, in.A, in.B
	switch n.Op {
	case ir.Load:
		x.load(to, inMemory(x.inGeneral(a), n.Imm))
	case ir.Load32:
		x.encode(narrow("\x8B"), to.N, inMemory(x.inGeneral(a), n.Imm))
	case ir.Store:
		x.store(inMemory(a.N, n.Imm), b)
	case ir.Store32:
		if b.Kind == regalloc.Immediate {
			x.encode(narrow("\xC7"), 0, inMemory(a.N, n.Imm))
			x.write32(uint32(b.N))
		} else {
			x.encode(narrow("\x89"), b.N, inMemory(a.N, n.Imm))
		}
	case ir.MultiplyHigh, ir.Divide, ir.Remainder:
		x.withTwoWords(n.Op, to, a, b)
	case ir.Allocate:
		x.move(to, contextWord(cpu.HeapNext))
		x.computeInt(ir.Add, general(rax), to, a, false)
		x.alu(aluCompare, rax, contextWord(cpu.HeapEnd))
		x.jumpOn(ifAbove, exit)
		x.move(contextWord(cpu.HeapNext), general(rax))
	case ir.Poll:
		x.alu(aluSub, amd64Fuel, immediate(n.Imm))
		x.jumpOn(ifLess, exit)
	default:
		if n.Op >= ir.FloatAdd {
			x.computeFloat(n.Op, to, a, b)
			return
		}
		x.computeInt(n.Op, to, a, b, in.Exit != nil)
		if in.Exit != nil {
			x.jumpOn(ifOverflow, exit)
		}
	}
}

// inPlace does `to = a op b` with an instruction that overwrites its first operand.
func (x *amd64) inPlace(to, a, b place, commutes bool, op func(r int64, with place)) {
	if commutes && (to == b || a.Kind == regalloc.Immediate) {
		a, b = b, a
	}
	work := to
	if to == b && a != b {
		work = general(rax)
		if to.Kind == regalloc.FloatRegister {
			work = float(amd64FloatScratch)
		}
	}
	x.move(work, a)
	op(work.N, b)
	x.move(to, work)
}

func (x *amd64) computeInt(op ir.Op, to, a, b place, needsFlags bool) {
	alu := func(kind int64, commutes bool) {
		x.inPlace(to, a, b, commutes, func(r int64, with place) { x.alu(kind, r, with) })
	}
	shift := func(kind int64) {
		x.move(to, a)
		x.encode(wide("\xC1"), kind, inRegister(to.N))
		x.write(byte(b.N))
	}
	switch {
	case op == ir.Add && !needsFlags && a.Kind == regalloc.Register && a != to && isSmallImmediate(b):
		x.encode(wide("\x8D"), to.N, inMemory(a.N, b.N)) // lea
	case op == ir.Add:
		alu(aluAdd, true)
	case op == ir.Subtract:
		alu(aluSub, false)
	case op == ir.And:
		alu(aluAnd, true)
	case op == ir.Multiply && isSmallImmediate(b):
		x.encode(wide("\x69"), to.N, x.operand(general(x.inGeneral(a)))) // imul
		x.write32(uint32(b.N))
	case op == ir.Multiply:
		x.inPlace(to, a, b, true, func(r int64, with place) { x.encode(wide("\x0F\xAF"), r, x.operand(with)) }) // imul
	case op == ir.ShiftLeft:
		shift(4)
	case op == ir.ShiftRight:
		shift(5)
	case op == ir.ShiftRightSigned:
		shift(7)
	}
}

// withTwoWords does the operations that need rdx beside rax. It saves rdx meanwhile.
func (x *amd64) withTwoWords(op ir.Op, to, a, b place) {
	saved := contextWord(cpu.Scratch)
	x.move(saved, general(rdx))
	if b == general(rdx) {
		b = saved
	}
	x.move(general(rax), a)
	result := general(rdx)
	if op == ir.MultiplyHigh {
		x.encode(wide("\xF7"), 5, x.operand(b)) // imul
	} else {
		x.write(0x48, 0x99)                     // cqo
		x.encode(wide("\xF7"), 7, x.operand(b)) // idiv
		if op == ir.Divide {
			result = general(rax)
		}
	}
	x.move(to, result)
	if to != general(rdx) {
		x.move(general(rdx), saved)
	}
}

func (x *amd64) computeFloat(op ir.Op, to, a, b place) {
	const add, multiply, subtract, divide, maximum = "\x58", "\x59", "\x5C", "\x5E", "\x5F"
	binary := func(code string, to, a, b place) {
		x.inPlace(to, a, b, code == add || code == multiply, func(r int64, with place) { x.encode(sse(0xF2, code), r, x.operand(with)) })
	}
	// These write half of a register, and so would wait for its last value.
	unary := func(op amd64Opcode) {
		x.move(to, a)
		x.encode(op, to.N, inRegister(to.N))
	}
	minusOne := immediate(int64(math.Float64bits(-1)))
	switch op {
	case ir.FloatAdd:
		binary(add, to, a, b)
	case ir.FloatSubtract:
		binary(subtract, to, a, b)
	case ir.FloatMultiply:
		binary(multiply, to, a, b)
	case ir.FloatDivide:
		binary(divide, to, a, b)
	case ir.FloatNegate: // flipping the sign bit would make another NaN
		binary(multiply, to, a, minusOne)
	case ir.FloatAbs: // likewise; adding zero turns -0 into 0
		negated := float(amd64FloatScratch)
		binary(multiply, negated, a, minusOne)
		binary(maximum, to, a, negated)
		binary(add, to, to, immediate(0))
	case ir.FloatSqrt:
		unary(sse(0xF2, "\x51"))
	case ir.FloatFloor:
		unary(sse(0x66, "\x3A\x0B")) // roundsd
		x.write(9)
	case ir.FloatCeil:
		unary(sse(0x66, "\x3A\x0B"))
		x.write(10)
	case ir.IntToFloat:
		x.encode(sse(0, "\x57"), to.N, inRegister(to.N))                  // xorps
		x.encode(amd64Opcode{0xF2, true, "\x0F\x2A"}, to.N, x.operand(a)) // cvtsi2sd
	case ir.FloatToInt:
		x.encode(amd64Opcode{0xF2, true, "\x0F\x2C"}, to.N, x.operand(a)) // cvttsd2si
	case ir.FloatToBits:
		x.move(to, a)
	}
}

func (x *amd64) jumpIf(c ir.Condition, a, b place, to label) {
	if c.Comparison == ir.Floats {
		x.jumpIfFloats(c, a, b, to)
		return
	}
	if a.Kind == regalloc.Immediate && c.Comparison != ir.FitsIn {
		c, a, b = c.Swapped(), b, a
	}
	r := x.inGeneral(a)
	switch c.Comparison {
	case ir.FitsIn: // it does if moving it to the top of a word loses nothing
		x.computeInt(ir.Multiply, general(rax), general(r), immediate(1<<(64-b.N)), true)
		if c.Outcomes == ir.Equal {
			x.jumpOn(ifOverflow^1, to)
		} else {
			x.jumpOn(ifOverflow, to)
		}
		return
	case ir.NoCommonBits:
		x.encode(wide("\x85"), r, x.operand(b)) // test
	default:
		x.alu(aluCompare, r, b)
	}
	conditions := [...]struct{ signed, unsigned amd64Condition }{
		ir.Less: {ifLess, ifBelow}, ir.Less | ir.Equal: {ifLessOrEqual, ifBelowOrEqual},
		ir.Greater: {ifGreater, ifAbove}, ir.Greater | ir.Equal: {ifGreaterEqual, ifAboveOrEqual},
		ir.Equal: {ifZero, ifZero}, ir.Less | ir.Greater: {ifNotZero, ifNotZero},
	}[c.Outcomes]
	if c.Comparison == ir.Signed {
		x.jumpOn(conditions.signed, to)
	} else {
		x.jumpOn(conditions.unsigned, to)
	}
}

// jumpIfFloats works around the flags of ucomisd, where NaN looks both less and equal.
func (x *amd64) jumpIfFloats(c ir.Condition, a, b place, to label) {
	if sides := c.Outcomes &^ ir.Equal; sides == ir.Less || sides == ir.Greater|ir.Unordered {
		c, a, b = c.Swapped(), b, a
	}
	x.encode(sse(0x66, "\x2E"), x.inFloat(a), x.operand(b))
	switch c.Outcomes {
	case ir.Equal:
		past := x.newLabel()
		x.jumpOn(ifNotZero, past)
		x.jumpOn(ifNoParity, to)
		x.bind(past)
	case ir.Less | ir.Greater | ir.Unordered:
		x.jumpOn(ifNotZero, to)
		x.jumpOn(ifParity, to)
	default:
		x.jumpOn([...]amd64Condition{
			ir.Greater: ifAbove, ir.Greater | ir.Equal: ifAboveOrEqual,
			ir.Less | ir.Unordered: ifBelow, ir.Less | ir.Equal | ir.Unordered: ifBelowOrEqual,
			ir.Equal | ir.Unordered: ifZero, ir.Less | ir.Greater: ifNotZero,
			ir.Unordered: ifParity, ir.Ordered: ifNoParity,
		}[c.Outcomes], to)
	}
}

func (x *amd64) call(address place, to label, shift int64) {
	if shift != 0 {
		x.alu(aluAdd, amd64Frame, immediate(shift))
	}
	if address.Kind == regalloc.Nowhere {
		x.write(0xE8)
		x.distanceTo(to)
	} else {
		x.encode(narrow("\xFF"), 2, x.operand(address))
	}
	if shift != 0 {
		x.alu(aluSub, amd64Frame, immediate(shift))
	}
}

func (x *amd64) jumpTo(address place) { x.encode(narrow("\xFF"), 4, x.operand(address)) }

func (x *amd64) jumpVia(word int) { x.jumpTo(contextWord(word)) }

func (x *amd64) ret() { x.write(0xC3) }

func (x *amd64) saveLink() { x.encode(narrow("\x8F"), 0, x.operand(contextWord(cpu.GoLink))) } // pop

// Go keeps no register across a call of assembly but these two.
func (x *amd64) leaveGo() {
	x.move(contextWord(cpu.GoStack), general(rsp))
	x.move(contextWord(cpu.GoFrame), general(rbp))
	x.move(general(rsp), contextWord(cpu.Stack))
}

func (x *amd64) rejoinGo() {
	x.move(contextWord(cpu.Stack), general(rsp))
	x.move(general(rsp), contextWord(cpu.GoStack))
	x.move(general(rbp), contextWord(cpu.GoFrame))
}

func (x *amd64) returnToGo() {
	x.encode(narrow("\xFF"), 6, x.operand(contextWord(cpu.GoLink))) // push
	x.ret()
}

func (x *amd64) probe() {
	const hasSSE41 = 1 << 19
	x.move(general(rax), immediate(1))
	x.write(0x0F, 0xA2) // cpuid
	x.alu(aluAnd, rcx, immediate(hasSSE41))
	x.move(contextWord(cpu.Result), general(rcx))
	x.ret()
}
