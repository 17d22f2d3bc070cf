package crisp

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// This file explains the strings and lists of other languages, which crisp reads as several items.

const openCurly, closeCurly = "“", "”"

// checkLiterals looks for a foreign literal among the items of a call, and reports whether it
// is an error. That takes a comma: without one, the items are names, and the program may run.
func (x *expander) checkLiterals(call *Datum, items []*Datum) (malformed bool) {
	first := slices.IndexFunc(items, func(d *Datum) bool {
		return d.Kind == Symbol && (strings.HasPrefix(d.Text, "[") || strings.HasPrefix(d.Text, openCurly))
	})
	switch {
	case first < 0:
		return false
	case items[first].Text[0] == '[':
		return x.checkArray(items[first:])
	default:
		return x.checkCurlyString(call, items[first:])
	}
}

func (x *expander) checkArray(items []*Datum) (malformed bool) {
	for _, last := range slices.Backward(items) {
		if last.hasComma() {
			x.report(&Datum{Span: items[0].Span.To(last.Span)}, diag.Diagnostic{
				Message: "crisp does not write a list with `[ ]` and commas",
				Help:    "write `(list 1 2)`, or `'(1 2)` if its items are constants",
			})
			return true
		}
	}
	return false
}

func (x *expander) checkCurlyString(call *Datum, items []*Datum) (malformed bool) {
	const longest = 1000
	start := items[0]
	rest := x.b.File.Slice(source.Span{Start: start.Span.Start, End: min(call.Span.End, start.Span.Start+longest)})
	inside, _, closed := strings.Cut(rest[len(openCurly):], closeCurly)
	if _, defined := x.globals[start.Text]; defined || x.isLocal(start) || !closed || strings.ContainsAny(inside, "\"\\\r\n") {
		return false
	}
	span := source.SpanOf(int(start.Span.Start), int(start.Span.Start)+len(openCurly+inside+closeCurly))
	d := diag.Diagnostic{
		Message: "crisp strings take straight quotes, not curly ones",
		Fixes:   []diag.Fix{{Title: "Change to `\"` quotes", Edits: []source.Edit{{Span: span, Text: `"` + inside + `"`}}, Safe: true}},
	}
	if slices.ContainsFunc(items, func(item *Datum) bool { return item.hasComma() && item.Span.Start < span.End }) {
		x.report(&Datum{Span: span}, d)
		return true
	}
	d.Code, d.Severity = diag.UnboundName, diag.Warning
	d.Message, d.Help = fmt.Sprintf("`%s` is not defined", start.Text), d.Message
	x.report(start, d)
	return false
}
