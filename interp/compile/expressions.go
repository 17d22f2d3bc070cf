package compile

import (
	"fmt"

	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// emit compiles any node for a target. Only a local's declaration leaves a register taken.
func (c *compiler) emit(n syntax.NodeID, to target) {
	t := c.tree
	if v, isConstant := c.constantOf(n); isConstant {
		c.constant(n, v, to)
		return
	}
	c.stepInExpression(n)
	switch t.Kind(n) {
	case syntax.Name, syntax.This:
		c.load(n, c.names.Of[n], to)
	case syntax.Group, syntax.MacroUse:
		c.emit(t.Unwrap(n), to)
	case syntax.Integer, syntax.Constant:
		c.data(n, to)
	case syntax.ListOf:
		c.list(n, to)
	case syntax.Unary:
		c.unary(n, to)
	case syntax.Binary:
		c.binary(n, to)
	case syntax.And, syntax.Or:
		c.logical(n, to)
	case syntax.Assign:
		c.assignment(n, to)
	case syntax.Call:
		c.call(n, to)
	case syntax.Get:
		c.getField(n, to)
	case syntax.Array:
		c.array(n, to)
	case syntax.Index:
		c.getIndex(n, to)
	case syntax.Interpolation:
		c.interpolation(n, to)
	case syntax.Super:
		c.boundSuper(n, to)
	case syntax.Lambda:
		c.closure(n, to)

	case syntax.If:
		c.conditional(n, to)
	case syntax.Sequence:
		c.sequence(t.Children(n), to)
	case syntax.Body, syntax.Block:
		c.block(n, to)
	case syntax.Let:
		c.let(n, to)
	case syntax.NamedLet:
		c.namedLet(n, to)
	case syntax.Repeat:
		c.repeat(n, to)
	case syntax.While:
		c.loop(n, syntax.None, t.Child(n, 0), syntax.None, t.Child(n, 1))
	case syntax.For:
		initializer, condition, step, body := t.Loop(n)
		c.loop(n, initializer, condition, step, body)
	case syntax.Break, syntax.Continue:
		c.goTo(n, c.exitOf(n))
	case syntax.Switch:
		c.switchStatement(n)
	case syntax.Statement:
		c.emit(t.Child(n, 0), discard)
	case syntax.Print:
		c.print(n, to)
	case syntax.Return:
		c.leave(n, t.Child(n, 0))
	case syntax.Var, syntax.Function, syntax.Macro, syntax.Extern, syntax.Class:
		c.declaration(n, to)
	default:
		panic(fmt.Sprintf("compile: a %v node in a file without errors", t.Kind(n)))
	}
}

func (c *compiler) unary(n syntax.NodeID, to target) {
	op := bytecode.Not
	switch c.tree.Op(n) {
	case syntax.NonZero:
		c.truthValue(n, vm.True, vm.False, to)
		return
	case syntax.Negate:
		op = bytecode.Negate
	}
	free := c.free
	operand := c.operand(c.tree.Child(n, 0))
	c.free = free
	c.produce(n, bytecode.Instruction{Op: op, B: operand}, to)
}

// arithmetic holds the opcodes of an operator: on two registers, with a constant
// on the right, and with one on the left. Fmod has none of the last sort.
var arithmetic = [...]struct{ plain, right, left bytecode.Op }{
	syntax.Add:      {bytecode.Add, bytecode.AddK, bytecode.AddK},
	syntax.Subtract: {bytecode.Subtract, bytecode.SubtractK, bytecode.SubtractFromK},
	syntax.Multiply: {bytecode.Multiply, bytecode.MultiplyK, bytecode.MultiplyK},
	syntax.Divide:   {bytecode.Divide, bytecode.DivideK, bytecode.DivideIntoK},
	syntax.Modulo:   {plain: bytecode.Fmod, right: bytecode.FmodK},
	syntax.Concat:   {bytecode.Add, bytecode.AddK, bytecode.AddK},
}

func (c *compiler) binary(n syntax.NodeID, to target) {
	switch op := c.tree.Op(n); {
	case op == syntax.Below || op == syntax.Above:
		c.truthValue(n, vm.Float(1), vm.Float(0), to)
	case op >= syntax.Equal:
		c.truthValue(n, vm.True, vm.False, to)
	default:
		in, hasConstant := c.operands(n)
		c.calculate(n, op, in, hasConstant, to)
	}
}

// calculate gives an instruction that has its operands the opcode for an operator, and adds it.
func (c *compiler) calculate(n syntax.NodeID, op syntax.Op, in bytecode.Instruction, hasConstant bool, to target) {
	switch {
	case !hasConstant:
		in.Op = arithmetic[op].plain
	case in.Mode == bytecode.Swapped:
		in.Op = arithmetic[op].left
	default:
		in.Op = arithmetic[op].right
	}
	if op == syntax.Concat {
		in.Mode |= bytecode.Converts
	}
	c.produce(n, in, to)
}

// combine compiles an operator whose left operand is in a register already.
func (c *compiler) combine(n syntax.NodeID, op syntax.Op, left bytecode.Register, right syntax.NodeID, to target) {
	free, in := c.free, bytecode.Instruction{B: left}
	k, isConstant := c.constantOf(right)
	if isConstant {
		in.K = uint64(k)
	} else {
		in.C = c.operand(right)
	}
	c.free = free
	c.calculate(n, op, in, isConstant, to)
}

// interpolation compiles "a${x}b" as "a" + x + "b", with sums that convert to strings.
func (c *compiler) interpolation(n syntax.NodeID, to target) {
	parts, free := c.tree.Children(n), c.free
	head, _ := c.constantOf(parts[0])
	in := bytecode.Instruction{B: c.operand(parts[1]), K: uint64(head), Mode: bytecode.Swapped}
	c.free = free
	text := c.take()
	c.calculate(n, syntax.Concat, in, true, into(text))
	for _, part := range parts[2:] {
		if c.tree.Kind(part) != syntax.String || c.tree.Text(part) != "" {
			c.combine(n, syntax.Concat, text, part, into(text))
		}
	}
	c.free = free
	c.deliver(n, text, to)
}

// operands compiles those of a Binary, or of a compound Assign, into B and C, or into B and K. The mode is
// Swapped if K is the left one. Their registers are free again, but not yet reused.
func (c *compiler) operands(n syntax.NodeID) (in bytecode.Instruction, hasConstant bool) {
	left, right := c.tree.Pair(n)
	free := c.free
	if k, isConstant := c.constantOf(right); isConstant {
		in, hasConstant = bytecode.Instruction{B: c.operand(left), K: uint64(k)}, true
	} else if k, isConstant := c.constantOf(left); isConstant && c.tree.Op(n) != syntax.Modulo {
		in, hasConstant = bytecode.Instruction{B: c.operand(right), K: uint64(k), Mode: bytecode.Swapped}, true
	} else {
		in.B = c.operandBefore(left, c.effectsOf(right))
		in.C = c.operand(right)
	}
	c.free = free
	return in, hasConstant
}

func (c *compiler) logical(n syntax.NodeID, to target) {
	operands, deciding := c.tree.Children(n), c.tree.Kind(n) == syntax.Or
	leading, last := operands[:len(operands)-1], operands[len(operands)-1]
	var decided, done label
	if to.kind == toNothing {
		for _, operand := range leading {
			c.branch(operand, deciding, &decided)
		}
		c.emit(last, discard)
		c.place(&decided)
		return
	}
	scratch := c.free
	for _, operand := range leading {
		c.emit(operand, into(scratch))
		c.jump(operand, testOf(scratch, deciding), &decided)
	}
	c.emit(last, to)
	if to.kind == toRegister && to.register != scratch {
		c.goTo(n, &done)
	}
	c.place(&decided)
	c.deliver(n, scratch, to)
	c.place(&done)
}
