package codegen

import (
	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/native/regalloc"
)

// The registers of arm64 that have a job. The system owns x18, and Go x28, x29 and sp.
const (
	// These are free for use within one operation.
	arm64Scratch, arm64Second, arm64Index = 16, 17, 27
	arm64FloatScratch, arm64FloatSecond   = 31, 30

	arm64Frame   = 22
	arm64Globals = 23
	arm64Context = 24 // as in cpu/enter_arm64.s
	arm64Fuel    = 25
	// arm64Stack points into the stack of return addresses.
	arm64Stack = 26
	arm64Link  = 30
	arm64Zero  = 31

	// arm64NaN is the floating-point register that holds the interpreter's NaN.
	arm64NaN = 29
)

// ARM64 returns that processor.
func ARM64() *Processor {
	registers := regalloc.Registers{
		General:        []int64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21},
		Pinned:         [...]int64{ir.Frame: arm64Frame, ir.Globals: arm64Globals, ir.Context: arm64Context},
		Temporary:      general(arm64Second),
		FloatTemporary: float(arm64FloatScratch),
	}
	for r := range int64(arm64NaN) {
		registers.Float = append(registers.Float, r)
	}
	return &Processor{
		registers:  registers,
		scratch:    general(arm64Scratch),
		fuel:       general(arm64Fuel),
		newBackend: func(b *buffer) backend { return &arm64{b} },
	}
}

// arm64 is the back end for Arm's processors of 64 bits.
type arm64 struct{ *buffer }

func (x *arm64) move(to, from place) {
	toFloat := to.Kind == regalloc.FloatRegister
	switch {
	case to == from || to.Kind == regalloc.Nowhere:
	case to.Kind == regalloc.Spilled:
		x.store(arm64Context, offsetInContext(to), from)
	case from.Kind == regalloc.Spilled:
		x.load(to, arm64Context, offsetInContext(from))
	case from.Kind == regalloc.Immediate && toFloat:
		x.encodeTo(a64LoadFloatRelative|uint32(to.N), x.constant(from.N))
	case from.Kind == regalloc.Immediate:
		x.loadImmediate(to.N, from.N)
	case from.Kind == regalloc.FloatRegister && toFloat:
		x.encode(a64FloatMove, to.N, from.N, 0)
	case from.Kind == regalloc.FloatRegister:
		x.encode(a64FloatToBits, to.N, from.N, 0)
	case toFloat:
		x.encode(a64BitsToFloat, to.N, from.N, 0)
	default:
		x.encode(a64Or, to.N, arm64Zero, from.N)
	}
}

func (x *arm64) load(to place, base, offset int64) {
	if to.Kind == regalloc.FloatRegister {
		x.access(a64LoadFloat, to.N, base, offset)
	} else {
		x.access(a64Load, to.N, base, offset)
	}
}

func (x *arm64) store(base, offset int64, from place) {
	if from.Kind == regalloc.FloatRegister {
		x.access(a64StoreFloat, from.N, base, offset)
	} else {
		x.access(a64Store, x.inGeneral(from, arm64Scratch), base, offset)
	}
}

// inGeneral returns the register that holds a word, which is spare if it had none.
func (x *arm64) inGeneral(p place, spare int64) int64 {
	if p.Kind == regalloc.Register {
		return p.N
	}
	x.move(general(spare), p)
	return spare
}

func (x *arm64) inFloat(p place, spare int64) int64 {
	if p.Kind == regalloc.FloatRegister {
		return p.N
	}
	x.move(float(spare), p)
	return spare
}

// withOurNaN returns a double that is fit to be boxed. This processor makes a NaN
// whose sign differs from the interpreter's, and which would look like a header.
func (x *arm64) withOurNaN(p place) place {
	if p.Kind != regalloc.FloatRegister {
		return p
	}
	x.encode(a64FloatCompare, 0, p.N, p.N)
	x.encode(a64FloatSelect|uint32(condVS)<<12, arm64FloatScratch, arm64NaN, p.N)
	return float(arm64FloatScratch)
}

