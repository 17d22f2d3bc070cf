package crisp

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file expands the special forms that bind names.

const restMarker = "&rest"

var (
	defineFunction = specialForm{"define", "(define (name parameter ...) body ...)", []string{"a name", "a body"}, unlimited}
	defineVariable = specialForm{"define", "(define name value)", []string{"a name", "a value"}, 2}
)

// definition expands define, defvar, defun and defmacro. A malformed one still
// declares its name, so that the name's uses are not blamed.
func (x *expander) definition(s *specialForm, f form) syntax.NodeID {
	var head []*Datum // of (define (name parameter ...) body ...)
	var rest *Datum
	if len(f.parts) > 0 && !f.parts[0].Marked {
		if head, rest = x.elements(f.parts[0]); len(head) == 0 {
			head = nil
		}
	}
	switch {
	case f.keyword != "define":
	case head != nil:
		s = &defineFunction
	default:
		s = &defineVariable
	}
	wellPlaced := x.checkPlace(f)
	damaged := x.damaged
	x.damaged = damaged || !wellPlaced
	x.damaged = !x.checkSpelling(f, head != nil) || !x.checkParts(s, f) || x.damaged
	n := x.declarationNode(f, head, rest)
	if x.damaged = damaged; !wellPlaced {
		return x.add(syntax.Error, f.Datum, n)
	}
	return n
}

func (x *expander) declarationNode(f form, head []*Datum, rest *Datum) syntax.NodeID {
	if len(f.parts) == 0 {
		return x.add(syntax.Error, f.Datum)
	}
	named := f.parts[0]
	if head != nil {
		named = head[0]
	}
	if f.place == atTopLevel && named.Kind == Symbol {
		x.defineGlobal(named.Text, nil)
	}
	name := x.declaration(named)
	damaged := x.damaged
	x.damaged = damaged || x.b.Kind(name) == syntax.Error
	var n syntax.NodeID
	switch {
	case head != nil:
		p := x.parameters(f.parts[0], head[1:], rest)
		p.span = x.after(p.list, named)
		n = x.function(syntax.Function, f, name, p, f.parts[1:])
	case f.keyword == "defmacro" && len(f.parts) > 1:
		n = x.defineMacro(f, name)
	case f.keyword == "defun" && len(f.parts) > 1:
		n = x.function(syntax.Function, f, name, x.parameterList(f, f.parts[1]), f.parts[2:])
	case len(f.parts) == 2:
		n = x.add(syntax.Var, f.Datum, name, x.expression(f.parts[1]))
	default:
		n = x.add(syntax.Var, f.Datum, name, x.add(syntax.Error, f.Datum, x.salvage(f.parts[1:])...))
	}
	x.damaged = damaged
	return x.b.Mark(n, syntax.YieldsName)
}

func (x *expander) checkPlace(f form) bool {
	switch {
	case f.keyword == "defmacro" && f.place != atTopLevel:
		x.report(f.Datum, diag.Diagnostic{Message: "a macro can only be defined at top level"})
	case f.place == inExpression:
		x.report(f.Datum, diag.Diagnostic{
			Message: fmt.Sprintf("`%s` cannot stand here", f.keyword),
			Help:    "a definition stands at top level, or directly in the body of a function or `let`; here, use `let` for a new variable or `set!` to change one",
		})
	default:
		return true
	}
	return false
}

// The parameters of a function or macro, without the dot or `&rest`.
type parameters struct {
	list     *Datum
	span     source.Span
	names    []*Datum
	variadic bool
	broken   bool
}

func (x *expander) parameterList(f form, d *Datum) parameters {
	if d.Kind == List {
		items, rest := x.elements(d)
		return x.parameters(d, items, rest)
	}
	problem := diag.Diagnostic{
		Message: fmt.Sprintf("`%s` needs a list of parameters here, not %s", f.keyword, d.describe()),
		Help:    "write `(a b)`, or `()` for none; `(&rest all)` takes any number of arguments",
	}
	x.report(d, x.withBrackets(f.Datum, d, problem))
	return parameters{list: d, span: d.Span, broken: true}
}

func (x *expander) parameters(list *Datum, items []*Datum, rest *Datum) parameters {
	p := parameters{list: list, span: list.Span, names: make([]*Datum, 0, len(items)+1), variadic: rest != nil}
	for i, item := range items {
		switch {
		case item.hasComma():
			if !p.broken {
				x.reportCommas(items[i:])
			}
			p.names, p.broken = append(p.names, item.Items[1]), true
		case !item.is(restMarker):
			p.names = append(p.names, item)
		case i == len(items)-2 && rest == nil:
			p.variadic = true
		default:
			x.report(item, diag.Diagnostic{Message: "`&rest` must have exactly one name after it", Help: "it is written `(a b &rest more)`"})
			p.broken = true
		}
	}
	if rest != nil {
		p.names = append(p.names, rest)
	}
	return p
}

