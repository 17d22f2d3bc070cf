package crisp

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

const codeUnquotedEmptyList diag.Code = "unquoted-empty-list"

// An emptyList is a `()`, which evaluates to false, where a builtin expects a list.
type emptyList struct {
	span    source.Span
	builtin *lang.Global
}

// noteEmptyLists notes those among the arguments of a call.
func (x *expander) noteEmptyLists(callee *Datum, arguments []*Datum) {
	for i, d := range arguments {
		if !d.isEmptyList() || !x.isWritten(d) || callee.Kind != Symbol || x.isLocal(callee) {
			continue
		}
		if builtin := x.env.Lookup(callee.Text); builtin != nil && builtin.IsPredefined() && expectsList(builtin, arguments, i) {
			x.emptyLists = append(x.emptyLists, emptyList{d.Span, builtin})
		}
	}
}

func expectsList(builtin *lang.Global, arguments []*Datum, index int) bool {
	switch {
	case builtin.Name == "null?", builtin.Name == "cons" && index == 1:
		return true
	case builtin.Name == "apply":
		return index > 0 && index == len(arguments)-1
	case builtin.Name == "fold-right" && index == 1:
		return arguments[0].is("cons") || arguments[0].is("append")
	}
	return builtin.TakesAt(index) == lang.ListType
}

// warnOfEmptyLists runs on the whole tree, since a definition or an assignment
// further down may replace the builtin before the call is made.
func (x *expander) warnOfEmptyLists() {
	if len(x.emptyLists) == 0 {
		return
	}
	t := x.b.Tree
	replaced, due := map[string]bool{}, map[source.Span]bool{}
	for i := range t.Nodes {
		switch n := syntax.NodeID(i); t.Kind(n) {
		case syntax.Function, syntax.Var, syntax.Macro, syntax.Assign:
			replaced[t.Name(t.Child(n, 0))] = true
		case syntax.Quoted:
			replaced[t.Name(n)] = true // `eval` may define it
		case syntax.False:
			due[t.Span(n)] = !t.Has(n, syntax.Damaged)
		}
	}
	for _, list := range x.emptyLists {
		if !due[list.span] || replaced[list.builtin.Name] {
			continue
		}
		due[list.span] = false // a macro may repeat it
		x.b.Report(list.span, diag.Diagnostic{
			Code:     codeUnquotedEmptyList,
			Severity: diag.Warning,
			Message:  fmt.Sprintf("`()` evaluates to `false`, but `%s` is given it in place of a list", list.builtin.Name),
			Help:     "the empty list is written `'()`, `nil` or `(list)`",
			Fixes:    diag.Offer("Change to `'()`", source.Insert(list.span.Start, "'")),
		})
	}
}
