package crisp

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file explains common mistakes, most of which people bring from other languages.

const codeUnquotedEmptyList diag.Code = "unquoted-empty-list"

// checkEmptyLists warns of each `()` that a call passes where a builtin means a list.
func (x *expander) checkEmptyLists(callee *Datum, arguments []*Datum) {
	for i, d := range arguments {
		if d.Kind != List || len(d.Items) > 0 || !x.isWritten(d) || !x.wantsList(callee, arguments, i) {
			continue
		}
		x.report(d, diag.Diagnostic{
			Code:     codeUnquotedEmptyList,
			Severity: diag.Warning,
			Message:  fmt.Sprintf("`()` evaluates to `false`, but `%s` is given it in place of a list", callee.Text),
			Help:     "the empty list is written `'()`, `nil` or `(list)`",
			Fixes:    []diag.Fix{{Title: "Change to `'()`", Edits: []source.Edit{source.Insert(d.Span.Start, "'")}, Safe: true}},
		})
	}
}

func (x *expander) wantsList(callee *Datum, arguments []*Datum, index int) bool {
	if _, redefined := x.globals[callee.Text]; callee.Kind != Symbol || redefined || x.isLocal(callee) {
		return false
	}
	builtin := x.env.Lookup(callee.Text)
	if builtin == nil || !builtin.IsPredefined() {
		return false
	}
	switch {
	case builtin.Name == "null?", builtin.Name == "append", builtin.Name == "cons" && index == 1:
		return true
	case builtin.Name == "apply":
		return index > 0 && index == len(arguments)-1
	case builtin.Name == "fold-right" && index == 1:
		return arguments[0].is("cons") || arguments[0].is("append")
	}
	if builtin.Variadic {
		index = min(index, len(builtin.Takes)-1)
	}
	return 0 <= index && index < len(builtin.Takes) && builtin.Takes[index] == lang.ListType
}

// mistakenForm is for a call whose arguments have errors. If its callee is defined
// nowhere and seems meant as a special form, it returns that form, and puts one
// error in place of the diagnostics from an index on.
func (x *expander) mistakenForm(call []*Datum, from int) *specialForm {
	callee := call[0]
	if _, defined := x.globals[callee.Text]; callee.Kind != Symbol || defined || x.abandoned ||
		x.env.Lookup(callee.Text) != nil || x.isLocal(callee) {
		return nil
	}
	name := diag.Nearest(callee.Text, specialFormNames)
	for _, row := range foreignSyntax {
		if slices.Contains(row.Written, callee.Text) {
			name = row.Meant
		}
	}
	if (name == "define" || name == "defun") && len(call) > 3 && call[1].Kind == Symbol {
		name = "defun"
	} else if name == "defun" {
		name = "define"
	}
	meant := specialFormNamed(name)
	if meant == nil {
		return nil
	}
	x.b.Diagnostics = x.b.Diagnostics[:from]
	delete(x.reported, reportKey{callee.Span, diag.Error})
	x.report(callee, diag.Diagnostic{
		Message: fmt.Sprintf("crisp has no special form `%s`", callee.Text),
		Help:    fmt.Sprintf("did you mean `%s`?", name),
		Fixes:   []diag.Fix{diag.Respell(callee.Span, name)},
	})
	return meant
}

// strayBeforeDefinition is for a list whose second item is `define` or the like.
func (x *expander) strayBeforeDefinition(d *Datum, items []*Datum, p place) syntax.NodeID {
	keyword := items[1].Text
	x.report(items[0], diag.Diagnostic{
		Message: fmt.Sprintf("`%s` must be first in its list, but %s stands before it", keyword, items[0].describe()),
		Fixes:   []diag.Fix{{Title: "Remove it", Edits: []source.Edit{{Span: source.Span{Start: items[0].Span.Start, End: items[1].Span.Start}}}}},
	})
	return x.quietly(specialFormNamed(keyword), form{d, keyword, items[2:], p})
}

