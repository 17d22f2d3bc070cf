package lox

import "lectern/analysis/syntax"

// This file has the rules for the statements and the members that extensions add.

// constant reads a `const` declaration. The resolver reports one that has no value.
func (p *parser) constant() syntax.NodeID {
	start := p.token.start
	p.advance()
	name, value := p.name(syntax.Decl, wantConstantName), syntax.None
	if p.token.kind != semicolon || p.token.isInserted() {
		p.expect(wantConstantValue)
		value = p.initializer()
	}
	p.expect(wantConstantEnd)
	return p.withOp(syntax.Const, p.node(syntax.Var, start, name, value))
}

// jump reads a `break` or a `continue`.
func (p *parser) jump(k syntax.Kind, end *expectation) syntax.NodeID {
	start := p.token.start
	p.advance()
	p.expect(end)
	return p.node(k, start)
}

func (p *parser) switchStatement() syntax.NodeID {
	start, base := p.token.start, len(p.stack)
	p.push(p.condition(wantSwitchStart, wantSwitchValueEnd))
	p.braced(caseRule, wantSwitchBody, wantSwitchEnd)
	return p.collect(syntax.Switch, start, base)
}

// switchCase reads a `case` or a `default`, and the statements up to the next.
func (p *parser) switchCase() syntax.NodeID {
	start, value := p.token.start, syntax.None
	if !p.accept(defaultWord) {
		p.expect(wantCase)
		value = p.assignment()
	}
	p.expect(wantCaseColon)
	bodyStart, base := p.previous.end, len(p.stack)
	outer := p.caseNesting
	p.caseNesting = p.nesting
	p.items(declarationRule)
	p.caseNesting = outer
	body := p.collect(syntax.Block, bodyStart, base)
	return p.node(syntax.Case, start, value, body)
}

// atNextCase reports whether the current token ends the statements of a case.
func (p *parser) atNextCase() bool {
	return (p.token.kind == caseWord || p.token.kind == defaultWord) && p.caseNesting == p.nesting && p.nesting > 0
}

// member reads a method, which extensions allow to be static, a getter, or both.
func (p *parser) member() syntax.NodeID {
	start := p.token.start
	if !p.atStatic() {
		return p.method(start)
	}
	p.advance()
	method := p.Mark(p.method(start), syntax.Static)
	if p.Op(method) == syntax.Initializer {
		p.Nodes[method].Op = syntax.NoOp // a static `init` is not special
	}
	return method
}

// atStatic reports whether the current token makes a method static. In `static() {}` it is the name.
func (p *parser) atStatic() bool {
	if !p.enabled.Has(staticExtension) {
		return false
	}
	if p.token.kind == identifier && p.spelling(p.token) == "static" {
		next := p.peek().kind
		return next == identifier || next == placeholder || next.isExtensionKeyword()
	}
	return p.token.kind == classWord
}

// getter reads what follows the name of a method that has no parameter list.
func (p *parser) getter(start int32, name syntax.NodeID) syntax.NodeID {
	parameters := p.Mark(p.node(syntax.List, p.previous.end), syntax.Generated)
	body := p.block(wantMethodBody)
	return p.withOp(syntax.Getter, p.node(syntax.Method, start, name, parameters, body))
}
