package crisp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The findings about one top-level form are held back until it is expanded, so
// that one mistake gives one error. Each error names the form that it rejects,
// and only the errors of the outermost rejected forms are shown. In
//
//	(let (x 1) (print if))
//
// both the `let` and the `if` are rejected, and only the `let` is reported.
type findings struct {
	// errors holds the first error of each rejected form. It is nil for one that is reported elsewhere.
	errors   map[source.Span]*diag.Diagnostic
	warnings map[source.Span]*diag.Diagnostic
}

// reject records an error at a part of a form. Its code is bad-form unless it has one.
func (x *expander) reject(form, at *Datum, d diag.Diagnostic) {
	if !x.abandoned {
		d.Code = cmp.Or(d.Code, diag.BadForm)
		x.errors = addFirst(x.errors, form.Span, x.located(at, d))
	}
}

// report records an error that concerns only its own datum.
func (x *expander) report(at *Datum, d diag.Diagnostic) { x.reject(at, at, d) }

// silence rejects a form whose error is reported elsewhere.
func (x *expander) silence(form source.Span) { x.errors = addFirst(x.errors, form, nil) }

func (x *expander) isRejected(form source.Span) bool {
	_, rejected := x.errors[form]
	return rejected
}

func (x *expander) warn(at *Datum, d diag.Diagnostic) {
	d.Severity = diag.Warning
	x.warnings = addFirst(x.warnings, at.Span, x.located(at, d))
}

// addFirst keeps only the first finding for a span, which a macro may expand many times.
func addFirst(found map[source.Span]*diag.Diagnostic, span source.Span, d *diag.Diagnostic) map[source.Span]*diag.Diagnostic {
	if found == nil {
		found = map[source.Span]*diag.Diagnostic{}
	}
	if _, seen := found[span]; !seen {
		found[span] = d
	}
	return found
}

func (x *expander) located(at *Datum, d diag.Diagnostic) *diag.Diagnostic {
	d.Location = x.b.File.At(at.Span)
	if at.made != nil {
		d.Labels = append(d.Labels, diag.Label{Location: *at.made.origin, Message: fmt.Sprintf("in the template of `%s`", at.from().macro.name)})
	}
	if !x.isWritten(at) {
		d.Hint, d.Fixes = "", nil
	}
	return &d
}

// publishFindings moves those to be shown into the tree, and marks as damaged
// the nodes of the rejected forms. The top-level form's nodes start at first.
func (x *expander) publishFindings(first syntax.NodeID) {
	if len(x.errors)+len(x.warnings) == 0 {
		return
	}
	rejected, shown := outermostOf(slices.Collect(maps.Keys(x.errors))), len(x.b.Diagnostics)
	for _, form := range rejected {
		if d := x.errors[form]; d != nil {
			x.b.Diagnostics = append(x.b.Diagnostics, *d)
		}
	}
	for span, d := range x.warnings {
		if !isCovered(span, rejected) {
			x.b.Diagnostics = append(x.b.Diagnostics, *d)
		}
	}
	diag.Sort(x.b.Diagnostics[shown:])

	if len(rejected) > 0 {
		x.markDamaged(first, rejected)
	}
	x.findings = findings{}
}

// markDamaged marks the nodes, from one on, that are inside a rejected form or hold one.
func (x *expander) markDamaged(first syntax.NodeID, rejected []source.Span) {
	isDamaged := func(n syntax.NodeID) bool { return x.b.Has(n, syntax.Damaged) }
	all := rejected[0].To(rejected[len(rejected)-1])
	nodes := x.b.Nodes
	for n := first; int(n) < len(nodes); n++ { // children come before their parent
		switch span := nodes[n].Span; {
		case span.End < all.Start || all.End < span.Start: // its children lie within it, so none of them is rejected either
		case rejected[0].Covers(span), // most often there is no other
			isCovered(span, rejected), slices.ContainsFunc(x.b.Children(n), isDamaged):
			nodes[n].Flags |= syntax.Damaged
		}
	}
}

// outermostOf returns, in order, the spans that are inside no other.
func outermostOf(spans []source.Span) (outer []source.Span) {
	slices.SortFunc(spans, func(a, b source.Span) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	for _, span := range spans {
		if len(outer) == 0 || !outer[len(outer)-1].Covers(span) {
			outer = append(outer, span)
		}
	}
	return outer
}

// isCovered reports whether a span is inside one of those from outermostOf.
func isCovered(span source.Span, outer []source.Span) bool {
	i, _ := slices.BinarySearchFunc(outer, span.End, func(s source.Span, end int32) int { return cmp.Compare(s.End, end) })
	return i < len(outer) && outer[i].Covers(span)
}
