package lox

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// This file words the mistakes within a statement, where Lox can say more than [repair.Search.Describe].

const needsQuote = "this string needs a `\"` at its end"

// unexpected words a failure as it stands, with no guess at its cause.
func (p *parser) unexpected(f failure) diag.Diagnostic {
	found := repair.Name(p.shared(f.found))
	d := p.Error(f.found.span(), "expected %s, but found %s", f.want.what, found)
	switch {
	case f.want == wantTarget:
		d.Code, d.Message = diag.BadAssignment, "only a variable or a property can be assigned to"
		d.Labels = p.Label(f.assignee, "this is neither")
		if f.found.kind == equal {
			d.Help = "to compare two values, write `==`"
		}
	case f.want.kind == rightBrace:
		d.Code, d.Span, d.Message = codeUnmatchedBrace, point(f.previous.end), "this block needs a `}` at its end"
	case f.want.kind == semicolon && p.startsLine(f.previous, f.found):
		d.Code, d.Span, d.Message = codeMissingSemicolon, point(f.previous.end), lacksEnd(f.want)
		d.Hint, d.Fixes = "add `;` here", diag.Offer("Add `;`", source.Insert(f.previous.end, ";"))
	case f.found.kind == badCharacter:
		d.Code, d.Message = codeUnexpectedCharacter, fmt.Sprintf(meansNothing, found)
	case f.found.kind == openString:
		d.Code, d.Span.End, d.Message = codeUnterminatedString, p.LineSpan(f.found.start).End, needsQuote
	case f.want == wantMethodName:
		d.Help = fieldHelp
	case f.want.kind == identifier && f.found.kind.isKeyword() && !p.startsLine(f.previous, f.found):
		d.Message, d.Help = fmt.Sprintf("%s is a keyword, so it cannot be %s", found, f.want.what), "choose another name"
	case f.want.within != "":
		d.Message = fmt.Sprintf("expected %s in this %s, but found %s", f.want.what, f.want.within, found)
	}
	return d
}

func lacksEnd(want *expectation) string {
	return fmt.Sprintf("this %s needs a %s at its end", want.within, want.what)
}

// describe words the mistake that a candidate undoes.
func (s *search) describe(c repair.Candidate) diag.Diagnostic {
	d, t := s.Describe(c), s.tokens[c.Index]
	switch {
	case c.Use != nil:
		if c.Use.Certain && s.text[t.start] >= utf8.RuneSelf { // it looks like one of Lox's
			d.Code = codeUnexpectedCharacter
		}
	case closesString(c.Edits[0]):
		return s.unterminated(c)
	case c.Mistake != nil && c.Mistake.Meant == cutMark:
		s.describeUnfinished(&d, c)
	case c.Edits[0].Span.Len() == 0:
		s.describeMissing(&d, c)
	case t == s.found && (s.want == wantTarget && c.Edits[0].Text != "" || s.want.kind == identifier && t.kind.isKeyword()), c.Edits[0].Text == repair.Unknown:
		fixes := d.Fixes
		d = s.unexpected(s.failure)
		if in := s.Tokens[c.Index].In; in == "if" || in == "while" {
			d.Fixes = fixes
		}
	case t.kind == badCharacter && c.Edits[0].Text == "+":
		d.Fixes = nil // any operator may be meant
	case c.Edits[0].Text == "":
		s.describeExtra(&d, c)
	}
	return d
}

func (s *search) describeMissing(d *diag.Diagnostic, c repair.Candidate) {
	previous, next, text := s.Tokens[c.Index-1], s.Tokens[c.Index], c.Edits[0].Text
	isWanted := c.Index == s.last && s.want.kind.text() == text
	switch {
	case text == repair.Unknown && c.Index == s.last && s.want.kind == identifier:
		d.Message = fmt.Sprintf("expected %s after %s", s.want.what, repair.Name(previous))
	case text == ";":
		d.Code, d.Message = codeMissingSemicolon, lacksEnd(wantStatementEnd)
		d.Fixes[0].Safe = next.StartsLine || next.Text == "}"
	case text == "(" && isWanted:
		d.Message = fmt.Sprintf("this %s must be in parentheses", s.want.within)
		if len(c.Edits) == 2 { // it has neither
			d.Span, d.Hint, d.Fixes[0].Title = d.Span.To(c.Edits[1].Span), "", "Add `(` and `)`"
			d.Fixes[0].Safe = s.scanCode(d.Span.End).kind == leftBrace
		}
	}
	if isWanted && (text == ";" || text == ")") {
		d.Message = lacksEnd(s.want)
	}
}

// describeUnfinished words a statement that is cut short.
func (s *search) describeUnfinished(d *diag.Diagnostic, c repair.Candidate) {
	last, next := s.Tokens[c.Index-1], s.Tokens[c.Index]
	lacks := s.lacks[last.End]
	d.Span, d.Message, d.Hint = point(last.End), fmt.Sprintf("expected %s after %s", lacks.what, repair.Name(last)), ""
	switch {
	case lacks == wantStatement && !next.StartsLine && s.tokens[c.Index].kind.isKeyword():
		d.Span, d.Message = next.Span, "a declaration cannot be the whole body of an `if`, an `else` or a loop"
		d.Help = "put it in a block, between `{` and `}`"
	case lacks == wantMethodParameters:
		d.Message, d.Hint = "this method needs a parameter list", "expected `(` here"
	case lacks.kind.text() != "":
		d.Message, d.Hint = fmt.Sprintf("this %s is not finished", lacks.within), "expected "+lacks.what+" here"
	}
}

func (s *search) describeExtra(d *diag.Diagnostic, c repair.Candidate) {
	switch previous, t := s.Tokens[c.Index-1], s.Tokens[c.Index]; {
	case t.Text == ";":
		d.Fixes[0].Safe = c.Index == 1 && s.start.rule != branchRule
	case t.Text == "else" && previous.Text == ";" && previous.Indentation > t.Indentation:
		d.Help, d.Fixes = "if the `if` governs more than one statement, put them between `{` and `}`", nil
	case c.Index == s.last:
		d.Hint = "expected " + s.want.what
	}
}

// unterminated words a string that should end where the first edit does.
func (s *search) unterminated(c repair.Candidate) diag.Diagnostic {
	span := c.Edits[0].Span
	d, quote := s.Error(span, needsQuote), source.Insert(span.End, `"`)
	if strings.HasSuffix(s.File.Slice(span), "”") {
		quote.Span.Start -= int32(len("”"))
		d.Hint = "`”` does not end it"
	}
	d.Code, d.Fixes = codeUnterminatedString, s.Fix("Close the string", append([]edit{quote}, c.Edits[1:]...)...)
	return d
}
