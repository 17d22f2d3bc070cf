package crisp

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// This file recognises what people bring from other languages.

const codeUnquotedEmptyList diag.Code = "unquoted-empty-list"

// checkEmptyLists warns of each `()` that a call passes where a builtin means a list.
func (x *expander) checkEmptyLists(callee *Datum, arguments []*Datum) {
	for i, d := range arguments {
		if d.Kind != List || len(d.Items) > 0 || d.Constant != 0 || d.from != nil || !x.wantsList(callee, arguments, i) {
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
	if builtin == nil || builtin.Declared.File != nil {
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
	if x.damaged || form.from != nil || x.host != nil {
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
	case d.Kind == List:
		return "a function is defined with `(defun name (a b) ...)` or `(define (name a b) ...)`"
	}
	return ""
}
