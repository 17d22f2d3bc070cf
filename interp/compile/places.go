package compile

import (
	"math"

	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// This file compiles reads and writes of the places in objects: properties and elements.

func (c *compiler) assignment(n syntax.NodeID, to target) {
	t := c.tree
	place, value := t.Pair(n)
	place = t.Unwrap(place)
	if t.Kind(place) == syntax.Name {
		c.assign(n, place, value, to)
		return
	}
	free, later, isCompound := c.free, c.effectsOf(value), t.Op(n) != syntax.NoOp
	var write bytecode.Instruction
	if t.Kind(place) == syntax.Index {
		write = c.element(place, bytecode.SetIndex, later)
	} else {
		if isCompound && c.mayRunGetter(place) {
			later |= acts
		}
		write = c.member(bytecode.SetField, t.Child(place, 1))
		write.C = c.operandBefore(t.Child(place, 0), later)
	}
	if isCompound {
		write.A = c.readBeforeWrite(place, write)
		c.combine(n, t.Op(n), write.A, value, into(write.A))
	} else {
		write.A = c.operand(value)
	}
	c.add(n, write)
	c.free = free
	c.deliver(n, write.A, to)
}

// readBeforeWrite takes a register, and reads into it the place whose parts an instruction has.
func (c *compiler) readBeforeWrite(place syntax.NodeID, write bytecode.Instruction) bytecode.Register {
	if write.Op == bytecode.SetField {
		c.readProperty(place, write.C, into(c.free))
	} else {
		read := write
		read.Op -= bytecode.SetIndex - bytecode.GetIndex
		c.produce(place, read, into(c.free))
	}
	return c.take()
}

func (c *compiler) getField(n syntax.NodeID, to target) {
	free := c.free
	object := c.operand(c.tree.Child(n, 0))
	c.free = free
	c.readProperty(n, object, to)
}

// readProperty compiles a Get whose object is in a register.
func (c *compiler) readProperty(n syntax.NodeID, object bytecode.Register, to target) {
	property := c.tree.Child(n, 1)
	in := c.member(bytecode.GetField, property)
	in.B, in.C = c.free, object
	if !c.isGetter(property) {
		c.produce(n, in, to)
		return
	}
	in.Op, c.free = bytecode.InvokeGetter, c.openFrame()
	c.finishCall(n, in, to)
}

// member starts an instruction that uses a property.
func (c *compiler) member(op bytecode.Op, property syntax.NodeID) bytecode.Instruction {
	name := c.tree.Symbol(property)
	if c.properties[name] == 0 {
		c.properties[name] = c.m.Intern(c.tree.Names[name]) + 1
	}
	return bytecode.Instruction{Op: op, N: c.properties[name] - 1}
}

// isGetter reports whether this file or an earlier one declares a getter of a Property's name.
func (c *compiler) isGetter(property syntax.NodeID) bool {
	name := c.tree.Name(property)
	return c.getters[name] || c.m.IsGetterName(name)
}

// mayRunGetter is isGetter for a Get or a Super, and also counts those that a later file could declare.
func (c *compiler) mayRunGetter(n syntax.NodeID) bool {
	return c.rules.Getters && !c.WholeProgram || c.isGetter(c.tree.Child(n, 1))
}

// array makes the array first, and then fills it. So it needs few registers, however long it is.
func (c *compiler) array(n syntax.NodeID, to target) {
	elements := c.tree.Children(n)
	array := c.take()
	c.add(n, bytecode.Instruction{Op: bytecode.NewArray, A: array, N: int32(len(elements))})
	for i, element := range elements {
		c.add(element, bytecode.Instruction{Op: bytecode.SetIndexK, A: c.operand(element), B: array, N: int32(i)})
		c.free = array + 1
	}
	c.free = array
	c.deliver(n, array, to)
}

func (c *compiler) getIndex(n syntax.NodeID, to target) {
	free := c.free
	in := c.element(n, bytecode.GetIndex, 0)
	c.free = free
	c.produce(n, in, to)
}

// element starts a GetIndex or a SetIndex, or the opcode after it for a constant
// index. Its operands outlast some effects, and may take registers.
func (c *compiler) element(n syntax.NodeID, op bytecode.Op, later effects) bytecode.Instruction {
	object, index := c.tree.Pair(n)
	in := bytecode.Instruction{Op: op, B: c.operandBefore(object, c.effectsOf(index)|later)}
	if k, isConstant := c.constantOf(index); isConstant && isSmallIndex(k) {
		in.Op, in.N = op+1, int32(k.Float())
	} else {
		in.C = c.operandBefore(index, later)
	}
	return in
}

func isSmallIndex(k vm.Value) bool {
	f := k.Float()
	return f >= 0 && f <= math.MaxInt32 && f == math.Trunc(f)
}
