package crisp

import (
	"fmt"
	"slices"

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
func (x *expander) definition(s *specialForm, f *form) syntax.NodeID {
	var head []*Datum // of (define (name parameter ...) body ...)
	var rest *Datum
	if len(f.parts) > 0 && !f.parts[0].Marked {
		head, rest = x.elements(f.parts[0])
	}
	switch {
	case f.keyword != "define":
	case len(head) > 0:
		s = &defineFunction
	default:
		s = &defineVariable
	}
	wellPlaced := x.checkPlace(f)
	x.checkSpelling(f, len(head) > 0)
	x.checkParts(s, f)
	n := x.declarationNode(f, head, rest)
	if !wellPlaced {
		return x.add(syntax.Error, f.Datum, n)
	}
	return n
}

func (x *expander) declarationNode(f *form, head []*Datum, rest *Datum) syntax.NodeID {
	if len(f.parts) == 0 {
		return x.add(syntax.Error, f.Datum)
	}
	named := f.parts[0]
	if len(head) > 0 {
		named = head[0]
	}
	if f.place == atTopLevel && named.Kind == Symbol {
		x.defineGlobal(named, nil)
	}
	name := x.declaration(f.Datum, named)
	var n syntax.NodeID
	switch {
	case len(head) > 0:
		p := x.parameters(f, f.parts[0], head[1:], rest)
		p.span = x.after(p.list, named)
		n = x.function(syntax.Function, f, name, p, f.parts[1:])
	case f.keyword == "defmacro" && len(f.parts) > 1:
		n = x.defineMacro(f, name)
	case f.keyword == "defun" && len(f.parts) > 1:
		n = x.function(syntax.Function, f, name, x.parameterList(f, f.parts[1]), f.parts[2:])
	case len(f.parts) == 2:
		n = x.add(syntax.Var, f.Datum, name, x.expression(f.parts[1]))
	default:
		n = x.add(syntax.Var, f.Datum, name, x.operation(syntax.Error, f.Datum, f.parts[1:]))
	}
	return x.b.Mark(n, syntax.YieldsName)
}

func (x *expander) checkPlace(f *form) bool {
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
}

func (x *expander) parameterList(f *form, d *Datum) parameters {
	if d.Kind == List {
		items, rest := x.elements(d)
		return x.parameters(f, d, items, rest)
	}
	if f.keyword == "lambda" && d.Kind == Symbol && !hasBracket(d) && !d.is(restMarker) { // (lambda all ...)
		return x.parameters(f, d, nil, d)
	}
	problem := diag.Diagnostic{
		Message: fmt.Sprintf("`%s` needs a list of parameters here, not %s", f.keyword, d.describe()),
		Help:    "write `(a b)`, or `()` for none; `(&rest all)` takes any number of arguments",
	}
	x.reject(f.Datum, d, x.withBrackets(f.Datum, d, problem))
	return parameters{list: d, span: d.Span}
}

func (x *expander) parameters(f *form, list *Datum, items []*Datum, rest *Datum) parameters {
	p := parameters{list: list, span: list.Span, variadic: rest != nil}
	if rest == nil && !slices.ContainsFunc(items, func(d *Datum) bool { return d.Kind != Symbol || d.is(restMarker) }) {
		p.names = items
		return p
	}
	x.checkCommas(f, items)
	for i, item := range items {
		switch {
		case item.hasComma():
			p.names = append(p.names, item.Items[1])
		case !item.is(restMarker):
			p.names = append(p.names, item)
		case i == len(items)-2 && rest == nil:
			p.variadic = true
		default:
			x.reject(f.Datum, item, diag.Diagnostic{Message: "`&rest` must have exactly one name after it", Help: "it is written `(a b &rest more)`"})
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
	first := len(x.children)
	for _, name := range p.names {
		x.children = append(x.children, x.declare(p.list, name))
	}
	return x.addNode(node, p.list, x.takeChildren(first)...)
}

func (x *expander) lambda(f *form) syntax.NodeID {
	return x.function(syntax.Lambda, f, syntax.None, x.parameterList(f, f.parts[0]), f.parts[1:])
}

func (x *expander) function(kind syntax.Kind, f *form, name syntax.NodeID, p parameters, body []*Datum) syntax.NodeID {
	outer := len(x.bound)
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
	return n
}

// longBody is a count of forms that few bodies exceed.
const longBody = 64

// body adds the Body that fills a form after its head. The caller leaves its scope.
func (x *expander) body(f *form, head *Datum, forms []*Datum) syntax.NodeID {
	node := syntax.Node{Kind: syntax.Body, Span: x.after(f.Datum, head)}
	if len(forms) == 0 {
		node.Kind = syntax.Error
	}
	if len(forms) > longBody && x.isWritten(f.Datum) {
		return x.addNode(node, f.Datum, x.formsOrParts(x.hoist(forms))...)
	}
	return x.parent(node, f.Datum, x.hoist(forms), inBody)
}

// A binding is a name and its value in a let.
type binding struct{ list, name, value *Datum }

func (x *expander) let(f *form) syntax.NodeID {
	parts := f.parts
	var loop *Datum
	if f.keyword == "let" && parts[0].Kind == Symbol && parts[1].Kind == List && !hasBracket(parts[0]) {
		loop, parts = parts[0], parts[1:]
		if len(parts) == 1 {
			return x.malformed(f.Datum, f.Datum, diag.Diagnostic{
				Message: "this named `let` needs a body",
				Help:    "it is written `(let name ((name value) ...) body ...)`; for a plain variable, write `(define name value)`",
			})
		}
	}
	bindings, outer := x.appendBindings(make([]binding, 0, 8), f, parts[0]), len(x.bound)

	node := syntax.Node{Kind: syntax.Let, Span: f.Span}
	children := make([]syntax.NodeID, 0, 3)
	vars := make([]syntax.NodeID, len(bindings))
	for i, b := range bindings {
		vars[i] = x.expression(b.value)
		if f.keyword == "let*" {
			vars[i] = x.add(syntax.Var, b.list, x.declare(b.list, b.name), vars[i])
		}
	}
	if loop != nil {
		node.Kind, children = syntax.NamedLet, append(children, x.declare(f.Datum, loop))
	}
	if f.keyword == "let*" {
		node.Op = syntax.InOrder
	} else {
		for i, b := range bindings {
			vars[i] = x.add(syntax.Var, b.list, x.declare(b.list, b.name), vars[i])
		}
	}
	children = append(children, x.add(syntax.List, parts[0], vars...), x.body(f, parts[0], parts[1:]))
	n := x.addNode(node, f.Datum, children...)
	x.leave(outer)
	return n
}

// appendBindings appends what can be made out of a let's list of them.
func (x *expander) appendBindings(bindings []binding, f *form, list *Datum) []binding {
	items, proper := x.proper(list)
	if !proper {
		x.reject(f.Datum, list, x.withBrackets(f.Datum, list, diag.Diagnostic{
			Message: fmt.Sprintf("`%s` needs a list of bindings here", f.keyword),
			Help:    f.rule.help(),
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
		x.rejectBinding(f, list, d)
	}
	return bindings
}