// checkSpelling reports whether a definition has the keyword that its shape calls for.
func (x *expander) checkSpelling(f form, hasHead bool) bool {
	var meant, message string
	switch {
	case hasHead && f.keyword == "defmacro":
		x.report(f.parts[0], diag.Diagnostic{
			Message: "the name of a macro stands before its list of parameters",
			Help:    "it is written `(defmacro name (parameter ...) template)`",
		})
		return false
	case hasHead && f.keyword != "define" && lacksName(f):
		x.report(f.parts[0], diag.Diagnostic{
			Message: fmt.Sprintf("this `%s` needs a name before this list", f.keyword),
			Help:    fmt.Sprintf("it is written `%s`", specialFormNamed(f.keyword).shape),
		})
		return false
	case hasHead && f.keyword != "define":
		meant, message = "define", "only `define` takes the name and the parameters in one list"
	case !hasHead && len(f.parts) > 2 && f.parts[1].Kind == List && (f.keyword == "define" || f.keyword == "defvar") &&
		!slices.ContainsFunc(f.parts[1].Items, func(d *Datum) bool { return d.Kind != Symbol }):
		meant, message = "defun", "only `defun` takes a name and then a list of parameters"
	default:
		return true
	}
	items, _ := x.elements(f.Datum)
	keyword := items[0]
	x.report(keyword, diag.Diagnostic{
		Message: message,
		Help:    "a function is defined with `(defun name (a b) ...)` or `(define (name a b) ...)`",
		Fixes:   []diag.Fix{diag.Respell(keyword.Span, meant)},
	})
	return false
}

// lacksName reports whether the list that starts a definition seems to be its value
// or its parameters, and not a head: nothing follows it, or its first item is an argument.
func lacksName(f form) bool {
	head := f.parts[0].Items
	return len(f.parts) == 1 || len(head) > 0 && head[0].Kind == Symbol && passes(f.parts[1:], head[0].Text, 0)
}

// passes reports whether a name is an argument of some call that is not far inside the forms.
func passes(forms []*Datum, name string, depth int) bool {
	const deepest = 4
	return depth < deepest && slices.ContainsFunc(forms, func(d *Datum) bool {
		return d.made == nil && len(d.Items) > 0 &&
			(slices.ContainsFunc(d.Items[1:], func(item *Datum) bool { return item.is(name) }) || passes(d.Items, name, depth+1))
	})
}

// reportCommas reports those among parameters, of which the first has one.
func (x *expander) reportCommas(parameters []*Datum) {
	fix := diag.Fix{Title: "Remove the commas", Safe: true}
	for _, d := range parameters {
		if d.hasComma() {
			fix.Edits = append(fix.Edits, x.removal(d.Items[0].Span))
		}
	}
	x.report(parameters[0].Items[0], diag.Diagnostic{Message: "parameters are separated by spaces, not commas", Fixes: []diag.Fix{fix}})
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
	if x.damaged || !x.isWritten(form) {
		return problem
	}
	var edits []source.Edit
	text := x.b.File.Text
	for t := tokenAt(text, int(form.Span.Start)); t.span.Start < form.Span.End; t = tokenAt(text, int(t.span.End)) {
		if symbol := x.b.File.Slice(t.span); t.kind == tokenSymbol && strings.ContainsAny(symbol, "[]") {
			edits = append(edits, source.Edit{Span: t.span, Text: strings.ReplaceAll(strings.ReplaceAll(symbol, "[", "("), "]", ")")})
		}
	}
	problem.Fixes = []diag.Fix{{Title: "Change the brackets to parentheses", Edits: edits}}
	return problem
}

// adviceOnName explains a datum that stands where a name must.
func adviceOnName(d *Datum) string {
	switch {
	case d.Marked && d.Items[0].is("quote"):
		return "write the name without a quote mark"
	case d.Kind == List && len(d.Items) > 0 && (d.Items[0].is("car") || d.Items[0].is("cdr")):
		return "pairs cannot be changed; make a new one with `cons`"
	}
	return ""
}
