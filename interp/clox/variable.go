package clox

import (
	"math"
	"slices"

	"lectern/analysis/book"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A function is one that is being compiled, or the script.
type function struct {
	enclosing     *function
	isInitializer bool

	chunk     Chunk
	size      int // in bytes
	constants int
	// locals holds the variable in each slot of the stack.
	locals   []resolve.BindingID
	upvalues []upvalue
}

// An upvalue is a slot of the enclosing function, or else one of its upvalues.
type upvalue struct {
	isLocal bool
	index   int
}

func (c *compiler) addLocal(n syntax.NodeID) {
	if len(c.locals) > math.MaxUint8 {
		c.pastLimit(n, "Too many local variables in function.")
	}
	c.locals = append(c.locals, c.names.Of[n])
}

// scope pops the locals that body declares.
func (c *compiler) scope(n syntax.NodeID, body func()) {
	outer := len(c.locals)
	body()
	for _, local := range slices.Backward(c.locals[outer:]) {
		if c.names.Bindings[local].Is(resolve.Captured) && c.chapter.Has(book.Closures) {
			c.simple(c.atEnd(n), "OP_CLOSE_UPVALUE")
		} else {
			c.simple(c.atEnd(n), "OP_POP")
		}
	}
	c.locals = c.locals[:outer]
}

// declare makes room for a variable. What it returns is called when its value is on the stack.
func (c *compiler) declare(name syntax.NodeID) (define func(site)) {
	if !c.names.Binding(name).IsGlobal() {
		c.addLocal(name)
		return func(site) {} // the value is in its slot already
	}
	k := c.nameConstant(name)
	return func(at site) { c.withConstant(at, "OP_DEFINE_GLOBAL", k) }
}

// variable finds what a node names. What it returns emits the verb "GET" or "SET" for it.
func (c *compiler) variable(n syntax.NodeID) (access func(at site, verb string)) {
	binding := c.names.Of[n]
	if slot := slices.Index(c.locals, binding); slot >= 0 {
		return func(at site, verb string) { c.withByte(at, "OP_"+verb+"_LOCAL", slot) }
	}
	// Before it has closures, clox takes a variable of an enclosing function for a global.
	if !c.names.Bindings[binding].IsGlobal() && c.chapter.Has(book.Closures) {
		index := c.capture(c.function, n)
		return func(at site, verb string) { c.withByte(at, "OP_"+verb+"_UPVALUE", index) }
	}
	k := c.nameConstant(n)
	return func(at site, verb string) { c.withConstant(at, "OP_"+verb+"_GLOBAL", k) }
}

// capture returns a function's upvalue for what n names, and adds one if there is none.
func (c *compiler) capture(f *function, n syntax.NodeID) int {
	wanted := upvalue{isLocal: true, index: slices.Index(f.enclosing.locals, c.names.Of[n])}
	if wanted.index < 0 {
		wanted = upvalue{index: c.capture(f.enclosing, n)}
	}
	if known := slices.Index(f.upvalues, wanted); known >= 0 {
		return known
	}
	if len(f.upvalues) > math.MaxUint8 {
		c.pastLimit(n, "Too many closure variables in function.")
	}
	f.upvalues = append(f.upvalues, wanted)
	return len(f.upvalues) - 1
}
