package lint

import (
	"cmp"
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file finds closures that capture a loop's variable, which all passes share:
//
//	for (var i = 0; i < 3; i = i + 1) { fun show() { print i; } keep(show); }
//
// Each function that is kept later prints 3. One that is only called in its own pass is fine.

// A capture is the use of a For's variable by a function inside the loop.
type capture struct{ name, function syntax.NodeID }

func (c *checker) noteCapture(name syntax.NodeID, b *resolve.Binding) {
	scope := &c.Names.Scopes[b.Scope]
	if c.Tree.Kind(scope.Node) == syntax.For && scope.Function != c.function && !c.Tree.Has(scope.Node, syntax.Damaged) {
		c.captures = append(c.captures, capture{name, c.function})
	}
}

// noteLambda notes what becomes of an expression, if it is a lambda: see [checker.lambdas].
func (c *checker) noteLambda(n syntax.NodeID, variable resolve.BindingID) {
	if c.loops == 0 {
		return
	}
	n = c.Tree.Unwrap(n)
	if c.Tree.Kind(n) == syntax.Lambda {
		c.lambdas[n] = variable
	}
}

// checkCaptures warns where the function may outlive its pass through the loop.
func (c *checker) checkCaptures() {
	type key struct {
		variable resolve.BindingID
		function syntax.NodeID
	}
	t, seen := c.Tree, map[key]bool{}
	for _, use := range c.captures {
		k := key{c.Names.Of[use.name], use.function}
		if seen[k] {
			continue
		}
		seen[k] = true
		if b := c.Names.Binding(use.name); c.mayEscape(use.function, c.Names.Scopes[b.Scope].Function) {
			function := "this function"
			if name := c.nameOf(use.function); name != "" {
				function = "`" + name + "`"
			}
			c.warn(t.Span(use.name), diag.Diagnostic{
				Code:    codeLoopCapture,
				Message: fmt.Sprintf("%s captures the loop variable `%s`, which all passes share", function, t.Name(use.name)),
				Hint:    "a later call sees its latest value",
				Labels:  c.label(b.Decl, "one variable for the whole loop"),
				Help:    "copy it to a variable declared in the loop's body, and use that",
			})
		}
	}
}

// mayEscape reports whether a function, or one around it below outermost, is used other than by calling it.
func (c *checker) mayEscape(function, outermost syntax.NodeID) bool {
	for function != outermost {
		id, isKnown := c.lambdas[function]
		if isKnown && id == 0 {
			return false // a function such as `each` calls it at once, more often than it keeps it
		}
		id = cmp.Or(id, c.Names.Of[c.Tree.Child(function, 0)])
		b := &c.Names.Bindings[id]
		if id == 0 || b.Reads > c.usages[id].calls {
			return true
		}
		function = c.Names.Scopes[b.Scope].Function
	}
	return false
}
