package repl

import (
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A balance follows the tokens of an entry, some whole lines at a time.
type balance struct {
	// brackets holds the indentation for the inside of each one that is open.
	brackets []int
	// quote is the opening mark of a string that is not closed.
	quote string
	// last is the last token, and dangling means that it cannot end an entry.
	last     string
	dangling bool
}

// indentWidth is that of one level, in spaces.
const indentWidth = 2

func (b *balance) isOpen() bool { return len(b.brackets) > 0 || b.quote != "" || b.dangling }

func (b *balance) add(language *lang.Language, lines string) {
	text := b.quote + lines
	b.quote = ""
	lineStart, margin, seen := 0, len(source.LeadingSpace(text)), 0
	for token := range language.Scan(text) {
		start := int(token.Span.Start)
		if i := strings.LastIndexByte(text[seen:start], '\n'); i >= 0 {
			lineStart = seen + i + 1
			margin = len(source.LeadingSpace(text[lineStart:]))
		}
		seen = start
		word := text[start:token.Span.End]
		switch token.Class {
		case syntax.CommentToken:
			continue
		case syntax.OpenToken:
			if word == "{" {
				b.brackets = append(b.brackets, margin+indentWidth)
			} else {
				b.brackets = append(b.brackets, start-lineStart+indentWidth)
			}
		case syntax.CloseToken:
			b.brackets = b.brackets[:max(0, len(b.brackets)-1)]
		case syntax.StringToken:
			if int(token.Span.End) == len(text) { // it has swallowed the line break
				b.quote = word[:1]
			}
		}
		b.last = word
		b.dangling = token.Class == syntax.OperatorToken || token.Class == syntax.KeywordToken && followsOperand(language, word)
	}
}

// Indentation returns the blanks that start a new line after the text of an entry.
func (s *Session) Indentation(text string) string {
	const widest = 40
	var b balance
	b.add(s.Language(), text+"\n")
	switch {
	case b.quote != "":
		return ""
	case len(b.brackets) > 0:
		return strings.Repeat(" ", min(widest, b.brackets[len(b.brackets)-1]))
	case s.parse(codeOf(text), s.openIf).Unfinished:
		return strings.Repeat(" ", indentWidth)
	default:
		return ""
	}
}

// firstToken returns the first that is not a comment.
func firstToken(language *lang.Language, text string) (syntax.Token, bool) {
	for token := range language.Scan(text) {
		if token.Class != syntax.CommentToken && token.Span.Len() > 0 {
			return token, true
		}
	}
	return syntax.Token{}, false
}

func hasCode(language *lang.Language, text string) bool {
	_, found := firstToken(language, text)
	return found
}

// followsOperand reports whether a word is a keyword such as `else`, which joins what is before and after it.
func followsOperand(language *lang.Language, word string) bool {
	keyword := language.Keyword(word)
	return keyword != nil && keyword.Places == lang.AfterOperand
}
