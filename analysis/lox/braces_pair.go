package lox

import (
	"slices"
	"strings"

	"lectern/analysis/foreign"
	"lectern/analysis/source"
)

// This file finds the braces that have no partner. It goes over the whole text,
// so it reads bytes, which takes a fraction of the time that tokens would.

// A braceScanner reads a text that may have other mistakes too.
type braceScanner struct {
	*parser
	// lacksQuote means that a string is never closed. No string then runs past its line.
	lacksQuote bool
}

// A bracePair is the offsets of two braces that a plain count pairs up.
type bracePair struct{ open, close int32 }

// unpairedBraces returns the offsets of the `}`s that close nothing, and then those
// of the `{`s that are never closed, innermost first. It also returns the pairs
// whose `}` is not lined up with the line of its `{`.
func (b *braceScanner) unpairedBraces() (unpaired []int32, misaligned []bracePair) {
	var open, openMargins []int32
	text, lineStart := b.text, b.beforeCode().end
	for i := lineStart; int(i) < len(text); i++ {
		switch text[i] {
		case '\n', '\r':
			lineStart = i + 1
		case '{':
			open, openMargins = append(open, i), append(openMargins, marginAt(text, lineStart))
		case '}':
			last := len(open) - 1
			if last < 0 {
				unpaired = append(unpaired, i)
				continue
			}
			if margin := marginAt(text, lineStart); lineStart+margin == i && margin != openMargins[last] {
				misaligned = append(misaligned, bracePair{open[last], i})
			}
			open, openMargins = open[:last], openMargins[:last]
		case '"', '\'', '/':
			length := b.hiddenLength(i)
			if length == 0 && text[i] == '"' && !b.lacksQuote {
				b.lacksQuote = true
				return b.unpairedBraces()
			}
			i += max(length-1, 0)
		}
	}
	slices.Reverse(open)
	return append(unpaired, open...), misaligned
}

// marginAt counts the blanks at the start of a line.
func marginAt(text string, lineStart int32) (count int32) {
	for count < longestHead && (text[lineStart+count] == ' ' || text[lineStart+count] == '\t') {
		count++
	}
	return count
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
		if isClosed && (!b.lacksQuote || !strings.ContainsAny(inside, "\r\n")) {
			return int32(len(inside) + len(`""`))
		}
	}
	return 0
}

// tokenAfter is scanCode by the rules of hiddenLength.
func (b *braceScanner) tokenAfter(offset int32) token {
	for {
		t := b.scan(offset)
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
