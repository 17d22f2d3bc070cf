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

// An openBrace is a `{` whose `}` has not come yet.
type openBrace struct {
	offset int32
	margin int // of its statement's first line
	// isDisputed means that it has a dispute already.
	isDisputed bool
}

// A dispute is the first line of a block whose indentation disagrees with a plain count
// of braces: it is not indented under the block, or is a `}` that is not lined up with it.
type dispute struct {
	open, at int32 // the offsets of the `{`, and of that line's code
	// isDeeper means that the line is a `}` that is indented too far, so a `{` seems to be missing.
	isDeeper bool
}

// unpairedBraces returns the offsets of the `}`s that close nothing, and then those
// of the `{`s that are never closed, innermost first. It also returns the disputes.
func (b *braceScanner) unpairedBraces() (unpaired []int32, disputes []dispute) {
	var open []openBrace
	text, margin, parentheses := b.text, 0, 0
	for i := b.beforeCode().end; int(i) < len(text); i++ {
		switch text[i] {
		case '\n', '\r':
			code := strings.TrimLeft(text[i+1:], " \t")
			if code == "" || isSpace(code[0]) || code[0] == '/' || parentheses > 0 {
				continue
			}
			margin = len(text[i+1:]) - len(code)
			i += int32(margin)
			if n := len(open); n > 0 && open[n-1].disagreesWith(margin, code[0]) {
				open[n-1].isDisputed = true
				disputes = append(disputes, dispute{open[n-1].offset, i + 1, margin > open[n-1].margin})
			}
		case '(':
			parentheses++
		case ')':
			parentheses--
		case '{':
			open, parentheses = append(open, openBrace{offset: i, margin: margin}), 0
		case '}':
			if len(open) == 0 {
				unpaired = append(unpaired, i)
			}
			open, parentheses = open[:max(len(open)-1, 0)], 0
		case '"', '\'', '/':
			length := b.hiddenLength(i)
			if length == 0 && text[i] == '"' && !b.lacksQuote {
				b.lacksQuote = true
				return b.unpairedBraces()
			}
			i += max(length-1, 0)
		}
	}
	for _, brace := range slices.Backward(open) {
		unpaired = append(unpaired, brace.offset)
	}
	return unpaired, disputes
}

func (b openBrace) disagreesWith(margin int, first byte) bool {
	if first == '}' {
		return !b.isDisputed && margin != b.margin
	}
	return !b.isDisputed && margin <= b.margin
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
		t := b.wholeString(offset)
		if t.kind == stringLiteral && (!b.lacksQuote || !strings.ContainsAny(b.spelling(t), "\r\n")) {
			return t.end - t.start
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
