package lox

import (
	"strings"

	"lectern/analysis/foreign"
	"lectern/analysis/source"
)

// This file finds the braces that have no partner. It reads bytes, not tokens,
// since it goes over the whole text: that is about five times as fast as parsing.

// An unpaired brace has no partner by a plain count. The mistake may be far from it.
type unpaired struct {
	token
	// from is the start of the first statement that may hold the mistake.
	from int32
}

// A braceScanner reads a text that may have other mistakes too.
type braceScanner struct {
	*parser
	// lacksQuote means that a string is never closed. No string then runs past its line.
	lacksQuote bool
}

// unpairedBraces returns the `}`s that close nothing, and the `{`s that are never closed.
func (b *braceScanner) unpairedBraces() (unopened, unclosed []unpaired) {
	text, start := b.text, b.beforeCode().end
	itemStarts := []int32{start} // since the last unopened brace
	parentheses := 0
	for i := start; int(i) < len(text); i++ {
		switch text[i] {
		case '(':
			parentheses++
		case ')':
			parentheses--
		case '{':
			unclosed = append(unclosed, unpaired{token{kind: leftBrace, start: i, end: i + 1}, start})
			start, parentheses = i+1, 0
		case '}':
			if len(unclosed) == 0 {
				unopened = append(unopened, unpaired{token{kind: rightBrace, start: i, end: i + 1}, b.itemBefore(itemStarts, i)})
				itemStarts = itemStarts[:0]
			} else {
				unclosed = unclosed[:len(unclosed)-1]
			}
			start, parentheses = i+1, 0
			if len(unclosed) == 0 {
				itemStarts = append(itemStarts, start)
			}
		case ';':
			if parentheses <= 0 {
				start, parentheses = i+1, 0
			}
		case '"', '\'', '/':
			length := b.hiddenLength(i)
			if length == 0 && text[i] == '"' && !b.lacksQuote {
				b.lacksQuote = true
				return b.unpairedBraces()
			}
			i += max(length-1, 0)
		}
	}
	return unopened, unclosed
}

// itemBefore picks where the search for a missing `{` starts: well before the `}`,
// at a top-level item that is not indented, and so is surely at the top level.
func (b *braceScanner) itemBefore(itemStarts []int32, brace int32) int32 {
	for i := len(itemStarts) - 1; i > 0; i-- {
		if brace-itemStarts[i] > braceReach && b.Indentation(scanCode(b.text, itemStarts[i]).start) == 0 {
			return itemStarts[i]
		}
	}
	return itemStarts[0]
}

// hiddenLength returns the length of the string or the comment at an offset, whose
// braces do not count, or 0 if there is none. It knows those of other languages too.
func (b *braceScanner) hiddenLength(offset int32) int32 {
	text := b.text[offset:]
	switch {
	case strings.HasPrefix(text, "//"):
		return int32(source.LineEnd(text, 0))
	case strings.HasPrefix(text, "/*"):
		return int32(foreign.BlockComment(text))
	case strings.HasPrefix(text, "'"):
		return int32(foreign.Quoted(text))
	case strings.HasPrefix(text, `"`):
		inside, _, isClosed := strings.Cut(text[1:], `"`)
		if isClosed && !(b.lacksQuote && strings.ContainsAny(inside, "\r\n")) {
			return int32(len(inside) + len(`""`))
		}
	}
	return 0
}

// tokenAfter is scanCode by the rules of hiddenLength.
func (b *braceScanner) tokenAfter(offset int32) token {
	for {
		t := scan(b.text, offset)
		length := b.hiddenLength(t.start)
		switch {
		case length > 0 && b.text[t.start] == '/':
			offset = t.start + length
		case length > 0 || t.kind == stringLiteral || t.kind == openString:
			return token{kind: stringLiteral, start: t.start, end: t.start + max(length, 1)}
		default:
			return t
		}
	}
}
