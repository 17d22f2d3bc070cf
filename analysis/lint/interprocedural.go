package lint

import (
	"cmp"
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file finds the failures that show only when a call and its function are taken
// together. Each rests on code that every call of the function reaches:
//
//	fun half(n) { return n / 2; }
//	half("ten");                    // a need: every call of half divides n
//
//	fun again() { again(); }        // endless recursion
//
//	fun show() { print limit; }
//	show();                         // an early call: limit is not yet defined
//	var limit = 1;

// isAlwaysReached reports whether every call of the current function gets here, unless
// it fails first. An earlier call could end the program, if the text has a way to.
func (c *checker) isAlwaysReached() bool {
	return c.unconditional && c.dead == 0 && (!c.canEnd || !c.called)
}

// noteNeed records what an operand must be, if it is a parameter as it was given.
func (c *checker) noteNeed(operand syntax.NodeID, kinds lang.Types) {
	id := c.Names.Of[operand]
	b, u := &c.Names.Bindings[id], &c.usages[id]
	if b.Kind == lang.Parameter && b.Owner == c.function && !b.Is(resolve.Assigned) &&
		kinds != 0 && u.needs == 0 && !u.tested && c.isAlwaysReached() {
		u.needs, u.neededBy = kinds, operand
	}
}

// checkNeeds compares arguments with what a function further up does with them.
func (c *checker) checkNeeds(call, function syntax.NodeID) {
	t := c.Tree
	callee, arguments := t.Call(call)
	count, _ := c.arity(function)
	for i, parameter := range t.Children(t.Child(function, 1))[:count] {
		u := c.usages[c.Names.Of[parameter]]
		if u.needs == 0 || c.allows(arguments[i], u.needs) {
			continue
		}
		needs, given := c.noun(infer.Type{Kinds: u.needs}), c.noun(c.Types.Of(arguments[i]))
		d := diag.Diagnostic{Code: diag.Type}
		if u.needs == callable {
			d.Code = diag.NotCallable
		}
		d.Message = fmt.Sprintf("%s needs %s for `%s`, but is given %s", c.subject(callee), needs, t.Name(parameter), given)
		// If another call may get through the function, the mistake is in this call. If this is
		// the only call, the warning goes where the run fails.
		at := arguments[i]
		d.Labels = c.label(u.neededBy, "it fails here")
		if b := c.Names.Binding(callee); t.Kind(function) == syntax.Function && b != nil && b.Owner == function && b.Reads == 1 {
			at, d.Labels = u.neededBy, c.label(arguments[i], "this is %s", given)
		}
		c.reportWillFail(at, d, callee, arguments[i])
		return
	}
}

func (c *checker) checkRecursion(call, function syntax.NodeID) {
	t := c.Tree
	callee := t.Child(call, 0)
	if function != c.function || !c.isAlwaysReached() || c.Types.Of(callee).Kinds&^callable != 0 {
		return
	}
	if t.Kind(callee) == syntax.Get && t.Kind(t.Child(callee, 0)) != syntax.This {
		return // the object may be nil, which is another failure
	}
	c.unconditional = false // no run gets past this call
	if c.Language.Rules.TailCalls && t.EndsWithCall(t.Child(function, 2), call) {
		return
	}
	c.reportWillFail(c.lastName(callee), diag.Diagnostic{
		Code:    diag.StackOverflow,
		Message: c.subject(callee) + " always calls itself, so the calls never end",
		Help:    "give it a base case: a condition under which it returns without this call",
	}, callee)
}

// A step is the use of a global, or a call, that a function is sure to reach.
type step struct {
	function, node syntax.NodeID
	// callee is the function that a call runs, and None for the use of a global.
	callee syntax.NodeID
}

func (c *checker) noteStep(n, callee syntax.NodeID) {
	if c.unconditional && c.dead == 0 && (c.function == syntax.None || c.isAlwaysReached()) {
		c.steps = append(c.steps, step{c.function, n, callee})
	}
}

// checkEarlyCalls finds top-level calls that reach a global whose definition is further
// down. From each call it searches the call graph, whose edges are the steps.
func (c *checker) checkEarlyCalls() {
	if c.Types.Open || !slices.ContainsFunc(c.steps, func(s step) bool { return s.callee == syntax.None }) {
		return
	}
	// This puts the top level's steps first, and each function's together.
	slices.SortStableFunc(c.steps, func(a, b step) int { return cmp.Compare(a.function, b.function) })
	// What is defined at one call is defined at those after it, so no function is entered twice.
	entered := make([]bool, len(c.steps))
	for _, top := range c.steps {
		if top.function != syntax.None {
			return
		}
		for pending := []syntax.NodeID{top.callee}; len(pending) > 0; {
			function := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			i, _ := slices.BinarySearchFunc(c.steps, function, func(s step, f syntax.NodeID) int { return cmp.Compare(s.function, f) })
			for ; i < len(c.steps) && c.steps[i].function == function && !entered[i]; i++ {
				entered[i] = true
				if s := c.steps[i]; s.callee != syntax.None {
					pending = append(pending, s.callee)
				} else {
					c.checkDefinedBy(top.node, s.node)
				}
			}
		}
	}
}

func (c *checker) checkDefinedBy(call, name syntax.NodeID) {
	t := c.Tree
	b := c.Names.Binding(name)
	if t.EndsBefore(b.Owner, call) {
		return
	}
	c.reportWillFail(name, diag.Diagnostic{
		Code:    diag.UnboundName,
		Message: fmt.Sprintf("`%s` is not yet defined when this code first runs", t.Name(name)),
		Labels:  append(c.label(call, "this call gets there"), c.label(b.Decl, "it is defined later, here")...),
		Help:    "move the definition above the call",
	}, name)
}
