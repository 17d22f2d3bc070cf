package build

import (
	"slices"

	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// callNative translates a call of a known native. It does the common cases of an intrinsic or a primitive in line.
func (b *builder) callNative(native vm.Native) {
	b.callIntrinsic(native)
	p := native.Primitive
	if b.path.hasEnded || !p.Takes(b.instruction().Argc()) {
		b.askGo()
		return
	}
	withFloat := func(then func(x *ir.Node)) { b.withNumber(b.argument(0), true, b.askGo, then) }
	withInt := func(then func(x *ir.Node)) { b.withNumber(b.argument(0), false, b.askGo, then) }
	switch p {
	case vm.PrimitiveSqrt, vm.PrimitiveFloat, vm.PrimitiveFloatAbs, vm.PrimitiveFloatFloor, vm.PrimitiveFloatCeil:
		withFloat(func(x *ir.Node) { b.finish(b.floatFunction(p, b.toFloat(x))) })
	case vm.PrimitiveFloor, vm.PrimitiveCeil, vm.PrimitiveTruncate:
		withFloat(func(x *ir.Node) { b.finish(b.round(p, x)) })
	case vm.PrimitiveAbs:
		withInt(b.abs)
	case vm.PrimitiveMin, vm.PrimitiveMax:
		b.withTwoNumbers(func(x, y *ir.Node) { b.extreme(p, x, y) })
	case vm.PrimitiveIsEven, vm.PrimitiveIsOdd, vm.PrimitiveIsPositive, vm.PrimitiveIsNegative:
		withInt(func(x *ir.Node) { b.numberPredicate(p, x) })
	case vm.PrimitiveIsInt, vm.PrimitiveIsFloat, vm.PrimitiveIsNumber, vm.PrimitiveIsWhole,
		vm.PrimitiveIsString, vm.PrimitiveIsSymbol, vm.PrimitiveIsFunction:
		b.typePredicate(p, b.argument(0))
	case vm.PrimitiveStringEqual, vm.PrimitiveStringLength, vm.PrimitiveSubstring, vm.PrimitiveStringAppend:
		b.stringPrimitive(p)
	default:
		b.listPrimitive(p)
	}
}

// withTwoNumbers is withNumber for both arguments of a call.
func (b *builder) withTwoNumbers(then func(x, y *ir.Node)) {
	b.withNumber(b.argument(0), false, b.askGo, func(x *ir.Node) {
		b.withNumber(b.argument(1), x.Rep == ir.Float, b.askGo, func(y *ir.Node) { then(x, y) })
	})
}

// callIntrinsic is for a builtin that has an instruction, but was passed as a value, as in
// (fold-left + 0 xs). It ends the path if it knows the builtin.
func (b *builder) callIntrinsic(native vm.Native) {
	arithmetic := func(op ir.Op) {
		b.withTwoNumbers(func(x, y *ir.Node) { b.finish(b.exactOperation(op, x, y, b.askGo)) })
	}
	comparison := func(o ir.Outcomes) {
		b.withTwoNumbers(func(x, y *ir.Node) { b.finishWithBool(b.compareNumbers(o, x, y)) })
	}
	switch intrinsic, argc := native.Intrinsic, b.instruction().Argc(); {
	case intrinsic == vm.IntrinsicList:
		b.finish(b.listOfArguments(0))
	case argc == 1 && intrinsic == vm.IntrinsicCar:
		b.followPath("car")
	case argc == 1 && intrinsic == vm.IntrinsicCdr:
		b.followPath("cdr")
	case argc == 1 && intrinsic == vm.IntrinsicPath:
		b.followPath(native.Name)
	case argc == 1 && intrinsic == vm.IntrinsicSubtract: // -0.0 is not 0 - 0.0
		b.withNumber(b.argument(0), false, b.askGo, func(x *ir.Node) { b.finish(b.exactOperation(ir.Multiply, x, b.integer(-1), b.askGo)) })
	case argc != 2:
	case intrinsic == vm.IntrinsicCons:
		b.finish(b.newObject(pairKind, pairs, b.argument(0), b.argument(1)))
	case intrinsic == vm.IntrinsicAdd:
		arithmetic(ir.Add)
	case intrinsic == vm.IntrinsicSubtract:
		arithmetic(ir.Subtract)
	case intrinsic == vm.IntrinsicMultiply:
		arithmetic(ir.Multiply)
	case intrinsic == vm.IntrinsicEqual:
		comparison(ir.Equal)
	case intrinsic == vm.IntrinsicLess:
		comparison(ir.Less)
	case intrinsic == vm.IntrinsicLessEqual:
		comparison(ir.Less | ir.Equal)
	case intrinsic == vm.IntrinsicGreater:
		comparison(ir.Greater)
	case intrinsic == vm.IntrinsicGreaterEqual:
		comparison(ir.Greater | ir.Equal)
	}
}

// followPath does car, cdr, cadr or the like. It takes the steps in the name from the right.
func (b *builder) followPath(name string) {
	v := b.argument(0)
	for _, step := range slices.Backward([]byte(name[1 : len(name)-1])) {
		word := int32(vm.CarWord)
		if step == 'd' {
			word = vm.CdrWord
		}
		v = b.load(b.expect(v, pairKind), word, pairs)
	}
	b.finish(v)
}

func (b *builder) floatFunction(p vm.Primitive, x *ir.Node) *ir.Node {
	switch p {
	case vm.PrimitiveSqrt:
		return b.compute(ir.FloatSqrt, ir.Float, x)
	case vm.PrimitiveFloatAbs:
		return b.compute(ir.FloatAbs, ir.Float, x)
	case vm.PrimitiveFloatFloor, vm.PrimitiveFloor:
		return b.compute(ir.FloatFloor, ir.Float, x)
	case vm.PrimitiveFloatCeil, vm.PrimitiveCeil:
		return b.compute(ir.FloatCeil, ir.Float, x)
	default:
		return x
	}
}

func (b *builder) round(p vm.Primitive, x *ir.Node) *ir.Node {
	if x.Rep == ir.Int {
		return x
	}
	b.require(test{floats(ir.Ordered), x, x}, b.askGo)
	n := b.compute(ir.FloatToInt, ir.Int, b.floatFunction(p, x))
	b.require(b.isSmall(n), b.askGo)
	return b.assumeSmall(n)
}

func (b *builder) abs(x *ir.Node) {
	if x.Rep == ir.Float {
		b.finish(b.compute(ir.FloatAbs, ir.Float, x))
		return
	}
	b.when(test{signed(ir.Less), x, b.integer(0)}, func() { b.finish(b.intOperation(ir.Subtract, b.integer(0), x, b.askGo)) })
	b.finish(x)
}

// extreme is min or max. The result is a double if either argument is.
func (b *builder) extreme(p vm.Primitive, x, y *ir.Node) {
	if x.Rep == ir.Float || y.Rep == ir.Float {
		x, y = b.toFloat(b.narrow(x)), b.toFloat(b.narrow(y))
		b.require(test{floats(ir.Ordered), x, y}, b.askGo)
	}
	wanted := ir.Less
	if p == vm.PrimitiveMax {
		wanted = ir.Greater
	}
	b.when(b.compareNumbers(wanted, y, x), func() { b.finish(y) })
	b.finish(x)
}

func (b *builder) numberPredicate(p vm.Primitive, x *ir.Node) {
	isEven := b.hasNone(x, 1)
	switch {
	case p == vm.PrimitiveIsPositive:
		b.finishWithBool(b.compareNumbers(ir.Greater, x, b.integer(0)))
	case p == vm.PrimitiveIsNegative:
		b.finishWithBool(b.compareNumbers(ir.Less, x, b.integer(0)))
	case x.Rep == ir.Float:
		b.askGo()
	case p == vm.PrimitiveIsEven:
		b.finishWithBool(isEven)
	default:
		b.finishWithBool(isEven.not())
	}
}

func (b *builder) typePredicate(p vm.Primitive, v *ir.Node) {
	acceptIf := func(k kind) {
		b.when(b.is(v, k), func() {
			b.assume(v, k)
			b.finish(b.boolean(true))
		})
	}
	// A symbol or a native has its tag in the upper half, and an index in the lower.
	acceptIfTagged := func(tag vm.Value) {
		if kindOf(v) == (kind{}) {
			b.settleIf(same(b.compute(ir.ShiftRight, ir.Raw, v, b.raw(32)), b.bits(tag>>32)), b.finishWithBool, true)
		}
	}
	askGoIf := func(k kind) { b.require(b.is(v, k).not(), b.askGo) }
	switch p {
	case vm.PrimitiveIsFloat:
		acceptIf(floatKind)
	case vm.PrimitiveIsString:
		acceptIf(stringKind)
	case vm.PrimitiveIsSymbol:
		acceptIfTagged(vm.SymbolTag)
	case vm.PrimitiveIsFunction:
		acceptIf(closureKind)
		acceptIfTagged(vm.NativeTag)
		askGoIf(objectKind) // it may be a bound method
	default:
		acceptIf(intKind)
		switch p {
		case vm.PrimitiveIsNumber:
			acceptIf(floatKind)
		case vm.PrimitiveIsWhole:
			askGoIf(floatKind)
		}
		askGoIf(objectKind) // it may be a big int
	}
	b.finish(b.boolean(false))
}
