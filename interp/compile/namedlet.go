package compile

import (
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

// A loop is a NamedLet that needs no closure: its variables are registers of the
// function around it, and its calls are jumps.
type loop struct {
	top       label
	variables []resolve.BindingID
}

func (c *compiler) namedLet(n syntax.NodeID, to target) {
	t := c.tree
	name, vars, body := t.Let(n)
	initializers := make([]syntax.NodeID, len(vars))
	for i, v := range vars {
		initializers[i] = t.Child(v, 1)
	}
	outer := c.openScope()
	if !c.isLoop(n) {
		c.callNamedLet(n, initializers, to)
		c.closeScope(outer)
		return
	}
	c.push(initializers...)
	l := &loop{}
	c.variables[c.names.Of[name]].loop = l
	c.revealName(c.names.Of[name])
	for i, v := range vars {
		id := c.names.Of[t.Child(v, 0)]
		c.bind(v, id, outer.free+int32(i))
		l.variables = append(l.variables, id)
	}
	c.place(&l.top)
	c.stepEachRound(body)
	c.emit(body, to)
	c.closeScope(outer)
}

func (c *compiler) callNamedLet(n syntax.NodeID, initializers []syntax.NodeID, to target) {
	name := c.tree.Child(n, 0)
	outer := c.openScope()
	c.hoist(n)
	c.define(n, func(to target) { c.closure(n, to) })
	c.closeScope(scope{c.free, outer.inScope}) // the initializers do not see the name
	in := bytecode.Instruction{Op: bytecode.Call, N: int32(len(initializers))}
	if to.kind == toCaller {
		in.Op = bytecode.TailCall
	}
	in.B = c.openFrame()
	in.C = in.B + bytecode.Receiver
	c.load(name, c.names.Of[name], into(in.C))
	c.push(initializers...)
	c.free = in.B
	c.finishCall(n, in, to)
}

// isLoop reports whether every use of a NamedLet's name is a right call in its tail position.
func (c *compiler) isLoop(n syntax.NodeID) bool {
	is, known := c.loops[n]
	if !known {
		name, vars, body := c.tree.Let(n)
		id := c.names.Of[name]
		b := &c.names.Bindings[id]
		is = !b.Is(resolve.Assigned) && c.countTailCalls(body, id, len(vars), int(b.Reads)) == int(b.Reads)
		if c.loops == nil {
			c.loops = map[syntax.NodeID]bool{}
		}
		c.loops[n] = is
	}
	return is
}

// countTailCalls counts the calls of a variable in a node's tail positions, up to most.
func (c *compiler) countTailCalls(n syntax.NodeID, id resolve.BindingID, argc, most int) int {
	t := c.tree
	n = t.Unwrap(n)
	children := t.Children(n)
	switch kind := t.Kind(n); {
	case most == 0:
	case kind == syntax.Call:
		if c.names.Of[t.Unwrap(children[0])] == id && len(children)-1 == argc {
			return 1
		}
	case kind == syntax.If:
		count := c.countTailCalls(children[1], id, argc, most)
		return count + c.countTailCalls(children[2], id, argc, most-count)
	case kind == syntax.Sequence, kind == syntax.Body, kind == syntax.And, kind == syntax.Or, kind == syntax.Let,
		kind == syntax.NamedLet && c.isLoop(n):
		return c.countTailCalls(children[len(children)-1], id, argc, most)
	}
	return 0
}

// nextRound compiles a call of a loop. An argument goes straight to its variable
// unless a later one still needs the old value. Each round has boxes of its own.
func (c *compiler) nextRound(n syntax.NodeID, l *loop, arguments []syntax.NodeID) {
	free, later := c.free, c.effectsOf(arguments...)
	var moves []bytecode.Instruction
	for i, argument := range arguments {
		id := l.variables[i]
		home := c.variables[id].register
		if r, found := c.inPlace(argument, later); found && r == home {
			continue
		}
		move := bytecode.Instruction{Op: bytecode.Move, A: home, B: c.free}
		if c.variables[id].boxed {
			move.Op = bytecode.NewBox
		}
		if move.Op == bytecode.NewBox || c.mentions(arguments[i+1:], id) {
			moves = append(moves, move)
			c.push(argument)
		} else {
			c.emit(argument, into(home))
		}
	}
	for _, move := range moves {
		c.add(n, move)
	}
	c.free = free
	c.goTo(n, &l.top)
}