// declareParameters binds parameters and adds their List.
func (x *expander) declareParameters(p parameters) syntax.NodeID {
	node := syntax.Node{Kind: syntax.List, Span: p.span}
	if p.variadic {
		node.Flags |= syntax.Variadic
	}
	if p.broken {
		node.Flags |= syntax.Damaged
	}
	decls, damaged := make([]syntax.NodeID, len(p.names)), x.damaged
	for i, name := range p.names {
		decls[i] = x.declare(name)
		x.damaged = x.damaged || x.b.Kind(decls[i]) == syntax.Error // one is enough
	}
	x.damaged = damaged
	return x.addNode(node, p.list, decls...)
}

func (x *expander) lambda(f form) syntax.NodeID {
	return x.function(syntax.Lambda, f, syntax.None, x.parameterList(f, f.parts[0]), f.parts[1:])
}

func (x *expander) function(kind syntax.Kind, f form, name syntax.NodeID, p parameters, body []*Datum) syntax.NodeID {
	outer, damaged := len(x.bound), x.damaged
	x.damaged = damaged || p.broken
	list := x.declareParameters(p)
	var doc *Datum
	if len(body) > 1 && body[0].Kind == String {
		doc, body = body[0], body[1:]
	}
	n := x.add(kind, f.Datum, name, list, x.body(f, p.list, body))
	if doc != nil {
		x.b.Docs[n] = doc.Text
	}
	x.leave(outer)
	x.damaged = damaged
	return n
}

// body adds the Body that fills a form after its head. The caller leaves its scope.
func (x *expander) body(f form, head *Datum, forms []*Datum) syntax.NodeID {
	node := syntax.Node{Kind: syntax.Body, Span: x.after(f.Datum, head)}
	if len(forms) == 0 {
		node.Kind = syntax.Error
	}
	return x.addNode(node, f.Datum, x.forms(x.hoist(forms), inBody)...)
}

// A binding is a name and its value in a let.
type binding struct{ list, name, value *Datum }

func (x *expander) let(f form) syntax.NodeID {
	parts := f.parts
	var loop *Datum
	if f.keyword == "let" && parts[0].Kind == Symbol && parts[1].Kind == List && !hasBracket(parts[0]) {
		if loop, parts = parts[0], parts[1:]; len(parts) == 1 {
			return x.malformed(f.Datum, f.Datum, diag.Diagnostic{
				Message: "this named `let` needs a body",
				Help:    "it is written `(let name ((name value) ...) body ...)`; for a plain variable, write `(define name value)`",
			})
		}
	}
	bindings, wellFormed := x.bindings(f, parts[0])
	outer, damaged := len(x.bound), x.damaged
	x.damaged = damaged || !wellFormed

	node := syntax.Node{Kind: syntax.Let, Span: f.Span}
	children := make([]syntax.NodeID, 0, 3)
	vars := make([]syntax.NodeID, len(bindings))
	for i, b := range bindings {
		if vars[i] = x.expression(b.value); f.keyword == "let*" {
			vars[i] = x.add(syntax.Var, b.list, x.declare(b.name), vars[i])
		}
	}
	if loop != nil {
		node.Kind, children = syntax.NamedLet, append(children, x.declare(loop))
	}
	if f.keyword == "let*" {
		node.Op = syntax.InOrder
	} else {
		for i, b := range bindings {
			vars[i] = x.add(syntax.Var, b.list, x.declare(b.name), vars[i])
		}
	}
	children = append(children, x.add(syntax.List, parts[0], vars...), x.body(f, parts[0], parts[1:]))
	n := x.addNode(node, f.Datum, children...)
	x.leave(outer)
	x.damaged = damaged
	return n
}

// bindings returns what can be made out of a let's bindings, and reports the first fault.
func (x *expander) bindings(f form, list *Datum) (bindings []binding, wellFormed bool) {
	items, wellFormed := x.proper(list)
	help := fmt.Sprintf("it is written `(%s ((name value) ...) body ...)`", f.keyword)
	if !wellFormed {
		x.report(list, x.withBrackets(f.Datum, list, diag.Diagnostic{
			Message: fmt.Sprintf("`%s` needs a list of bindings here", f.keyword),
			Help:    help,
		}))
	}
	for _, d := range items {
		pair, proper := x.proper(d)
		if proper && len(pair) == 2 {
			bindings = append(bindings, binding{d, pair[0], pair[1]})
			continue
		}
		if len(pair) > 0 {
			bindings = append(bindings, binding{d, pair[0], &Datum{Span: source.Span{Start: d.Span.End, End: d.Span.End}}})
		}
		if wellFormed {
			problem := diag.Diagnostic{Message: "a binding must be a list of a name and one value", Help: help}
			if len(items) == 2 && items[0] == d && d.Kind == Symbol && list.made == nil {
				problem.Message = "this binding needs parentheses of its own, inside those of the list of bindings"
				problem.Fixes = []diag.Fix{{
					Title: "Add the parentheses",
					Edits: []source.Edit{source.Insert(d.Span.Start, "("), source.Insert(items[1].Span.End, ")")},
				}}
			}
			x.report(d, x.withBrackets(f.Datum, d, problem))
		}
		wellFormed = false
	}
	return bindings, wellFormed
}
