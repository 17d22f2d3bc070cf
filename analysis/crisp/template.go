package crisp

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A templateReader checks the template of a defmacro and turns it into patterns.
type templateReader struct {
	*expander
	parameters map[string]int
	// mentions holds the Names in the template, for the editor.
	mentions   []syntax.NodeID
	definition *Datum
}

func (x *expander) defineMacro(f *form, name syntax.NodeID) syntax.NodeID {
	p := x.parameterList(f, f.parts[1])
	m := &macro{name: x.b.Name(name), declared: x.b.Location(name), required: len(p.names), variadic: p.variadic}
	if m.variadic {
		m.required--
	}
	outer := len(x.bound)
	list := x.declareParameters(p)
	r := &templateReader{expander: x, parameters: map[string]int{}, definition: f.Datum}
	for i, parameter := range p.names {
		r.parameters[parameter.Text] = i
	}
	template := f.parts[len(f.parts)-1]
	if items, tail := x.elements(template); quoteWord(items, tail) == "quasiquote" {
		m.template = r.pattern(items[1], outermost, false, false)
	} else {
		r.refuse(template, x.notATemplate(template))
	}
	mentions := x.add(syntax.List, template, r.mentions...)
	m.damaged = len(x.errors) > 0 || x.abandoned
	x.leave(outer)

	n := x.add(syntax.Macro, f.Datum, name, list, mentions)
	x.b.Templates[n] = m
	if m.name != "" {
		x.defineGlobal(f.parts[0], m)
	}
	return n
}

func (x *expander) notATemplate(d *Datum) diag.Diagnostic {
	problem := diag.Diagnostic{
		Message: "the body of a macro must be a template, which starts with a backquote",
		Help:    "a macro runs no code: a use is replaced by the template, with `,p` and `,@p` standing for the arguments",
	}
	if d.Marked && d.Items[0].is("quote") {
		problem.Fixes = diag.Offer("Change the quote to a backquote", source.Edit{Span: d.Items[0].Span, Text: "`"})
	}
	return problem
}

func (r *templateReader) refuse(d *Datum, problem diag.Diagnostic) *pattern {
	r.reject(r.definition, d, problem)
	return &pattern{datum: &Datum{}, origin: new(r.b.File.At(d.Span))}
}

// pattern reads a part of a template. Quoted symbols are not mentions.
func (r *templateReader) pattern(d *Datum, l level, isItem, quoted bool) *pattern {
	p := &pattern{datum: &Datum{Kind: d.Kind, Text: d.Text}}
	if d.made != nil {
		p.origin = d.made.origin
	} else {
		p.origin = new(r.b.File.At(d.Span))
	}
	switch d.Kind {
	case Symbol:
		if _, isParameter := r.parameters[d.Text]; !quoted && !isParameter && !isKeyword(d.Text) {
			r.mentions = append(r.mentions, r.name(syntax.Name, d))
		}
	case Opaque:
		return r.refuse(d, diag.Diagnostic{Message: "a template cannot hold a function", Help: "put the function's name in it"})
	case List:
		if !r.descend(d) {
			break
		}
		if items, tail, word := r.templateParts(d, l); l.inside(word) < outermost {
			p = r.unquoted(d, items[1], word == "unquote-splicing", isItem)
		} else {
			quoted = l.inside(word) > outermost || quoted || len(items) > 0 && items[0].is("quote")
			r.listPattern(p, items, tail, l.inside(word), quoted)
		}
		r.depth--
	}
	return p
}

func (r *templateReader) listPattern(p *pattern, items []*Datum, tail *Datum, l level, quoted bool) {
	p.items = slices.Grow(p.items, len(items)+1)
	for _, item := range items {
		p.items = append(p.items, r.pattern(item, l, true, quoted))
	}
	if tail != nil {
		p.items, p.datum.Dotted = append(p.items, r.pattern(tail, l, false, quoted)), true
	}
}

func (r *templateReader) unquoted(d, operand *Datum, spliced, isItem bool) *pattern {
	index, isParameter := r.parameters[operand.Text]
	if operand.Kind != Symbol || !isParameter {
		problem := diag.Diagnostic{
			Message: "only a parameter may be unquoted in a macro's template",
			Help:    "a macro runs no code; without the comma, this is evaluated where the macro is used",
		}
		if operand.Kind == Symbol {
			problem.Message = fmt.Sprintf("`%s` is not a parameter of this macro, so it cannot be unquoted", operand.Text)
		}
		return r.refuse(operand, problem)
	}
	r.mentions = append(r.mentions, r.name(syntax.Name, operand))
	if spliced && !isItem {
		return r.refuse(d, misplacedSplice())
	}
	return &pattern{parameter: index, spliced: spliced}
}
