package compile

import (
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// constantOf returns a node's value if it is known, and can stand in an instruction.
func (c *compiler) constantOf(n syntax.NodeID) (v vm.Value, isConstant bool) {
	t := c.tree
	switch t.Kind(n) {
	case syntax.Nil:
		return vm.Nil, true
	case syntax.True:
		return vm.True, true
	case syntax.False:
		return vm.False, true
	case syntax.Number:
		return vm.Float(t.Number(n)), true
	case syntax.String:
		return c.m.Literal(t.Text(n)), true
	case syntax.Quoted:
		return c.m.Symbol(t.Name(n)), true
	case syntax.Integer:
		if i, fits := t.Int64(n); fits && vm.FitsSmallInt(i) {
			return vm.SmallInt(i), true
		}
	case syntax.Unary:
		if operand := t.Child(n, 0); t.Op(n) == syntax.Negate && t.Kind(operand) == syntax.Number {
			return vm.Float(-t.Number(operand)), true
		}
	}
	return 0, false
}

// data compiles a constant that lives on the heap.
func (c *compiler) data(n syntax.NodeID, to target) {
	c.unit.Data = append(c.unit.Data, uint64(c.build(n)))
	c.produce(n, bytecode.Instruction{Op: bytecode.LoadData, N: int32(len(c.unit.Data) - 1)}, to)
}

// build returns the value of quoted data.
func (c *compiler) build(n syntax.NodeID) vm.Value {
	t := c.tree
	if v, isConstant := c.constantOf(n); isConstant {
		return v
	}
	switch t.Kind(n) {
	case syntax.Integer:
		return c.m.BigInt(t.Integer(n))
	case syntax.Constant:
		return c.Constants[t.Nodes[n].Value]
	}
	parts := t.Children(n)
	list := c.build(parts[len(parts)-1])
	for i := len(parts) - 2; i >= 0; i-- {
		list = c.m.Cons(c.build(parts[i]), list)
	}
	return list
}

// list compiles a ListOf: its parts from the left, then its pairs from the right.
func (c *compiler) list(n syntax.NodeID, to target) {
	t := c.tree
	if t.Has(n, syntax.Literal) {
		c.data(n, to)
		return
	}
	parts, first := t.Children(n), c.free
	for _, part := range parts {
		if t.Kind(part) == syntax.Splice {
			part = t.Child(part, 0)
		}
		c.push(part)
	}
	for i := len(parts) - 2; i >= 0; i-- {
		r := first + int32(i)
		in := bytecode.Instruction{Op: bytecode.Cons, A: r, B: r, C: r + 1}
		if t.Kind(parts[i]) == syntax.Splice {
			in.Op = bytecode.Splice
		}
		c.add(parts[i], in)
	}
	c.free = first
	c.deliver(n, first, to)
}