func (x *arm64) compute(in *instruction, exit label) {
	n, to, a, b := in.Node, in.To, in.A, in.B
	switch n.Op {
	case ir.Load:
		x.load(to, x.inGeneral(a, arm64Scratch), n.Imm)
	case ir.Load32:
		x.access(a64Load32, to.N, x.inGeneral(a, arm64Scratch), n.Imm)
	case ir.Store:
		x.store(a.N, n.Imm, x.withOurNaN(b))
	case ir.Store32:
		x.access(a64Store32, x.inGeneral(b, arm64Scratch), a.N, n.Imm)
	case ir.Allocate:
		x.move(to, contextWord(cpu.HeapNext))
		x.addOrSubtract(a64Add, arm64Scratch, to.N, a)
		x.addOrSubtract(a64Sub|a64SetFlags, arm64Zero, arm64Scratch, contextWord(cpu.HeapEnd))
		x.jumpOn(condHI, exit)
		x.move(contextWord(cpu.HeapNext), general(arm64Scratch))
	case ir.Poll:
		x.addOrSubtract(a64Sub|a64SetFlags, arm64Fuel, arm64Fuel, immediate(n.Imm))
		x.jumpOn(condLT, exit)
	case ir.IntToFloat:
		x.encode(a64IntToFloat, to.N, x.inGeneral(a, arm64Scratch), 0)
	case ir.FloatToBits:
		x.move(to, x.withOurNaN(a))
	default:
		if n.Op >= ir.FloatAdd {
			x.computeFloat(n.Op, to.N, a, b)
		} else {
			x.computeInt(n.Op, to.N, x.inGeneral(a, arm64Scratch), b, exit)
		}
	}
}

func (x *arm64) computeInt(op ir.Op, to, a int64, b place, exit label) {
	checked := exit >= 0
	switch op {
	case ir.Add, ir.Subtract:
		code := uint32(a64Add)
		if op == ir.Subtract {
			code = a64Sub
		}
		if checked {
			x.addOrSubtract(code|a64SetFlags, to, a, b)
			x.jumpOn(condVS, exit)
		} else {
			x.addOrSubtract(code, to, a, b)
		}
	case ir.ShiftLeft:
		x.encode(a64UnsignedBitField|uint32(63-b.N)<<10, to, a, -b.N&63)
	case ir.ShiftRight:
		x.encode(a64UnsignedBitField|63<<10, to, a, b.N)
	case ir.ShiftRightSigned:
		x.encode(a64SignedBitField|63<<10, to, a, b.N)
	case ir.Remainder:
		divisor := x.inGeneral(b, arm64Second)
		x.encode(a64Divide, arm64Index, a, divisor)
		x.encode(a64MultiplySubtract|uint32(a)<<10, to, arm64Index, divisor)
	default:
		second := x.inGeneral(b, arm64Second)
		if checked {
			x.encode(a64MultiplyHigh, arm64Index, a, second)
		}
		codes := [...]uint32{ir.Multiply: a64Multiply, ir.MultiplyHigh: a64MultiplyHigh, ir.Divide: a64Divide, ir.And: a64And}
		x.encode(codes[op], to, a, second)
		if checked { // the product fits if its upper word only repeats its sign
			x.encode(a64Sub|a64SetFlags|a64ShiftedRight|63<<10, arm64Zero, arm64Index, to)
			x.jumpOn(condNE, exit)
		}
	}
}

func (x *arm64) computeFloat(op ir.Op, to int64, a, b place) {
	first, second := x.inFloat(a, arm64FloatScratch), int64(0)
	if b.Kind != regalloc.Nowhere {
		second = x.inFloat(b, arm64FloatSecond)
	}
	x.encode([...]uint32{
		ir.FloatAdd: a64FloatAdd, ir.FloatSubtract: a64FloatSubtract, ir.FloatMultiply: a64FloatMultiply, ir.FloatDivide: a64FloatDivide,
		ir.FloatNegate: a64FloatNegate, ir.FloatAbs: a64FloatAbs, ir.FloatSqrt: a64FloatSqrt,
		ir.FloatFloor: a64FloatFloor, ir.FloatCeil: a64FloatCeil, ir.FloatToInt: a64FloatToInt,
	}[op], to, first, second)
}

