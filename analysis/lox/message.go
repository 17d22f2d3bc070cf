package lox

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file words the mistakes within a statement, where Lox can say more than [repair.Describe].

// describe names a token as a message does.
func (p *parser) describe(t token) string {
	switch {
	case t.kind == endOfFile:
		return "the end of the file"
	case t.kind == stringLiteral || t.kind == openString || t.kind == stringHead:
		return "a string"
	case t.kind.isStringPart():
		return "`}`"
	case t.isInserted():
		return "`" + t.kind.text() + "`"
	default:
		return repair.Quote(p.spelling(t))
	}
}

// unexpected words a failure as it stands, with no guess at its cause.
func (p *parser) unexpected(f failure) diag.Diagnostic {
	d := p.errorAt(diag.Syntax, f.found.span(), fmt.Sprintf("expected %s, but found %s", f.want.what, p.describe(f.found)))
	switch {
	case f.want == wantTarget:
		d.Code, d.Message = diag.BadAssignment, "only a variable or a property can be assigned to"
		d.Labels = repair.Label(p.Tree.File, f.assignee, "this is neither")
		if f.found.kind == equal {
			d.Help = "to compare two values, write `==`"
		}
	case f.want.kind == rightBrace:
		d = p.errorAt(codeUnmatchedBrace, point(f.previous.end), "this block needs a `}` at its end")
	case f.want.kind == semicolon && p.startsLine(f.previous, f.found):
		d = p.lacksSemicolon(f.previous, f.want)
	case f.found.kind == badCharacter:
		d = p.meaningless(f.found)
	case f.found.kind == openString:
		d = p.errorAt(codeUnterminatedString, source.Span{Start: f.found.start, End: p.LineSpan(f.found.start).End}, needsQuote)
	case f.want == wantMethodName:
		d.Help = fieldHelp
	case f.want.kind == identifier && f.found.kind.isKeyword() && !p.startsLine(f.previous, f.found):
		d.Message, d.Help = fmt.Sprintf("%s is a keyword, so it cannot be %s", p.describe(f.found), f.want.what), "choose another name"
	case f.want.within != "":
		d.Message = fmt.Sprintf("expected %s in this %s, but found %s", f.want.what, f.want.within, p.describe(f.found))
	}
	return d
}

func (p *parser) meaningless(t token) diag.Diagnostic {
	d := repair.Meaningless(p.Tree.File.At(t.span()), title)
	d.Code = codeUnexpectedCharacter
	return d
}

// explain words the mistake that a candidate undoes.
func (s *search) explain(c candidate) diag.Diagnostic {
	if c.use != nil {
		return s.foreignError(*c.use)
	}
	switch t, first := s.tokens[c.index], c.edits[0]; {
	case closesString(first):
		return s.unterminated(c)
	case c.finishes:
		return s.unfinished(c)
	case first.Span.Len() == 0:
		return s.missingToken(c)
	case first.Text == "":
		return s.extraToken(c)
	case first.Text == repair.Unknown || t == s.found && s.want == wantTarget:
		d := s.unexpected(s.failure)
		if first.Text == "==" && slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind == ifWord || t.kind == whileWord }) {
			d.Fixes = repair.Describe(s.Tree.File, first).Fixes
		}
		return d
	case t.kind == badCharacter && first.Text == "+":
		return s.meaningless(t)
	case t.kind == identifier && len(c.edits) == 1:
		return repair.Misspelt(s.Tree.File, first)
	default:
		return repair.Describe(s.Tree.File, c.edits...)
	}
}

func (s *search) missingToken(c candidate) diag.Diagnostic {
	previous, next, text := s.tokens[c.index-1], s.tokens[c.index], c.edits[0].Text
	isWanted := s.want.kind.text() == text && next == s.found
	d := repair.Describe(s.Tree.File, c.edits...)
	switch {
	case text == repair.Unknown:
		d = s.lacksOperand(c.index)
	case text == ";":
		want := wantStatementEnd
		if isWanted {
			want = s.want
		}
		d = s.lacksSemicolon(previous, want)
		d.Fixes[0].Safe = s.surelyEndsBefore(c.index)
	case text == ")":
		if isWanted {
			d.Message = fmt.Sprintf("this %s needs a `)` at its end", s.want.within)
		}
		if open, _ := repair.Unpaired(s.tokens[:c.index], token.parenthesisStep); len(open) > 0 {
			d.Labels = repair.Label(d.File, s.tokens[open[len(open)-1]].span(), "to close this `(`")
		}
	case text == "(" && isWanted:
		d.Message = fmt.Sprintf("this %s must be in parentheses", s.want.within)
		if len(c.edits) == 2 { // it has neither
			d.Span, d.Hint, d.Fixes[0].Title = d.Span.To(c.edits[1].Span), "", "Add `(` and `)`"
			d.Fixes[0].Safe = s.scanCode(d.Span.End).kind == leftBrace
		}
	case text == "fun":
		d.Span, d.Message, d.Hint = next.span(), "a function's declaration must start with `fun`", ""
	case text == "+":
		d.Message, d.Hint = fmt.Sprintf("an operator is missing between %s and %s", s.describe(previous), s.describe(next)), "such as `+`"
	}
	return d
}

func (p *parser) lacksSemicolon(last token, want *expectation) diag.Diagnostic {
	d := p.errorAt(codeMissingSemicolon, point(last.end), fmt.Sprintf("this %s needs a `;` at its end", want.within))
	d.Hint, d.Fixes = "add `;` here", fix("Add `;`", source.Insert(last.end, ";"))
	return d
}

