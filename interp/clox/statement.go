package clox

import (
	"fmt"

	"lectern/analysis/book"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

func (c *compiler) script() {
	t := c.tree
	c.function = &function{chunk: Chunk{Name: "code"}}
	if c.chapter.Has(book.Functions) {
		c.chunk.Name, c.locals = "<script>", []resolve.BindingID{0} // slot 0 holds the function itself
	}
	if c.chapter.Has(book.Statements) {
		c.statements(t.Children(t.Root))
	} else {
		c.expression(t.Child(t.Child(t.Root, 0), 0))
	}
	c.endFunction(site{t.Root, int32(len(t.File.Text))})
}

func (c *compiler) statements(list []syntax.NodeID) {
	for _, n := range list {
		if c.failure == nil {
			c.statement(n)
		}
	}
}

func (c *compiler) statement(n syntax.NodeID) {
	t := c.tree
	switch t.Kind(n) {
	case syntax.Statement:
		c.expression(t.Child(n, 0))
		c.simple(c.atEnd(n), "OP_POP")
	case syntax.Print:
		c.expression(t.Child(n, 0))
		c.simple(c.atEnd(n), "OP_PRINT")
	case syntax.Return:
		if t.Child(n, 0) == syntax.None {
			c.plainReturn(c.atEnd(n))
			return
		}
		c.expression(t.Child(n, 0))
		c.simple(c.atEnd(n), "OP_RETURN")
	case syntax.Var:
		name, value := t.Pair(n)
		define := c.declare(name)
		if value == syntax.None {
			c.simple(c.atEnd(name), "OP_NIL")
		} else {
			c.expression(value)
		}
		define(c.atEnd(n))
	case syntax.Block:
		c.scope(n, func() { c.statements(t.Children(n)) })
	case syntax.If:
		c.ifStatement(n)
	case syntax.While:
		c.whileStatement(n)
	case syntax.For:
		c.scope(n, func() { c.forStatement(n) })
	case syntax.Function:
		define := c.declare(t.Child(n, 0))
		c.functionValue(n)
		define(c.atEnd(n))
	case syntax.Class:
		c.class(n)
	}
}

// test evaluates a condition and pops it if it is true. If it is false, the code
// goes on where skip is called, which pops it there.
func (c *compiler) test(n, condition syntax.NodeID) (skip func(site)) {
	c.expression(condition)
	at := c.atTokenAfter(condition, condition)
	land := c.jump(site{n, at.end}, "OP_JUMP_IF_FALSE")
	c.simple(at, "OP_POP")
	return func(at site) {
		land()
		c.simple(site{condition, at.end}, "OP_POP")
	}
}

func (c *compiler) ifStatement(n syntax.NodeID) {
	condition, then, otherwise := c.tree.If(n)
	skipThen := c.test(n, condition)
	c.statement(then)
	afterThen := site{n, c.tree.Span(then).End}
	skipElse := c.jump(afterThen, "OP_JUMP")
	skipThen(afterThen)
	c.statement(otherwise)
	skipElse()
}

func (c *compiler) whileStatement(n syntax.NodeID) {
	condition, body := c.tree.Pair(n)
	start := c.size
	exit := c.test(n, condition)
	c.statement(body)
	c.loop(c.atEnd(n), start)
	exit(c.atEnd(n))
}

func (c *compiler) forStatement(n syntax.NodeID) {
	initializer, condition, step, body := c.tree.Loop(n)
	c.statement(initializer)
	start, exit := c.size, func(site) {}
	if condition != syntax.None {
		exit = c.test(n, condition)
	}
	if step != syntax.None {
		// The step is compiled where it is written, so the code jumps over it, and back to it after the body.
		skipStep := c.jump(c.atTokenBefore(n, step), "OP_JUMP")
		stepStart := c.size
		c.expression(step)
		c.simple(c.atEnd(step), "OP_POP")
		c.loop(c.atTokenAfter(n, step), start)
		start = stepStart
		skipStep()
	}
	c.statement(body)
	c.loop(c.atEnd(n), start)
	exit(c.atEnd(n))
}

// functionValue compiles a Function or a Method, and leaves it on the stack.
func (c *compiler) functionValue(n syntax.NodeID) {
	t := c.tree
	name, parameters, body := t.Function(n)
	inner := &function{enclosing: c.function, isInitializer: t.Op(n) == syntax.Initializer, chunk: Chunk{Name: t.Name(name)}}
	c.function = inner
	c.addLocal(n) // slot 0 holds `this` in a method, and has no name in a function
	for _, parameter := range parameters {
		c.addLocal(parameter)
	}
	c.statements(t.Children(body))
	c.endFunction(c.atEnd(n))

	k := c.addConstant(name, "<fn "+t.Name(name)+">")
	if !c.chapter.Has(book.Closures) {
		c.withConstant(c.atEnd(n), "OP_CONSTANT", k)
		return
	}
	text, size := withOperand("OP_CLOSURE", k.index)+" "+k.text, 2
	for _, u := range inner.upvalues {
		from := "upvalue"
		if u.isLocal {
			from = "local"
		}
		text += fmt.Sprintf("\n%04d      |%21s%s %d", c.size+size, "", from, u.index)
		size += 2
	}
	c.emit(c.atEnd(n), size, text)
}

func (c *compiler) endFunction(at site) {
	c.plainReturn(at)
	c.chunks, c.function = append(c.chunks, c.chunk), c.enclosing
}

func (c *compiler) plainReturn(at site) {
	switch {
	case c.isInitializer:
		c.withByte(at, "OP_GET_LOCAL", 0)
	case c.chapter.Has(book.Functions):
		c.simple(at, "OP_NIL")
	}
	c.simple(at, "OP_RETURN")
}

func (c *compiler) class(n syntax.NodeID) {
	name, superclass, methods := c.tree.Class(n)
	k := c.nameConstant(name)
	c.withConstant(c.atEnd(name), "OP_CLASS", k)
	if c.names.Binding(name).IsGlobal() {
		c.withConstant(c.atEnd(name), "OP_DEFINE_GLOBAL", k)
	} else {
		c.addLocal(name)
	}
	if !c.chapter.Has(book.Methods) {
		return
	}
	c.scope(n, func() {
		head := c.atEnd(name)
		if superclass != syntax.None {
			head = c.atEnd(superclass)
			c.expression(superclass)
			c.addLocal(n) // `super`
			c.variable(name)(site{name, head.end}, "GET")
			c.simple(head, "OP_INHERIT")
		}
		c.variable(name)(site{name, head.end}, "GET")
		for _, method := range methods {
			k := c.nameConstant(c.tree.Child(method, 0))
			c.functionValue(method)
			c.withConstant(c.atEnd(method), "OP_METHOD", k)
		}
		c.simple(c.atEnd(n), "OP_POP")
	})
}
