package clox

import (
	"lectern/analysis/book"
	"lectern/analysis/syntax"
	"lectern/interp/internal/numeral"
)

// operators holds the opcodes of each unary and binary operator.
var operators = [...][]string{
	syntax.Negate: {"OP_NEGATE"}, syntax.Not: {"OP_NOT"},
	syntax.Add: {"OP_ADD"}, syntax.Subtract: {"OP_SUBTRACT"},
	syntax.Multiply: {"OP_MULTIPLY"}, syntax.Divide: {"OP_DIVIDE"},
	syntax.Equal: {"OP_EQUAL"}, syntax.NotEqual: {"OP_EQUAL", "OP_NOT"},
	syntax.Less: {"OP_LESS"}, syntax.GreaterEqual: {"OP_LESS", "OP_NOT"},
	syntax.Greater: {"OP_GREATER"}, syntax.LessEqual: {"OP_GREATER", "OP_NOT"},
}

func (c *compiler) expression(n syntax.NodeID) {
	t, at := c.tree, c.atEnd(n)
	switch t.Kind(n) {
	case syntax.Nil:
		c.simple(at, "OP_NIL")
	case syntax.True:
		c.simple(at, "OP_TRUE")
	case syntax.False:
		c.simple(at, "OP_FALSE")
	case syntax.Number:
		c.withConstant(at, "OP_CONSTANT", c.addConstant(n, Number(t.Number(n))))
	case syntax.String:
		c.withConstant(at, "OP_CONSTANT", c.addConstant(n, t.Text(n)))
	case syntax.Name, syntax.This:
		c.variable(n)(at, "GET")
	case syntax.Group:
		c.expression(t.Child(n, 0))
	case syntax.Unary, syntax.Binary:
		c.expressions(t.Children(n))
		c.simple(at, operators[t.Op(n)]...)
	case syntax.And, syntax.Or:
		c.logical(n)
	case syntax.Assign:
		c.assignment(n)
	case syntax.Get:
		c.withConstant(at, "OP_GET_PROPERTY", c.property(n))
	case syntax.Super:
		name := c.property(n)
		c.variable(n)(at, "GET")
		c.withConstant(at, "OP_GET_SUPER", name)
	case syntax.Call:
		c.call(n)
	}
}

// Number writes a number as clox does, with C's "%g".
func Number(value float64) string {
	const significantDigits = 6
	return string(numeral.Append(nil, value, 'g', significantDigits))
}

func (c *compiler) expressions(list []syntax.NodeID) {
	for _, n := range list {
		c.expression(n)
	}
}

func (c *compiler) logical(n syntax.NodeID) {
	operands := c.tree.Children(n)
	var ends []func()
	c.expression(operands[0])
	for _, operand := range operands[1:] {
		at := c.atTokenBefore(n, operand)
		land := c.jump(at, "OP_JUMP_IF_FALSE")
		if c.tree.Kind(n) == syntax.Or {
			// clox has no jump for true, so it jumps over a plain one.
			ifFalse := land
			land = c.jump(at, "OP_JUMP")
			ifFalse()
		}
		ends = append(ends, land)
		c.simple(at, "OP_POP")
		c.expression(operand)
	}
	for _, land := range ends {
		land()
	}
}

func (c *compiler) assignment(n syntax.NodeID) {
	target, value := c.tree.Pair(n)
	if c.tree.Kind(target) == syntax.Get {
		name := c.property(target)
		c.expression(value)
		c.withConstant(c.atEnd(n), "OP_SET_PROPERTY", name)
		return
	}
	access := c.variable(target)
	c.expression(value)
	access(c.atEnd(n), "SET")
}

// property leaves the object of a Get or a Super on the stack, and returns the property's name.
func (c *compiler) property(n syntax.NodeID) constant {
	object, name := c.tree.Pair(n)
	if c.tree.Kind(n) == syntax.Super {
		c.variable(object)(c.atEnd(n), "GET")
	} else {
		c.expression(object)
	}
	return c.nameConstant(name)
}

func (c *compiler) call(n syntax.NodeID) {
	callee, arguments := c.tree.Call(n)
	at := c.atEnd(n)
	switch kind := c.tree.Kind(callee); {
	case kind == syntax.Get && c.chapter.Has(book.Methods):
		name := c.property(callee)
		c.expressions(arguments)
		c.invoke(at, "OP_INVOKE", name, len(arguments))
	case kind == syntax.Super:
		name := c.property(callee)
		c.expressions(arguments)
		c.variable(callee)(at, "GET")
		c.invoke(at, "OP_SUPER_INVOKE", name, len(arguments))
	default:
		c.expressions(c.tree.Children(n))
		c.withByte(at, "OP_CALL", len(arguments))
	}
}
