package lint

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// adviseForeign explains a word of another language.
func (c *checker) adviseForeign(d *diag.Diagnostic, n syntax.NodeID, as role) bool {
	t := c.Tree
	row := c.Language.Foreign.Name(t.Name(n))
	if row == nil || as != asValue {
		return false
	}
	d.Help = row.Advice(c.Language.Title)
	span := t.Span(n)
	if row.Role == foreign.Prose && !c.prose.Covers(span) {
		c.prose = source.Span{Start: span.End, End: t.File.LineSpan(t.File.Line(int(span.End))).End}
	}
	switch keyword := c.keyword(row.Meant); {
	case row.Meant == "":
		return true
	case keyword.Word == "" || c.isValueHere(keyword):
	case keyword.Places == lang.AtItem && c.startsCallStatement(n):
		span = t.Span(t.Child(c.statement, 0)) // all of `console.log`
	default:
		return true
	}
	d.Fixes = []diag.Fix{diag.Respell(span, row.Meant)}
	d.Fixes[0].Safe = row.Certain
	return true
}

// startsCallStatement reports whether a Name begins a statement such as `a.b(c);`.
func (c *checker) startsCallStatement(n syntax.NodeID) bool {
	t := c.Tree
	if t.Kind(c.statement) != syntax.Call || len(t.Children(c.statement)) != 2 {
		return false
	}
	callee := t.Child(c.statement, 0)
	for t.Kind(callee) == syntax.Get {
		callee = t.Child(callee, 0)
	}
	return callee == n
}

// checkForm handles a call of an undefined name that is meant as a special form,
// and reports whether it was one. Its operands may not be expressions.
func (c *checker) checkForm(call syntax.NodeID) bool {
	t := c.Tree
	callee := t.Child(call, 0)
	if !c.isPrefixCall(call) {
		return false
	}
	d := c.undefined(callee)
	var word string
	switch row := c.Language.Foreign.Name(t.Name(callee)); {
	case row == nil:
		word = c.nearestForm(callee)
		if word == "" {
			return false
		}
		d.Help = didYouMean(word)
	case row.Role == foreign.Form:
		word, d.Code, d.Help = row.Meant, foreign.Code, row.Advice(c.Language.Title)
	default:
		return false
	}
	if word != "" && c.parsesWith(source.Edit{Span: t.Span(callee), Text: word}) {
		d.Fixes = []diag.Fix{diag.Respell(t.Span(callee), word)}
	}
	c.reportWillFail(callee, d, callee)
	for _, operand := range t.Children(call)[1:] {
		t.Walk(operand, func(n syntax.NodeID) bool {
			if t.Kind(n) == syntax.Name {
				c.inBrokenText[t.Name(n)] = true
			}
			return true
		})
	}
	return true
}

// nearestForm returns the special form that a name may be a misspelling of, unless a variable is as near.
func (c *checker) nearestForm(callee syntax.NodeID) string {
	if !c.maySearch(len(c.Names.Bindings)) {
		return ""
	}
	words := slices.Collect(c.visibleNames(callee, asValue))
	for _, keyword := range c.Language.Keywords {
		words = append(words, keyword.Word)
	}
	near := c.nearest(c.Tree.Name(callee), slices.Values(words))
	if keyword := c.keyword(near); keyword.Places&lang.AtHead != 0 {
		return near
	}
	return ""
}

// parsesWith reports whether the current item has no syntax error after an edit inside it.
func (c *checker) parsesWith(edit source.Edit) bool {
	span := c.Tree.Span(c.item)
	if c.inMacro > 0 || !span.Covers(edit.Span) || !c.maySearch(span.Len()) {
		return false
	}
	text := repair.Excerpt(c.Tree.File, span, []source.Edit{edit})
	tree := c.Language.Parse(source.NewFile("", text), lang.ParseOptions{Environment: c.Environment})
	return !diag.HasErrors(tree.Diagnostics)
}
