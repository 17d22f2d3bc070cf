package compile

import (
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// closure compiles a Function, Lambda, Method or NamedLet, and the code that makes its closure.
func (c *compiler) closure(n syntax.NodeID, to target) {
	t := c.tree
	name, free := t.Name(t.Child(n, 0)), c.free
	if t.Op(n) == syntax.Promise {
		name = "promise"
		c.newMemo(n)
	}
	c.begin(n, name)
	c.count(n, bytecode.Calls)
	c.self, c.isInitializer = c.constantHolder(n), t.Op(n) == syntax.Initializer
	if t.Kind(n) == syntax.Method {
		c.bind(n, c.names.Of[n], bytecode.Receiver)
	}
	_, parameters, body := t.Function(n)
	c.info.Parameters, c.info.Variadic = int32(len(parameters)), t.IsVariadic(n)
	for _, parameter := range parameters {
		if t.Kind(parameter) == syntax.Var {
			parameter = t.Child(parameter, 0)
		}
		c.bind(parameter, c.names.Of[parameter], c.take())
	}
	if t.Op(n) == syntax.Promise {
		c.promiseBody(body)
	} else {
		c.functionBody(body)
	}
	c.captureVisible(n)
	f := c.end()
	c.free = free

	in := bytecode.Instruction{Op: bytecode.Closure, A: c.destination(to), N: int32(len(f.captures))}
	in.J, in.K = f.info.Start, vm.ClosureHeader(&f.info) // J becomes a distance when this function ends
	c.add(n, in)
	for i, id := range f.captures {
		switch v := &c.variables[id]; {
		case id == memo:
			c.add(n, bytecode.Instruction{Op: bytecode.Capture, B: free})
		case id == c.self:
			c.add(n, bytecode.Instruction{Op: bytecode.Capture, B: bytecode.OwnClosure})
		case v.owner == c.info.Node:
			c.add(n, bytecode.Instruction{Op: bytecode.Capture, B: v.register})
		case f.info.Captures[i].Unused:
			c.add(n, bytecode.Instruction{Op: bytecode.Recapture, N: c.carry(id)})
		default:
			c.add(n, bytecode.Instruction{Op: bytecode.Recapture, N: c.capture(id)})
		}
	}
	c.deliver(n, in.A, to)
}

func (c *compiler) functionBody(body syntax.NodeID) {
	if c.tree.Kind(body) != syntax.Block {
		c.step(body)
		c.emit(body, result)
		return
	}
	statements := c.tree.Children(body)
	c.sequence(statements, discard)
	if len(statements) == 0 || c.tree.Kind(statements[len(statements)-1]) != syntax.Return {
		c.leave(body, syntax.None)
	}
}

// constantHolder returns the local that holds a function for good, or 0. Inside
// the function that local is its own closure, and need not be captured.
func (c *compiler) constantHolder(function syntax.NodeID) resolve.BindingID {
	id := c.names.Of[c.tree.Child(function, 0)]
	if c.tree.Kind(function) == syntax.Lambda && c.tree.Child(c.defining, 1) == function {
		id = c.names.Of[c.tree.Child(c.defining, 0)]
	}
	if id == 0 || c.names.Bindings[id].IsGlobal() || c.variables[id].boxed {
		return 0
	}
	return id
}

func (c *compiler) class(n syntax.NodeID) {
	t := c.tree
	name, superclass, methods := t.Class(n)
	in := bytecode.Instruction{Op: bytecode.Class, N: int32(len(c.unit.Classes))}
	c.unit.Classes = append(c.unit.Classes, c.describeClass(n))

	id := c.names.Of[name]
	isGlobal := c.names.Bindings[id].IsGlobal()
	if !isGlobal {
		c.hoist(n) // below the superclass, which it outlives
	}
	outer := c.openScope()
	place := n
	if superclass != syntax.None {
		c.emit(superclass, into(c.free))
		in.Op, in.B, place = bytecode.Subclass, c.take(), superclass
		c.bind(n, c.names.Of[n], in.B)
	}
	in.A = c.take()
	c.add(place, in)
	// The methods may copy a local, so it is set first. A global is set last, so
	// that running out of memory leaves no class without its methods.
	define := func() { c.define(n, func(to target) { c.deliver(n, in.A, to) }) }
	if !isGlobal {
		define()
	}
	c.variables[id].defined = true // by the time a method runs
	for _, method := range methods {
		c.closure(method, into(c.free))
		add := c.member(bytecode.Method, t.Child(method, 0))
		add.A, add.B = c.free, in.A
		if t.Has(method, syntax.Static) {
			add.Mode = bytecode.IsStatic
		}
		c.add(method, add)
	}
	if isGlobal {
		define()
	}
	c.closeScope(outer)
	if !isGlobal && !c.mayChange(id) {
		c.reveal(id) // again, as the scope above has ended it
	}
}

func (c *compiler) describeClass(n syntax.NodeID) bytecode.ClassInfo {
	t := c.tree
	name, _, methods := t.Class(n)
	class := bytecode.ClassInfo{Name: t.Name(name)}
	for _, method := range methods {
		owner, name := &class, t.Name(t.Child(method, 0))
		if t.Has(method, syntax.Static) {
			if class.Statics == nil {
				class.Statics = &bytecode.ClassInfo{}
			}
			owner = class.Statics
		}
		owner.Methods = append(owner.Methods, bytecode.MethodInfo{Name: name, IsGetter: t.Op(method) == syntax.Getter})
		if t.Op(method) == syntax.Initializer {
			owner.Initializer = name
		}
		owner.Fields = c.appendAssignedFields(owner.Fields, method)
	}
	return class
}

// appendAssignedFields appends the fields that a method assigns through `this`.
func (c *compiler) appendAssignedFields(fields []string, method syntax.NodeID) []string {
	t := c.tree
	t.Walk(method, func(n syntax.NodeID) bool {
		if t.Kind(n) == syntax.Assign {
			if place := t.Child(n, 0); t.Kind(place) == syntax.Get && t.Kind(t.Child(place, 0)) == syntax.This {
				fields = append(fields, t.Name(t.Child(place, 1)))
			}
		}
		return t.Kind(n) != syntax.Class
	})
	return fields
}
