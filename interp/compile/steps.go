package compile

import (
	"slices"

	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/vm"
)

// Code for a debugger has a Step wherever control comes to a line from another,
// or starts a function or a round of a loop. So a debugger needs no memory of
// where it has been in order to stop once on each visit to a line.

const noLine = -1

// step lets a debugger stop before a node, whose code comes next.
func (c *compiler) step(n syntax.NodeID) {
	if !c.Debug {
		return
	}
	t := c.tree
	kind := t.Kind(n)
	if kind == syntax.Var && t.Kind(t.Child(n, 1)) == syntax.Lambda {
		kind = syntax.Function
	}
	switch kind {
	case syntax.Block, syntax.Body, syntax.Sequence, syntax.While, syntax.For: // their parts are steps
	case syntax.Function, syntax.Class, syntax.Extern, syntax.Macro:
		if c.lineOf(n) != c.line {
			c.mark(n, vm.StepDeclaration)
		}
	default:
		if implied := kind.IsLeaf() && t.Has(n, syntax.Generated); !implied { // as the `false` of a skipped `when`
			c.enterLine(n)
		}
	}
}

// stepInExpression is step for the parts of an expression that are worth a stop
// when they have a line to themselves.
func (c *compiler) stepInExpression(n syntax.NodeID) {
	if !c.Debug {
		return
	}
	switch c.tree.Kind(n) {
	case syntax.Call, syntax.Assign, syntax.If:
		c.enterLine(n)
	}
}

// stepEachRound is step for the node that starts a loop's round.
func (c *compiler) stepEachRound(n syntax.NodeID) {
	c.line = noLine
	if kind := c.tree.Kind(n); c.Debug && kind != syntax.Body && kind != syntax.Sequence {
		c.enterLine(n)
	}
}

// shareStep lets the step of a node stand for the code on its line that comes next.
func (c *compiler) shareStep(n syntax.NodeID) {
	if c.Debug {
		c.line = c.lineOf(n)
	}
}

func (c *compiler) enterLine(n syntax.NodeID) {
	if line := c.lineOf(n); line != c.line || c.Hidden {
		c.line = line
		c.mark(n, vm.StepLine)
	}
}

func (c *compiler) mark(n syntax.NodeID, kind vm.StepKind) {
	if !c.Debug {
		return
	}
	if c.Hidden {
		kind = vm.StepMidLine
	}
	switch {
	case !c.Count:
		c.add(n, bytecode.Instruction{Op: bytecode.Step, Mode: uint8(kind), N: c.lineOf(n)})
	case kind == vm.StepLine:
		c.count(n, bytecode.Visits)
	case kind == vm.StepDeclaration:
		c.count(n, bytecode.Declarations)
	}
}

func (c *compiler) count(n syntax.NodeID, what bytecode.Counted) {
	if c.Count {
		c.add(n, bytecode.Instruction{Op: bytecode.Count, Mode: uint8(what)})
	}
}

// markReturn lets a breakpoint on the current function's closing brace stop it.
func (c *compiler) markReturn() {
	if !c.Debug || c.Hidden || c.Count {
		return
	}
	function := c.info.Node
	line := c.tree.File.Line(int(c.tree.Span(function).End) - 1)
	c.inScopeOfClosingBrace(func() {
		c.add(function, bytecode.Instruction{Op: bytecode.Step, Mode: uint8(vm.StepReturn), N: int32(line)})
	})
}

// inScopeOfClosingBrace emits code in which a debugger sees the names of the function's
// end, and not those of the `return` that leads there. In
//
//	fun f() { { var a; return; } var b; }
//
// the brace has no a. It has b, which hides any other b although it has no value.
func (c *compiler) inScopeOfClosingBrace(emit func()) {
	function := c.info.Node
	body := c.tree.Child(function, 2)
	outermost := c.firstInScope
	for ; outermost < len(c.inScope); outermost++ {
		owner := c.names.Scopes[c.names.Bindings[c.inScope[outermost].binding].Scope].Node
		if owner != function && owner != body {
			break
		}
	}
	atBrace, inner := scope{c.free, outermost}, slices.Clone(c.inScope[outermost:])
	c.closeScope(atBrace)
	c.tree.Definitions(body, func(declaration syntax.NodeID) {
		if id := c.names.Of[c.tree.Child(declaration, 0)]; c.variables[id].owner != c.info.Node {
			c.revealName(id)
		}
	})
	emit()
	c.closeScope(atBrace)
	for _, open := range inner {
		c.reveal(open.binding)
	}
}

func (c *compiler) lineOf(n syntax.NodeID) int32 {
	if c.Hidden {
		return noLine
	}
	return int32(c.tree.File.Line(int(c.tree.Span(n).Start)))
}

// lineAt returns the line that the code here shares with the jumps to a label, or noLine.
func (c *compiler) lineAt(l *label) int32 {
	if l.at != 0 && l.line != c.line {
		return noLine
	}
	return c.line
}
