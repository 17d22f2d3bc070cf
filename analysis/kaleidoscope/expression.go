package kaleidoscope

import (
	"fmt"
	"slices"
	"strconv"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

func (r *reading) expression() syntax.NodeID { return r.binary(1) }

// enclosed reads an expression that some token must follow.
func (r *reading) enclosed() syntax.NodeID {
	r.awaited++
	n := r.expression()
	r.awaited--
	return n
}

// binary reads operands joined by operators of at least this precedence.
func (r *reading) binary(least int) syntax.NodeID {
	left := r.operand()
	for r.token.kind == tokenOperator && !r.tree.TooDeep() {
		precedence, foreign := r.infix()
		if precedence < least {
			break
		}
		if foreign {
			left = r.foreignBinary(left, precedence)
			continue
		}
		operator := r.advance()
		left = r.combine(left, operator, r.binary(precedence+1))
	}
	return left
}

func (r *reading) combine(left syntax.NodeID, operator token, right syntax.NodeID) syntax.NodeID {
	start := r.tree.Span(left).Start
	switch {
	case r.operators.called[operator.char]:
		callee := r.tree.AddName(syntax.Name, operator.span, binaryWord+string(operator.char))
		return r.add(syntax.Call, syntax.OperatorCall, start, callee, left, right)
	case operator.char != '=':
		node := syntax.Node{Kind: syntax.Binary, Op: builtinOps[operator.char], Span: r.spanFrom(start), Value: uint32(operator.span.Start)}
		return r.tree.Add(node, left, right)
	case r.tree.Kind(r.tree.Unwrap(left)) == syntax.Name:
		return r.add(syntax.Assign, syntax.NoOp, start, left, right)
	}
	if !r.tree.Has(left, syntax.Damaged) {
		r.complainOfTarget(left, operator)
	}
	return r.add(syntax.Error, syntax.NoOp, start, left, right)
}

func (r *reading) complainOfTarget(target syntax.NodeID, operator token) {
	d := diag.Diagnostic{
		Code:    diag.BadAssignment,
		Message: "the left side of this `=` is not a variable",
		Labels:  []diag.Label{{Location: r.tree.Location(target), Message: "this is the left side"}},
		Help:    "`=` assigns; to compare, use `<` and `>`",
	}
	if r.tree.Kind(target) == syntax.Assign {
		d.Help = "`=` groups to the left, so write `a = (b = 3)`"
	}
	r.complain(operator.span, d)
}

// atOperand reports whether the next token can start an operand.
func (r *reading) atOperand() bool {
	switch r.token.kind {
	case tokenName, tokenNumber, tokenOpen, tokenIf, tokenFor, tokenVar:
		return true
	case tokenOperator:
		return r.operators.prefix[r.token.char] || !isClosingBracket(r.token.char)
	}
	return false
}

func (r *reading) operand() syntax.NodeID {
	t := r.token
	switch {
	case r.tree.TooDeep() || !r.atOperand() || r.failure != nil && r.next > r.first && r.startsOver():
		return r.missingOperand()
	case t.kind == tokenNumber:
		r.advance()
		value, _ := strconv.ParseFloat(r.textOf(t), 64) // too large a number is infinity
		if t.is(mended | invented) {
			return r.add(syntax.Error, syntax.NoOp, t.span.Start)
		}
		return r.tree.AddNumber(t.span, value)
	case t.kind == tokenName && r.at(r.next+1).kind != tokenOpen && !r.atReturn():
		if r.advance(); r.scope[r.textOf(t)] == 0 {
			r.doubt(diag.UnknownVariable, t)
		}
		return r.tree.AddName(syntax.Name, t.span, r.textOf(t))
	case r.nesting == syntax.MaxNesting:
		r.tree.ReportTooDeep(t.span, syntax.MaxNesting)
		return r.missingOperand()
	}
	r.nesting++
	n := r.nested()
	r.nesting--
	return n
}

// startsOver reports whether, after a failure, the next token begins an item of its own.
func (r *reading) startsOver() bool { return r.token.is(startsLine) && r.atParagraph() }

// missingOperand returns a node for the gap, where an editor's cursor is likely to be.
func (r *reading) missingOperand() syntax.NodeID {
	r.failOperand()
	start := r.end
	r.end = max(start, r.token.span.Start)
	return r.add(syntax.Error, syntax.NoOp, start)
}

func (r *reading) nested() syntax.NodeID {
	switch r.token.kind {
	case tokenName:
		if r.atReturn() {
			return r.foreignReturn()
		}
		return r.call()
	case tokenOpen:
		return r.group()
	case tokenIf:
		return r.conditional()
	case tokenFor:
		return r.loop()
	case tokenVar:
		return r.variables()
	}
	if !r.operators.prefix[r.token.char] {
		return r.foreignPrefix()
	}
	operator := r.advance()
	callee := r.tree.AddName(syntax.Name, operator.span, prefixWord+string(operator.char))
	return r.add(syntax.Call, syntax.PrefixCall, operator.span.Start, callee, r.operand())
}

func (r *reading) group() syntax.NodeID {
	open, outer := r.advance(), r.opener
	r.opener = open
	inner := r.enclosed()
	r.expect(tokenClose, open, "this bracketed expression needs a `)` at its end")
	r.opener = outer
	return r.add(syntax.Group, syntax.NoOp, open.span.Start, inner)
}

func (r *reading) call() syntax.NodeID {
	name := r.advance()
	r.checkAdjacent(name)
	arity, declared := r.arity(r.textOf(name))
	if !declared && !r.lostHead {
		r.doubt(diag.UnknownFunction, name)
	}
	children := append(make([]syntax.NodeID, 0, 4), r.tree.AddName(syntax.Name, name.span, r.textOf(name)))
	open, outer := r.advance(), r.opener
	r.opener = open
	for more := r.token.kind != tokenClose; more; more = r.accept(tokenComma) {
		children = append(children, r.enclosed())
	}
	r.expect(tokenClose, open, "this call needs a `)` after its arguments")
	r.opener = outer
	if declared && arity != len(children)-1 && !r.lostHead {
		r.doubt(diag.ArgumentCount, name)
	}
	return r.add(syntax.Call, syntax.NoOp, name.span.Start, children...)
}

// checkAdjacent notes a gap between a function's name and the bracket after it.
func (r *reading) checkAdjacent(name token) {
	if r.token.span.Start != name.span.End {
		r.oddness++
	}
}

func (r *reading) arity(name string) (count int, declared bool) {
	if len(r.items) > 0 && r.items[0].name == name {
		return len(r.items[0].parameters), true
	}
	if count, declared = r.arities[name]; declared {
		return count, true
	}
	if g := r.env.Lookup(name); g != nil && g.Origin == lang.FromProgram {
		return len(g.Parameters), true
	}
	return 0, false
}

// conditional reads a chain of `else if` in a loop, since that is not nesting.
func (r *reading) conditional() syntax.NodeID {
	type branch struct {
		start           int32
		condition, then syntax.NodeID
	}
	chain := make([]branch, 0, 4)
	for r.token.kind == tokenIf && !r.tree.TooDeep() {
		keyword := r.advance()
		condition := r.condition()
		r.expect(tokenThen, keyword, "this `if` needs a `then` after its condition")
		chain = append(chain, branch{keyword.span.Start, condition, r.enclosed()})
		if r.expect(tokenElse, keyword, "this `if` needs an `else`"); r.failure != nil && r.startsOver() {
			break
		}
	}
	n := r.expression()
	for _, b := range slices.Backward(chain) {
		n = r.add(syntax.If, syntax.NoOp, b.start, b.condition, b.then, n)
	}
	return n
}

func (r *reading) condition() syntax.NodeID {
	n := r.enclosed()
	return r.tree.Add(syntax.Node{Kind: syntax.Unary, Op: syntax.NonZero, Flags: syntax.Generated, Span: r.tree.Span(n)}, n)
}

func (r *reading) loop() syntax.NodeID {
	keyword := r.advance()
	decl, name := r.variableName(keyword)
	if r.token.isOperator('=') {
		r.advance()
	} else {
		r.fail(tokenOperator, keyword, "this `for` needs an `=` and a first value after its variable")
	}
	counter := r.add(syntax.Var, syntax.NoOp, r.tree.Span(decl).Start, decl, r.enclosed())
	r.bind(name)
	r.expect(tokenComma, keyword, "this `for` needs a `,` and a test after its first value")
	test, step := r.condition(), syntax.None
	if r.accept(tokenComma) {
		step = r.enclosed()
	}
	r.expect(tokenIn, keyword, "this `for` needs an `in` before its body")
	body := r.body(keyword)
	r.unbind(name)
	return r.add(syntax.Repeat, syntax.NoOp, keyword.span.Start, counter, test, step, body)
}

// body reads the body of a `for` or a `var`.
func (r *reading) body(keyword token) syntax.NodeID {
	outer := r.opener
	if r.token.indent > keyword.indent {
		r.opener = keyword
	}
	n := r.expression()
	r.opener = outer
	return n
}

func (r *reading) variables() syntax.NodeID {
	keyword := r.advance()
	var vars []syntax.NodeID
	var names []string
	for more := true; more; more = r.accept(tokenComma) {
		decl, name := r.variableName(keyword)
		var value syntax.NodeID
		if r.token.isOperator('=') {
			r.advance()
			value = r.enclosed()
		} else {
			value = r.tree.Mark(r.tree.AddNumber(r.tree.Span(decl), 0), syntax.Generated)
		}
		vars = append(vars, r.add(syntax.Var, syntax.NoOp, r.tree.Span(decl).Start, decl, value))
		names = append(names, name)
		r.bind(name)
	}
	list := r.add(syntax.List, syntax.NoOp, r.tree.Span(vars[0]).Start, vars...)
	r.expect(tokenIn, keyword, "this `var` needs an `in` before its body")
	body := r.body(keyword)
	r.unbind(names...)
	return r.add(syntax.Let, syntax.InOrder, keyword.span.Start, list, body)
}

func (r *reading) variableName(keyword token) (decl syntax.NodeID, name string) {
	span := source.Span{Start: r.end, End: r.end}
	if r.token.kind == tokenName {
		span = r.advance().span
	} else {
		r.fail(tokenName, keyword, fmt.Sprintf("this `%s` needs a variable's name", keyword.kind.spelling()))
	}
	name = r.tree.File.Slice(span)
	return r.tree.AddName(syntax.Decl, span, name), name
}

func (r *reading) bind(names ...string) {
	for _, name := range names {
		r.scope[name]++
	}
}

func (r *reading) unbind(names ...string) {
	for _, name := range names {
		r.scope[name]--
	}
}
