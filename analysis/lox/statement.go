package lox

import "lectern/analysis/syntax"

// declaration pushes one item of a program or a block.
func (p *parser) declaration() {
	switch start := p.token.start; {
	case p.token.kind == varWord:
		p.push(p.variable())
	case p.accept(funWord):
		name := p.name(syntax.Decl, wantFunctionName)
		p.push(p.function(syntax.Node{Kind: syntax.Function}, start, name, wantFunctionParameters, wantFunctionBody))
	case p.accept(classWord):
		p.push(p.class(start))
	default:
		p.push(p.statement())
	}
}

func (p *parser) variable() syntax.NodeID {
	start := p.token.start
	p.advance()
	name, initializer := p.name(syntax.Decl, wantVariableName), syntax.None
	if p.accept(equal) {
		initializer = p.expression()
	}
	p.expect(wantVariableEnd)
	return p.node(syntax.Node{Kind: syntax.Var}, start, name, initializer)
}

// function reads what follows the name of a function or a method.
func (p *parser) function(node syntax.Node, start int32, name syntax.NodeID, wantParameters, wantBody *expectation) syntax.NodeID {
	listStart, base := p.token.start, len(p.stack)
	if p.expect(wantParameters); p.token.kind != halt {
		p.commaSeparated((*parser).parameter, "parameters", wantParametersEnd)
	}
	parameters := p.collect(syntax.Node{Kind: syntax.List}, listStart, base)
	body := p.block(wantBody)
	return p.node(node, start, name, parameters, body)
}

func (p *parser) parameter() syntax.NodeID { return p.name(syntax.Decl, wantParameter) }

func (p *parser) class(start int32) syntax.NodeID {
	base := len(p.stack)
	p.push(p.name(syntax.Decl, wantClassName))
	superclass := syntax.None
	if p.accept(less) {
		superclass = p.name(syntax.Name, wantSuperclass)
	}
	p.push(superclass)
	p.braced((*parser).method, wantClassBody, wantClassEnd)
	return p.collect(syntax.Node{Kind: syntax.Class}, start, base)
}

// method pushes one item of a class.
func (p *parser) method() {
	start, node := p.token.start, syntax.Node{Kind: syntax.Method}
	name := p.name(syntax.Property, wantMethodName)
	if p.Name(name) == "init" {
		node.Op = syntax.Initializer
	}
	p.push(p.function(node, start, name, wantMethodParameters, wantMethodBody))
}

func (p *parser) block(open *expectation) syntax.NodeID {
	start, base := p.token.start, len(p.stack)
	p.braced(nil, open, wantBlockEnd)
	return p.collect(syntax.Node{Kind: syntax.Block}, start, base)
}

// braced pushes the items between a pair of braces.
func (p *parser) braced(item func(*parser), open, end *expectation) {
	p.expect(open)
	p.enter()
	for p.token.kind != rightBrace && p.token.kind != endOfFile && p.token.kind != halt {
		if item == nil {
			p.recovering((*parser).declaration)
		} else {
			item(p)
		}
	}
	p.leave()
	p.expect(end)
}

func (p *parser) statement() syntax.NodeID {
	switch start := p.token.start; p.token.kind {
	case leftBrace:
		return p.block(wantFunctionBody)
	case ifWord:
		return p.ifChain()
	case whileWord:
		condition := p.condition(wantWhileStart, wantWhileEnd)
		return p.node(syntax.Node{Kind: syntax.While}, start, condition, p.body())
	case forWord:
		return p.forLoop()
	case printWord:
		p.advance()
		value := p.expression()
		p.expect(wantPrintEnd)
		return p.node(syntax.Node{Kind: syntax.Print}, start, value)
	case returnWord:
		p.advance()
		value := p.expressionBefore(wantReturnEnd)
		return p.node(syntax.Node{Kind: syntax.Return}, start, value)
	default:
		return p.expressionStatement()
	}
}

func (p *parser) expressionStatement() syntax.NodeID {
	value := p.expression()
	if !p.options.Interactive || p.token.kind != endOfFile {
		p.expect(wantStatementEnd)
	}
	return p.node(syntax.Node{Kind: syntax.Statement}, p.Span(value).Start, value)
}

// expressionBefore reads an expression that may be left out, and the token that ends it.
func (p *parser) expressionBefore(end *expectation) syntax.NodeID {
	value := syntax.None
	if p.token.kind != end.kind {
		value = p.expression()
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
	var starts []int32
	for {
		starts = append(starts, p.token.start)
		p.push(p.condition(wantIfStart, wantIfEnd))
		p.push(p.body())
		if !p.accept(elseWord) {
			break
		}
		if p.token.kind != ifWord {
			otherwise = p.body()
			break
		}
	}
	for i := len(starts) - 1; i >= 0; i-- {
		otherwise = p.node(syntax.Node{Kind: syntax.If}, starts[i], p.stack[base+2*i], p.stack[base+2*i+1], otherwise)
	}
	p.stack = p.stack[:base]
	return otherwise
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
	condition := p.expressionBefore(wantForCondition)
	step := p.expressionBefore(wantForEnd)
	return p.node(syntax.Node{Kind: syntax.For}, start, initializer, condition, step, p.body())
}