// surelyEndsBefore reports whether the layout leaves no other reading than that the
// statement ends before the token at an index. In `a // b;` a division may be meant.
func (s *search) surelyEndsBefore(i int) bool {
	last, next := s.tokens[i-1], s.tokens[i]
	if after := s.scan(last.end); after.kind == comment && !s.startsLine(last, after) && strings.Contains(s.spelling(after), ";") {
		return false
	}
	return next.kind == rightBrace || s.startsLine(last, next) && s.Indentation(next.start) <= s.Indentation(last.start)
}

func (s *search) lacksOperand(i int) diag.Diagnostic {
	what, previous, next := wantExpression.what, s.tokens[i-1], s.tokens[i]
	if next == s.found && s.want.kind.text() == "" && s.want != wantStatement {
		what = s.want.what
	} else if previous.kind == funWord || previous.kind == dot {
		what = "a name"
	}
	if i == 1 {
		d := s.errorAt(diag.Syntax, next.span(), fmt.Sprintf("expected %s before %s", what, s.describe(next)))
		if previous.kind == semicolon && (!s.startsLine(previous, next) || s.Indentation(next.start) > s.Indentation(previous.start)) {
			s.offerToJoin(&d, previous)
		}
		return d
	}
	after := s.describe(previous)
	if previous.kind == stringHead || previous.kind == stringMiddle {
		after = "`${`"
	}
	return s.errorAt(diag.Syntax, point(previous.end), fmt.Sprintf("expected %s after %s", what, after))
}

// offerToJoin offers to remove the `;` before the statement, as in `a; + b;`. No trial
// can test that, since the statement before is in the tree already, so the fix is checked.
func (s *search) offerToJoin(d *diag.Diagnostic, semicolon token) {
	length := strings.IndexByte(s.text[semicolon.end:min(int(semicolon.end)+longestHead, len(s.text))], ';') + 1
	if len(s.stack) == 0 || length == 0 {
		return
	}
	both := source.Span{Start: s.Span(s.stack[len(s.stack)-1]).Start, End: semicolon.end + int32(length)}
	d.Fixes = fix("Remove the `;` before it", s.Rewrite(semicolon.span(), ""))
	repair.CheckFixes(d, both, s.budget, func(text string) int {
		return len(parse(source.NewFile("", text), s.hastyOptions()).Diagnostics)
	})
	if d.Fixes != nil {
		d.Labels = repair.Label(d.File, semicolon.span(), "this `;` ends the statement")
	}
}

// unfinished words a statement that is cut short.
func (s *search) unfinished(c candidate) diag.Diagnostic {
	last, found := s.tokens[c.index-1], s.found.kind
	d := repair.Describe(s.Tree.File, c.edits...)
	d.Message, d.Hint = fmt.Sprintf("expected %s after %s", c.lacks.what, s.describe(last)), ""
	switch {
	case c.lacks == wantStatement && (found == varWord || found == funWord || found == classWord) && !s.startsLine(last, s.found):
		d.Span, d.Message = s.found.span(), "a declaration cannot be the whole body of an `if`, an `else` or a loop"
		d.Help = "put it in a block, between `{` and `}`"
	case c.lacks == wantMethodParameters:
		d.Message, d.Hint = "this method needs a parameter list", "expected `(` here"
	case c.lacks.kind.text() != "":
		d.Message, d.Hint = fmt.Sprintf("this %s is not finished", c.lacks.within), "expected "+c.lacks.what+" here"
	}
	return d
}

func (s *search) extraToken(c candidate) diag.Diagnostic {
	previous, t := s.tokens[c.index-1], s.tokens[c.index]
	d := repair.Describe(s.Tree.File, c.edits...)
	// After broken text, the `;` may well be the end of what was meant.
	followsDamage := len(s.stack) > 0 && s.Has(s.stack[len(s.stack)-1], syntax.Damaged)
	d.Fixes[0].Safe = t.kind == semicolon && c.index == 1 && s.start.rule != branchRule && !followsDamage
	switch {
	case t.kind == badCharacter:
		fixes := d.Fixes
		d = s.meaningless(t)
		d.Fixes = fixes
	case t.kind == rightBrace:
		d.Code = codeUnmatchedBrace
	case t.kind == elseWord:
		d.Message = "this `else` does not follow an `if`"
		if previous.kind == semicolon && s.Indentation(previous.start) > s.Indentation(t.start) {
			d.Help, d.Fixes = "if the `if` governs more than one statement, put them between `{` and `}`", nil
		}
	case s.spelling(t) == s.spelling(previous) && t.parenthesisStep() == 0:
		d.Message = s.describe(t) + " is written twice"
	case t.kind == semicolon && previous.kind == rightBrace:
		d.Message = "no `;` follows a `}` in Lox"
	case t.kind == comma && s.found.kind == rightParen:
		d.Message = "a list cannot end with `,` in Lox"
	case t == s.found && t.kind.isKeyword() && s.want.kind == identifier:
		return s.unexpected(s.failure)
	case t == s.found:
		d.Hint = "expected " + s.want.what
	}
	return d
}

const needsQuote = "this string needs a `\"` at its end"

// unterminated words a string that should end where the first edit does.
func (s *search) unterminated(c candidate) diag.Diagnostic {
	span := c.edits[0].Span
	d, quote := s.errorAt(codeUnterminatedString, span, needsQuote), source.Insert(span.End, `"`)
	if strings.HasSuffix(d.File.Slice(span), "”") {
		quote.Span.Start -= int32(len("”"))
		d.Hint = "`”` does not end it"
	}
	d.Fixes = repair.Fix(d.File, "Close the string", append([]edit{quote}, c.edits[1:]...)...)
	return d
}
