package lint

import (
	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// An outcome says whether a run goes on after some code.
type outcome uint8

const (
	goesOn outcome = iota
	// stalls means that it does not, but only because of what some condition is now.
	stalls
	// leaves means that it does not, whatever the conditions are.
	leaves
)

// node checks a node and all that it holds, in the order in which they run.
func (c *checker) node(n syntax.NodeID) outcome {
	t := c.Tree
	kind := t.Kind(n)
	if kind == syntax.Name {
		c.checkName(n, asValue)
	}
	if kind.IsLeaf() {
		return goesOn
	}
	if t.Has(n, syntax.Damaged) {
		c.damaged(n)
		return goesOn
	}
	children := t.Children(n)
	switch kind {
	case syntax.Program, syntax.Block, syntax.Body, syntax.Sequence:
		return c.sequence(n)
	case syntax.If:
		return c.conditional(n)
	case syntax.And, syntax.Or:
		c.shortCircuit(children, kind == syntax.Or)
	case syntax.While:
		return c.loop(n, children[0], children[1], syntax.None)
	case syntax.For:
		initializer, condition, step, body := t.Loop(n)
		c.node(initializer)
		return c.loop(n, condition, body, step)
	case syntax.Repeat:
		c.all(children)
		c.checkCondition(children[1])
	case syntax.Return:
		c.all(children)
		c.certain = false
		c.returns++
		return leaves
	case syntax.Statement:
		c.statement = children[0]
		if t.Span(n) == t.Span(children[0]) {
			return c.node(children[0]) // an entry's last expression, whose value is shown
		}
		return c.discarded(children[0])

	case syntax.Unary, syntax.Binary:
		c.all(children)
		c.checkOperator(n)
	case syntax.Call:
		return c.call(n)
	case syntax.Get, syntax.Super:
		c.node(children[0])
		c.checkProperty(n)
	case syntax.Assign:
		c.assign(n)
	case syntax.Splice:
		c.all(children)
		c.checkSplice(n)
	case syntax.MacroUse:
		c.inMacro++
		c.node(children[1])
		c.inMacro--

	case syntax.Function, syntax.Lambda, syntax.Method:
		c.body(n)
	case syntax.NamedLet:
		c.node(children[1])
		c.body(n)
		c.called = true
	case syntax.Class:
		c.checkSuperclass(children[1])
		c.all(children[2:])
	case syntax.Macro:
	default:
		c.all(children)
	}
	return goesOn
}

func (c *checker) all(nodes []syntax.NodeID) {
	for _, n := range nodes {
		// Half of all nodes are leaves, for which this saves a costly call.
		switch kind := c.Tree.Kind(n); {
		case kind == syntax.Name:
			c.checkName(n, asValue)
		case !kind.IsLeaf():
			c.node(n)
		}
	}
}

// damaged checks the whole statements that stand inside broken text.
func (c *checker) damaged(n syntax.NodeID) {
	t := c.Tree
	outer := c.frame
	c.certain = false
	switch t.Kind(n) {
	case syntax.Method:
		c.method = n
		fallthrough
	case syntax.Function:
		c.function = n
		fallthrough
	case syntax.Program, syntax.Block, syntax.Class, syntax.If, syntax.While, syntax.For:
		previous := syntax.None
		for _, child := range t.Children(n) {
			if n == t.Root {
				c.item = child
			}
			// An expression after a broken statement may be the rest of it.
			isRemnant := t.Kind(child) == syntax.Statement && t.Has(previous, syntax.Damaged) && c.isIdle(t.Child(child, 0))
			if (n == t.Root || t.Kind(child).IsStatement()) && !isRemnant {
				c.node(child)
			}
			previous = child
		}
	default:
	}
	c.frame = outer
	c.certain = c.certain && (t.Kind(n) == syntax.Function || t.Kind(n) == syntax.Class)
}

func (c *checker) sequence(n syntax.NodeID) outcome {
	t := c.Tree
	items := t.Children(n)
	result, dead := goesOn, c.dead
	for i, item := range items {
		if n == t.Root {
			c.item = item
		}
		var o outcome
		if last := i == len(items)-1; last || t.Kind(item).IsStatement() {
			o = c.node(item)
		} else {
			o = c.discarded(item)
		}
		if o != goesOn {
			c.dead = dead + 1
		}
		if o == leaves && result != leaves && i+1 < len(items) {
			c.reportUnreachable(item, items[i+1:])
		}
		result = max(result, o)
	}
	c.dead = dead
	return result
}

// discarded checks an expression whose value is not used.
func (c *checker) discarded(n syntax.NodeID) outcome {
	before := len(c.found)
	o := c.node(n)
	if len(c.found) == before {
		c.checkEffect(n)
	}
	return o
}

// branch checks code that a run may skip, and surely does if it is dead.
func (c *checker) branch(n syntax.NodeID, dead bool) outcome {
	if dead {
		c.dead++
	}
	wasCertain, returns := c.certain, c.returns
	c.certain = false
	o := c.node(n)
	c.certain = wasCertain && c.returns == returns
	if dead {
		c.dead--
	}
	return o
}

func (c *checker) condition(n syntax.NodeID) {
	c.node(n)
	c.checkCondition(n)
	c.noteTests(n)
}

func (c *checker) conditional(n syntax.NodeID) outcome {
	condition, then, otherwise := c.Tree.If(n)
	c.condition(condition)
	test := c.Types.Of(condition)
	first, second := c.branch(then, test.IsAlways(false)), c.branch(otherwise, test.IsAlways(true))
	if test.IsAlways(true) && first != goesOn || test.IsAlways(false) && second != goesOn {
		return max(stalls, min(first, second))
	}
	return min(first, second)
}

// shortCircuit checks operands of which the first with this outcome is the last to run.
func (c *checker) shortCircuit(operands []syntax.NodeID, outcome bool) {
	c.node(operands[0])
	dead := false
	for i, previous := range operands[:len(operands)-1] {
		c.noteTests(previous)
		dead = dead || c.Types.Of(previous).IsAlways(outcome)
		c.branch(operands[i+1], dead)
	}
}

func (c *checker) loop(n, condition, body, step syntax.NodeID) outcome {
	c.condition(condition)
	test := c.Types.Of(condition)
	dead := c.branch(body, test.IsAlways(false)) != goesOn || test.IsAlways(false)
	before := len(c.found)
	if c.branch(step, dead); len(c.found) == before {
		c.checkEffect(step)
	}
	switch {
	case c.Tree.IsEndless(n):
		return leaves
	case test.IsAlways(true):
		return stalls
	default:
		return goesOn
	}
}

func (c *checker) assign(n syntax.NodeID) {
	t := c.Tree
	target, value := t.Pair(n)
	if target = t.Unwrap(target); t.Kind(target) == syntax.Get {
		object := t.Child(target, 0)
		if c.node(object); c.hasFailed(object) && len(c.found[len(c.found)-1].Fixes) == 0 {
			c.branch(value, true) // it is not reached, and no fix is at hand to change that
			return
		}
		c.node(value)
		c.requireInstance(target, "fields")
		return
	}
	c.checkName(target, asTarget)
	c.node(value)
}

func (c *checker) body(function syntax.NodeID) {
	outer := c.frame
	c.frame = frame{function: function, method: outer.method, certain: true}
	if c.Tree.Kind(function) == syntax.Method {
		c.method = function
	}
	c.node(c.Tree.Child(function, 2))
	c.frame = outer
}

func (c *checker) reportUnreachable(exit syntax.NodeID, rest []syntax.NodeID) {
	t := c.Tree
	first, last := rest[0], rest[len(rest)-1]
	if c.dead > 1 || c.inMacro > 0 {
		return
	}
	span := t.Span(first).To(t.Span(last))
	c.warn(span, diag.Diagnostic{
		Code:        codeUnreachableCode,
		Message:     "this code can never run",
		Labels:      c.label(exit, "no run gets past this"),
		Unnecessary: true,
		Fixes:       []diag.Fix{c.removal("Remove the unreachable code", span)},
	})
}
