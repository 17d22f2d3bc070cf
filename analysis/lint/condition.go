package lint

import (
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// checkCondition warns of an `=` that may be meant to compare.
func (c *checker) checkCondition(n syntax.NodeID) {
	t := c.Tree
	if t.Op(n) == syntax.NonZero {
		n = t.Child(n, 0)
	}
	if t.Kind(n) != syntax.Assign || t.Op(n) != syntax.NoOp || c.inMacro > 0 {
		return
	}
	target, value := t.Pair(n)
	operator, found := c.operatorIn(source.Span{Start: t.Span(target).End, End: t.Span(value).Start})
	if !found {
		return // an assignment that is spelled with a word cannot be taken for a comparison
	}
	d := diag.Diagnostic{
		Code:    codeAssignmentCondition,
		Message: "this condition assigns to " + c.subject(target) + ", and compares nothing",
		Help:    c.Language.Title + " has no test for equality; if the assignment is meant, put it in parentheses",
	}
	if equality := c.Language.Equality; equality != "" {
		d.Help = "to compare, write `" + equality + "`; if the assignment is meant, put it in a second pair of parentheses"
		if t.Kind(value) != syntax.Assign {
			d.Fixes = []diag.Fix{diag.Respell(operator, equality)}
		}
	}
	d.Fixes = append(d.Fixes, diag.Fix{
		Title: "Put the assignment in parentheses",
		Edits: []source.Edit{source.Insert(t.Span(n).Start, "("), source.Insert(t.Span(n).End, ")")},
	})
	c.warn(operator, d)
}

// operatorIn returns the first operator in the gap between two nodes.
func (c *checker) operatorIn(gap source.Span) (source.Span, bool) {
	for token := range c.Language.Scan(c.Tree.File.Slice(gap)) {
		if token.Class == syntax.OperatorToken {
			return source.Span{Start: gap.Start + token.Span.Start, End: gap.Start + token.Span.End}, true
		}
	}
	return source.Span{}, false
}
