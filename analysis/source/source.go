// Package source holds program text and positions in it.
//
// A position is a byte offset. Lines and columns are worked out only for
// display, by [File.Position] and [File.Offset].
package source

import (
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest text that is analysed.
const MaxSize = 64 << 20

// ByteOrderMark is the mark in UTF-8. Editors may send it with a buffer.
const ByteOrderMark = "\uFEFF"

// A File is a named text. It never changes, so goroutines share it freely.
type File struct {
	Name string
	Text string

	indexOnce  sync.Once
	lineStarts []int32
	// blockLines holds the line of each block's first byte.
	blockLines []int32

	checkpointsOnce sync.Once
	checkpoints     []checkpoint
}

// NewFile returns a file of the given text, which is taken as it is.
func NewFile(name, text string) *File {
	return &File{Name: name, Text: text}
}

// Decode makes a file from stored bytes: UTF-8, or UTF-16 with a byte order
// mark. Bytes that are not valid UTF-8 pass through.
func Decode(name, data string) (*File, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), data)
	return NewFile(name, text), err
}

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// StartsLine reports whether only indentation stands before an offset on its line.
func (f *File) StartsLine(offset int32) bool {
	before := strings.TrimRight(f.Text[:offset], " \t")
	return before == "" || before == ByteOrderMark || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}

// CodeStart returns the offset at which scanning begins: after a byte order
// mark, and at the end of a first line that starts with "#!".
func CodeStart(text string) int {
	rest := strings.TrimPrefix(text, ByteOrderMark)
	start := len(text) - len(rest)
	if strings.HasPrefix(rest, "#!") {
		return LineEnd(text, start)
	}
	return start
}

// LineEnd returns the offset of the first line break at or after offset, or
// the length of the text if there is none.
func LineEnd(text string, offset int) int {
	for offset < len(text) && (text[offset] > '\r' || text[offset] != '\n' && text[offset] != '\r') {
		offset++
	}
	return offset
}

// SkipSpace returns the offset of the first byte, at or after one, that is not white space.
func SkipSpace(text string, offset int) int {
	for offset < len(text) && IsSpace(text[offset]) {
		offset++
	}
	return offset
}

// IsSpace reports whether a byte is a space, a tab or part of a line break.
func IsSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r') }

// LeadingSpace returns the spaces and tabs that begin a line.
func LeadingSpace(line string) string {
	end := 0
	for end < len(line) && (line[end] == ' ' || line[end] == '\t') {
		end++
	}
	return line[:end]
}

// LineBreak returns the line break that a text uses: its first, or LF if it has none.
func LineBreak(text string) string {
	switch rest := text[LineEnd(text, 0):]; {
	case strings.HasPrefix(rest, "\r\n"):
		return "\r\n"
	case strings.HasPrefix(rest, "\r"):
		return "\r"
	}
	return "\n"
}

// CountLineBreaks returns how many lines end in a text.
func CountLineBreaks(text string) int {
	breaks := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		breaks += returns - strings.Count(text, "\r\n")
	}
	return breaks
}

// NormalizeNewlines turns each CRLF and lone CR into LF, as string literals need.
func NormalizeNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// WithNewlines returns text with each line break written as newline.
func WithNewlines(text, newline string) string {
	return strings.ReplaceAll(NormalizeNewlines(text), "\n", newline)
}

// A Span is the bytes from Start up to, and not including, End.
type Span struct{ Start, End int32 }

// SpanOf returns the span between two offsets.
func SpanOf(start, end int) Span { return Span{int32(start), int32(end)} }

// Len returns the number of bytes in the span.
func (s Span) Len() int { return int(s.End - s.Start) }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// Touches reports whether a cursor at offset is inside s or at either end.
func (s Span) Touches(offset int) bool { return int(s.Start) <= offset && offset <= int(s.End) }

// Covers reports whether inner lies within s.
func (s Span) Covers(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// A Location is a span together with its file.
type Location struct {
	File *File
	Span Span
}

// LineNumber returns the line that a location starts on, from 1, as people count.
func (l Location) LineNumber() int { return l.File.Line(int(l.Span.Start)) + 1 }

// At returns the location of a span of f.
func (f *File) At(s Span) Location { return Location{f, s} }
