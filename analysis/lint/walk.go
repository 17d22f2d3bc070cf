package lint

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// This file holds the walk. It visits the tree in the order in which it runs, hands
// each node to its checks, and keeps track of which code no run can reach.

// exits says how a run can leave some code, by two standards. After
//
//	var debug = true;
//	if (debug) return;
//
// the next line does not run, so nothing in it will fail. Yet it is not reported
// as unreachable code, since it would run if debug had another value.
type exits struct {
	// asWritten takes each condition to go either way.
	asWritten syntax.Exits
	// asInferred leaves out the ways that the conditions' types rule out.
	asInferred syntax.Exits
}

var (
	completes   = exits{syntax.ToNext, syntax.ToNext}
	returns     = exits{syntax.ByReturn, syntax.ByReturn}
	mayBreak    = exits{syntax.ToNext | syntax.ByBreak, syntax.ToNext | syntax.ByBreak}
	endsProgram = exits{}
)

// node checks a node and all that it holds, in the order in which they run.
func (c *checker) node(n syntax.NodeID) exits {
	t := c.Tree
	kind := t.Kind(n)
	if kind == syntax.Name {
		c.checkName(n, asValue)
	}
	if kind.IsLeaf() {
		return completes
	}
	if t.Has(n, syntax.Damaged) {
		c.damaged(n)
		return completes
	}
	children := t.Children(n)
	switch kind {
	case syntax.Program, syntax.Block, syntax.Body, syntax.Sequence:
		return c.sequence(n)
	case syntax.If:
		return c.conditional(n)
	case syntax.And, syntax.Or:
		c.shortCircuit(children, kind == syntax.Or)
	case syntax.While, syntax.For:
		return c.loop(n)
	case syntax.Break, syntax.Continue:
		return c.jump(n)
	case syntax.Switch:
		return c.switchStatement(n)
	case syntax.Repeat:
		c.all(children)
		c.checkCondition(children[1])
	case syntax.Return:
		c.all(children)
		c.unconditional = false
		return returns
	case syntax.Statement:
		c.statement = children[0]
		if c.isMeantAsJump(children[0]) {
			c.checkName(children[0], asValue)
			return mayBreak // or the code after `while (true)` would seem unreachable
		}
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
	case syntax.Index:
		c.all(children)
		c.checkIndex(n, lang.ArrayType|lang.StringType)
	case syntax.Var:
		c.noteLambda(children[1], c.Names.Of[children[0]])
		c.all(children)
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
	case syntax.Macro: // a template is checked where it is used
	default:
		c.all(children)
	}
	return completes
}

func (c *checker) all(nodes []syntax.NodeID) {
	for _, n := range nodes {
		// Most nodes are leaves or calls, for which this saves a costly call.
		switch kind := c.Tree.Kind(n); {
		case kind == syntax.Name:
			c.checkName(n, asValue)
		case kind == syntax.Call && !c.Tree.Has(n, syntax.Damaged):
			c.call(n)
		case !kind.IsLeaf():
			c.node(n)
		}
	}
}

// damaged checks the whole statements that stand inside broken text.
func (c *checker) damaged(n syntax.NodeID) {
	t := c.Tree
	outer := c.frame
	c.unconditional = false
	switch t.Kind(n) {
	case syntax.Method:
		c.method = n
		fallthrough
	case syntax.Function:
		c.function, c.loops = n, 0
		fallthrough
	case syntax.Program, syntax.Block, syntax.Class, syntax.If, syntax.While, syntax.For, syntax.Switch, syntax.Case:
		if t.Kind(n) == syntax.While || t.Kind(n) == syntax.For {
			c.loops++
		}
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
		c.lambdasIn(n)
	}
	c.frame = outer
	// A broken statement may hold a jump, but a declaration runs nothing.
	c.unconditional = c.unconditional && (t.Kind(n) == syntax.Function || t.Kind(n) == syntax.Class)
}

// lambdasIn checks the statements of the lambdas in a broken statement.
func (c *checker) lambdasIn(n syntax.NodeID) {
	t := c.Tree
	t.Walk(n, func(inner syntax.NodeID) bool {
		if t.Kind(inner) == syntax.Lambda && t.Kind(t.Child(inner, 2)) == syntax.Block {
			c.body(inner)
			return false
		}
		return t.Kind(inner) != syntax.Error
	})
}

func (c *checker) jump(n syntax.NodeID) exits {
	c.unconditional = false
	if c.loops == 0 {
		return completes // it has an error, and may not be meant
	}
	e := c.Tree.Exits(n, func(syntax.NodeID) {})
	return exits{e, e}
}

