package kaleidoscope

import (
	"fmt"
	"strconv"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

const (
	codeBadOperator         diag.Code = "bad-operator"
	codeIgnoredOperatorBody diag.Code = "ignored-operator-body"
)

// An item is a top-level item whose node is not made yet.
type item struct {
	keyword                kind // tokenEnd for an expression
	span                   source.Span
	name, parameters, body syntax.NodeID

	// operator is the character of one, and precedence is 0 unless it is binary.
	operator   byte
	precedence int
	// miscounted is for an operator with the wrong number of parameters.
	miscounted bool
}

func (it *item) node(tree *syntax.Builder) syntax.NodeID {
	switch it.keyword {
	case tokenDef:
		return tree.Add(syntax.Node{Kind: syntax.Function, Span: it.span, Value: uint32(it.precedence)}, it.name, it.parameters, it.body)
	case tokenExtern:
		return tree.Add(syntax.Node{Kind: syntax.Extern, Span: it.span}, it.name, it.parameters, it.body)
	}
	return tree.Add(syntax.Node{Kind: syntax.Print, Op: syntax.Result, Span: it.span}, it.body)
}

func (g *grammar) item() {
	start := g.token.span.Start
	var it item
	switch {
	case g.token.kind == tokenSemicolon:
		return
	case g.token.startsDeclaration():
		it = g.declaration()
	case g.atOperand():
		it.body = g.expression()
	default:
		g.fail(tokenEnd, token{}, "")
		g.advance()
		return
	}
	it.span = g.spanFrom(start)
	g.items = append(g.items, it)
}

func (g *grammar) declaration() item {
	keyword := g.advance()
	it := g.head(keyword)
	if it.operator != 0 && it.precedence == 0 {
		g.operators = g.operators.with(it.operator, 0) // a prefix operator may use itself
	}
	if keyword.kind == tokenExtern {
		return it
	}
	it.body = g.expression()
	if it.precedence > 0 {
		g.operators = g.operators.with(it.operator, it.precedence)
		g.warnOfIgnoredBody(it)
	}
	return it
}

func (g *grammar) head(keyword token) item {
	it := item{keyword: keyword.kind}
	if g.token.kind != tokenUnary && g.token.kind != tokenBinary {
		it.name = g.name(keyword, "the function's name")
		it.parameters = g.parameters(keyword)
		return it
	}
	word := g.advance()
	if g.token.kind != tokenOperator {
		g.fail(tokenOperator, word, fmt.Sprintf("`%s` needs an operator character after it", word.kind.spelling()))
		it.name, it.parameters = g.missingName(), g.parameters(keyword)
		return it
	}
	operator, operands := g.advance(), 1
	it.operator, it.name = operator.char, g.tree.AddName(syntax.Decl, operator.span, word.kind.spelling()+string(operator.char))
	if word.kind == tokenBinary {
		it.precedence, operands = g.precedence(), 2
	}
	it.parameters = g.parameters(keyword)
	if count := len(g.tree.Children(it.parameters)); count != operands && g.failure == nil {
		it.miscounted = true
		g.tree.Report(g.tree.Span(it.parameters), diag.Diagnostic{
			Code:    codeBadOperator,
			Message: fmt.Sprintf("`%s` needs %s, but has %d", g.tree.Name(it.name), diag.Plural(operands, "parameter"), count),
			Help:    "a `unary` operator has one operand, and a `binary` one has two",
		})
	}
	return it
}

// name reads the name that a keyword declares.
func (g *grammar) name(keyword token, what string) syntax.NodeID {
	if g.token.kind != tokenName {
		g.fail(tokenName, keyword, fmt.Sprintf("this `%s` needs %s", keyword.kind.spelling(), what))
		return g.missingName()
	}
	t := g.advance()
	return g.tree.AddName(syntax.Decl, t.span, g.textOf(t))
}

func (g *grammar) missingName() syntax.NodeID {
	return g.tree.AddName(syntax.Decl, g.spanFrom(g.end), "")
}

func (g *grammar) precedence() int {
	if g.token.kind != tokenNumber {
		return defaultPrecedence
	}
	number := g.advance()
	value, err := strconv.ParseFloat(g.textOf(number), 64)
	if err != nil || value < 1 || value > maxPrecedence {
		g.tree.Report(number.span, diag.Diagnostic{
			Code:    codeBadOperator,
			Message: fmt.Sprintf("a precedence must be from 1 to %d", maxPrecedence),
			Help:    "higher binds more tightly: `=` has 2, `<` 10, `+` 20 and `*` 40",
		})
	}
	return int(min(max(value, 1), maxPrecedence))
}

func (g *grammar) parameters(keyword token) syntax.NodeID {
	open, first := g.token, len(g.children)
	if !g.accept(tokenOpen) {
		g.fail(tokenOpen, keyword, "a function's name needs a `(` after it, even if there are no parameters")
		return g.add(syntax.List, syntax.NoOp, g.end)
	}
	for g.token.kind == tokenName {
		g.push(g.name(keyword, "a parameter"))
	}
	g.expect(tokenClose, open, "this list of parameters needs a `)` at its end")
	return g.addParent(syntax.List, open.span.Start, first)
}

// warnOfIgnoredBody reports the definition of an operator whose meaning is fixed.
func (g *grammar) warnOfIgnoredBody(it item) {
	if !isCore(it.operator) || it.miscounted {
		return
	}
	g.tree.Report(g.tree.Span(it.name), diag.Diagnostic{
		Code:     codeIgnoredOperatorBody,
		Severity: diag.Warning,
		Message:  fmt.Sprintf("this body is never called: `%c` keeps its built-in meaning", it.operator),
		Help:     "defining one of `= < + - *` changes only its precedence; use another character for a new operator",
	})
}
