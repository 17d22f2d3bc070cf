package build

import (
	"lectern/interp/bytecode"
	"lectern/interp/native/cpu"
	"lectern/interp/native/ir"
	"lectern/interp/vm"
)

// translatorOf returns the method that translates an opcode. Each ends the current
// path. It is nil for an opcode that is left to the interpreter, as a new one is.
func translatorOf(op bytecode.Op) func(*builder, *bytecode.Instruction) {
	switch op {
	case bytecode.Move, bytecode.Load, bytecode.LoadAndJump, bytecode.LoadData:
		return (*builder).move
	case bytecode.GetGlobal, bytecode.SetGlobal, bytecode.DefineGlobal, bytecode.CheckBound:
		return (*builder).global
	case bytecode.NewBox, bytecode.GetBox, bytecode.SetBox, bytecode.GetCapture, bytecode.GetCapturedBox, bytecode.SetCapturedBox:
		return (*builder).sharedVariable
	case bytecode.Closure, bytecode.Capture, bytecode.Recapture: // the last two are its operands
		return (*builder).closure

	case bytecode.Add, bytecode.Subtract, bytecode.Multiply, bytecode.Divide, bytecode.Negate,
		bytecode.AddK, bytecode.SubtractK, bytecode.MultiplyK, bytecode.DivideK, bytecode.SubtractFromK, bytecode.DivideIntoK:
		return (*builder).floatArithmetic
	case bytecode.Fmod, bytecode.FmodK:
		return (*builder).fmod
	case bytecode.JumpIfLess, bytecode.JumpIfLessEqual, bytecode.JumpIfNonZero,
		bytecode.JumpIfLessK, bytecode.JumpIfLessEqualK, bytecode.JumpIfGreaterK, bytecode.JumpIfGreaterEqualK:
		return (*builder).floatComparison
	case bytecode.Sum, bytecode.SumK, bytecode.Difference, bytecode.Product, bytecode.Ratio:
		return (*builder).exactArithmetic
	case bytecode.Quotient, bytecode.Remainder, bytecode.Modulo:
		return (*builder).intDivision
	case bytecode.JumpIfCompare, bytecode.JumpIfCompareK:
		return (*builder).exactComparison

	case bytecode.Jump, bytecode.Not, bytecode.JumpIfTrue, bytecode.JumpIfFalse, bytecode.JumpIfIs, bytecode.JumpIfIsNot:
		return (*builder).logic
	case bytecode.JumpIfEqual, bytecode.JumpIfEqualK:
		return (*builder).equality
	case bytecode.JumpIfSame:
		return (*builder).sameness
	case bytecode.JumpIfPair, bytecode.Car, bytecode.Cdr, bytecode.Cons, bytecode.SetCar, bytecode.SetCdr:
		return (*builder).pair
	case bytecode.NewArray:
		return (*builder).newArray
	case bytecode.GetIndex, bytecode.GetIndexK, bytecode.SetIndex, bytecode.SetIndexK:
		return (*builder).index
	case bytecode.Length, bytecode.Append, bytecode.Pop:
		return (*builder).arrayIntrinsic

	case bytecode.Call, bytecode.CallGlobal, bytecode.TailCall, bytecode.TailCallGlobal:
		return (*builder).call
	case bytecode.CallMethod:
		return (*builder).callMethod
	case bytecode.Return, bytecode.ReturnK:
		return (*builder).ret
	case bytecode.GetField, bytecode.SetField, bytecode.Invoke, bytecode.GetMethod, bytecode.GetSuper,
		bytecode.InvokeGetter, bytecode.InvokeSuperGetter:
		return (*builder).property
	case bytecode.Bind:
		return (*builder).bind

	case bytecode.Count:
		return (*builder).count
	case bytecode.Print, bytecode.Splice, bytecode.Class, bytecode.Subclass, bytecode.Method, bytecode.Metaclass, bytecode.Extern, bytecode.Export:
		return func(b *builder, _ *bytecode.Instruction) { b.askGo() }
	default:
		return nil
	}
}

func (b *builder) constantK(in *bytecode.Instruction) *ir.Node { return b.value(vm.Value(in.K)) }

// secondOperand returns K for an opcode that has one, and otherwise register C.
func (b *builder) secondOperand(in *bytecode.Instruction) *ir.Node {
	if in.Op.Has('K') {
		return b.constantK(in)
	}
	return b.get(in.C)
}

func (b *builder) move(in *bytecode.Instruction) {
	switch in.Op {
	case bytecode.Move:
		b.finish(b.get(in.B))
	case bytecode.Load:
		b.finish(b.constantK(in))
	case bytecode.LoadAndJump:
		b.set(in.A, b.constantK(in))
		b.takeJump()
	case bytecode.LoadData:
		address := cpu.AddressOf(&b.frame.function.Unit.Data[in.N])
		b.finish(b.load(b.raw(int64(address)), 0, immutable))
	}
}

func (b *builder) global(in *bytecode.Instruction) {
	if in.Op == bytecode.CheckBound {
		b.guard(b.isExactly(b.get(in.A), vm.Unbound).not())
		b.goOn()
		return
	}
	// A global that has a value now always will.
	if g, isKnown := b.globals[in.C]; in.Op != bytecode.DefineGlobal && (!isKnown || g.value == vm.Unbound) {
		b.guard(b.isExactly(b.get(in.C), vm.Unbound).not())
	}
	if in.Op == bytecode.GetGlobal {
		b.finish(b.get(in.C))
		return
	}
	b.set(in.C, b.get(in.A))
	b.goOn()
}

