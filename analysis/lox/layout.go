package lox

import (
	"strings"

	"lectern/analysis/source"
)

// tabWidth matters only where a file mixes tabs and spaces.
const tabWidth = 4

func (p *parser) line(offset int32) int { return p.File.Line(int(offset)) }

func (p *parser) lineSpan(offset int32) source.Span { return p.File.LineSpan(p.line(offset)) }

// margin returns the blanks that begin the line of an offset.
func (p *parser) margin(offset int32) string { return leadingBlanks(p.File.Slice(p.lineSpan(offset))) }

func (p *parser) indentation(offset int32) int { return width(p.margin(offset)) }

// startsLine reports whether a line break, or the end of the text, follows previous.
func (p *parser) startsLine(previous, t token) bool {
	return t.kind == endOfFile || source.LineEnd(p.text[:t.start], int(previous.end)) < int(t.start)
}

// longestMargin bounds the cost of measuring one.
const longestMargin = 8192

func leadingBlanks(line string) string {
	line = line[:min(len(line), longestMargin)]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func width(margin string) int { return len(margin) + (tabWidth-1)*strings.Count(margin, "\t") }

// lineBreak returns the line break that the text uses.
func (p *parser) lineBreak() string {
	if p.File.LineCount() == 1 {
		return "\n"
	}
	return p.text[p.File.LineSpan(0).End:p.File.LineSpan(1).Start]
}

// replacement returns the edit that puts text in a span without joining two words.
func (p *parser) replacement(span source.Span, text string) source.Edit {
	wordBefore := span.Start > 0 && isWordByte(p.text[span.Start-1])
	wordAfter := int(span.End) < len(p.text) && isWordByte(p.text[span.End])
	if text == "" {
		if wordBefore && wordAfter {
			text = " "
		}
		return source.Edit{Span: span, Text: text}
	}
	if wordAfter && isWordByte(text[len(text)-1]) {
		text += " "
	}
	if wordBefore && isWordByte(text[0]) {
		text = " " + text
	}
	return source.Edit{Span: span, Text: text}
}

// removal returns the edit that deletes a span, and the space after it if that would be left over.
func (p *parser) removal(span source.Span) source.Edit {
	if (span.Start == 0 || isSpace(p.text[span.Start-1])) && strings.HasPrefix(p.text[span.End:], " ") {
		span.End++
	}
	return p.replacement(span, "")
}
