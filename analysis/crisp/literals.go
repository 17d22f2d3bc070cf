package crisp

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/source"
)

// This file explains the strings and lists of other languages, which crisp reads as several items.

// checkLiterals looks for a foreign literal among the items of a call, and reports whether it
// is an error. That takes a comma: without one, the items are names, and the program may run.
func (x *expander) checkLiterals(call *Datum, items []*Datum) (malformed bool) {
	first := slices.IndexFunc(items, startsLiteral)
	switch {
	case first < 0:
		return false
	case items[first].Text[0] == '[':
		return x.checkArray(call, items[first:])
	default:
		return x.checkCurlyString(call, items[first:])
	}
}

func startsLiteral(d *Datum) bool { return d.Kind == Symbol && opensLiteral(d.Text) }

func opensLiteral(name string) bool {
	return strings.HasPrefix(name, "[") || strings.HasPrefix(name, "“")
}

func (x *expander) checkArray(call *Datum, items []*Datum) (malformed bool) {
	for _, last := range slices.Backward(items) {
		if last.hasComma() {
			x.reject(call, &Datum{Span: items[0].Span.To(last.Span)}, diag.Diagnostic{
				Message: "crisp does not write a list with `[ ]` and commas",
				Help:    "write `(list 1 2)`, or `'(1 2)` if its items are constants",
			})
			return true
		}
	}
	return false
}

func (x *expander) checkCurlyString(call *Datum, items []*Datum) (malformed bool) {
	start := items[0]
	length := foreign.Quoted(x.b.File.Text[start.Span.Start:call.Span.End])
	if length == 0 || x.isDefined(start) {
		return false
	}
	span := source.Span{Start: start.Span.Start, End: start.Span.Start + int32(length)}
	d := diag.Diagnostic{Message: "crisp strings take straight quotes, not curly ones", Fixes: foreign.Requote(x.b.File.At(span))}
	if slices.ContainsFunc(items, func(item *Datum) bool { return item.hasComma() && item.Span.Start < span.End }) {
		x.reject(call, &Datum{Span: span}, d)
		return true
	}
	d.Code = diag.UnboundName
	d.Message, d.Help = fmt.Sprintf("`%s` is not defined", start.Text), d.Message
	x.warn(start, d)
	return false
}
