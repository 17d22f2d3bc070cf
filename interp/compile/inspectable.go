package compile

import (
	"slices"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A person may pause inspectable code, and name any variable that is in scope in
// its text. So each variable lives in a box, and a closure captures all that it
// can see, and not only what it uses:
//
//	fun outer() {
//	  var tag = "local";
//	  fun inner() { breakpoint(); }   // captures tag, and inner
//	}

// mostInspectable bounds what a closure captures without using it. Else a scope
// with thousands of functions would need millions of captures.
const mostInspectable = 256

// captureVisible ends a function, by capturing the variables around it that it has not used.
func (c *compiler) captureVisible(function syntax.NodeID) {
	if !c.Inspectable {
		return
	}
	// hidden holds the names whose meaning here is settled.
	hidden := map[string]bool{}
	isMethod := c.tree.Kind(function) == syntax.Method
	hidden["this"] = isMethod
	around := c.inScope[max(0, c.firstInScope-mostInspectable):c.firstInScope]
	for _, open := range slices.Backward(around) {
		local := &c.locals[open.index]
		if local.InTemplate || hidden[local.Name] {
			continue
		}
		hidden[local.Name] = true
		if !local.NoValue && !c.isForeignSuper(open.binding, function) {
			c.carry(open.binding)
		}
	}
	if len(around) < c.firstInScope {
		return
	}
	for _, id := range c.names.Paused {
		if !hidden[c.nameOf(id)] {
			c.carry(id)
		}
	}
}

// isForeignSuper reports whether a variable is the `super` of another class than a function's.
func (c *compiler) isForeignSuper(id resolve.BindingID, function syntax.NodeID) bool {
	b := &c.names.Bindings[id]
	if b.Kind != lang.Receiver || c.tree.Kind(b.Owner) != syntax.Class {
		return false
	}
	method := function
	for f := c.outer; f != nil && c.tree.Kind(method) != syntax.Method; f = f.outer {
		method = f.info.Node
	}
	return !slices.Contains(c.tree.Children(b.Owner), method)
}
