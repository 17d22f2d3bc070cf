package source

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Unit is what a column counts.
type Unit uint8

// The units of a column. A byte that is not valid UTF-8 counts as one in each.
const (
	Bytes Unit = iota
	CodePoints
	UTF16
)

// A Position is a line and a column, both from 0.
type Position struct{ Line, Column int }

// lines returns the offset of each line's start. LF, CRLF and a lone CR end a line.
func (f *File) lines() []int32 {
	f.indexOnce.Do(func() {
		text := f.Text
		starts := make([]int32, 1, strings.Count(text, "\n")+1)
		if strings.IndexByte(text, '\r') < 0 {
			// The usual case, in which whole lines are skipped at a time.
			for at := 0; ; {
				next := strings.IndexByte(text[at:], '\n')
				if next < 0 {
					break
				}
				at += next + 1
				starts = append(starts, int32(at))
			}
		} else {
			for at := LineEnd(text, 0); at < len(text); at = LineEnd(text, at) {
				if strings.HasPrefix(text[at:], "\r\n") {
					at++
				}
				at++
				starts = append(starts, int32(at))
			}
		}
		f.lineStarts, f.blockLines = starts, linesOfBlocks(starts, len(text))
	})
	return f.lineStarts
}

// blockSize is the bytes in a block. To go on from a block's first line takes a third
// of the time of a binary search, which was half of the work of folding.
const blockSize = 128

func linesOfBlocks(starts []int32, size int) []int32 {
	lines := make([]int32, size/blockSize+1)
	for block := 1; block < len(lines); block++ {
		lines[block] = int32(lineFrom(starts, int(lines[block-1]), block*blockSize))
	}
	return lines
}

// lineFrom goes down from a line to the one that holds an offset.
func lineFrom(starts []int32, line, offset int) int {
	for line+1 < len(starts) && int(starts[line+1]) <= offset {
		line++
	}
	return line
}

// LineCount returns the number of lines. Text that ends in a line break has an
// empty last line.
func (f *File) LineCount() int { return len(f.lines()) }

// Line returns the line, from 0, that holds offset.
func (f *File) Line(offset int) int {
	starts := f.lines()
	block := min(max(offset, 0), len(f.Text)) / blockSize
	return lineFrom(starts, int(f.blockLines[block]), offset)
}

// LastLine returns the line, from 0, that holds a span's last byte.
func (f *File) LastLine(span Span) int { return f.Line(int(max(span.Start, span.End-1))) }

// LineSpan returns the span of a line without its line break.
func (f *File) LineSpan(line int) Span {
	starts := f.lines()
	start, end := int(starts[line]), len(f.Text)
	if line+1 < len(starts) {
		end = int(starts[line+1])
	}
	return SpanOf(start, start+len(strings.TrimSuffix(strings.TrimSuffix(f.Text[start:end], "\n"), "\r")))
}

// Position converts an offset, which is clamped to the text.
func (f *File) Position(offset int, unit Unit) Position {
	offset = min(max(offset, 0), len(f.Text))
	line := f.Line(offset)
	start := int(f.lines()[line])
	if unit != Bytes && offset-start > 2*checkpointGap {
		return Position{line, f.unitsBefore(offset, unit) - f.unitsBefore(start, unit)}
	}
	return Position{line, unit.Count(f.Text[start:offset])}
}

// Offset converts a position. One past the end of its line or of the text
// means that end, and one inside a character means the character's start.
func (f *File) Offset(p Position, unit Unit) int {
	if p.Line >= f.LineCount() {
		return len(f.Text)
	}
	line := f.LineSpan(max(p.Line, 0))
	offset, left := int(line.Start), p.Column
	if min(left, line.Len()) > 2*checkpointGap {
		offset, left = f.skipUnits(line, min(left, line.Len()), unit)
	}
	for offset < int(line.End) {
		r, size := utf8.DecodeRuneInString(f.Text[offset:])
		left -= unit.width(r, size)
		if left < 0 {
			break
		}
		offset += size
	}
	return offset
}

// Count returns the length of text in this unit.
func (u Unit) Count(text string) int {
	switch u {
	case Bytes:
		return len(text)
	case CodePoints:
		return utf8.RuneCountInString(text)
	}
	count := 0
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

func (u Unit) width(r rune, size int) int {
	switch u {
	case Bytes:
		return size
	case CodePoints:
		return 1
	}
	return utf16.RuneLen(r)
}
