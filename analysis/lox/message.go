package lox

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file words the mistakes within a statement.

// longestQuoted bounds the user's text in a message.
const longestQuoted = 40

// describe names a token as a message does.
func (p *parser) describe(t token) string {
	text := p.spelling(t)
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case t.kind == endOfFile:
		return "the end of the file"
	case t.kind == stringLiteral || t.kind == openString || t.kind == stringHead:
		return "a string"
	case t.kind.isStringPart():
		return "`}`"
	case t.isInserted():
		return "`" + t.kind.text() + "`"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X", text[0])
	case !unicode.IsGraphic(r):
		return fmt.Sprintf("the character %U", r)
	case r == '`':
		return "a backtick"
	case len(text) > longestQuoted:
		return "`" + strings.ToValidUTF8(text[:longestQuoted], "") + "…`"
	default:
		return "`" + text + "`"
	}
}

// unexpected words a failure as it stands, with no guess at its cause.
func (p *parser) unexpected(f failure) diag.Diagnostic {
	d := p.errorAt(diag.Syntax, f.found.span(), fmt.Sprintf("expected %s, but found %s", f.want.what, p.describe(f.found)))
	switch {
	case f.want == wantTarget:
		d.Code, d.Message = diag.BadAssignment, "only a variable or a property can be assigned to"
		d.Labels = p.label(f.assignee, "this is neither")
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
		d.Help = "a class holds only methods; fields are set in them, as in `this.name = value;`"
	case f.want.kind == identifier && f.found.kind.isKeyword() && !p.startsLine(f.previous, f.found):
		d.Message, d.Help = fmt.Sprintf("%s is a keyword, so it cannot be %s", p.describe(f.found), f.want.what), "choose another name"
	case f.want.within != "":
		d.Message = fmt.Sprintf("expected %s in this %s, but found %s", f.want.what, f.want.within, p.describe(f.found))
	}
	return d
}

func (p *parser) meaningless(t token) diag.Diagnostic {
	d := p.errorAt(codeUnexpectedCharacter, t.span(), p.describe(t)+" means nothing in Lox")
	if !utf8.ValidString(p.spelling(t)) || p.text[t.start] == 0 {
		d.Help = "a program must be text, saved as UTF-8"
	}
	return d
}

func (s *search) notAssignable(c *candidate) diag.Diagnostic {
	d := s.unexpected(s.failure)
	if s.found.kind == equal && slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind == ifWord || t.kind == whileWord }) {
		d.Fixes = s.fixOf("Change to `==`", c.edits...)
	}
	return d
}

