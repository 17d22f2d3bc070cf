package repair

import (
	"strings"

	"lectern/analysis/source"
)

// tabWidth is the distance between tab stops. It matters only where a file mixes tabs and spaces.
const tabWidth = 8

// longestMargin bounds the cost of measuring one.
const longestMargin = 1024

// A Layout answers questions about the lines of a text. Layout means nothing to
// the languages, but it shows what the author had in mind.
type Layout struct{ File *source.File }

// Line returns the line of an offset, from 0.
func (l Layout) Line(offset int32) int { return l.File.Line(int(offset)) }

// LineSpan returns the line of an offset, without its line break.
func (l Layout) LineSpan(offset int32) source.Span { return l.File.LineSpan(l.Line(offset)) }

// Margin returns the blanks that begin the line of an offset.
func (l Layout) Margin(offset int32) string {
	line := strings.TrimPrefix(l.File.Slice(l.LineSpan(offset)), source.ByteOrderMark)
	return source.LeadingSpace(line[:min(len(line), longestMargin)])
}

// Indentation returns the column, from 0, at which the line of an offset starts.
func (l Layout) Indentation(offset int32) int { return ColumnAfter(0, l.Margin(offset)) }

// ColumnAfter returns the column at the end of some text that starts at a column.
func ColumnAfter(column int, text string) int {
	for _, r := range text {
		switch r {
		case '\n', '\r':
			column = 0
		case '\t':
			column += tabWidth - column%tabWidth
		default:
			column++
		}
	}
	return column
}

// BreaksLine reports whether a line ends between two offsets. The end of the text ends one.
func (l Layout) BreaksLine(from, to int32) bool {
	return int(to) == len(l.File.Text) || source.LineEnd(l.File.Text[:to], int(from)) < int(to)
}

// BlankLines counts the blank lines between two offsets, but stops at two: more say no more of the layout.
// The end of the text counts as one.
func (l Layout) BlankLines(from, to int32) (count int) {
	if int(to) == len(l.File.Text) {
		count++
	}
	for line, last := l.Line(from)+1, l.Line(to); line < last && count < 2; line++ {
		if strings.TrimSpace(l.File.Slice(l.File.LineSpan(line))) == "" {
			count++
		}
	}
	return count
}
