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

// A head is the part of a `def` or an `extern` that precedes the body.
type head struct {
	keyword    kind
	name       string
	parameters []string
	precedence int
	isOperator bool
	// damaged means that the name or the parameters may not be what was meant.
	damaged    bool
	decl, list syntax.NodeID
}

func (h *head) declares() bool { return h.keyword != tokenEnd }

func (r *reading) declaration() {
	keyword := r.advance()
	h, name := r.head(keyword)
	if h.isOperator && h.precedence == 0 {
		r.operators.prefix[name.char] = true
	}
	r.items = append(r.items, item{head: h})
	it := &r.items[len(r.items)-1]
	if keyword.kind == tokenDef {
		r.skipColon()
		r.bind(h.parameters...)
		it.body = r.expression()
		r.unbind(h.parameters...)
		if h.precedence > 0 {
			r.operators.define(name.char, h.precedence)
		}
	}
	it.span = r.spanFrom(keyword.span.Start)
}

func (r *reading) head(keyword token) (h head, name token) {
	start := r.next
	h.keyword = keyword.kind
	operands := 0
	switch r.token.kind {
	case tokenUnary, tokenBinary:
		word := r.advance()
		name = r.token
		if r.expect(tokenOperator, word, fmt.Sprintf("`%s` needs an operator character after it", word.kind.spelling())); name.kind == tokenOperator {
			h.name, operands = word.kind.spelling()+string(name.char), 1
		}
		if word.kind == tokenBinary && operands > 0 {
			h.precedence, operands = r.precedence(), 2
		}
	case tokenName:
		name = r.advance()
		h.name = r.textOf(name)
		r.checkAdjacent(name)
	default:
		r.fail(tokenName, keyword, fmt.Sprintf("this `%s` needs the function's name", keyword.kind.spelling()))
	}
	h.isOperator = operands > 0
	if h.name == "" {
		name.span = source.Span{Start: r.end, End: r.end}
	}
	h.decl = r.tree.AddName(syntax.Decl, name.span, h.name)
	h.list = r.parameters(&h, keyword)
	if operands > 0 && len(h.parameters) != operands {
		h.damaged = true
		r.complain(r.tree.Span(h.list), diag.Diagnostic{
			Code: codeBadOperator,
			Message: fmt.Sprintf("`%s` needs %s, but has %d",
				h.name, diag.Plural(operands, "parameter"), len(h.parameters)),
			Help: "a `unary` operator has one operand, and a `binary` one has two",
		})
	}
	h.damaged = h.damaged || r.failure != nil || name.is(invented) || r.repair.within(start, r.next)
	if h.damaged {
		r.mended = true
		for _, n := range append(r.tree.Children(h.list), h.decl, h.list) {
			r.tree.Mark(n, syntax.Damaged)
		}
	}
	return h, name
}

func (r *reading) precedence() int {
	if r.token.kind != tokenNumber {
		return defaultPrecedence
	}
	number := r.advance()
	value, err := strconv.ParseFloat(r.textOf(number), 64)
	if (err != nil || value < 1 || value > maxPrecedence) && !number.is(mended|invented) {
		r.complain(number.span, diag.Diagnostic{
			Code:    codeBadOperator,
			Message: fmt.Sprintf("a precedence must be from 1 to %d", maxPrecedence),
			Help:    "higher binds more tightly: `=` has 2, `<` 10, `+` 20 and `*` 40",
		})
	}
	return int(min(max(value, 1), maxPrecedence))
}

func (r *reading) parameters(h *head, keyword token) syntax.NodeID {
	open, start := r.token, r.end
	if open.kind == tokenOpen {
		start = open.span.Start
	}
	r.expect(tokenOpen, keyword, "a function's name needs a `(` after it, even if there are no parameters")
	var decls []syntax.NodeID
	var commas []source.Edit
	for r.token.kind == tokenName && (open.kind == tokenOpen || !r.token.is(startsLine)) {
		t := r.advance()
		if t.is(startsLine) {
			r.oddness++
		}
		h.parameters = append(h.parameters, r.textOf(t))
		decls = append(decls, r.tree.AddName(syntax.Decl, t.span, r.textOf(t)))
		if next := r.at(r.next + 1); r.token.kind == tokenComma && next.kind == tokenName {
			comma := source.Edit{Span: r.advance().span}
			if comma.Span.End == next.span.Start {
				comma.Text = " "
			}
			commas = append(commas, comma)
		}
	}
	if commas != nil {
		r.complain(commas[0].Span, diag.Diagnostic{
			Code:    diag.Syntax,
			Message: "parameters have no commas between them",
			Help:    "write `def f(a b)`; only the arguments of a call have commas",
			Fixes:   []diag.Fix{{Title: "Remove the commas", Edits: commas, Safe: true}},
		})
		r.mended = true
	}
	r.expect(tokenClose, open, "this list of parameters needs a `)` at its end")
	return r.add(syntax.List, syntax.NoOp, start, decls...)
}

// warnOfIgnoredBody reports the definition of an operator whose meaning is fixed.
func (p *parser) warnOfIgnoredBody(h head) {
	if h.keyword != tokenDef || h.precedence == 0 || h.damaged || !isCore(h.name[len(h.name)-1]) {
		return
	}
	p.tree.Report(p.tree.Span(h.decl), diag.Diagnostic{
		Code:     codeIgnoredOperatorBody,
		Severity: diag.Warning,
		Message:  fmt.Sprintf("this body is never called: `%s` keeps its built-in meaning", h.name[len(binaryWord):]),
		Help:     "defining one of `= < + - *` changes only its precedence; use another character for a new operator",
	})
}
