package build

import (
	"math"
	"math/bits"

	"lectern/interp/bytecode"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// The arithmetic of Lox and Kaleidoscope is on doubles. That of the intrinsics is
// exact: on two ints it gives an int, and otherwise a double.

func (b *builder) floatArithmetic(in *bytecode.Instruction) {
	if in.Op == bytecode.Negate {
		b.finish(b.compute(ir.FloatNegate, ir.Float, b.expect(b.get(in.B), floatKind)))
		return
	}
	if in.Op == bytecode.Add || in.Op == bytecode.AddK {
		b.joinIfStrings(in)
	}
	x := b.expect(b.get(in.B), floatKind)
	y := b.expect(b.secondOperand(in), floatKind)
	switch in.Op {
	case bytecode.Add, bytecode.AddK:
		b.finish(b.compute(ir.FloatAdd, ir.Float, x, y))
	case bytecode.Subtract, bytecode.SubtractK:
		b.finish(b.compute(ir.FloatSubtract, ir.Float, x, y))
	case bytecode.SubtractFromK:
		b.finish(b.compute(ir.FloatSubtract, ir.Float, y, x))
	case bytecode.Multiply, bytecode.MultiplyK:
		b.finish(b.multiply(x, y))
	case bytecode.Divide, bytecode.DivideK:
		b.finish(b.divide(x, y))
	case bytecode.DivideIntoK:
		b.finish(b.divide(y, x))
	}
}

// joinIfStrings translates the case of an Add that is not on numbers, if that has been seen.
func (b *builder) joinIfStrings(in *bytecode.Instruction) {
	x, y := b.get(in.B), b.secondOperand(in)
	switch {
	case kindOf(x) == stringKind || kindOf(y) == stringKind:
		b.join()
	case in.Mode&bytecode.Converts != 0 && (in.Mode&bytecode.SawString != 0 || b.failures() > 0):
		b.when(b.is(x, floatKind).not(), b.join)
		b.when(b.is(y, floatKind).not(), b.askGo)
	case kindOf(x) == floatKind || kindOf(y) == floatKind:
	case b.failures() > 0:
		b.when(b.is(x, floatKind).not(), b.join)
	case in.Mode&bytecode.SawString != 0:
		b.guard(b.is(x, floatKind).not())
		b.join()
	}
}

// fmod divides whole numbers as ints, unless one is negative.
func (b *builder) fmod(in *bytecode.Instruction) {
	operand := func(v *ir.Node) *ir.Node {
		f := b.expect(v, floatKind)
		b.require(test{unsigned(ir.Less), b.compute(ir.FloatToBits, ir.Tagged, f), b.bits(vm.BeyondInt64)}, b.askGo)
		n, isWhole := b.toWhole(f)
		b.require(isWhole, b.askGo)
		return n
	}
	x, y := operand(b.get(in.B)), operand(b.secondOperand(in))
	b.require(test{signed(ir.Greater), y, b.integer(0)}, b.askGo)
	if !b.path.hasEnded {
		b.finish(b.toFloat(b.remainder(x, y)))
	}
}

// toWhole converts a double to an int, and returns the test of whether nothing is lost.
func (b *builder) toWhole(f *ir.Node) (n *ir.Node, isWhole test) {
	switch f.Op {
	case ir.IntToFloat: // a length or a remainder, which is exact
		return f.Args[0], b.always(true)
	case ir.Constant:
		n = b.integer(int64(vm.Value(f.Imm).Float()))
	default:
		n = b.compute(ir.FloatToInt, ir.Int, f)
	}
	return n, test{floats(ir.Equal), b.toFloat(n), f}
}

// multiply doubles by adding, which is quicker and gives the same bits.
func (b *builder) multiply(x, y *ir.Node) *ir.Node {
	if x == b.double(2) {
		x, y = y, x
	}
	if y == b.double(2) {
		return b.compute(ir.FloatAdd, ir.Float, x, x)
	}
	return b.compute(ir.FloatMultiply, ir.Float, x, y)
}

// divide multiplies instead if the divisor is a power of two, whose inverse is exact.
func (b *builder) divide(x, y *ir.Node) *ir.Node {
	if y.Op == ir.Constant {
		divisor := vm.Value(y.Imm).Float()
		if fraction, exponent := math.Frexp(divisor); fraction == 0.5 && -1000 < exponent && exponent < 1000 {
			return b.multiply(x, b.double(1/divisor))
		}
	}
	return b.compute(ir.FloatDivide, ir.Float, x, y)
}

// outcomesOf returns the outcomes on which an instruction's Mode says to jump.
func outcomesOf(mode uint8) (outcomes ir.Outcomes) {
	for i, bit := range [...]uint8{bytecode.IfLess, bytecode.IfEqual, bytecode.IfGreater, bytecode.IfUnordered} {
		if mode&bit != 0 {
			outcomes |= ir.Less << i
		}
	}
	return outcomes
}

// asDouble returns a value's bits as a double, which is NaN for anything but a number.
func (b *builder) asDouble(v *ir.Node) *ir.Node {
	if v.Rep == ir.Float {
		return v
	}
	return b.compute(ir.BitsToFloat, ir.Float, b.box(v))
}

func (b *builder) floatComparison(in *bytecode.Instruction) {
	var outcomes ir.Outcomes
	switch in.Op {
	case bytecode.JumpIfNonZero:
		b.jumpOnMatch(test{floats(ir.Less | ir.Greater), b.asDouble(b.get(in.B)), b.double(0)})
		return
	case bytecode.JumpIfLess, bytecode.JumpIfLessK:
		outcomes = ir.Less
	case bytecode.JumpIfLessEqual, bytecode.JumpIfLessEqualK:
		outcomes = ir.Less | ir.Equal
	case bytecode.JumpIfGreaterK:
		outcomes = ir.Greater
	case bytecode.JumpIfGreaterEqualK:
		outcomes = ir.Greater | ir.Equal
	}
	x := b.expect(b.get(in.B), floatKind)
	y := b.expect(b.secondOperand(in), floatKind)
	b.jumpIf(test{floats(outcomes | outcomesOf(in.Mode&bytecode.IfUnordered)), x, y})
}

// withNumber calls then with a value that is unboxed as an int or a double. At first
// it guesses which, behind a guard. Once a guess has failed here, it calls then for
// each of the two, and otherwise for the rest.
func (b *builder) withNumber(v *ir.Node, guessFloat bool, otherwise func(), then func(*ir.Node)) {
	guess, other := intKind, floatKind
	if guessFloat {
		guess, other = other, guess
	}
	switch {
	case v.Rep == ir.Int || v.Rep == ir.Float:
		then(v)
	case b.failures() == 0:
		then(b.expect(v, guess))
	default:
		b.when(b.is(v, guess), func() { then(b.assume(v, guess)) })
		b.seldom(b.is(v, other).not(), otherwise)
		then(b.assume(v, other))
	}
}

// withOperands is withNumber for both operands of an intrinsic.
func (b *builder) withOperands(in *bytecode.Instruction, then func(x, y *ir.Node)) {
	b.withNumber(b.get(in.B), in.Mode&bytecode.SawFloatB != 0, b.fallBack, func(x *ir.Node) {
		b.withNumber(b.secondOperand(in), in.Mode&bytecode.SawFloatC != 0, b.fallBack, func(y *ir.Node) { then(x, y) })
	})
}

// toFloat converts a number. An int that is not small is rounded, as a big one would be.
func (b *builder) toFloat(n *ir.Node) *ir.Node {
	if n.Rep == ir.Float {
		return n
	}
	return b.compute(ir.IntToFloat, ir.Float, n)
}

func (b *builder) exactArithmetic(in *bytecode.Instruction) {
	b.withOperands(in, func(x, y *ir.Node) {
		switch in.Op {
		case bytecode.Ratio:
			b.ratio(x, y)
		case bytecode.Product:
			b.finish(b.exactOperation(ir.Multiply, x, y, b.fallBack))
		case bytecode.Difference:
			b.finish(b.exactOperation(ir.Subtract, x, y, b.fallBack))
		default:
			b.finish(b.exactOperation(ir.Add, x, y, b.fallBack))
		}
	})
}

// exactOperation is intOperation for any two numbers.
func (b *builder) exactOperation(op ir.Op, x, y *ir.Node, otherwise func()) *ir.Node {
	switch {
	case x.Rep == ir.Int && y.Rep == ir.Int:
		return b.intOperation(op, x, y, otherwise)
	case op == ir.Multiply:
		return b.multiply(b.toFloat(x), b.toFloat(y))
	case op == ir.Subtract:
		return b.compute(ir.FloatSubtract, ir.Float, b.toFloat(x), b.toFloat(y))
	default:
		return b.compute(ir.FloatAdd, ir.Float, b.toFloat(x), b.toFloat(y))
	}
}

// intOperation adds, subtracts or multiplies. It checks for overflow only if the
// operands can be large enough for it. otherwise is for a result that is too large.
func (b *builder) intOperation(op ir.Op, x, y *ir.Node, otherwise func()) *ir.Node {
	isCareful := b.failures() > 0
	if isCareful {
		x, y = b.narrow(x), b.narrow(y)
	}
	size := int(max(x.Bits, y.Bits)) + 1
	if op == ir.Multiply {
		size = int(x.Bits) + int(y.Bits)
	}
	var result *ir.Node
	switch {
	case size <= 64:
		result = b.withBits(b.compute(op, ir.Int, x, y), size)
	case isCareful: // the product fits if its upper word only repeats its sign
		result = b.emit(op, ir.Int, x, y)
		sign := b.emit(ir.ShiftRightSigned, ir.Raw, result, b.raw(63))
		b.require(same(b.emit(ir.MultiplyHigh, ir.Raw, x, y), sign), otherwise)
	default:
		result = b.emit(op, ir.Int, x, y)
		result.Exit = b.exit(Failed)
	}
	if (isCareful || b.NarrowInts) && result.Bits > smallBits {
		b.require(b.isSmall(result), otherwise)
		return b.assumeSmall(result)
	}
	return result
}

// withBits notes how large an int that has just been computed can be.
func (b *builder) withBits(n *ir.Node, size int) *ir.Node {
	if n.Op != ir.Constant {
		n.Bits = min(n.Bits, uint8(size))
	}
	return n
}

// ratio is exact if one int divides the other.
func (b *builder) ratio(x, y *ir.Node) {
	if x.Rep == ir.Int && y.Rep == ir.Int {
		x, y = b.narrow(x), b.narrow(y)
		b.require(test{signed(ir.Greater), y, b.integer(0)}, b.fallBack)
		b.when(same(b.remainder(x, y), b.integer(0)), func() { b.finish(b.quotient(x, y)) })
	} else if y.Rep == ir.Int {
		b.require(same(y, b.integer(0)).not(), b.fallBack)
	}
	b.finish(b.divide(b.toFloat(x), b.toFloat(y)))
}

func (b *builder) intDivision(in *bytecode.Instruction) {
	operand := func(r bytecode.Register) *ir.Node {
		v := b.get(r)
		b.require(b.is(v, intKind), b.fallBack)
		return b.assume(v, intKind)
	}
	x, y := operand(in.B), operand(in.C)
	b.require(test{signed(ir.Greater), y, b.integer(0)}, b.fallBack)
	switch {
	case in.Op == bytecode.Quotient:
		b.finish(b.quotient(x, y))
	case in.Op == bytecode.Remainder:
		b.finish(b.remainder(x, y))
	case y.Op == ir.Constant && y.Imm&(y.Imm-1) == 0:
		b.finish(b.withBits(b.compute(ir.And, ir.Int, x, b.integer(y.Imm-1)), int(y.Bits)))
	default: // the divisor is added to a negative remainder
		rest := b.remainder(x, y)
		correction := b.emit(ir.And, ir.Raw, b.emit(ir.ShiftRightSigned, ir.Raw, rest, b.raw(63)), y)
		b.finish(b.withBits(b.emit(ir.Add, ir.Int, rest, correction), int(y.Bits)))
	}
}

// quotient divides by a positive int. If that is a constant, it multiplies by the
// inverse, as in Granlund and Montgomery's "Division by Invariant Integers using Multiplication".
func (b *builder) quotient(x, y *ir.Node) *ir.Node {
	switch {
	case y.Op != ir.Constant || y.Imm < 1:
		return b.withBits(b.compute(ir.Divide, ir.Int, x, y), int(x.Bits))
	case y.Imm == 1:
		return x
	}
	shift := bits.Len64(uint64(y.Imm-1)) - 1
	inverse, _ := bits.Div64(1<<shift, 0, uint64(y.Imm)) // of the divisor, times 2 to the (64 + shift)
	// The inverse has its top bit set, so a signed product is less by x.
	high := b.compute(ir.Add, ir.Raw, b.compute(ir.MultiplyHigh, ir.Raw, x, b.raw(int64(inverse+1))), x)
	floor := b.compute(ir.ShiftRightSigned, ir.Raw, high, b.raw(int64(shift)))
	sign := b.compute(ir.ShiftRightSigned, ir.Raw, x, b.raw(63))
	return b.withBits(b.compute(ir.Subtract, ir.Int, floor, sign), int(x.Bits))
}

func (b *builder) remainder(x, y *ir.Node) *ir.Node {
	if y.Op != ir.Constant {
		return b.withBits(b.compute(ir.Remainder, ir.Int, x, y), int(min(x.Bits, y.Bits)))
	}
	multiple := b.compute(ir.Multiply, ir.Raw, b.quotient(x, y), y)
	return b.withBits(b.compute(ir.Subtract, ir.Int, x, multiple), int(y.Bits))
}

// compareNumbers is exact, since a small int is exact as a double.
func (b *builder) compareNumbers(outcomes ir.Outcomes, x, y *ir.Node) test {
	if x.Rep == ir.Int && y.Rep == ir.Int {
		return test{signed(outcomes & ir.Ordered), x, y}
	}
	return test{floats(outcomes), b.toFloat(b.narrow(x)), b.toFloat(b.narrow(y))}
}

func (b *builder) exactComparison(in *bytecode.Instruction) {
	b.withOperands(in, func(x, y *ir.Node) { b.jumpIf(b.compareNumbers(outcomesOf(in.Mode), x, y)) })
}
