package crisp

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file explains common mistakes, most of which people bring from other languages.

// mistakenForm is for a call whose arguments have errors. If its callee is defined
// nowhere and seems meant as a special form, it rejects the call, and returns that form.
func (x *expander) mistakenForm(call *Datum, items []*Datum) *specialForm {
	callee := items[0]
	if callee.Kind != Symbol || x.abandoned || x.isDefined(callee) {
		return nil
	}
	name, code := diag.Nearest(callee.Text, specialFormNames), diag.BadForm
	if row := foreignSyntax.Name(callee.Text); row != nil {
		name, code = row.Meant, foreign.Code
	}
	if (name == "define" || name == "defun") && len(items) > 3 && items[1].Kind == Symbol {
		name = "defun"
	} else if name == "defun" {
		name = "define"
	}
	meant := specialFormNamed(name)
	if meant != nil {
		x.reject(call, callee, diag.Diagnostic{
			Code:    code,
			Message: fmt.Sprintf("crisp has no special form `%s`", callee.Text),
			Help:    fmt.Sprintf("did you mean `%s`?", name),
			Fixes:   []diag.Fix{diag.Respell(callee.Span, name)},
		})
	}
	return meant
}

// strayBeforeDefinition is for a list whose second item is `define` or the like.
func (x *expander) strayBeforeDefinition(d *Datum, items []*Datum, p place) syntax.NodeID {
	keyword := items[1].Text
	x.reject(d, items[0], diag.Diagnostic{
		Message: fmt.Sprintf("`%s` must be first in its list, but %s stands before it", keyword, items[0].describe()),
		Fixes:   diag.Offer("Remove it", source.Edit{Span: source.Span{Start: items[0].Span.Start, End: items[1].Span.Start}}),
	})
	return x.special(d, specialFormNamed(keyword), items[2:], p)
}

// checkSpelling rejects a definition whose shape calls for another keyword.
func (x *expander) checkSpelling(f *form, hasHead bool) {
	const shapes = "a function is defined with `(defun name (a b) ...)` or `(define (name a b) ...)`"
	switch keyword := f.Items[0]; {
	case hasHead && f.keyword != "define":
		d := diag.Diagnostic{Message: fmt.Sprintf("this `%s` needs a name before this list", f.keyword), Help: f.rule.help()}
		if f.keyword != "defmacro" && len(f.parts) > 1 {
			d.Help, d.Fixes = shapes, []diag.Fix{diag.Respell(keyword.Span, "define")}
		}
		x.reject(f.Datum, f.parts[0], d)
	case !hasHead && len(f.parts) > 2 && (f.keyword == "define" || f.keyword == "defvar") && x.isListOfNames(f.parts[1]):
		x.reject(f.Datum, keyword, diag.Diagnostic{
			Message: "only `defun` takes a name and then a list of parameters",
			Help:    shapes,
			Fixes:   []diag.Fix{diag.Respell(keyword.Span, "defun")},
		})
	}
}

func (x *expander) isListOfNames(list *Datum) bool {
	return list.Kind == List && !slices.ContainsFunc(x.reader.itemsOf(list), func(d *Datum) bool { return d.Kind != Symbol })
}

// checkCommas rejects a form that has commas between its parameters.
func (x *expander) checkCommas(f *form, parameters []*Datum) {
	var edits []source.Edit
	for _, d := range parameters {
		if d.hasComma() {
			edits = append(edits, removal(x.b.File.Text, d.Items[0].Span))
		}
	}
	if edits != nil {
		first := parameters[slices.IndexFunc(parameters, (*Datum).hasComma)]
		x.reject(f.Datum, first.Items[0], diag.Diagnostic{
			Message: "parameters are separated by spaces, not commas",
			Fixes:   []diag.Fix{{Title: "Remove the commas", Edits: edits, Safe: true}},
		})
	}
}

// rejectBinding is for an item of a let's list that is not a name and a value.
func (x *expander) rejectBinding(f *form, list, d *Datum) {
	if x.isRejected(f.Span) {
		return
	}
	problem := diag.Diagnostic{Message: "a binding must be a list of a name and one value", Help: f.rule.help()}
	if items := list.Items; len(items) == 2 && items[0] == d && d.Kind == Symbol && list.made == nil {
		problem.Message = "this binding needs parentheses of its own, inside those of the list of bindings"
		problem.Fixes = diag.Offer("Add the parentheses", source.Insert(d.Span.Start, "("), source.Insert(items[1].Span.End, ")"))
	}
	x.reject(f.Datum, d, x.withBrackets(f.Datum, d, problem))
}

func hasBracket(d *Datum) bool { return d.Kind == Symbol && strings.ContainsAny(d.Text, "[]") }

// withBrackets rewords the problem at a datum if square brackets are its cause.
// The fix changes all those of the form.
func (x *expander) withBrackets(form, at *Datum, problem diag.Diagnostic) diag.Diagnostic {
	if !hasBracket(at) {
		return problem
	}
	problem = diag.Diagnostic{
		Message: "square brackets are not parentheses in crisp",
		Help:    "`[` and `]` are ordinary characters of a name; write `(` and `)`",
	}
	const longestFixed = 16 << 10 // in bytes; nested forms are each scanned again
	if form.Span.Len() > longestFixed || !x.isWritten(form) {
		return problem
	}
	var edits []source.Edit
	text := x.b.File.Text
	for t := tokenAt(text, int(form.Span.Start)); t.span.Start < form.Span.End; t = tokenAt(text, int(t.span.End)) {
		if symbol := x.b.File.Slice(t.span); t.kind == tokenSymbol && strings.ContainsAny(symbol, "[]") {
			edits = append(edits, source.Edit{Span: t.span, Text: strings.ReplaceAll(strings.ReplaceAll(symbol, "[", "("), "]", ")")})
		}
	}
	problem.Fixes = diag.Offer("Change the brackets to parentheses", edits...)
	return problem
}

// adviceOnName explains a datum that stands where a name must.
func (x *expander) adviceOnName(d *Datum) string {
	switch items := x.reader.itemsOf(d); {
	case d.Marked && items[0].is("quote"):
		return "write the name without a quote mark"
	case d.Kind == List && len(items) > 0 && (items[0].is("car") || items[0].is("cdr")):
		return "to change a pair, use `set-car!` or `set-cdr!`"
	}
	return ""
}
