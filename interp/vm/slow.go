package vm

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/interp/bytecode"
	"lectern/interp/internal/libm"
)

// slowPath carries out an instruction that the loop could not, or reports why
// it fails. It may instead remove the obstacle, so that the loop can try again.
func (m *Machine) slowPath(pc *instruction) error {
	if m.laidOut != notLaidOut {
		return m.call(pc, *m.register(pc.B + bytecode.Receiver), m.laidOut)
	}
	switch op := pc.Op; op {
	case bytecode.Call, bytecode.TailCall:
		return m.call(pc, *m.register(pc.C), int(pc.N))
	case bytecode.CallGlobal, bytecode.TailCallGlobal:
		if callee := m.global(pc.C); callee != Unbound {
			return m.call(pc, callee, int(pc.N))
		}
		return m.unbound()
	case bytecode.CallMethod:
		method, receiver := *m.register(pc.B + bytecode.OwnClosure), *m.register(pc.B + bytecode.Receiver)
		if method == Nil {
			return m.call(pc, receiver, int(pc.N))
		}
		return m.enter(pc, method, method, receiver, int(pc.N))
	case bytecode.GetGlobal, bytecode.SetGlobal, bytecode.CheckBound:
		return m.unbound()

	case bytecode.GetField, bytecode.SetField, bytecode.Invoke, bytecode.GetMethod, bytecode.GetSuper:
		return m.slowMember(pc, op)
	case bytecode.InvokeGetter, bytecode.InvokeSuperGetter:
		return m.slowInvokeGetter(pc, op)
	case bytecode.Bind:
		return m.finish(pc, m.newRecord(*m.register(pc.B + bytecode.OwnClosure), *m.register(pc.B + bytecode.Receiver)))
	case bytecode.Class, bytecode.Subclass:
		return m.newClass(pc)
	case bytecode.Method:
		class := *m.register(pc.B)
		if pc.Mode == bytecode.IsStatic {
			class = m.metaclassOf(class)
		}
		m.addMethod(class, pc.N, *m.register(pc.A))
	case bytecode.Metaclass:
		if m.register(pc.C).has(instanceTag) {
			return m.finish(pc, *m.register(pc.B))
		}
		return m.finish(pc, m.metaclassOf(*m.register(pc.B)))
	case bytecode.GetIndex, bytecode.GetIndexK, bytecode.SetIndex, bytecode.SetIndexK:
		return m.slowIndex(pc, op)
	case bytecode.Append:
		array := *m.register(pc.B)
		m.Insert(array, len(array.Elements()), *m.register(pc.C))
		return m.finish(pc, Nil)

	case bytecode.Add, bytecode.Subtract, bytecode.Multiply, bytecode.Divide, bytecode.Fmod:
		return m.slowArithmetic(pc, op, *m.register(pc.B), *m.register(pc.C))
	case bytecode.AddK, bytecode.SubtractK, bytecode.MultiplyK, bytecode.DivideK, bytecode.SubtractFromK, bytecode.DivideIntoK, bytecode.FmodK:
		return m.slowArithmetic(pc, op, *m.register(pc.B), Value(pc.K))
	case bytecode.Negate:
		if operand := *m.register(pc.B); !operand.IsFloat() {
			return m.badOperand(operand)
		}
		return m.finish(pc, nan)
	case bytecode.JumpIfLess, bytecode.JumpIfLessEqual:
		return m.slowComparison(pc, *m.register(pc.B), *m.register(pc.C))
	case bytecode.JumpIfLessK, bytecode.JumpIfLessEqualK, bytecode.JumpIfGreaterK, bytecode.JumpIfGreaterEqualK:
		return m.slowComparison(pc, *m.register(pc.B), Value(pc.K))
	case bytecode.JumpIfEqual:
		return m.branch(pc, m.EqualStrings(*m.register(pc.B), *m.register(pc.C)) == (pc.Mode&bytecode.IfEqual != 0))
	case bytecode.JumpIfEqualK:
		return m.branch(pc, m.EqualStrings(*m.register(pc.B), Value(pc.K)) == (pc.Mode&bytecode.IfEqual != 0))

	case bytecode.LoadData:
		u, _ := m.locate(m.pc)
		return m.finish(pc, Value(u.Data[pc.N]))
	case bytecode.Splice:
		return m.splice(pc, *m.register(pc.B), *m.register(pc.C))
	case bytecode.Print:
		if err := m.Library.Print(m, *m.register(pc.A)); err != nil {
			return err
		}
	case bytecode.Echo:
		m.OnValue(*m.register(pc.A))
	case bytecode.Step:
		if m.OnStep != nil {
			m.OnStep(StepKind(pc.Mode), int(pc.N))
		}
		if err := m.Poll(); err != nil {
			return err
		}
	case bytecode.Trap:
		return m.traceStep()
	case bytecode.Extern:
		m.declareExtern(pc.C)
	case bytecode.Export:
		u, _ := m.locate(m.pc)
		m.Environment.Define(u.Exports[pc.N])
	case bytecode.Redefine:
		m.redefine(pc.C)
	default:
		panic(fmt.Sprintf("vm: %v has no slow path", op))
	}
	m.pc = codeAddress(skip(pc, 1))
	return nil
}