func (b *builder) captured(index int32) *ir.Node {
	return b.load(b.assume(b.get(bytecode.OwnClosure), closureKind), vm.FirstCapture+index, immutable)
}

func (b *builder) sharedVariable(in *bytecode.Instruction) {
	var holder *ir.Node
	if in.Op.Has('U') {
		holder = b.captured(in.N)
	} else {
		holder = b.get(in.B)
	}
	switch in.Op {
	case bytecode.NewBox:
		b.finish(b.newObject(objectKind, boxes, b.bits(vm.BoxHeader), holder))
	case bytecode.GetCapture:
		b.finish(holder)
	case bytecode.GetBox, bytecode.GetCapturedBox:
		b.finish(b.load(b.assume(holder, objectKind), vm.BoxedWord, boxes))
	default:
		b.store(b.assume(holder, objectKind), vm.BoxedWord, boxes, b.narrow(b.get(in.A)))
		b.goOn()
	}
}

func (b *builder) closure(in *bytecode.Instruction) {
	at := b.frame.at
	words := []*ir.Node{b.raw(int64(in.K)), b.addressOf(at + in.J)}
	for i := range in.N {
		if capture := b.frame.observation(at + 1 + i); capture.Op == bytecode.Capture {
			words = append(words, b.get(capture.B))
		} else {
			words = append(words, b.captured(capture.N))
		}
	}
	b.finish(b.newObject(closureKind, immutable, words...))
}

func (b *builder) takeJump() { b.goTo(b.frame.at + b.instruction().J) }

// jumpIf translates a conditional jump. One that has never been taken is laid out as rare.
func (b *builder) jumpIf(t test) {
	in := b.instruction()
	b.branch(t, in.J > 0 && in.Slot == 0 && !b.CompilesUnreached, b.takeJump)
	b.goOn()
}

// jumpOnMatch is jumpIf for an instruction whose Mode says whether it jumps on a match.
func (b *builder) jumpOnMatch(matches test) {
	if b.instruction().Mode&bytecode.IfEqual == 0 {
		matches = matches.not()
	}
	b.jumpIf(matches)
}

// finishWithBool gives the current instruction the result of a test.
func (b *builder) finishWithBool(t test) {
	b.when(t, func() { b.finish(b.boolean(true)) })
	b.finish(b.boolean(false))
}

// isExactly tests whether a value is the same word as a constant.
func (b *builder) isExactly(v *ir.Node, k vm.Value) test {
	switch known := kindOf(v); {
	case known != (kind{}) && known != kindOfValue(k):
		return b.always(false)
	case known == intKind:
		return same(v, b.value(k))
	case known == floatKind && (k.Float() < 0 || k.Float() > 0):
		return test{floats(ir.Equal), v, b.value(k)}
	default:
		return same(b.box(v), b.constantNode(ir.Tagged, int64(k)))
	}
}

// isTrue is [vm.Value.IsTrue]: Nil and False are next to each other.
func (b *builder) isTrue(v *ir.Node) test {
	if kindOf(v) != (kind{}) {
		return b.always(true)
	}
	return test{unsigned(ir.Greater), b.compute(ir.Subtract, ir.Raw, v, b.bits(vm.Nil)), b.bits(vm.False - vm.Nil)}
}

func (b *builder) logic(in *bytecode.Instruction) {
	switch in.Op {
	case bytecode.Jump:
		b.takeJump()
	case bytecode.Not:
		b.finishWithBool(b.isTrue(b.get(in.B)).not())
	case bytecode.JumpIfTrue:
		b.jumpIf(b.isTrue(b.get(in.B)))
	case bytecode.JumpIfFalse:
		b.jumpIf(b.isTrue(b.get(in.B)).not())
	case bytecode.JumpIfIs:
		b.jumpIf(b.isExactly(b.get(in.B), vm.Value(in.K)))
	case bytecode.JumpIfIsNot:
		b.jumpIf(b.isExactly(b.get(in.B), vm.Value(in.K)).not())
	}
}

func (b *builder) pair(in *bytecode.Instruction) {
	v := b.get(in.B)
	switch in.Op {
	case bytecode.JumpIfPair:
		b.when(b.is(v, pairKind), func() {
			b.assume(v, pairKind)
			b.match()
		})
		b.mismatch()
	case bytecode.Car:
		b.finish(b.load(b.expect(v, pairKind), vm.CarWord, pairs))
	case bytecode.Cdr:
		b.finish(b.load(b.expect(v, pairKind), vm.CdrWord, pairs))
	case bytecode.Cons:
		b.finish(b.newObject(pairKind, pairs, v, b.get(in.C)))
	case bytecode.SetCar, bytecode.SetCdr:
		b.store(b.expect(v, pairKind), int32(in.Op-bytecode.SetCar), pairs, b.narrow(b.get(in.C)))
		b.finish(b.boolean(false))
	}
}

// fallBack goes to the call that stands behind an intrinsic.
func (b *builder) fallBack() { b.goTo(b.frame.at + b.instruction().N) }
