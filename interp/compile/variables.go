package compile

import (
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// A variable is where a binding lives.
//
// A closure copies the variables that it captures. One that may change after
// that lives in a box, and the closure copies the reference.
type variable struct {
	// owner is the function whose frame holds a local.
	owner    syntax.NodeID
	register bytecode.Register
	boxed    bool
	// defined means that the code being compiled can only run after the definition has.
	defined bool
	// builtin is the native that a global holds, and that this code does not replace.
	builtin *vm.Native
	// loop is set for the name of a NamedLet whose calls are jumps.
	loop *loop
}

func (c *compiler) findGlobals() {
	c.builtinsMayChange = !c.WholeProgram && !c.Frozen || c.Debug
	for id := 1; id < len(c.variables); id++ {
		b, v := &c.names.Bindings[id], &c.variables[id]
		if !b.IsGlobal() {
			continue
		}
		name := c.tree.Names[b.Name]
		v.register = c.m.GlobalRegister(name)
		c.unit.Globals = append(c.unit.Globals, v.register)
		_, v.defined = c.m.Global(name)
		if b.Decl == syntax.None && !b.Is(resolve.Assigned) {
			v.builtin = c.m.Builtin(v.register)
		}
		if outside := c.names.Outside[resolve.BindingID(id)]; c.Inspectable || outside != nil && outside.Evaluates {
			c.builtinsMayChange = true
		}
	}
}

// mayChange reports whether a local can get another value than its first.
func (c *compiler) mayChange(id resolve.BindingID) bool {
	b := &c.names.Bindings[id]
	return b.Is(resolve.Assigned|resolve.UsedEarly) || c.Inspectable && b.Name != 0
}

func (c *compiler) needsBox(id resolve.BindingID) bool {
	return (c.names.Bindings[id].Is(resolve.Captured) || c.Inspectable) && c.mayChange(id)
}

// A scope is the state to return to when the locals declared after it end.
type scope struct {
	free    bytecode.Register
	inScope int
}

func (c *compiler) openScope() scope { return scope{c.free, len(c.inScope)} }

func (c *compiler) closeScope(s scope) {
	for _, open := range c.inScope[s.inScope:] {
		c.locals[open.index].End = c.here() - c.start
	}
	c.free, c.inScope = s.free, c.inScope[:s.inScope]
}

// assignRegister gives a local its register, which holds nothing yet.
func (c *compiler) assignRegister(id resolve.BindingID, r bytecode.Register) *variable {
	c.variables[id] = variable{owner: c.info.Node, register: r, boxed: c.needsBox(id)}
	return &c.variables[id]
}

// bind makes a register that holds a value the home of a local.
func (c *compiler) bind(n syntax.NodeID, id resolve.BindingID, r bytecode.Register) {
	v := c.assignRegister(id, r)
	if v.boxed {
		c.add(n, bytecode.Instruction{Op: bytecode.NewBox, A: r, B: r})
	}
	v.defined = true
	c.reveal(id)
}

// reveal tells listings and debuggers of a local, from the next instruction on.
func (c *compiler) reveal(id resolve.BindingID) {
	v := &c.variables[id]
	c.inScope = append(c.inScope, openLocal{len(c.locals), id})
	c.locals = append(c.locals, bytecode.Local{})
	local := &c.locals[len(c.locals)-1]
	local.Register, local.Start = v.register, c.here()-c.start
	c.describe(id, &local.Binding)
}

// revealName is reveal for a local that has no value, yet hides others of its name.
func (c *compiler) revealName(id resolve.BindingID) {
	c.reveal(id)
	c.locals[len(c.locals)-1].NoValue = true
}

// describe fills in a variable's description in place, since Go is slow to copy a struct that it has just written.
func (c *compiler) describe(id resolve.BindingID, into *bytecode.Binding) {
	b, v := &c.names.Bindings[id], &c.variables[id]
	_, into.InTemplate = c.tree.Origin(b.Decl)
	into.Name, into.Boxed, into.IsReceiver = c.nameOf(id), v.boxed, b.Kind == lang.Receiver
	into.IsLoop, into.IsConstant, into.Copied = v.loop != nil, b.Is(resolve.Constant), b.Is(resolve.Captured) && !v.boxed
}

func (c *compiler) nameOf(id resolve.BindingID) string {
	switch b := &c.names.Bindings[id]; {
	case b.Name != 0:
		return c.tree.Names[b.Name]
	case b.Is(resolve.Paused):
		return c.file.Environment.Locals[id-c.names.Paused[0]]
	case c.tree.Kind(b.Owner) == syntax.Class:
		return "super"
	default:
		return "this"
	}
}

// hoist gives a local its register ahead of its definition, for code that may
// name it before then.
func (c *compiler) hoist(declaration syntax.NodeID) {
	id := c.names.Of[c.tree.Child(declaration, 0)]
	if c.variables[id].owner == c.info.Node {
		return
	}
	v := c.assignRegister(id, c.take())
	if c.mayChange(id) {
		c.constant(declaration, vm.Unbound, into(v.register))
		if v.boxed {
			c.add(declaration, bytecode.Instruction{Op: bytecode.NewBox, A: v.register, B: v.register})
		}
		c.reveal(id)
	} else {
		c.revealName(id)
	}
}

// isSeenByOwnValue reports whether a Var declares a boxed local, and has a function in its
// initializer. The box must then exist before the value does.
func (c *compiler) isSeenByOwnValue(n syntax.NodeID) bool {
	name, initializer := c.tree.Pair(n)
	if id := c.names.Of[name]; c.names.Bindings[id].IsGlobal() || !c.needsBox(id) {
		return false
	}
	found := false
	c.tree.Walk(initializer, func(part syntax.NodeID) bool {
		found = found || c.tree.Kind(part) == syntax.Lambda
		return !found
	})
	return found
}

// define compiles a declaration, whose value is made by emitValue.
func (c *compiler) define(declaration syntax.NodeID, emitValue func(target)) {
	id := c.names.Of[c.tree.Child(declaration, 0)]
	v := &c.variables[id]
	switch {
	case c.names.Bindings[id].IsGlobal():
		c.defineGlobal(declaration, v, emitValue)
	case v.owner != c.info.Node && c.tree.Kind(declaration) == syntax.Var:
		emitValue(into(c.free))
		c.bind(declaration, id, c.take())
	default:
		c.hoist(declaration)
		c.store(declaration, id, emitValue)
		if !c.mayChange(id) {
			c.reveal(id)
		}
	}
	v.defined = true
}

func (c *compiler) defineGlobal(declaration syntax.NodeID, v *variable, emitValue func(target)) {
	if c.tree.Kind(declaration) == syntax.Function {
		v.defined = true // by the time its body runs
	}
	if c.globalsAreRegisters() && c.m.Builtin(v.register) == nil {
		emitValue(into(v.register))
		return
	}
	emitValue(into(c.free))
	c.writeGlobal(declaration, bytecode.DefineGlobal, v, c.free)
}

func (c *compiler) writeGlobal(n syntax.NodeID, op bytecode.Op, v *variable, value bytecode.Register) {
	if c.m.Builtin(v.register) != nil {
		c.add(n, bytecode.Instruction{Op: bytecode.Redefine, C: v.register})
	}
	c.add(n, bytecode.Instruction{Op: op, A: value, C: v.register})
}

func (c *compiler) globalsAreRegisters() bool { return c.Outermost && c.outer == nil }

// registerOf returns the register that holds a variable's very value, if one does.
func (c *compiler) registerOf(id resolve.BindingID) (r bytecode.Register, found bool) {
	switch v := &c.variables[id]; {
	case id == c.self:
		return bytecode.OwnClosure, true
	case c.names.Bindings[id].IsGlobal():
		return v.register, v.defined && c.globalsAreRegisters()
	default:
		return v.register, v.owner == c.info.Node && !v.boxed && !c.needsCheck(id)
	}
}

// needsCheck reports whether a local may still be unbound here.
func (c *compiler) needsCheck(id resolve.BindingID) bool {
	return !c.variables[id].defined && c.names.Bindings[id].Is(resolve.UsedEarly)
}

// load compiles the read of a variable.
func (c *compiler) load(n syntax.NodeID, id resolve.BindingID, to target) {
	if r, found := c.registerOf(id); found {
		c.deliver(n, r, to)
		return
	}
	v := &c.variables[id]
	var in bytecode.Instruction
	switch {
	case c.Frozen && v.builtin != nil:
		builtin, _ := c.m.Global(v.builtin.Name)
		c.constant(n, builtin, to)
		return
	case c.names.Bindings[id].IsGlobal():
		in = bytecode.Instruction{Op: bytecode.GetGlobal, C: v.register}
	case v.owner != c.info.Node && v.boxed:
		in = bytecode.Instruction{Op: bytecode.GetCapturedBox, N: c.capture(id)}
	case v.owner != c.info.Node:
		in = bytecode.Instruction{Op: bytecode.GetCapture, N: c.capture(id)}
	case v.boxed:
		in = bytecode.Instruction{Op: bytecode.GetBox, B: v.register}
	default:
		in = bytecode.Instruction{Op: bytecode.Move, B: v.register}
	}
	if !c.needsCheck(id) {
		c.produce(n, in, to)
		return
	}
	c.produce(n, in, into(c.free))
	c.add(n, bytecode.Instruction{Op: bytecode.CheckBound, A: c.free})
	c.deliver(n, c.free, to)
}

// assign compiles an assignment to a variable. A compound one has the children of a Binary.
func (c *compiler) assign(n, name, value syntax.NodeID, to target) {
	id := c.names.Of[name]
	v, isCompound := &c.variables[id], c.tree.Op(n) != syntax.NoOp
	if r, found := c.registerOf(id); found && (r >= 0 || c.m.Builtin(r) == nil) {
		if isCompound {
			c.binary(n, into(r))
		} else {
			c.emit(value, into(r))
		}
		c.deliver(n, r, to)
		return
	}
	free, r := c.free, c.free
	if isCompound {
		c.binary(n, into(r))
		c.take()
	} else {
		r = c.operand(value)
	}
	if c.names.Bindings[id].IsGlobal() {
		c.writeGlobal(n, bytecode.SetGlobal, v, r)
	} else {
		if c.needsCheck(id) {
			c.load(name, id, discard)
		}
		c.write(n, id, r)
	}
	c.free = free
	c.deliver(n, r, to)
}

// store gives a local the value that emitValue makes.
func (c *compiler) store(n syntax.NodeID, id resolve.BindingID, emitValue func(target)) {
	if v := &c.variables[id]; !v.boxed {
		emitValue(into(v.register))
		return
	}
	emitValue(into(c.free))
	c.write(n, id, c.free)
}

// write copies a register to a local.
func (c *compiler) write(n syntax.NodeID, id resolve.BindingID, value bytecode.Register) {
	switch v := &c.variables[id]; {
	case v.owner != c.info.Node:
		c.add(n, bytecode.Instruction{Op: bytecode.SetCapturedBox, A: value, N: c.capture(id)})
	case v.boxed:
		c.add(n, bytecode.Instruction{Op: bytecode.SetBox, A: value, B: v.register})
	default:
		c.deliver(n, value, into(v.register))
	}
}

// capture returns the place of an outer variable in the current function's closures.
func (c *compiler) capture(id resolve.BindingID) int32 {
	index := c.carry(id)
	c.info.Captures[index].Unused = false
	return index
}

// carry is capture for a variable that the function's text need not mention.
func (c *compiler) carry(id resolve.BindingID) int32 {
	index, known := c.captureIndex[id]
	if known {
		return index
	}
	if c.captureIndex == nil {
		c.captureIndex = map[resolve.BindingID]int32{}
	}
	index = int32(len(c.captures))
	binding := bytecode.Binding{Unused: true}
	c.describe(id, &binding)
	c.captureIndex[id], c.captures, c.info.Captures = index, append(c.captures, id), append(c.info.Captures, binding)
	return index
}
