package source

import (
	"cmp"
	"slices"
	"strings"
)

// An Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Insert returns the edit that puts text at an offset.
func Insert(offset int32, text string) Edit { return Edit{Span{offset, offset}, text} }

// InsertFirstLine returns the edit that adds a line at the top of a text, but below a `#!` line.
func InsertFirstLine(text, line string) Edit {
	start := CodeStart(text)
	if strings.TrimPrefix(text[:start], ByteOrderMark) != "" {
		return Insert(int32(start), LineBreak(text)+line) // start is the end of the `#!` line
	}
	return Insert(int32(start), line+LineBreak(text))
}

// CompareEdits orders edits as [Apply] makes them: by where they start, and then by where they end.
func CompareEdits(a, b Edit) int {
	return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
}

// Apply returns text with the edits made. They must not overlap; insertions at
// one offset keep their order.
func Apply(text string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, CompareEdits)
	var out strings.Builder
	out.Grow(len(text))
	var done int32
	for _, edit := range edits {
		out.WriteString(text[done:edit.Span.Start])
		out.WriteString(edit.Text)
		done = edit.Span.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// OffsetBefore returns where an offset of an edited text was before the edits,
// which are in order. An offset inside new text gives the start of what that replaced.
func OffsetBefore(edits []Edit, offset int32) int32 {
	for _, edit := range edits {
		if offset <= edit.Span.Start {
			break
		}
		if offset < edit.Span.Start+int32(len(edit.Text)) {
			return edit.Span.Start
		}
		offset -= int32(len(edit.Text) - edit.Span.Len())
	}
	return offset
}
