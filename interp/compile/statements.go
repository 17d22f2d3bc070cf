package compile

import (
	"cmp"

	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

func (c *compiler) conditional(n syntax.NodeID, to target) {
	condition, then, otherwise := c.tree.If(n)
	if exit := c.exitOf(then); exit != nil && otherwise == syntax.None && !c.Debug {
		c.branch(condition, true, exit) // `if (done) break;` is one jump
		return
	}
	var untrue, done label
	c.branch(condition, false, &untrue)
	c.step(then)
	c.emit(then, to)
	if otherwise != syntax.None && to.kind != toCaller {
		c.goTo(n, &done)
	}
	c.place(&untrue)
	if otherwise != syntax.None {
		c.step(otherwise)
		c.emit(otherwise, to)
	}
	c.place(&done)
}

// sequence compiles items in order, the last for a target.
func (c *compiler) sequence(items []syntax.NodeID, to target) {
	for i, item := range items {
		c.step(item)
		if i < len(items)-1 {
			c.emit(item, discard)
		} else {
			c.emit(item, to)
		}
	}
}

func (c *compiler) block(n syntax.NodeID, to target) {
	outer := c.openScope()
	if c.tree.Kind(n) == syntax.Body {
		c.tree.Definitions(n, c.hoist)
	}
	c.sequence(c.tree.Children(n), to)
	c.closeScope(outer)
}

func (c *compiler) let(n syntax.NodeID, to target) {
	_, vars, body := c.tree.Let(n)
	outer := c.openScope()
	bound := 0
	for i, v := range vars {
		c.step(v)
		c.emit(c.tree.Child(v, 1), into(c.free))
		c.take()
		// A debugger must not find a name before the text has it in scope.
		if c.tree.Op(n) == syntax.InOrder || i == len(vars)-1 {
			for ; bound <= i; bound++ {
				c.bind(vars[bound], c.names.Of[c.tree.Child(vars[bound], 0)], outer.free+int32(bound))
			}
		}
	}
	c.step(body)
	c.emit(body, to)
	c.closeScope(outer)
}

// switchStatement compiles all the tests, and then the bodies with the default's first.
// A debugger does not stop at the test of a constant, so on `case 1: f();` it stops only to call f.
func (c *compiler) switchStatement(n syntax.NodeID) {
	t := c.tree
	subject, cases := t.Switch(n)
	otherwise := syntax.None
	if last := len(cases) - 1; last >= 0 && t.IsDefault(cases[last]) {
		cases, otherwise = cases[:last], t.Child(cases[last], 1)
	}
	var ofTests effects
	for _, each := range cases {
		ofTests |= c.effectsOf(t.Child(each, 0))
	}

	free := c.free
	value := c.operandBefore(subject, ofTests)
	bodies, afterValue := make([]label, len(cases)), c.free
	for i, each := range cases {
		test := bytecode.Instruction{Op: bytecode.JumpIfEqual, B: value, Mode: sense(true)}
		if k, isConstant := c.constantOf(t.Child(each, 0)); isConstant {
			test = equalsConstant(value, k, true)
		} else {
			test.C = c.operand(t.Child(each, 0))
		}
		c.jump(t.Child(each, 0), test, &bodies[i])
		c.free = afterValue
	}
	c.free = free

	var done label
	if otherwise != syntax.None {
		c.emit(otherwise, discard)
	}
	for i, each := range cases {
		c.goTo(n, &done)
		c.place(&bodies[i])
		c.emit(t.Child(each, 1), discard)
	}
	c.place(&done)
}

// loopExits are where Break and Continue go.
type loopExits struct{ done, next label }

// exitOf returns where a statement goes if it is only a Break or a Continue, and else nil.
func (c *compiler) exitOf(n syntax.NodeID) *label {
	switch kind := c.tree.Kind(n); {
	case kind == syntax.Break:
		return &c.exits.done
	case kind == syntax.Continue:
		return &c.exits.next
	case kind == syntax.Block && len(c.tree.Children(n)) == 1:
		return c.exitOf(c.tree.Child(n, 0))
	default:
		return nil
	}
}

// loop compiles a While or a For. The test comes last, so that a round takes one jump.
func (c *compiler) loop(n, initializer, condition, step, body syntax.NodeID) {
	outer := c.openScope()
	if initializer != syntax.None {
		c.emit(initializer, discard)
	}
	var top, test label
	if condition != syntax.None || c.Debug {
		c.goTo(n, &test)
	}
	head := cmp.Or(condition, n)
	c.place(&top)
	c.shareStep(head)
	exits, outerExits := &loopExits{}, c.exits
	c.exits = exits
	c.step(body)
	c.emit(body, discard)
	c.exits = outerExits
	c.place(&exits.next)
	if step != syntax.None {
		c.shareStep(head)
		c.emit(step, discard)
	}
	c.place(&test)
	c.stepEachRound(head)
	if condition == syntax.None {
		c.goTo(n, &top)
	} else {
		c.branch(condition, true, &top)
	}
	c.place(&exits.done)
	c.closeScope(outer)
}

func (c *compiler) repeat(n syntax.NodeID, to target) {
	counter, test, step, body := c.tree.Loop(n)
	name, start := c.tree.Pair(counter)
	outer := c.openScope()
	c.emit(start, into(c.free))
	id := c.names.Of[name]
	c.bind(counter, id, c.take())

	var top, done label
	c.place(&top)
	c.stepEachRound(body)
	c.emit(body, discard)
	advance := bytecode.Instruction{Op: bytecode.AddK, K: uint64(vm.Float(1))}
	if k, isConstant := c.constantOf(step); isConstant {
		advance.K = uint64(k)
	} else if step != syntax.None {
		advance.Op, advance.C = bytecode.Add, c.operandBefore(step, c.effectsOf(test))
	}
	c.step(test)
	c.branch(test, false, &done)
	c.store(n, id, func(to target) {
		advance.B = c.variables[id].register
		if c.variables[id].boxed {
			advance.B = c.free
			c.load(name, id, into(c.free))
		}
		c.produce(n, advance, to)
	})
	c.goTo(n, &top)
	c.place(&done)
	c.closeScope(outer)
	c.constant(n, vm.Float(0), to)
}

func (c *compiler) print(n syntax.NodeID, to target) {
	free := c.free
	r := c.operand(c.tree.Child(n, 0))
	if !c.Quiet || c.tree.Op(n) != syntax.Result {
		c.add(n, bytecode.Instruction{Op: bytecode.Print, A: r})
	}
	c.free = free
	c.deliver(n, r, to)
}

// leave compiles a Return, or the end of a function whose body is a Block.
func (c *compiler) leave(n, value syntax.NodeID) {
	switch {
	case c.isInitializer:
		c.markReturn()
		c.deliver(n, bytecode.Receiver, result)
	case value == syntax.None:
		c.markReturn()
		c.constant(n, vm.Nil, result)
	case c.Debug:
		free := c.free
		r := c.operandBefore(value, acts|assigns)
		c.markReturn()
		c.free = free
		c.deliver(n, r, result)
	default:
		c.emit(value, result)
	}
}

func (c *compiler) declaration(n syntax.NodeID, to target) {
	t := c.tree
	name, initializer := t.Pair(n)
	switch t.Kind(n) {
	case syntax.Var:
		if c.isSeenByOwnValue(n) {
			c.hoist(n)
		}
		c.define(n, func(to target) {
			if initializer == syntax.None {
				c.constant(n, vm.Nil, to)
			} else {
				c.defining = n
				c.emit(initializer, to)
			}
		})
	case syntax.Function:
		c.define(n, func(to target) { c.closure(n, to) })
	case syntax.Class:
		c.class(n)
	case syntax.Extern:
		v := &c.variables[c.names.Of[name]]
		c.add(n, bytecode.Instruction{Op: bytecode.Extern, C: v.register})
	}
	c.export(n)
	if to.kind != toNothing {
		c.constant(n, c.m.Symbol(t.Name(name)), to)
	}
}
