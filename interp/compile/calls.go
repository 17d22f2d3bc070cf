package compile

import (
	"math"

	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// openFrame takes the fixed registers of a callee's frame, and returns the first.
func (c *compiler) openFrame() bytecode.Register {
	frame := c.free
	for range bytecode.FirstArgument {
		c.take()
	}
	return frame
}

// push compiles nodes into the next free registers, and takes those.
func (c *compiler) push(nodes ...syntax.NodeID) {
	for _, n := range nodes {
		c.emit(n, into(c.free))
		c.take()
	}
}

// calleeBefore returns a register for what is called, or for the receiver. If
// that needs computing, it lands in the frame at the first free register.
func (c *compiler) calleeBefore(n syntax.NodeID, later effects) (frame, callee bytecode.Register) {
	callee, found := c.inPlace(n, later)
	if !found {
		callee = c.free + bytecode.Receiver
		c.take()
		c.take()
		c.push(n)
		return callee - bytecode.Receiver, callee
	}
	return c.openFrame(), callee
}

func (c *compiler) call(n syntax.NodeID, to target) {
	t := c.tree
	callee, arguments := t.Call(n)
	if builtin := c.intrinsicOf(n); builtin != nil {
		c.intrinsic(n, builtin, to)
		return
	}
	var in bytecode.Instruction
	callee = t.Unwrap(callee)
	switch {
	case t.Kind(callee) == syntax.Name && c.variables[c.names.Of[callee]].loop != nil:
		c.nextRound(n, c.variables[c.names.Of[callee]].loop, arguments)
		return
	case t.Kind(callee) == syntax.Get && !c.isGetter(t.Child(callee, 1)):
		in = c.methodCall(callee, arguments)
	case t.Kind(callee) == syntax.Super && !c.isGetter(t.Child(callee, 1)):
		in = bytecode.Instruction{Op: bytecode.CallMethod, B: c.getSuper(callee), N: int32(len(arguments))}
		c.push(arguments...)
	default:
		in = c.plainCall(callee, arguments)
		if to.kind == toCaller && c.mayReplaceFrame(callee) {
			in.Op += bytecode.TailCall - bytecode.Call
			c.mark(n, vm.StepTailCall)
		}
	}
	c.free = in.B
	c.finishCall(n, in, to)
}

// finishCall is produce for a call. A tail call of a native yields its result
// like any call, so a Return follows.
func (c *compiler) finishCall(n syntax.NodeID, in bytecode.Instruction, to target) {
	in.A = c.destination(to)
	if c.Debug {
		in.A = c.free // the target may be the register of a variable that is still in scope
	}
	c.add(n, in)
	c.mark(n, vm.StepMidLine)
	c.deliver(n, in.A, to)
}

// mayReplaceFrame reports whether a call in tail position is a tail call. One of
// the prelude's functions is not, so that an error in it shows at the call.
func (c *compiler) mayReplaceFrame(callee syntax.NodeID) bool {
	if !c.rules.TailCalls {
		return false
	}
	id := c.names.Of[callee]
	b, outside := &c.names.Bindings[id], c.names.Outside[id]
	inPrelude := outside != nil && outside.IsPredefined() && c.variables[id].builtin == nil
	return !inPrelude || b.Decl != syntax.None || b.Is(resolve.Assigned)
}

// plainCall compiles the callee and the arguments, and returns the call to add.
func (c *compiler) plainCall(callee syntax.NodeID, arguments []syntax.NodeID) bytecode.Instruction {
	in := bytecode.Instruction{Op: bytecode.Call, N: int32(len(arguments))}
	later := c.effectsOf(arguments...)
	if c.rules.FunctionNameSpace {
		later = 0 // nothing can change a function
	}
	b, v := c.names.Binding(callee), &c.variables[c.names.Of[callee]]
	if _, found := c.inPlace(callee, later); found || b == nil || !b.IsGlobal() || later != 0 || c.Frozen {
		in.B, in.C = c.calleeBefore(callee, later)
		c.push(arguments...)
		return in
	}
	in.Op, in.B, in.C = bytecode.CallGlobal, c.openFrame(), v.register
	if v.defined || c.rules.HoistFunctions {
		c.push(arguments...)
	} else {
		c.pushBeforeLookup(arguments)
	}
	return in
}

// pushBeforeLookup compiles arguments that have no effects, for a call that looks
// its callee up only after them.
func (c *compiler) pushBeforeLookup(arguments []syntax.NodeID) {
	start := c.here()
	c.push(arguments...)
	if c.here() > start {
		c.lookups = append(c.lookups, bytecode.DeferredLookup{Start: start, Call: c.here()})
	}
}

func (c *compiler) methodCall(get syntax.NodeID, arguments []syntax.NodeID) bytecode.Instruction {
	object, property := c.tree.Pair(get)
	frame, receiver := c.calleeBefore(object, 0)
	if c.effectsOf(arguments...) == 0 && len(arguments) <= math.MaxUint8 {
		in := c.member(bytecode.Invoke, property)
		in.B, in.C, in.Mode = frame, receiver, uint8(len(arguments))
		c.pushBeforeLookup(arguments)
		return in
	}
	lookup := c.member(bytecode.GetMethod, property)
	lookup.B, lookup.C = frame, receiver
	c.add(get, lookup)
	c.push(arguments...)
	return bytecode.Instruction{Op: bytecode.CallMethod, B: frame, N: int32(len(arguments))}
}

// getSuper opens a frame that holds a superclass's method and `this`.
func (c *compiler) getSuper(n syntax.NodeID) (frame bytecode.Register) {
	this, property := c.tree.Pair(n)
	in := c.member(bytecode.GetSuper, property)
	in.B, in.C = c.calleeBefore(this, 0)
	in.A = c.free
	c.superclass(n, in.C, in.A)
	c.add(n, in)
	return in.B
}

// superclass loads the class in which a Super looks for methods. In a static method
// that is a metaclass. Code at a breakpoint cannot tell which sort of method it is in.
func (c *compiler) superclass(n syntax.NodeID, this, r bytecode.Register) {
	c.load(n, c.names.Of[n], into(r))
	receiver := c.names.Binding(c.tree.Child(n, 0))
	if receiver.Is(resolve.Paused) || c.tree.Has(receiver.Owner, syntax.Static) {
		c.add(n, bytecode.Instruction{Op: bytecode.Metaclass, A: r, B: r, C: this})
	}
}

func (c *compiler) boundSuper(n syntax.NodeID, to target) {
	if c.mayRunGetter(n) {
		this, property := c.tree.Pair(n)
		in := c.member(bytecode.InvokeSuperGetter, property)
		in.B = c.openFrame()
		c.emit(this, into(in.B+bytecode.Receiver))
		c.superclass(n, in.B+bytecode.Receiver, in.B+bytecode.OwnClosure)
		c.free = in.B
		c.finishCall(n, in, to)
		return
	}
	c.free = c.getSuper(n)
	c.produce(n, bytecode.Instruction{Op: bytecode.Bind, B: c.free}, to)
}