func (x *arm64) jumpIf(c ir.Condition, a, b place, to label) {
	if c.Comparison == ir.Floats {
		x.jumpIfFloats(c.Outcomes, a, b, to)
		return
	}
	r := x.inGeneral(a, arm64Scratch)
	switch c.Comparison {
	case ir.FitsIn: // it does if extending the sign of those bits changes nothing
		x.encode(a64SignedBitField|uint32(b.N-1)<<10, arm64Second, r, 0)
		x.encode(a64Sub|a64SetFlags, arm64Zero, r, arm64Second)
	case ir.NoCommonBits:
		x.encode(a64AndSettingFlags, arm64Zero, r, x.inGeneral(b, arm64Second))
	default:
		x.addOrSubtract(a64Sub|a64SetFlags, arm64Zero, r, b)
	}
	conditions := [...]struct{ signed, unsigned arm64Condition }{
		ir.Less: {condLT, condLO}, ir.Less | ir.Equal: {condLE, condLS},
		ir.Greater: {condGT, condHI}, ir.Greater | ir.Equal: {condGE, condHS},
		ir.Equal: {condEQ, condEQ}, ir.Less | ir.Greater: {condNE, condNE},
	}[c.Outcomes]
	if c.Comparison == ir.Signed {
		x.jumpOn(conditions.signed, to)
	} else {
		x.jumpOn(conditions.unsigned, to)
	}
}

func (x *arm64) jumpIfFloats(outcomes ir.Outcomes, a, b place, to label) {
	const less, equal, greater, unordered = ir.Less, ir.Equal, ir.Greater, ir.Unordered
	x.encode(a64FloatCompare, 0, x.inFloat(a, arm64FloatScratch), x.inFloat(b, arm64FloatSecond))
	switch outcomes { // no one condition is true of just these two
	case equal | unordered:
		x.jumpOn(condVS, to)
		outcomes = equal
	case less | greater:
		x.jumpOn(condMI, to)
		outcomes = greater
	}
	x.jumpOn([...]arm64Condition{
		equal: condEQ, less | greater | unordered: condNE,
		less: condMI, greater | equal | unordered: condPL,
		less | equal: condLS, greater | unordered: condHI,
		greater: condGT, less | equal | unordered: condLE,
		greater | equal: condGE, less | unordered: condLT,
		unordered: condVS, ir.Ordered: condVC,
	}[outcomes], to)
}

// call pushes the return address itself, as amd64's instruction does. It still calls
// and returns by the usual instructions, which the processor pairs to predict returns.
func (x *arm64) call(address place, to label, bytes int64) {
	const decrementFirst = 0xC00
	shift, back := immediate(bytes), x.newLabel()
	if shift.N != 0 {
		x.addOrSubtract(a64Add, arm64Frame, arm64Frame, shift)
	}
	x.encodeTo(a64Address|arm64Second, back)
	x.encode(a64Store|decrementFirst|(-wordSize&0x1FF)<<12, arm64Second, arm64Stack, 0)
	if address.Kind == regalloc.Nowhere {
		x.encodeTo(a64Call, to)
	} else {
		x.encode(a64CallRegister, 0, x.inGeneral(address, arm64Second), 0)
	}
	x.bind(back)
	if shift.N != 0 {
		x.addOrSubtract(a64Sub, arm64Frame, arm64Frame, shift)
	}
}

func (x *arm64) jumpTo(address place) { x.encode(a64JumpTo, 0, x.inGeneral(address, arm64Second), 0) }

func (x *arm64) jumpVia(word int) { x.jumpTo(contextWord(word)) }

func (x *arm64) ret() {
	const incrementAfter = 0x400
	x.encode(a64Load|incrementAfter|wordSize<<12, arm64Link, arm64Stack, 0)
	x.write32(a64Return)
}

func (x *arm64) saveLink() { x.move(contextWord(cpu.GoLink), general(arm64Link)) }

func (x *arm64) leaveGo() {
	const ourNaN = -1 << 51
	x.move(general(arm64Stack), contextWord(cpu.Stack))
	x.move(float(arm64NaN), immediate(ourNaN))
}

func (x *arm64) rejoinGo() { x.move(contextWord(cpu.Stack), general(arm64Stack)) }

func (x *arm64) returnToGo() {
	x.move(general(arm64Link), contextWord(cpu.GoLink))
	x.write32(a64Return)
}

// Every arm64 has all that this back end uses.
func (x *arm64) probe() {
	x.move(contextWord(cpu.Result), immediate(1))
	x.write32(a64Return)
}
