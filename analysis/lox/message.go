package lox

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// longestQuoted bounds the user's text in a message.
const longestQuoted = 40

// describe names a token as a message does.
func (p *parser) describe(t token) string {
	text := p.spelling(t)
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case t.kind == endOfFile:
		return "the end of the file"
	case t.kind == stringLiteral || t.kind == openString:
		return "a string"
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

// unexpected is the message for a failure that no repair explains.
func (s *search) unexpected() diag.Diagnostic {
	switch {
	case s.want == wantTarget:
		return s.badTarget()
	case s.found.kind == badCharacter:
		return s.badCharacter(s.found)
	case s.found.kind == openString:
		d := s.unterminated(source.Span{Start: s.found.start, End: s.lineSpan(s.found.start).End}, nil)
		d.Fixes = nil
		return d
	}
	d := s.problem(diag.Syntax, s.found.span(), fmt.Sprintf("expected %s, but found %s", s.want.what, s.describe(s.found)))
	if s.want.within != "" {
		d.Message = fmt.Sprintf("expected %s in this %s, but found %s", s.want.what, s.want.within, s.describe(s.found))
	}
	if s.want == wantMethodName {
		d.Help = "a class holds only methods; fields are set in them, as in `this.name = value;`"
	}
	return d
}

func (s *search) badCharacter(t token) diag.Diagnostic {
	d := s.problem(codeUnexpectedCharacter, t.span(), s.describe(t)+" means nothing in Lox")
	if !utf8.ValidString(s.spelling(t)) || s.text[t.start] == 0 {
		d.Help = "a program must be text, saved as UTF-8"
	}
	return d
}

func (s *search) badTarget() diag.Diagnostic {
	d := s.problem(diag.BadAssignment, s.found.span(), "only a variable or a property can be assigned to")
	d.Labels = []diag.Label{{Location: s.File.At(s.assignee), Message: "this is neither"}}
	d.Help = "to compare two values, write `==`"
	if slices.ContainsFunc(s.tokens, opensCondition) {
		d.Fixes = fix("Change to `==`", source.Edit{Span: s.found.span(), Text: "=="})
	}
	return d
}

func opensCondition(t token) bool { return t.kind == ifWord || t.kind == whileWord }

// lacks explains that a token is missing at an offset, before the token at an index.
func (s *search) lacks(k kind, i int, at int32) diag.Diagnostic {
	previous, next := s.tokens[i-1], s.tokens[i]
	wanted := s.want.kind == k && next == s.found
	d := s.problem(diag.Syntax, point(at), fmt.Sprintf("`%s` is missing before %s", k.text(), s.describe(next)))
	d.Hint = fmt.Sprintf("add `%s` here", k.text())
	edit := s.replacement(point(at), k.text())
	switch k {
	case hole:
		return s.lacksOperand(i)
	case semicolon:
		return s.lacksSemicolon(previous, s.startsLine(previous, next) || next.kind == rightBrace, s.endWanted(i))
	case rightParen:
		if wanted {
			d.Message = fmt.Sprintf("this %s needs a `)` at its end", s.want.within)
		}
		d.Labels = s.openParenthesis(i)
	case leftParen:
		if wanted {
			d.Message = fmt.Sprintf("this %s must be in parentheses", s.want.within)
		}
		if previous.kind.isKeyword() || previous.kind != identifier && !s.startsLine(previous, next) {
			d.Span, edit.Span = point(next.start), point(next.start)
		}
	case leftBrace:
		d.Code, d.Message, edit.Text = codeUnmatchedBrace, "this block needs a `{` at its start", " {"
	case funWord:
		d.Span, d.Message, d.Hint = next.span(), "a function's declaration must start with `fun`", ""
	case plus:
		d.Message = fmt.Sprintf("an operator is missing between %s and %s", s.describe(previous), s.describe(next))
		d.Hint, edit.Text = "such as `+`", " +"
	case equal:
		edit.Text = " ="
	default:
	}
	d.Fixes = fix(fmt.Sprintf("Add `%s`", k.text()), edit)
	return d
}

func (s *search) unparenthesized(start, end int32) diag.Diagnostic {
	d := s.problem(diag.Syntax, source.Span{Start: start, End: end}, fmt.Sprintf("this %s must be in parentheses", s.want.within))
	d.Fixes = safeFix("Add `(` and `)`", source.Insert(start, "("), source.Insert(end, ")"))
	return d
}

// endWanted returns what a `;` before the token at an index would end.
func (s *search) endWanted(i int) *expectation {
	if s.want.kind == semicolon && s.tokens[i] == s.found {
		return s.want
	}
	if s.tokens[i-1].kind == returnWord {
		return wantReturnEnd
	}
	return wantStatementEnd
}

func (s *search) lacksSemicolon(last token, sure bool, want *expectation) diag.Diagnostic {
	d := s.problem(codeMissingSemicolon, point(last.end), fmt.Sprintf("this %s needs a `;` at its end", want.within))
	d.Hint = "add `;` here"
	d.Fixes = []diag.Fix{{Title: "Add `;`", Edits: []source.Edit{source.Insert(last.end, ";")}, Safe: sure}}
	return d
}

func (s *search) lacksOperand(i int) diag.Diagnostic {
	what, previous, next := wantExpression.what, s.tokens[i-1], s.tokens[i]
	if next == s.found && s.want.kind.text() == "" {
		what = s.want.what
	} else if previous.kind == funWord || previous.kind == dot {
		what = "a name"
	}
	if i == 1 {
		return s.problem(diag.Syntax, next.span(), fmt.Sprintf("expected %s before %s", what, s.describe(next)))
	}
	return s.problem(diag.Syntax, point(previous.end), fmt.Sprintf("expected %s after %s", what, s.describe(previous)))
}

// openParenthesis labels the `(` that is open at the token of an index.
func (s *search) openParenthesis(i int) []diag.Label {
	depth := 0
	for _, t := range slices.Backward(s.tokens[1:i]) {
		if depth += nestingChange(t.kind, leftParen, rightParen); depth > 0 {
			return []diag.Label{{Location: s.File.At(t.span()), Message: "to close this `(`"}}
		}
	}
	return nil
}

// unfinished explains a gap after a token.
func (s *search) unfinished(last token, result outcome) diag.Diagnostic {
	if len(result.supplied) == 0 {
		return s.unexpected()
	}
	first := result.supplied[0]
	if len(result.supplied) == 1 && first.kind == semicolon {
		return s.lacksSemicolon(last, true, first)
	}
	d := s.problem(diag.Syntax, point(last.end), fmt.Sprintf("expected %s after %s", first.what, s.describe(last)))
	if k := s.found.kind; first == wantStatement && (k == varWord || k == funWord || k == classWord) && !s.startsLine(last, s.found) {
		d.Span, d.Message = s.found.span(), "a declaration cannot be the whole body of an `if`, an `else` or a loop"
		d.Help = "put it in a block, between `{` and `}`"
	}
	if first.kind.text() == "" {
		return d
	}
	d.Message, d.Hint = fmt.Sprintf("this %s is not finished", first.within), "expected "+first.what+" here"
	if first == wantMethodParameters {
		d.Message, d.Hint = "this method needs a parameter list", "expected `(` here"
	}
	if rest, known := textOf(result.supplied); known {
		d.Fixes = fix(fmt.Sprintf("Add `%s`", strings.TrimSpace(rest)), source.Insert(last.end, rest))
	}
	return d
}

// textOf returns the text that a gap stood for, which is known if it is all punctuation.
func textOf(supplied []*expectation) (text string, known bool) {
	var out strings.Builder
	for _, want := range supplied {
		if want.kind.text() == "" {
			return "", false
		}
		out.WriteString(strings.Replace(want.kind.text(), "{", " {", 1))
	}
	return out.String(), true
}

// extra explains a token that should not be there.
func (s *search) extra(previous, t token) diag.Diagnostic {
	d := s.problem(diag.Syntax, t.span(), s.describe(t)+" does not belong here")
	switch {
	case t.kind == badCharacter:
		d = s.badCharacter(t)
	case t.kind == strayBrace:
		d.Code, d.Message = codeUnmatchedBrace, "this `}` has no `{` to close"
	case t.kind == rightParen:
		d.Message = "this `)` has no `(` to close"
	case t.kind == elseWord:
		d.Message = "this `else` does not follow an `if`"
		if previous.kind == semicolon {
			d.Help = "if the `if` governs more than one statement, put them between `{` and `}`"
			return d
		}
	case s.spelling(t) == s.spelling(previous):
		d.Message = s.describe(t) + " is written twice"
	case t.kind == semicolon && previous.kind == rightBrace:
		d.Message = "no `;` follows a `}` in Lox"
	case t.kind == comma && s.found.kind == rightParen:
		d.Message = "a list cannot end with `,` in Lox"
	case t.kind.isKeyword() && s.want.kind == identifier:
		return s.notAName()
	case t == s.found:
		d.Hint = "expected " + s.want.what
	}
	safe := t.kind == semicolon && previous.kind.endsStatement()
	d.Fixes = []diag.Fix{{Title: "Remove " + s.describe(t), Edits: []source.Edit{s.removal(t.span())}, Safe: safe}}
	return d
}

// mistaken explains a token that should be another.
func (s *search) mistaken(t token, k kind) diag.Diagnostic {
	d := s.problem(diag.Syntax, t.span(), fmt.Sprintf("expected `%s`, but found %s", k.text(), s.describe(t)))
	d.Fixes = fix(fmt.Sprintf("Change to `%s`", k.text()), s.replacement(t.span(), k.text()))
	return d
}

func (s *search) misspelt(t token, k kind) diag.Diagnostic {
	d := s.mistaken(t, k)
	d.Message, d.Help = s.describe(t)+" is not a keyword", fmt.Sprintf("did you mean `%s`?", k.text())
	return d
}

func (s *search) notAName() diag.Diagnostic {
	d := s.unexpected()
	if s.found.kind.isKeyword() {
		d.Message = fmt.Sprintf("%s is a keyword, so it cannot be %s", s.describe(s.found), s.want.what)
		d.Help = "choose another name"
	}
	return d
}

// unterminated explains a string that should end where its span does, perhaps with its line.
func (s *search) unterminated(span source.Span, supplied []*expectation) diag.Diagnostic {
	d := s.problem(codeUnterminatedString, span, "this string needs a `\"` at its end")
	rest, known := textOf(supplied)
	edit := source.Insert(span.End, `"`+rest)
	if last, size := utf8.DecodeLastRuneInString(s.File.Slice(span)); last == '”' || last == '\'' {
		edit.Span.Start -= int32(size)
		d.Hint = fmt.Sprintf("`%c` does not end it", last)
	}
	if known {
		d.Fixes = fix("Close the string", edit)
	}
	return d
}
