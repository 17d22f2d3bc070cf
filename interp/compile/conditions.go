package compile

import (
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// branch compiles a condition that jumps to a label if its truth is the given one.
func (c *compiler) branch(n syntax.NodeID, when bool, to *label) {
	t := c.tree
	n = t.Unwrap(n)
	if v, isConstant := c.constantOf(n); isConstant {
		if v.IsTrue() == when {
			c.goTo(n, to)
		}
		return
	}
	c.stepInExpression(n)
	switch kind, op := t.Kind(n), t.Op(n); {
	case op == syntax.Not:
		c.branch(t.Child(n, 0), !when, to)
	case op == syntax.NonZero:
		c.branchOnNumber(t.Unwrap(t.Child(n, 0)), when, to)
	case kind == syntax.And || kind == syntax.Or:
		c.branchOnLogical(n, when, to)
	case op == syntax.Equal || op == syntax.NotEqual:
		c.branchOnEquality(n, when == (op == syntax.Equal), to)
	case op >= syntax.Less && op <= syntax.GreaterEqual:
		c.branchOnOrder(n, when, to)
	case kind == syntax.Call && isPredicate(c.intrinsicOf(n)):
		c.branchOnIntrinsic(n, when, to)
	default:
		free := c.free
		c.jump(n, testOf(c.operand(n), when), to)
		c.free = free
	}
}

func testOf(r bytecode.Register, when bool) bytecode.Instruction {
	if when {
		return bytecode.Instruction{Op: bytecode.JumpIfTrue, B: r}
	}
	return bytecode.Instruction{Op: bytecode.JumpIfFalse, B: r}
}

// sense returns the Mode of a test that jumps on a match, or on a mismatch.
func sense(onMatch bool) uint8 {
	if onMatch {
		return bytecode.IfEqual
	}
	return 0
}

func (c *compiler) branchOnLogical(n syntax.NodeID, when bool, to *label) {
	operands, deciding := c.tree.Children(n), c.tree.Kind(n) == syntax.Or
	var past label
	decided := &past
	if deciding == when {
		decided = to
	}
	for _, operand := range operands[:len(operands)-1] {
		c.branch(operand, deciding, decided)
	}
	c.branch(operands[len(operands)-1], when, to)
	c.place(&past)
}

// branchOnNumber is branch for a number that counts as true unless it is zero or NaN.
func (c *compiler) branchOnNumber(n syntax.NodeID, when bool, to *label) {
	if op := c.tree.Op(n); op == syntax.Below || op == syntax.Above {
		c.branchOnOrder(n, when, to)
		return
	}
	free := c.free
	c.jump(n, bytecode.Instruction{Op: bytecode.JumpIfNonZero, B: c.operand(n), Mode: sense(when)}, to)
	c.free = free
}

func (c *compiler) branchOnEquality(n syntax.NodeID, onMatch bool, to *label) {
	in, hasConstant := c.operands(n)
	in.Op, in.Mode = bytecode.JumpIfEqual, sense(onMatch)
	if hasConstant {
		in = equalsConstant(in.B, vm.Value(in.K), onMatch)
	}
	c.jump(n, in, to)
}

func equalsConstant(r bytecode.Register, k vm.Value, onMatch bool) bytecode.Instruction {
	in := bytecode.Instruction{Op: bytecode.JumpIfIsNot, B: r, K: uint64(k)}
	switch {
	case k.IsString() || k.Float() == 0: // the constants that other words can equal
		in.Op, in.Mode = bytecode.JumpIfEqualK, sense(onMatch)
	case onMatch:
		in.Op = bytecode.JumpIfIs
	}
	return in
}

// The orders that two numbers can be in, as sets.
const (
	less, equal, greater = bytecode.IfLess, bytecode.IfEqual, bytecode.IfGreater
	ordered              = less | equal | greater
)

// ordersOf holds those in which each comparison is true.
var ordersOf = [...]uint8{
	syntax.Less: less, syntax.LessEqual: less | equal, syntax.Below: less | bytecode.IfUnordered,
	syntax.Greater: greater, syntax.GreaterEqual: greater | equal, syntax.Above: greater | bytecode.IfUnordered,
}

// mirrored returns the orders for the same comparison with its sides swapped.
func mirrored(set uint8) uint8 {
	if set&(less|greater) == less || set&(less|greater) == greater {
		return set ^ (less | greater)
	}
	return set
}

var orderWithConstant = [...]bytecode.Op{
	less: bytecode.JumpIfLessK, less | equal: bytecode.JumpIfLessEqualK,
	greater: bytecode.JumpIfGreaterK, greater | equal: bytecode.JumpIfGreaterEqualK,
}

func (c *compiler) branchOnOrder(n syntax.NodeID, when bool, to *label) {
	set := ordersOf[c.tree.Op(n)]
	if !when {
		set ^= ordered | bytecode.IfUnordered
	}
	in, hasConstant := c.operands(n)
	if !hasConstant && set&greater != 0 {
		in.B, in.C, in.Mode = in.C, in.B, bytecode.Swapped
	}
	if in.Mode == bytecode.Swapped {
		set = mirrored(set)
	}
	switch {
	case hasConstant:
		in.Op = orderWithConstant[set&ordered]
	case set&equal != 0:
		in.Op = bytecode.JumpIfLessEqual
	default:
		in.Op = bytecode.JumpIfLess
	}
	in.Mode |= set & bytecode.IfUnordered
	c.jump(n, in, to)
}

// truthValue compiles a comparison whose result is wanted as a value.
func (c *compiler) truthValue(n syntax.NodeID, yes, no vm.Value, to target) {
	var holds label
	if op := c.tree.Op(n); op == syntax.Below || op == syntax.Above {
		c.branchOnOrder(n, true, &holds)
	} else {
		c.branch(n, true, &holds)
	}
	c.choose(n, &holds, yes, no, to)
}

// choose takes yes to a target for the jumps to a label, and no for code that falls through.
func (c *compiler) choose(n syntax.NodeID, holds *label, yes, no vm.Value, to target) {
	if to.kind == toRegister {
		c.add(n, bytecode.Instruction{Op: bytecode.LoadAndJump, A: to.register, K: uint64(no), J: 2})
	} else {
		c.constant(n, no, to)
	}
	c.place(holds)
	c.constant(n, yes, to)
}
