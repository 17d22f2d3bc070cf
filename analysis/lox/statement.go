package lox

import (
	"slices"

	"lectern/analysis/syntax"
)

func (p *parser) program() {
	p.resumeAfter(p.beforeCode())
	for p.token.kind != endOfFile && p.token.kind != halt {
		p.item(declarationRule)
	}
}

func (p *parser) declaration() syntax.NodeID {
	switch start := p.token.start; {
	case p.token.kind == varWord:
		return p.variable()
	case p.token.kind == constWord:
		return p.constant()
	case !p.atLambda() && p.accept(funWord):
		name := p.name(syntax.Decl, wantFunctionName)
		return p.function(syntax.Function, start, name, wantFunctionParameters, wantFunctionBody)
	case p.accept(classWord):
		return p.class(start)
	default:
		return p.statement()
	}
}

func (p *parser) variable() syntax.NodeID {
	start := p.token.start
	p.advance()
	name, initializer := p.name(syntax.Decl, wantVariableName), syntax.None
	if p.accept(equal) {
		initializer = p.initializer()
	}
	p.expect(wantVariableEnd)
	return p.node(syntax.Var, start, name, initializer)
}

// function reads what follows the name of a function or a method.
func (p *parser) function(k syntax.Kind, start int32, name syntax.NodeID, wantParameters, wantBody *expectation) syntax.NodeID {
	parameters := p.parameters(wantParameters)
	body := p.block(wantBody)
	return p.node(k, start, name, parameters, body)
}

func (p *parser) parameters(open *expectation) syntax.NodeID {
	start, base := p.token.start, len(p.stack)
	p.expect(open)
	p.commaSeparated((*parser).parameter, "parameters", wantParametersEnd)
	return p.collect(syntax.List, start, base)
}

func (p *parser) parameter() syntax.NodeID { return p.name(syntax.Decl, wantParameter) }

func (p *parser) class(start int32) syntax.NodeID {
	base := len(p.stack)
	p.push(p.name(syntax.Decl, wantClassName))
	if p.accept(less) {
		p.push(p.name(syntax.Name, wantSuperclass))
	} else {
		p.push(p.omitted())
	}
	p.braced(methodRule, wantClassBody, wantClassEnd)
	return p.collect(syntax.Class, start, base)
}

func (p *parser) method(start int32) syntax.NodeID {
	name := p.name(syntax.Property, wantMethodName)
	if p.token.kind == leftBrace && p.enabled.Has(gettersExtension) && p.Name(name) != "init" {
		return p.getter(start, name)
	}
	method := p.function(syntax.Method, start, name, wantMethodParameters, wantMethodBody)
	if p.Name(name) == "init" {
		p.Nodes[method].Op = syntax.Initializer
	}
	return method
}

func (p *parser) block(open *expectation) syntax.NodeID {
	start, base := p.token.start, len(p.stack)
	p.braced(declarationRule, open, wantBlockEnd)
	return p.collect(syntax.Block, start, base)
}

// braced pushes the items between a pair of braces.
func (p *parser) braced(item rule, open, end *expectation) {
	p.expect(open)
	p.enter()
	p.items(item)
	p.leave()
	p.expect(end)
}

// items pushes declarations, methods or cases, up to a `}`.
func (p *parser) items(item rule) {
	for !p.token.kind.endsItems() && (item == caseRule || !p.atNextCase()) {
		p.item(item)
	}
}

func (p *parser) statement() syntax.NodeID {
	switch start := p.token.start; p.token.kind {
	case leftBrace:
		return p.block(wantFunctionBody)
	case ifWord:
		return p.ifChain()
	case whileWord:
		condition := p.condition(wantWhileStart, wantWhileEnd)
		return p.node(syntax.While, start, condition, p.body())
	case forWord:
		return p.forLoop()
	case printWord:
		p.advance()
		value := p.expression()
		p.expect(wantPrintEnd)
		return p.node(syntax.Print, start, value)
	case returnWord:
		p.advance()
		value := p.optional((*parser).expression, wantReturnEnd)
		return p.node(syntax.Return, start, value)
	case breakWord:
		return p.jump(syntax.Break, wantBreakEnd)
	case continueWord:
		return p.jump(syntax.Continue, wantContinueEnd)
	case switchWord:
		return p.switchStatement()
	default:
		if !p.token.kind.startsExpression() && !p.atLambda() {
			return p.missing(wantStatement)
		}
		return p.expressionStatement()
	}
}

func (p *parser) expressionStatement() syntax.NodeID {
	value := p.effect()
	if !p.options.Interactive || p.token.kind != endOfFile {
		p.expect(wantStatementEnd)
	}
	return p.node(syntax.Statement, p.Span(value).Start, value)
}

// optional reads an expression that may be left out, and the token that ends it.
func (p *parser) optional(expression func(*parser) syntax.NodeID, end *expectation) syntax.NodeID {
	value := syntax.None
	if p.token.kind != end.kind {
		value = expression(p)
	}
	p.expect(end)
	return value
}

// body reads the statement that an `if`, an `else` or a loop governs.
func (p *parser) body() syntax.NodeID {
	if p.token.kind == leftBrace {
		return p.statement() // a block counts its own level
	}
	p.enter()
	n := p.statement()
	p.leave()
	return n
}

// condition reads a keyword and the expression in parentheses after it.
func (p *parser) condition(open, end *expectation) syntax.NodeID {
	p.advance()
	p.expect(open)
	condition := p.expression()
	p.expect(end)
	return condition
}

// ifChain reads an `if` and its `else if`s in a loop, since there may be very many.
func (p *parser) ifChain() syntax.NodeID {
	base, otherwise := len(p.stack), syntax.None
	starts := append(make([]int32, 0, 8), p.token.start)
	p.clause()
	for p.accept(elseWord) {
		if p.token.kind != ifWord {
			p.recoverable(branchRule)
			otherwise = p.pop()
			break
		}
		starts = append(starts, p.token.start)
		p.recoverable(clauseRule)
	}
	for i, start := range slices.Backward(starts) {
		otherwise = p.node(syntax.If, start, p.stack[base+2*i], p.stack[base+2*i+1], otherwise)
	}
	p.stack = p.stack[:base]
	return otherwise
}

// clause pushes the condition and the body of one `if`.
func (p *parser) clause() {
	p.push(p.condition(wantIfStart, wantIfEnd))
	p.push(p.body())
}

func (p *parser) forLoop() syntax.NodeID {
	start, initializer := p.token.start, syntax.None
	p.advance()
	p.expect(wantForStart)
	if p.token.kind == varWord {
		initializer = p.variable()
	} else if !p.accept(semicolon) {
		initializer = p.expressionStatement()
	}
	condition := p.optional((*parser).expression, wantForCondition)
	step := p.optional((*parser).effect, wantForEnd)
	return p.node(syntax.For, start, initializer, condition, step, p.body())
}