// lacks words an insertion before the token at an index.
func (s *search) lacks(i int, e edit) diag.Diagnostic {
	previous, next, text := s.tokens[i-1], s.tokens[i], e.Kind.text()
	isWanted := s.want.kind == e.Kind && next == s.found
	d := s.errorAt(diag.Syntax, e.Span, fmt.Sprintf("`%s` is missing before %s", text, s.describe(next)))
	d.Hint, d.Fixes = "add `"+text+"` here", s.fixOf("Add `"+text+"`", e)
	switch {
	case e.Kind == placeholder:
		d = s.lacksOperand(i)
	case e.Kind == semicolon:
		want := wantStatementEnd
		if isWanted {
			want = s.want
		} else if previous.kind == returnWord {
			want = wantReturnEnd
		}
		d = s.lacksSemicolon(previous, want)
		d.Fixes[0].Safe = s.surelyEndsBefore(i)
	case e.Kind == rightParen:
		if isWanted {
			d.Message = fmt.Sprintf("this %s needs a `)` at its end", s.want.within)
		}
		d.Labels = s.openParenthesis(i)
	case e.Kind == leftParen && isWanted:
		d.Message = fmt.Sprintf("this %s must be in parentheses", s.want.within)
	case e.Kind == funWord:
		d.Span, d.Message, d.Hint = next.span(), "a function's declaration must start with `fun`", ""
	case e.Kind == plus:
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
	end := findInGroup(s.text[semicolon.start:], ofKind(semicolon.kind))
	if len(s.stack) == 0 || end.kind == endOfFile {
		return
	}
	both := source.Span{Start: s.Span(s.stack[len(s.stack)-1]).Start, End: semicolon.start + end.end}
	d.Fixes = fix("Remove the `;` before it", s.Rewrite(semicolon.span(), ""))
	repair.CheckFixes(d, both, s.budget, func(text string) int {
		return len(parse(source.NewFile("", text), s.hastyOptions()).Diagnostics)
	})
	if d.Fixes != nil {
		d.Labels = s.label(semicolon.span(), "this `;` ends the statement")
	}
}

// openParenthesis labels the `(` that is open at the token of an index.
func (s *search) openParenthesis(i int) []diag.Label {
	depth := 0
	for _, t := range slices.Backward(s.tokens[1:i]) {
		depth += t.parenthesisStep()
		if depth > 0 {
			return s.label(t.span(), "to close this `(`")
		}
	}
	return nil
}

func (s *search) unparenthesized(c *candidate) diag.Diagnostic {
	d := s.errorAt(diag.Syntax, c.edits[0].Span.To(c.edits[1].Span), fmt.Sprintf("this %s must be in parentheses", s.want.within))
	d.Fixes = s.fixOf("Add `(` and `)`", c.edits...)
	d.Fixes[0].Safe = s.scanCode(d.Span.End).kind == leftBrace
	return d
}

func (s *search) joined(name token, parenthesis edit) diag.Diagnostic {
	d := s.errorAt(diag.Syntax, parenthesis.Span, fmt.Sprintf("`(` is missing after `%s`", s.text[name.start:parenthesis.Span.Start]))
	d.Hint, d.Fixes = "add `(` here", fix("Add `(` inside the name", source.Edit{Span: parenthesis.Span, Text: "("})
	return d
}

// unfinished words a statement that is cut short.
func (s *search) unfinished(c *candidate) diag.Diagnostic {
	want, found := c.supplied[0], s.found.kind
	d := s.errorAt(diag.Syntax, point(c.after.end), fmt.Sprintf("expected %s after %s", want.what, s.describe(c.after)))
	switch {
	case want == wantStatement && (found == varWord || found == funWord || found == classWord) && !s.startsLine(c.after, s.found):
		d.Span, d.Message = s.found.span(), "a declaration cannot be the whole body of an `if`, an `else` or a loop"
		d.Help = "put it in a block, between `{` and `}`"
	case want == wantMethodParameters:
		d.Message, d.Hint = "this method needs a parameter list", "expected `(` here"
	case want.kind.text() != "":
		d.Message, d.Hint = fmt.Sprintf("this %s is not finished", want.within), "expected "+want.what+" here"
	}
	var added strings.Builder
	for _, e := range c.edits {
		added.WriteString(e.Kind.text())
	}
	d.Fixes = s.fixOf("Add `"+added.String()+"`", c.edits...)
	return d
}

// extra words the removal of the token at an index.
func (s *search) extra(i int) diag.Diagnostic {
	previous, t := s.tokens[i-1], s.tokens[i]
	d := s.errorAt(diag.Syntax, t.span(), s.describe(t)+" does not belong here")
	switch {
	case t.kind == badCharacter:
		d = s.meaningless(t)
	case t.kind == rightBrace:
		d = s.strayBrace(t)
	case t.kind == rightParen:
		d.Message = "this `)` has no `(` to close"
	case t.kind == leftParen:
		d.Message = "this `(` is never closed"
	case t.kind == elseWord:
		d.Message = "this `else` does not follow an `if`"
		if previous.kind == semicolon && s.followsDeeperLine(previous, t) {
			d.Help = "if the `if` governs more than one statement, put them between `{` and `}`"
			return d
		}
	case s.spelling(t) == s.spelling(previous):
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
	d.Fixes = fix("Remove "+s.describe(t), s.Rewrite(t.span(), ""))
	// After broken text, the `;` may well be the end of what was meant.
	followsDamage := len(s.stack) > 0 && s.Has(s.stack[len(s.stack)-1], syntax.Damaged)
	d.Fixes[0].Safe = t.kind == semicolon && i == 1 && s.start.rule != branchRule && !followsDamage
	return d
}

func (s *search) followsDeeperLine(previous, t token) bool {
	return s.Indentation(previous.start) > s.Indentation(t.start)
}

// mistaken words the replacement of one token by another.
func (s *search) mistaken(c *candidate) diag.Diagnostic {
	e := c.edits[0]
	d := s.errorAt(diag.Syntax, e.Span, fmt.Sprintf("expected `%s`, but found %s", e.Kind.text(), s.describe(s.scan(e.Span.Start))))
	d.Fixes = s.fixOf("Change to `"+e.Kind.text()+"`", e)
	return d
}

func (s *search) misspelt(c *candidate) diag.Diagnostic {
	d := s.mistaken(c)
	d.Message = s.describe(s.scan(d.Span.Start)) + " is not a keyword"
	d.Help = fmt.Sprintf("did you mean `%s`?", c.edits[0].Kind.text())
	return d
}

const needsQuote = "this string needs a `\"` at its end"

// unterminated words a string that should end where the first edit does.
func (s *search) unterminated(c *candidate) diag.Diagnostic {
	span := c.edits[0].Span
	d := s.errorAt(codeUnterminatedString, span, needsQuote)
	quote := source.Insert(span.End, `"`)
	if last, size := utf8.DecodeLastRuneInString(s.text[span.Start:span.End]); last == '”' {
		quote.Span.Start -= int32(size)
		d.Hint = "`”` does not end it"
	}
	d.Fixes = s.fixOf("Close the string", c.edits[1:]...)
	if d.Fixes != nil {
		d.Fixes[0].Edits = slices.Insert(d.Fixes[0].Edits, 0, quote)
	}
	return d
}
