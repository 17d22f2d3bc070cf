package lox

import "lectern/analysis/syntax"

// This file has the rules for the expressions that extensions add.

// commas reads the operands that the comma operator joins to a first one.
func (p *parser) commas(first syntax.NodeID, operand func(*parser) syntax.NodeID) syntax.NodeID {
	if p.token.kind != comma || !p.enabled.Has(commaExtension) {
		return first
	}
	base := len(p.stack)
	p.push(first)
	for p.accept(comma) {
		p.push(operand(p))
	}
	return p.collect(syntax.Sequence, p.Span(first).Start, base)
}

// initializer reads the value of a variable. In `var a = 1, b = 2;` a second
// declaration is meant, so the comma is not read as an operator.
func (p *parser) initializer() syntax.NodeID {
	value := p.assignment()
	if p.token.kind == comma {
		name := p.scanCode(p.token.end)
		if after := p.scanCode(name.end).kind; name.kind == identifier && (after == equal || after == comma || after == semicolon) {
			return value
		}
	}
	return p.commas(value, (*parser).assignment)
}

// conditional reads `a ? b : c`. It groups to the right, but reads a chain of them in a loop.
func (p *parser) conditional() syntax.NodeID {
	value, base := p.binary(orPrecedence), len(p.stack)
	for len(p.stack)-base <= 4*syntax.MaxDepth && p.accept(question) {
		p.push(value)
		p.enter()
		p.push(p.expression())
		p.leave()
		p.expect(wantConditionalColon)
		value = p.binary(orPrecedence)
	}
	for len(p.stack) > base {
		then := p.pop()
		condition := p.pop()
		value = p.withOp(syntax.Conditional, p.node(syntax.If, p.Span(condition).Start, condition, then, value))
	}
	return value
}

// updates holds the operator that each compound assignment and each step applies.
var updates = [kindCount]kind{
	plusEqual: plus, minusEqual: minus, starEqual: star, slashEqual: slash, percentEqual: percent,
	plusPlus: plus, minusMinus: minus,
}

// binaryOp returns the meaning of an infix operator.
func (p *parser) binaryOp(k kind) syntax.Op {
	if k == plus && p.enabled.Has(concatExtension) {
		return syntax.Concat
	}
	return infix[k].op
}

// effect reads an expression whose value is not used. Only there may `n++` and `n--` stand.
func (p *parser) effect() syntax.NodeID { return p.commas(p.step(), (*parser).step) }

// step reads `n++` as `n += 1`, or any other assignment.
func (p *parser) step() syntax.NodeID {
	n := p.assignment()
	operator := p.token
	if operator.kind != plusPlus && operator.kind != minusMinus {
		return n
	}
	target := p.target(n)
	p.accept(operator.kind)
	one := p.Mark(p.AddNumber(p.previous.span(), 1), syntax.Generated)
	n = p.node(syntax.Assign, p.Span(target).Start, target, one)
	p.Nodes[n].Op, p.Nodes[n].Value = infix[updates[operator.kind]].op, uint32(operator.start)
	return n
}

// index reads what follows the `[` after an operand.
func (p *parser) index(object syntax.NodeID) syntax.NodeID {
	p.enter()
	index := p.expression()
	p.leave()
	p.expect(wantIndexEnd)
	return p.node(syntax.Index, p.Span(object).Start, object, index)
}

// extensionPrimary reads a primary expression that plain Lox does not have.
func (p *parser) extensionPrimary() syntax.NodeID {
	switch {
	case p.token.kind == leftBracket:
		return p.list()
	case p.token.kind == stringHead:
		return p.interpolation()
	case p.token.kind == funWord && p.enabled.Has(lambdaExtension):
		start := p.token.start
		p.advance()
		parameters := p.parameters(wantLambdaParameters)
		body := p.block(wantLambdaBody)
		return p.node(syntax.Lambda, start, syntax.None, parameters, body)
	default:
		return p.missing(wantExpression)
	}
}

// atLambda reports whether the current token is a `fun` that has no name after it.
func (p *parser) atLambda() bool {
	return p.token.kind == funWord && p.enabled.Has(lambdaExtension) && p.peek().kind == leftParen
}

func (p *parser) list() syntax.NodeID {
	start, base := p.token.start, len(p.stack)
	p.advance()
	p.enter()
	for more := true; more && p.token.kind != rightBracket; more = p.accept(comma) {
		p.push(p.assignment())
	}
	p.leave()
	p.expect(wantListEnd)
	return p.collect(syntax.Array, start, base)
}

func (p *parser) interpolation() syntax.NodeID {
	start, base := p.token.start, len(p.stack)
	p.enter()
	for more := true; more; more = p.token.kind == stringMiddle {
		p.push(p.stringPart())
		p.push(p.expression())
	}
	p.leave()
	if p.token.kind == stringTail {
		p.push(p.stringPart())
	} else {
		p.fail(wantInterpolationEnd)
	}
	return p.collect(syntax.Interpolation, start, base)
}
