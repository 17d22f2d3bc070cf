package crisp

import (
	"lectern/analysis/diag"
	"lectern/analysis/syntax"
)

// A level counts the quasiquotes around a datum, less the unquotes. An unquote
// is evaluated at the outermost level.
type level int

const (
	plainQuote level = 0 // nothing is evaluated, however it is nested
	outermost  level = 1
)

// quoteWord returns the name of the quasiquote or unquote that items are, or "".
func quoteWord(items []*Datum, tail *Datum) string {
	if len(items) == 2 && tail == nil && items[0].Kind == Symbol {
		switch word := items[0].Text; word {
		case "quasiquote", "unquote", "unquote-splicing":
			return word
		}
	}
	return ""
}

// inside returns the level of the parts of a list that has this quoteWord.
func (l level) inside(word string) level {
	switch {
	case word == "" || l == plainQuote:
		return l
	case word == "quasiquote":
		return l + 1
	default:
		return l - 1
	}
}

// templateParts is elements for a list in a quasiquote, where (a unquote b) is
// another way to write (a . ,b).
func (x *expander) templateParts(d *Datum, l level) (items []*Datum, tail *Datum, word string) {
	if l == plainQuote {
		items, tail = x.packedElements(d)
		return items, tail, ""
	}
	items, tail = x.elements(d)
	if last := len(items) - 2; last > 0 && quoteWord(items[last:], tail) != "" {
		span := d.Span
		if d.made == nil {
			span = items[last].Span.To(items[last+1].Span)
		}
		return items[:last], &Datum{Kind: List, Span: span, Items: items[last:], made: d.made}, ""
	}
	return items, tail, quoteWord(items, tail)
}

func (x *expander) quotation(f *form) syntax.NodeID {
	l := plainQuote
	if f.keyword == "quasiquote" {
		l = outermost
	}
	n, constant := x.quoted(f.parts[0], l, false)
	if constant || x.b.Kind(n) == syntax.ListOf {
		x.b.Nodes[n].Span = f.Span
	}
	return n
}

// quoted adds a datum as data, and reports whether it is constant. Only an
// item of a list may be a Splice.
func (x *expander) quoted(d *Datum, l level, isItem bool) (n syntax.NodeID, constant bool) {
	switch {
	case d.Kind == Symbol:
		return x.addNode(syntax.Node{Kind: syntax.Quoted, Span: d.Span, Value: uint32(x.spelling(d))}, d), true
	case d.Kind != List, d.Constant != 0 && l == plainQuote:
		return x.atom(d), true
	case !x.descend(d):
		return x.add(syntax.Error, d), true
	}
	switch items, tail, word := x.templateParts(d, l); {
	case len(items) == 0:
		n, constant = x.add(syntax.Nil, d), true
	case l != outermost || l.inside(word) >= l:
		n, constant = x.quotedList(d, items, tail, l.inside(word))
	case word == "unquote":
		n = x.expression(items[1])
	case isItem:
		n = x.add(syntax.Splice, d, x.expression(items[1]))
	default:
		n = x.malformed(d, d, misplacedSplice())
	}
	x.depth--
	return n, constant
}

func (x *expander) quotedList(d *Datum, items []*Datum, tail *Datum, l level) (syntax.NodeID, bool) {
	first, literal := x.startChildren(items), true
	part := func(d *Datum, isItem bool) syntax.NodeID {
		n, constant := x.quoted(d, l, isItem)
		literal = literal && constant
		return n
	}
	for _, item := range items {
		if item.Kind == run {
			x.addRun(item, func(atom *Datum) syntax.NodeID { return part(atom, true) })
			continue
		}
		child := part(item, true)
		x.children = append(x.children, child)
	}
	var last syntax.NodeID
	if tail == nil {
		last = x.implied(syntax.Nil, d)
	} else {
		last = part(tail, false)
	}
	x.children = append(x.children, last)
	n := x.add(syntax.ListOf, d, x.takeChildren(first)...)
	if literal {
		x.b.Mark(n, syntax.Literal)
	}
	return n, literal
}

func misplacedSplice() diag.Diagnostic {
	return diag.Diagnostic{
		Message: "`,@` must stand among the items of a list",
		Help:    "use `,` to insert the list whole",
	}
}
