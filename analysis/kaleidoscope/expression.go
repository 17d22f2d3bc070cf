package kaleidoscope

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

func (g *grammar) expression() syntax.NodeID { return g.binary(1) }

// binary reads operands joined by operators of at least this precedence, by precedence climbing.
func (g *grammar) binary(least int) syntax.NodeID {
	left := g.operand()
	for g.token.kind == tokenOperator && !g.tree.TooDeep() {
		precedence := int(g.operators.precedence[g.token.char])
		if precedence < least {
			break
		}
		operator := g.advance()
		left = g.combine(left, operator, g.binary(precedence+1))
	}
	return left
}

func (g *grammar) combine(left syntax.NodeID, operator token, right syntax.NodeID) syntax.NodeID {
	start := g.tree.Span(left).Start
	switch {
	case g.operators.called[operator.char]:
		callee := g.tree.AddName(syntax.Name, operator.span, binaryWord+string(operator.char))
		return g.add(syntax.Call, syntax.OperatorCall, start, callee, left, right)
	case operator.char != '=':
		node := syntax.Node{Kind: syntax.Binary, Op: builtinOps[operator.char], Span: g.spanFrom(start), Value: uint32(operator.span.Start)}
		return g.tree.Add(node, left, right)
	case g.tree.Kind(g.tree.Unwrap(left)) == syntax.Name:
		return g.add(syntax.Assign, syntax.NoOp, start, left, right)
	}
	if !g.tree.Has(left, syntax.Damaged) {
		g.reportTarget(left, operator)
	}
	return g.add(syntax.Error, syntax.NoOp, start, left, right)
}

func (g *grammar) reportTarget(target syntax.NodeID, operator token) {
	d := diag.Diagnostic{
		Code:    diag.BadAssignment,
		Message: "the left side of this `=` is not a variable",
		Labels:  []diag.Label{{Location: g.tree.Location(target), Message: "this is the left side"}},
		Help:    "`=` assigns; to compare, use `<` and `>`",
	}
	if g.tree.Kind(target) == syntax.Assign {
		d.Help = "`=` groups to the left, so write `a = (b = 3)`"
	}
	g.tree.Report(operator.span, d)
}

// atOperand reports whether the next token starts one.
func (g *grammar) atOperand() bool {
	if g.token.kind == tokenOperator {
		return g.operators.prefix[g.token.char]
	}
	return g.token.mayStartOperand()
}

func (g *grammar) operand() syntax.NodeID {
	if g.tree.TooDeep() || !g.atOperand() {
		return g.missingOperand()
	}
	t := g.advance()
	switch {
	case t.kind == tokenNumber:
		return g.tree.AddDecimal(t.span, g.textOf(t))
	case t.kind == tokenName && g.token.kind != tokenOpen:
		return g.tree.AddName(syntax.Name, t.span, g.textOf(t))
	case g.nesting == syntax.MaxNesting:
		g.tree.ReportTooDeep(t.span, syntax.MaxNesting)
		return g.missingOperand()
	}
	g.nesting++
	n := g.nested(t)
	g.nesting--
	return n
}

// missingOperand returns an Error that spans the gap, where an editor's cursor is likely to be.
func (g *grammar) missingOperand() syntax.NodeID {
	g.fail(tokenNumber, token{}, "")
	start := g.end
	g.end = max(start, g.token.span.Start)
	return g.add(syntax.Error, syntax.NoOp, start)
}

// nested reads the rest of an operand that holds others.
func (g *grammar) nested(first token) syntax.NodeID {
	switch first.kind {
	case tokenName:
		return g.call(first)
	case tokenOpen:
		return g.group(first)
	case tokenIf:
		return g.conditional(first)
	case tokenFor:
		return g.loop(first)
	case tokenVar:
		return g.variables(first)
	}
	callee := g.tree.AddName(syntax.Name, first.span, prefixWord+string(first.char))
	return g.add(syntax.Call, syntax.PrefixCall, first.span.Start, callee, g.operand())
}

func (g *grammar) group(open token) syntax.NodeID {
	inner := g.expression()
	g.expect(tokenClose, open, "this bracketed expression needs a `)` at its end")
	return g.add(syntax.Group, syntax.NoOp, open.span.Start, inner)
}

func (g *grammar) call(name token) syntax.NodeID {
	open, first := g.advance(), len(g.children)
	g.push(g.tree.AddName(syntax.Name, name.span, g.textOf(name)))
	for more := g.token.kind != tokenClose; more; more = g.accept(tokenComma) {
		g.push(g.expression())
	}
	g.expect(tokenClose, open, "this call needs a `)` after its arguments")
	return g.addParent(syntax.Call, name.span.Start, first)
}

// conditional reads a chain of `else if` in a loop, since that is not nesting.
func (g *grammar) conditional(keyword token) syntax.NodeID {
	type branch struct {
		start           int32
		condition, then syntax.NodeID
	}
	chain := make([]branch, 0, 4)
	for {
		condition := g.condition()
		g.expect(tokenThen, keyword, "this `if` needs a `then` after its condition")
		chain = append(chain, branch{keyword.span.Start, condition, g.expression()})
		g.expect(tokenElse, keyword, "this `if` needs an `else`")
		if g.token.kind != tokenIf || g.tree.TooDeep() {
			break
		}
		keyword = g.advance()
	}
	n := g.expression()
	for _, b := range slices.Backward(chain) {
		n = g.add(syntax.If, syntax.NoOp, b.start, b.condition, b.then, n)
	}
	return n
}

func (g *grammar) condition() syntax.NodeID {
	n := g.expression()
	return g.tree.Add(syntax.Node{Kind: syntax.Unary, Op: syntax.NonZero, Flags: syntax.Generated, Span: g.tree.Span(n)}, n)
}

func (g *grammar) loop(keyword token) syntax.NodeID {
	name := g.name(keyword, "a variable's name")
	if g.token.isOperator('=') {
		g.advance()
	} else {
		g.fail(tokenOperator, keyword, "this `for` needs an `=` and a first value after its variable")
	}
	counter := g.add(syntax.Var, syntax.NoOp, g.tree.Span(name).Start, name, g.expression())
	g.expect(tokenComma, keyword, "this `for` needs a `,` and a test after its first value")
	test, step := g.condition(), syntax.None
	if g.accept(tokenComma) {
		step = g.expression()
	}
	g.expect(tokenIn, keyword, "this `for` needs an `in` before its body")
	return g.add(syntax.Repeat, syntax.NoOp, keyword.span.Start, counter, test, step, g.expression())
}

func (g *grammar) variables(keyword token) syntax.NodeID {
	first := len(g.children)
	for more := true; more; more = g.accept(tokenComma) {
		g.push(g.variable(keyword))
	}
	list := g.addParent(syntax.List, g.tree.Span(g.children[first]).Start, first)
	g.expect(tokenIn, keyword, "this `var` needs an `in` before its body")
	return g.add(syntax.Let, syntax.InOrder, keyword.span.Start, list, g.expression())
}

func (g *grammar) variable(keyword token) syntax.NodeID {
	name := g.name(keyword, "a variable's name")
	var value syntax.NodeID
	if g.token.isOperator('=') {
		g.advance()
		value = g.expression()
	} else {
		value = g.tree.Mark(g.tree.AddNumber(g.tree.Span(name), 0), syntax.Generated)
	}
	return g.add(syntax.Var, syntax.NoOp, g.tree.Span(name).Start, name, value)
}
