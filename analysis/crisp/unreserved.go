package crisp

import (
	"fmt"
	"maps"

	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// These forms of Scheme are macros of the library, so their names are not reserved.
// SICP itself has a parameter `delay`, and many programs define their own cons-stream.
//
// A function may call another that is defined further down. So a text that uses one of
// these names and then defines it is expanded again, without that form.
var unreservedForms = [...]specialForm{
	{"delay", "(delay form)", []string{"a form"}, 1},
	{"cons-stream", "(cons-stream first rest)", []string{"a first element", "a form for the rest"}, 2},
	{"letrec", "(letrec ((name value) ...) body ...)", []string{"a list of bindings", "a body"}, unlimited},
	{"letrec*", "(letrec* ((name value) ...) body ...)", []string{"a list of bindings", "a body"}, unlimited},
}

// withoutForms returns some macros, and nil for each name that is to mean no form.
func withoutForms(macros map[string]*macro, names []string) map[string]*macro {
	all := map[string]*macro{}
	maps.Copy(all, macros)
	for _, name := range names {
		all[name] = nil
	}
	return all
}

func (x *expander) unreservedForm(d *Datum, items []*Datum, p place) syntax.NodeID {
	w := x.word(items[0])
	w.isUsedAsForm = true
	f := newForm(d, w.unreserved, x.unpacked(d, items[1:]), p)
	if !x.checkParts(f.rule, f) {
		return x.operation(syntax.Error, d, f.parts)
	}
	name := x.name(syntax.Name, items[0])
	var expansion syntax.NodeID
	switch f.keyword {
	case "delay":
		expansion = x.promise(d, f.parts[0])
	case "cons-stream":
		expansion = x.add(syntax.ListOf, d, x.expression(f.parts[0]), x.promise(f.parts[1], f.parts[1]))
	default:
		expansion = x.letrec(f)
	}
	return x.add(syntax.MacroUse, d, name, expansion)
}

// promise adds a function that evaluates a form once. As in SICP, to force it is to call it.
func (x *expander) promise(at, delayed *Datum) syntax.NodeID {
	start := delayed.Span
	if x.isWritten(delayed) {
		start.End = start.Start
	}
	parameters := x.addNode(syntax.Node{Kind: syntax.List, Span: start, Flags: syntax.Generated}, delayed)
	body := x.add(syntax.Body, delayed, x.expression(delayed))
	return x.addNode(syntax.Node{Kind: syntax.Lambda, Op: syntax.Promise, Span: at.Span}, at, syntax.None, parameters, body)
}

// letrec adds a Body that defines the names, and ends in the form's own body.
func (x *expander) letrec(f *form) syntax.NodeID {
	bindings, outer := x.appendBindings(nil, f, f.parts[0]), len(x.bound)
	seen := map[localName]bool{}
	for _, b := range bindings {
		x.bind(b.name)
		if b.name.Kind != Symbol {
			continue
		}
		name := localName{x.spelling(b.name), b.name.from()}
		if seen[name] {
			x.reject(f.Datum, b.name, diag.Diagnostic{Message: fmt.Sprintf("this `%s` binds `%s` twice", f.keyword, b.name.Text)})
		}
		seen[name] = true
	}
	items := make([]syntax.NodeID, 0, len(bindings)+1)
	for _, b := range bindings {
		definition := x.add(syntax.Var, b.list, x.declaration(b.list, b.name), x.expression(b.value))
		items = append(items, x.b.Mark(definition, syntax.YieldsName))
	}
	n := x.add(syntax.Body, f.Datum, append(items, x.body(f, f.parts[0], f.parts[1:]))...)
	x.leave(outer)
	return n
}