// finish stores an instruction's result and moves on.
func (m *Machine) finish(pc *instruction, result Value) error {
	*m.register(pc.A) = result
	m.pc = codeAddress(skip(pc, 1))
	return nil
}

func (m *Machine) branch(pc *instruction, taken bool) error {
	if err := m.Poll(); err != nil {
		return err
	}
	if taken {
		m.pc = codeAddress(skip(pc, pc.J))
	} else {
		m.pc = codeAddress(skip(pc, 1))
	}
	return nil
}

// slowArithmetic deals with an operation whose result looked like NaN, or with the remainder of a fraction.
func (m *Machine) slowArithmetic(pc *instruction, op bytecode.Op, left, right Value) error {
	if pc.Mode&bytecode.Swapped != 0 {
		left, right = right, left
	}
	adds := op == bytecode.Add || op == bytecode.AddK
	switch {
	case adds && left.IsString() && right.IsString():
		return m.join(pc, left, right)
	case adds && pc.Mode&bytecode.Converts != 0 && (left.IsString() || right.IsString()):
		other := &left
		if left.IsString() {
			other = &right
		}
		text, err := m.Library.ToString(m, *other)
		if err != nil {
			return err
		}
		*other = text
		return m.join(pc, left, right)
	case !left.IsFloat() || !right.IsFloat():
		return m.badOperands(left, right, adds)
	case op == bytecode.Fmod || op == bytecode.FmodK:
		return m.finish(pc, Float(libm.Mod(left.Float(), right.Float())))
	default:
		return m.finish(pc, nan)
	}
}

func (m *Machine) join(pc *instruction, left, right Value) error {
	pc.Mode |= bytecode.SawString
	joined := m.Concat(left, right)
	if joined.Len() > longestCopied {
		pc.Mode |= bytecode.SawRope
	}
	m.NoteJoin(joined, left, right)
	return m.finish(pc, joined)
}

// slowComparison deals with operands that had no order.
func (m *Machine) slowComparison(pc *instruction, left, right Value) error {
	if left.IsFloat() && right.IsFloat() {
		return m.branch(pc, pc.Mode&bytecode.IfUnordered != 0)
	}
	if pc.Mode&bytecode.Swapped != 0 {
		left, right = right, left
	}
	return m.badOperands(left, right, false)
}

func (m *Machine) splice(pc *instruction, list, tail Value) error {
	if _, end := list.Spine(); end != Nil {
		return Errorf(diag.Type, "only a proper list can be spliced, but this is %s", m.describe(list))
	}
	head := m.Cons(Nil, tail)
	for last, rest := head, list; rest.IsPair(); rest = rest.Cdr() {
		last.SetCdr(m.Cons(rest.Car(), tail))
		last = last.Cdr()
	}
	return m.finish(pc, head.Cdr())
}
