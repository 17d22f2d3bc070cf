package kaleidoscope

import (
	"fmt"

	"lectern/analysis/diag"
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
		d.Labels = []diag.Label{{Location: file.At(f.opener.span), Message: "it starts here"}}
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
	text, meant := broken.textOf(at), e.Kind.kind.spelling()
	d := diag.Diagnostic{Location: r.tree.File.At(at.span)}
	fix := diag.Fix{Title: fmt.Sprintf("Change to `%s`", meant), Edits: []source.Edit{r.layout.Rewrite(at.span, meant)}}
	switch {
	case c.isSplit():
		d.Span, d.Message, d.Hint = c.edits[1].Span, "a `(` is missing here", "add `(` here"
		fix = diag.Fix{Title: "Add `(`", Edits: []source.Edit{source.Insert(d.Span.Start, "(")}}
	case e.Removes:
		d.Message, d.Hint = fmt.Sprintf("this `%s` does not belong here", text), "remove it"
		if at.kind == tokenOperator && c.index > r.first && r.lexer.at(c.index-1).kind == tokenOperator {
			d.Help = "an operator is one character"
		}
		fix = diag.Fix{Title: fmt.Sprintf("Remove `%s`", text), Edits: []source.Edit{r.layout.Rewrite(at.span, "")}}
	case e.Span.Len() == 0:
		d, fix = r.explainInsertion(broken.failure, c)
	case at.kind == tokenName:
		d.Message, d.Hint = fmt.Sprintf("`%s` is not a keyword", text), fmt.Sprintf("did you mean `%s`?", meant)
	default:
		d.Message, d.Hint = fmt.Sprintf("this `%s` should be `%s`", text, meant), fmt.Sprintf("write `%s`", meant)
	}
	d.Code = diag.Syntax
	if broken.failure == nil {
		d.Code = r.errorsOf(broken)[0].Code
	}
	if c.errors == 0 && fix.Edits != nil {
		d.Fixes = []diag.Fix{fix}
	}
	return d
}

// explainInsertion gives no edits in the fix for a token whose text only the author knows.
func (r *recovery) explainInsertion(f *failure, c change) (d diag.Diagnostic, fix diag.Fix) {
	e := c.edits[0]
	missing, text := e.Kind.kind, e.Kind.kind.spelling()
	what := "`" + text + "`"
	switch {
	case e.Kind.isOperator('='):
		text, what = "=", "`=`"
	case len(c.edits) == 2:
		text, what = "else 0", "`else 0`"
	case missing == tokenName:
		what = "a name"
	case missing == tokenNumber:
		what = "an expression"
	case missing == tokenOperator:
		what = "an operator"
	}

	asExpected := f != nil && f.wanted == missing && c.index == f.index
	switch {
	case asExpected:
		d = r.explainFailure(f)
	case f != nil && f.wanted == tokenClose && missing == tokenClose:
		d.Message = "a `(` is never closed"
		if open, found := r.openBefore(c.index); found {
			d.Labels = []diag.Label{{Location: r.tree.File.At(open.span), Message: "it starts here"}}
		}
	case missing == tokenOperator && text == "":
		d.Message, d.Help = what+" is missing here", sequenceHelp
	default:
		d.Message = what + " is missing here"
	}
	d.Location, d.Hint = r.tree.File.At(e.Span), "add "+what+" here"
	if text == "" {
		return d, fix
	}
	switch {
	case missing >= tokenDef && opensConstruct(missing):
		text += " "
	case missing >= tokenDef || text == "=":
		text = " " + text
	}
	// These two have one place, which the grammar has found.
	safe := asExpected && (missing == tokenThen || missing == tokenIn) && c.oddities == 0
	return d, diag.Fix{Title: "Add " + what, Edits: []source.Edit{r.layout.Rewrite(e.Span, text)}, Safe: safe}
}

// openBefore returns the `(` that a `)` before the token at an index would close.
func (r *recovery) openBefore(index int) (open token, found bool) {
	for depth, i := 0, index-1; i >= r.first; i-- {
		switch t := r.lexer.at(i); {
		case t.kind == tokenClose:
			depth++
		case t.kind == tokenOpen && depth == 0:
			return t, true
		case t.kind == tokenOpen:
			depth--
		}
	}
	return open, false
}
