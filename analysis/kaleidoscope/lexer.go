package kaleidoscope

import (
	"slices"
	"strings"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// A lexer lists the tokens that the grammar sees. It reports text that is no
// token, and passes on what was most likely meant. It works in batches, so that
// a large file's tokens are never all held at once.
type lexer struct {
	*scanner
	file *source.File
	// tokens holds those from the start of the current paragraph, at least.
	tokens []token
	// everPrefix holds the prefix operators that it has seen declared.
	everPrefix [128]bool

	comments []source.Span
	errors   []diag.Diagnostic
	// pasted gives a text one error for each foreign character, with one fix for all its uses.
	pasted foreign.Tally
}

const batch = 256

// at returns the token at an index. Past the end, that is the end.
func (l *lexer) at(index int) token {
	for index >= len(l.tokens) {
		if len(l.tokens) > 0 && l.previous().kind == tokenEnd {
			return l.previous()
		}
		l.listBatch()
	}
	return l.tokens[index]
}

// discard forgets the tokens before an index, if they are many, and returns that token's new index.
func (l *lexer) discard(index int) int {
	if index < batch || index >= len(l.tokens) {
		return index
	}
	l.tokens = slices.Delete(l.tokens, 0, index)
	return 0
}

func (l *lexer) listBatch() {
	for range batch {
		t := l.next()
		if t.kind < tokenOpen { // punctuation and keywords have no errors
			t = l.checked(t)
		}
		l.tokens = append(l.tokens, t)
		if t.kind == tokenEnd {
			return
		}
	}
}

// previous returns the last token that was listed.
func (l *lexer) previous() token {
	if len(l.tokens) == 0 {
		return token{}
	}
	return l.tokens[len(l.tokens)-1]
}

// checked returns a token as the grammar is to see it, or the first after it that it is to see.
func (l *lexer) checked(t token) token {
	for !l.check(&t) {
		l.flags |= t.flags
		t = l.next()
	}
	return t
}

// check reports whether a token is one for the grammar, and may change it.
func (l *lexer) check(t *token) (keep bool) {
	switch t.kind {
	case tokenComment:
		l.comments = append(l.comments, t.span)
		return false
	case tokenNumber:
		return l.checkNumber(t)
	case tokenName:
		l.checkName(t)
	case tokenOperator:
		return l.checkOperator(t)
	case tokenInvalid:
		return l.checkCharacter(t)
	}
	return true
}

func (l *lexer) checkNumber(t *token) (keep bool) {
	text := l.file.Slice(t.span)
	_, fraction, dotted := strings.Cut(text, ".")
	if !dotted || fraction != "" && !strings.Contains(fraction, ".") {
		return true
	}
	d := diag.Diagnostic{Code: diag.Syntax, Location: l.file.At(t.span)}
	switch {
	case text == ".":
		d.Message, d.Help = "a `.` can only be part of a number", "there are no fields or methods: every value is a number"
		l.blameNeighbour(t)
	case fraction != "":
		d.Message, d.Help = "this number has more than one dot", "write it as `7`, `7.5` or `.5`"
	default:
		d.Message, d.Hint = "a dot in a number needs a digit after it", "add a digit, or remove the dot"
		d.Fixes = []diag.Fix{{Title: "Add `0`", Edits: []source.Edit{source.Insert(t.span.End, "0")}, Safe: true}}
	}
	t.flags |= damaged
	l.errors = append(l.errors, d)
	return text != "."
}

// blameNeighbour marks a token next to one that is dropped, since the grammar may miss it.
func (l *lexer) blameNeighbour(dropped *token) {
	if dropped.is(startsLine) {
		dropped.flags |= damaged // passed on to the next token
	} else {
		l.tokens[len(l.tokens)-1].flags |= damaged
	}
}

func (l *lexer) checkName(t *token) {
	if text := l.file.Slice(t.span); utf8.RuneCountInString(text) != len(text) {
		t.flags |= damaged
		l.pasted.Count(diag.Diagnostic{
			Code: diag.Syntax, Location: l.file.At(t.span),
			Message: "the name `" + text + "` has a letter that is not ASCII", Help: "a name is made of `a` to `z`, `A` to `Z`, digits and `_`",
		})
	}
}

// checkOperator skips and reports another language's comment. Its two
// characters are operators if the program has declared the second as a prefix.
func (l *lexer) checkOperator(t *token) (keep bool) {
	if l.previous().kind == tokenUnary {
		l.everPrefix[t.char] = true
	}
	mayBeComment := t.char == '/' && (strings.HasPrefix(l.text[t.span.End:], "/") || strings.HasPrefix(l.text[t.span.End:], "*"))
	if !mayBeComment || l.previous().kind == tokenUnary || l.previous().kind == tokenBinary {
		return true
	}
	use, _ := foreignAt(l.file, t.span.Start)
	if l.everPrefix[use.Spelling[1]] {
		return true
	}
	l.offset = int(use.Span.End)
	use.Span.End = use.Span.Start + int32(len(use.Spelling))
	d := explainUse(use)
	if use.Spelling == "//" && !t.is(startsLine) && l.previous().kind != tokenSemicolon {
		// It may as well be a doubled or a whole-number division.
		d.Help, d.Fixes = d.Help+"; division is a single `/`", nil
		l.blameNeighbour(t)
	}
	l.errors = append(l.errors, d)
	return false
}

// checkCharacter reports one that starts no token. It is kept if it stands for one.
func (l *lexer) checkCharacter(t *token) (keep bool) {
	if use, found := foreignAt(l.file, t.span.Start); found { // a string in curly quotes
		t.kind, t.span, t.flags, l.offset = tokenNumber, use.Span, t.flags|damaged, int(use.Span.End)
		l.errors = append(l.errors, explainUse(use))
		return true
	}
	if use, found := foreign.Character(l.file, t.span.Start); found {
		d := explainUse(use)
		if len(use.Meant) > 1 {
			d.Fixes = nil // an operator is one character
		}
		l.pasted.Add(use.Row, d)
		if strings.TrimSpace(use.Meant) == "" {
			return false
		}
		t.kind, t.char, t.flags = kindSpelled(use.Meant, tokenOperator), use.Meant[0], t.flags|damaged
		return true
	}
	l.pasted.Count(repair.Meaningless(l.file.At(t.span), title))
	l.blameNeighbour(t)
	return false
}

// A stream gives the grammar the lexer's tokens, with the edits of a repair made.
type stream struct {
	lexer *lexer
	index int    // of the lexer's next token
	edits []edit // those not yet reached
	// limit, unless it is 0, is the index at which the text seems to end.
	limit int
}

// next returns a token, and the index of the first of the lexer's that is not before it.
func (s *stream) next() (t token, index int) {
	if s.index < len(s.lexer.tokens) && len(s.edits) == 0 && s.limit == 0 {
		s.index++
		return s.lexer.tokens[s.index-1], s.index - 1
	}
	return s.nextEdited()
}

func (s *stream) nextEdited() (t token, index int) {
	t = s.lexer.at(s.index)
	for len(s.edits) > 0 && s.edits[0].Span.Start <= t.span.Start {
		e, first := s.edits[0], s.index
		s.edits = s.edits[1:]
		lineStart := t.flags & startsLine
		for t.span.Start < e.Span.End && t.kind != tokenEnd {
			s.index++
			t = s.lexer.at(s.index)
		}
		if e.Text != "" {
			return tokenOf(e, s.lexer.at(first)), first
		}
		t.flags |= lineStart
	}
	if s.limit > 0 && s.index >= s.limit {
		return token{span: source.Span{Start: t.span.Start, End: t.span.Start}}, s.index
	}
	s.index++
	return t, s.index - 1
}

// tokenOf returns the token that an edit spells, which stands at or before one of the lexer's.
func tokenOf(e edit, next token) token {
	t := token{span: e.Span, kind: tokenNumber, char: e.Text[0], place: place{indent: next.indent}}
	if e.Text != repair.Unknown {
		t.kind, _ = kindAt(e.Text, 0)
	}
	if e.Span.Start == next.span.Start {
		t.flags = next.flags & startsLine
	}
	return t
}
