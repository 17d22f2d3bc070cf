package kaleidoscope

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// explainFailure says what the grammar expected.
func (r *recovery) explainFailure(f *failure) diag.Diagnostic {
	file := r.tree.File
	found := file.Slice(f.found.span)
	d := diag.Diagnostic{Code: diag.Syntax, Location: file.At(f.found.span), Message: f.message}
	switch {
	case f.wanted == tokenEnd:
		d.Message, d.Help = fmt.Sprintf("this `%s` does not belong here", found), strayHelp(f.found)
		return d
	case f.wanted == tokenNumber:
		d.Message = fmt.Sprintf("an expression is missing after `%s`", file.Slice(f.previous.span))
	case f.opener.kind == tokenFor:
		d.Help = "a loop is written `for i = start, test, step in body`, and the step may be left out"
	case f.wanted == tokenIn:
		d.Help = "variables are written `var a = 1, b = 2 in body`, and last for that body"
	case f.wanted == tokenElse:
		d.Help = "an `if` yields a value, so it has both branches; `else 0` will do if the value is not used"
	case f.wanted == tokenName && f.found.kind >= tokenDef && !f.found.is(startsLine):
		d.Help = fmt.Sprintf("`%s` is a keyword, so it cannot be a name", found)
	}
	d.Hint = "found `" + found + "` instead"
	if f.found.is(startsLine) || f.found.kind == tokenEnd {
		end := f.previous.span.End
		d.Span, d.Hint = source.Span{Start: end, End: end}, "expected here"
	}
	if f.opener.kind == tokenOpen || f.opener.kind != tokenEnd && r.layout.Line(f.opener.span.Start) != r.layout.Line(d.Span.Start) {
		d.Labels = repair.Label(file, f.opener.span, "it starts here")
	}
	return d
}

func strayHelp(t token) string {
	switch t.kind {
	case tokenClose:
		return "no `(` is open"
	case tokenThen, tokenElse:
		return "it needs an `if` before it, with no `;` in between"
	case tokenIn:
		return "it needs a `for` or a `var` before it, with no `;` in between"
	case tokenUnary, tokenBinary:
		return "it follows `def` or `extern`"
	case tokenComma:
		return sequenceHelp
	}
	return ""
}

// explain words the mistake that a change undoes. The code stays that of the text as it stands.
func (r *recovery) explain(broken *grammar, c change) diag.Diagnostic {
	e, at := c.edits[0], r.lexer.at(c.index)
	d := repair.Describe(r.tree.File, c.edits...)
	switch {
	case e.Span.Len() == 0:
		r.explainInsertion(&d, broken.failure, c)
	case e.Text == "" && at.kind == tokenOperator && (r.lexer.at(max(c.index-1, 0)).kind == tokenOperator || r.lexer.at(c.index+1).kind == tokenOperator):
		d.Help = "an operator is one character"
		if c.changesHead {
			d.Fixes = nil // of two characters, either may be the operator
		}
	case e.Text != "" && at.kind == tokenName && len(c.edits) == 1:
		d = repair.Misspelt(d.File, e)
	}
	if broken.failure == nil {
		d.Code = r.errorsOf(broken)[0].Code
	}
	if !c.works {
		d.Fixes = nil
	}
	return d
}

func (r *recovery) explainInsertion(d *diag.Diagnostic, f *failure, c change) {
	text := c.edits[0].Text
	if what := standsFor(text); what != "" {
		d.Message, d.Hint, d.Fixes = what+" is missing here", "add "+what+" here", nil
	}
	switch {
	case f != nil && c.index == f.index && f.wanted == tokenOf(c.edits[0], f.found).kind:
		expected := r.explainFailure(f)
		d.Message, d.Help, d.Labels = expected.Message, expected.Help, expected.Labels
		if len(d.Fixes) > 0 {
			// These two have one place, which the grammar has found.
			d.Fixes[0].Safe = (text == "then" || text == "in") && c.oddities == 0
		}
	case text == ")":
		before := r.lexer.tokens[r.first:c.index]
		if open, _ := repair.Unpaired(before, token.nesting); len(open) > 0 {
			d.Labels = repair.Label(d.File, before[open[len(open)-1]].span, "to close this `(`")
		}
	case text == anOperator:
		d.Help = sequenceHelp
	}
}

// standsFor names an inserted token whose text only the author knows, and is empty for any other.
func standsFor(text string) string {
	return map[string]string{aName: "a name", anOperand: "an expression", anOperator: "an operator"}[text]
}
