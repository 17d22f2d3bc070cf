package lox

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// maxArguments is the book's limit, on parameters too.
const maxArguments = 255

// A precedence says how tightly an infix operator binds. Other tokens have none.
type precedence uint8

const (
	_ precedence = iota
	orPrecedence
	andPrecedence
	equalityPrecedence
	comparisonPrecedence
	termPrecedence
	factorPrecedence
	unaryPrecedence // and tighter
)

var infix = [kindCount]struct {
	precedence precedence
	node       syntax.Kind
	op         syntax.Op
}{
	orWord:       {orPrecedence, syntax.Or, syntax.NoOp},
	andWord:      {andPrecedence, syntax.And, syntax.NoOp},
	equalEqual:   {equalityPrecedence, syntax.Binary, syntax.Equal},
	bangEqual:    {equalityPrecedence, syntax.Binary, syntax.NotEqual},
	less:         {comparisonPrecedence, syntax.Binary, syntax.Less},
	lessEqual:    {comparisonPrecedence, syntax.Binary, syntax.LessEqual},
	greater:      {comparisonPrecedence, syntax.Binary, syntax.Greater},
	greaterEqual: {comparisonPrecedence, syntax.Binary, syntax.GreaterEqual},
	plus:         {termPrecedence, syntax.Binary, syntax.Add},
	minus:        {termPrecedence, syntax.Binary, syntax.Subtract},
	star:         {factorPrecedence, syntax.Binary, syntax.Multiply},
	slash:        {factorPrecedence, syntax.Binary, syntax.Divide},
	percent:      {factorPrecedence, syntax.Binary, syntax.Modulo},
}

// precedenceOf returns how tightly the outermost operator of an expression binds.
func precedenceOf(t *syntax.Tree, n syntax.NodeID) precedence {
	switch t.Kind(n) {
	case syntax.Sequence, syntax.Assign, syntax.If:
		return 0
	case syntax.Or:
		return orPrecedence
	case syntax.And:
		return andPrecedence
	case syntax.Binary:
		s := scanner{text: t.File.Text, enabled: moduloExtension}
		return infix[s.scan(int32(t.Nodes[n].Value)).kind].precedence
	default:
		return unaryPrecedence
	}
}

func (p *parser) expression() syntax.NodeID { return p.commas(p.assignment(), (*parser).assignment) }

// assignment reads a chain of assignments in a loop, since it may be very long.
func (p *parser) assignment() syntax.NodeID {
	value := p.conditional()
	if !p.token.kind.assigns() {
		return value
	}
	operators := make([]token, 0, 4)
	for p.token.kind.assigns() && len(operators) <= 2*syntax.MaxDepth {
		operator := p.token
		operators = append(operators, operator)
		p.push(p.target(value))
		p.accept(operator.kind)
		value = p.conditional()
	}
	for _, operator := range slices.Backward(operators) {
		target := p.pop()
		value = p.withOp(p.binaryOp(updates[operator.kind]), p.node(syntax.Assign, p.Span(target).Start, target, value))
		p.Nodes[value].Value = uint32(operator.start)
	}
	return value
}

// target checks what stands before an `=`.
func (p *parser) target(n syntax.NodeID) syntax.NodeID {
	if k := p.Kind(n); k == syntax.Name || k == syntax.Get || k == syntax.Index || k == syntax.Error {
		return n
	}
	return p.badTarget(n)
}

// binary reads operands joined by operators that bind at least this tightly.
func (p *parser) binary(lowest precedence) syntax.NodeID {
	left := p.unary()
	for {
		t := p.token
		operator := infix[t.kind]
		if operator.precedence < lowest {
			return left
		}
		start := p.Span(left).Start
		if operator.node == syntax.Binary {
			p.advance()
			right := p.binary(operator.precedence + 1)
			left = p.node(syntax.Binary, start, left, right)
			p.Nodes[left].Op, p.Nodes[left].Value = p.binaryOp(t.kind), uint32(t.start)
			continue
		}
		base := len(p.stack)
		p.push(left)
		for p.accept(t.kind) {
			p.push(p.binary(operator.precedence + 1))
		}
		left = p.collect(operator.node, start, base)
	}
}

func (p *parser) unary() syntax.NodeID {
	t := p.token
	if t.kind != bang && t.kind != minus {
		return p.suffixes(p.primary())
	}
	op := syntax.Not
	if t.kind == minus {
		op = syntax.Negate
	}
	p.advance()
	p.enter()
	operand := p.unary()
	p.leave()
	n := p.node(syntax.Unary, t.start, operand)
	p.Nodes[n].Op = op
	return n
}

func (p *parser) suffixes(n syntax.NodeID) syntax.NodeID {
	for {
		switch {
		case p.accept(dot):
			property := p.name(syntax.Property, wantProperty)
			n = p.node(syntax.Get, p.Span(n).Start, n, property)
		case p.accept(leftParen):
			base := len(p.stack)
			p.push(n)
			p.enter()
			p.commaSeparated((*parser).assignment, "arguments", wantArgumentsEnd)
			p.leave()
			n = p.collect(syntax.Call, p.Span(n).Start, base)
		case p.accept(leftBracket):
			n = p.index(n)
		default:
			return n
		}
	}
}

// commaSeparated pushes the elements of a list, and reads its `)`.
func (p *parser) commaSeparated(element func(*parser) syntax.NodeID, noun string, end *expectation) {
	more := p.token.kind != rightParen
	for count := 0; more; count++ {
		if count == maxArguments {
			p.reportTooMany(noun)
		}
		p.push(element(p))
		more = p.accept(comma)
	}
	p.expect(end)
}

const codeTooManyArguments diag.Code = "too-many-arguments"

func (p *parser) reportTooMany(noun string) {
	p.Report(p.token.span(), diag.Diagnostic{
		Code:    codeTooManyArguments,
		Message: fmt.Sprintf("there are more than %d %s here", maxArguments, noun),
		Help:    "pass the values as the fields of an instance",
		Book:    p.bookMessage(p.token, fmt.Sprintf("Can't have more than %d %s.", maxArguments, noun)),
	})
}

func (p *parser) primary() syntax.NodeID {
	t := p.token
	switch t.kind {
	case identifier:
		return p.name(syntax.Name, wantExpression)
	case number:
		p.advance()
		return p.Mark(p.AddDecimal(t.span(), p.spelling(t)), p.damage)
	case stringLiteral:
		return p.stringPart()
	case trueWord:
		return p.leaf(syntax.True)
	case falseWord:
		return p.leaf(syntax.False)
	case nilWord:
		return p.leaf(syntax.Nil)
	case thisWord:
		return p.leaf(syntax.This)
	case superWord:
		p.advance()
		this := p.Mark(p.node(syntax.This, t.start), syntax.Generated)
		p.expect(wantSuperDot)
		method := p.name(syntax.Property, wantSuperMethod)
		return p.node(syntax.Super, t.start, this, method)
	case leftParen:
		p.advance()
		p.enter()
		inner := p.expression()
		p.leave()
		p.expect(wantGroupEnd)
		return p.node(syntax.Group, t.start, inner)
	default:
		return p.extensionPrimary()
	}
}
