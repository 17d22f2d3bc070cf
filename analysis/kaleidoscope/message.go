package kaleidoscope

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// giveUp reports what no repair explains. It leaves names to the resolver, but for
// a parameter in a later item, which shows that its function ended too soon.
func (r *recovery) giveUp(g *grammar) {
	if f := g.failure; f != nil {
		r.errors, r.isBroken = append(r.errors, r.unexpected(f)), true
		return
	}
	for _, d := range r.errorsOf(g) {
		if name := r.tree.File.Slice(d.Span); d.Code == diag.UnknownVariable && g.isParameter(name) {
			end := g.items[0].span.End
			d.Message, d.Help = fmt.Sprintf("the parameter `%s` is used outside its function", name), "a body is one expression; "+sequenceHelp
			d.Labels, d.Hint, d.Fixes = r.layout.Label(source.Span{Start: end, End: end}, "the function ends here"), "", nil
			r.errors, r.isBroken = append(r.errors, d), true
			return
		}
	}
}

// unexpected words a failure as it stands, with no guess at its cause.
func (r *recovery) unexpected(f *failure) diag.Diagnostic {
	file := r.tree.File
	found := repair.Name(repair.Token{Text: file.Slice(f.found.span)})
	d := r.layout.Error(f.found.span, "%s", f.message)
	switch {
	case f.wanted == tokenEnd:
		d.Message = found + " does not belong here"
		return d
	case f.wanted == tokenNumber:
		d.Message = fmt.Sprintf("expected an expression after `%s`", file.Slice(f.previous.span))
	case f.opener.kind == tokenFor:
		d.Help = "a loop is written `for i = start, test, step in body`, and the step may be left out"
	case f.wanted == tokenIn:
		d.Help = "variables are written `var a = 1, b = 2 in body`, and last for that body"
	case f.wanted == tokenElse:
		d.Help = "an `if` yields a value, so it has both branches; `else 0` will do if the value is not used"
	case f.wanted == tokenName && f.found.kind >= tokenDef && !f.found.startsLine:
		d.Help = found + " is a keyword, so it cannot be a name"
	}
	d.Hint = "found " + found + " instead"
	if f.found.startsLine || f.found.kind == tokenEnd {
		end := f.previous.span.End
		d.Span, d.Hint = source.Span{Start: end, End: end}, "expected here"
	}
	if f.opener.kind == tokenOpen || f.opener.kind != tokenEnd && r.layout.Line(f.opener.span.Start) != r.layout.Line(d.Span.Start) {
		d.Labels = r.layout.Label(f.opener.span, "it starts here")
	}
	return d
}

// explain returns the error for the best change of a token.
func (s *search) explain() diag.Diagnostic {
	const following = 16 << 10
	d := s.Explain(s.describe)
	s.brokenHead = s.Tokens[s.Ranking[0].Index].In == inHead
	if s.brokenHead {
		// The calls below show whether a fix leaves the head as it was meant.
		start, text := int(s.first.span.Start), s.File.Text
		repair.CheckFixes(&d, source.SpanOf(start, source.LineEnd(text, min(start+following, len(text)))), s.budget, func(text string) int {
			return len(repair.Examine(s.Parse(text), s.Environment).Errors)
		})
	}
	return d
}

// describe words the mistake that a change of a token undoes.
func (s *search) describe(c repair.Candidate) diag.Diagnostic {
	d, f, first := s.Describe(c), s.broken.failure, c.Edits[0]
	if first.Text == aName || first.Text == anOperator || s.Tokens[c.Index].In == inHead && s.broken.items[0].operator != 0 && s.Tokens[c.Index].Class == syntax.OperatorToken {
		d.Hint, d.Fixes = "", nil // only the author knows which
	}
	switch {
	case f == nil:
		d.Code = s.errorsOf(s.broken)[0].Code // that of the text as it stands
	case c.Index == s.last && first.Span.Len() == 0 && f.wanted == tokenOf(first, place{}).kind:
		expected := s.unexpected(f)
		d.Message, d.Help, d.Labels = expected.Message, expected.Help, expected.Labels
		if len(d.Fixes) > 0 {
			// These two have one place, which the grammar has found, if the layout adds no penalty.
			d.Fixes[0].Safe = (first.Text == "then" || first.Text == "in") && c.Cost == c.Mistake.Cost
		}
	}
	return d
}

// describeForeign words a use of foreign syntax. One that may be a wrong key keeps the code of the text as it stands.
func (s *search) describeForeign(c repair.Candidate) diag.Diagnostic {
	d, g, text := s.Describe(c), s.broken, c.Use.Spelling
	switch {
	case d.Code == foreign.Code:
	case g.failure == nil:
		d.Code = diag.UnknownVariable
	case s.Tokens[c.Index].Class == syntax.OperatorToken:
		// An expression ends at an unknown operator, which is a syntax error unless an operand may start there.
		if g.failure.wanted == tokenNumber || g.failure.wanted == tokenEnd {
			d.Code = diag.UnknownOperator
		}
		if len(text) == 1 && g.declares() && g.items[0].operator == text[0] && g.items[0].precedence > 0 {
			d.Help = "a binary operator can be used only after its whole definition; to recurse, call a named function"
		}
	}
	return d
}

// mayBeLostOperator reports whether foreign syntax is an operator that a broken head may have been meant to define.
func (s *search) mayBeLostOperator(c repair.Candidate) bool {
	t := s.Tokens[c.Index]
	return s.lostOperator && t.Class == syntax.OperatorToken && c.Use.Span == t.Span && (t.Text == "-" || s.broken.operators.precedence[t.Text[0]] == 0)
}