func (c *checker) sequence(n syntax.NodeID) exits {
	t := c.Tree
	items := t.Children(n)
	result, outerDead := completes, c.dead
	for i, item := range items {
		if n == t.Root {
			c.item = item
		}
		isLast := i == len(items)-1
		var e exits
		if isLast || t.Kind(item).IsStatement() {
			e = c.node(item)
		} else {
			e = c.discarded(item)
		}
		if e == completes {
			continue
		}
		if !e.asInferred.CanComplete() {
			c.dead = outerDead + 1
		}
		// The first such item is reported, unless the whole sequence is dead already.
		if !e.asWritten.CanComplete() && result.asWritten.CanComplete() && !isLast && outerDead == 0 {
			c.reportUnreachable(item, items[i+1:])
		}
		result = exits{result.asWritten.Then(e.asWritten), result.asInferred.Then(e.asInferred)}
	}
	c.dead = outerDead
	return result
}

// discarded checks an expression whose value is not used.
func (c *checker) discarded(n syntax.NodeID) exits {
	before := len(c.found)
	e := c.node(n)
	if len(c.found) == before {
		c.checkEffect(n)
	}
	return e
}

// branch checks code that a run may skip. If it is dead, every run does.
func (c *checker) branch(n syntax.NodeID, dead bool) exits {
	outerDead, wasUnconditional := c.dead, c.unconditional
	if dead {
		c.dead++
	}
	c.unconditional = false
	e := c.node(n)
	c.dead, c.unconditional = outerDead, wasUnconditional && !e.asWritten.CanJump()
	return e
}

func (c *checker) condition(n syntax.NodeID) {
	c.node(n)
	c.checkCondition(n)
	c.noteTests(n)
}

func (c *checker) conditional(n syntax.NodeID) exits {
	condition, then, otherwise := c.Tree.If(n)
	c.condition(condition)
	test := c.Types.Of(condition)
	ifTrue := c.branch(then, test.IsAlways(false))
	ifFalse := c.branch(otherwise, test.IsAlways(true))
	result := exits{ifTrue.asWritten | ifFalse.asWritten, ifTrue.asInferred | ifFalse.asInferred}
	if test.IsAlways(true) {
		result.asInferred = ifTrue.asInferred
	} else if test.IsAlways(false) {
		result.asInferred = ifFalse.asInferred
	}
	return result
}

// shortCircuit checks an Or, which stops at the first true operand, or an And, which stops at the first false one.
func (c *checker) shortCircuit(operands []syntax.NodeID, stopsAt bool) {
	c.node(operands[0])
	dead := false
	for i, previous := range operands[:len(operands)-1] {
		c.noteTests(previous)
		dead = dead || c.Types.Of(previous).IsAlways(stopsAt)
		c.branch(operands[i+1], dead)
	}
}

func (c *checker) loop(n syntax.NodeID) exits {
	initializer, condition, step, body := c.Tree.Loop(n)
	c.node(initializer)
	c.condition(condition)
	test := c.Types.Of(condition)
	c.loops++
	pass := c.branch(body, test.IsAlways(false))
	c.loops--

	before := len(c.found)
	c.branch(step, test.IsAlways(false) || !pass.asInferred.CanRepeat())
	if len(c.found) == before {
		c.checkEffect(step)
	}
	endless := c.Tree.IsEndless(n)
	return exits{pass.asWritten.OfLoop(endless), pass.asInferred.OfLoop(endless || test.IsAlways(true))}
}

func (c *checker) assign(n syntax.NodeID) {
	t := c.Tree
	target, value := t.Pair(n)
	target = t.Unwrap(target)
	if t.Kind(target) == syntax.Index {
		c.all(t.Children(target))
		c.node(value)
		c.checkIndex(target, lang.ArrayType)
		if t.Op(n) != syntax.NoOp && !c.hasFailed(target) {
			c.checkOperator(n)
		}
		return
	}
	if t.Op(n) != syntax.NoOp {
		if t.Kind(target) == syntax.Name {
			c.checkName(target, asTarget)
		} else {
			c.node(target) // the property is read too
		}
		c.node(value)
		c.checkOperator(n)
		return
	}
	if t.Kind(target) == syntax.Get {
		object := t.Child(target, 0)
		c.node(object)
		if c.hasFailed(object) && len(c.found[len(c.found)-1].Fixes) == 0 {
			c.branch(value, true) // the run fails before it, and no fix would change that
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
	c.frame = frame{function: function, method: outer.method, unconditional: true}
	if c.Tree.Kind(function) == syntax.Method {
		c.method = function
	}
	c.node(c.Tree.Child(function, 2))
	c.frame = outer
}

func (c *checker) reportUnreachable(exit syntax.NodeID, rest []syntax.NodeID) {
	t := c.Tree
	first, last := rest[0], rest[len(rest)-1]
	if c.inMacro > 0 {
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
