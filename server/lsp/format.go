package lsp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"

	"lectern/analysis/source"
)

func formatting(v *view, _ *protocol.DocumentFormattingParams) (any, error) {
	return v.textEdits(v.formatEdits()), nil
}

// rangeFormatting makes those edits of the whole text that lie in the range's lines.
func rangeFormatting(v *view, params *protocol.DocumentRangeFormattingParams) (any, error) {
	span, err := v.span(params.Range)
	if err != nil {
		return nil, err
	}
	span.End = max(span.Start, span.End-1) // a selection of whole lines ends at the start of the next
	lines := v.wholeLines(span)
	return v.textEdits(slices.DeleteFunc(v.formatEdits(), func(edit source.Edit) bool { return !lines.Covers(edit.Span) })), nil
}

func (v *view) formatEdits() []source.Edit {
	formatted, err := v.file.Format()
	if err != nil {
		return nil // the syntax error is marked already, and a refusal would pop up at each save
	}
	return minimalEdits(v.source.Text, formatted)
}

// minimalEdits returns small edits that turn one layout of a program into another,
// so that cursors and marks stay where they are. A general diff gives up on many
// changes. So it is used only for the few that are not of spacing, and the two
// texts are otherwise walked side by side, in linear time.
func minimalEdits(before, after string) []source.Edit {
	var edits []source.Edit
	others := udiff.Strings(withoutSpacing(before), withoutSpacing(after))
	for from, to, matched := 0, 0, 0; from < len(before) || to < len(after); {
		var removed, added int
		for len(others) > 0 && others[0].Start == matched+removed {
			removed, added = others[0].End-matched, added+len(others[0].New)
			others = others[1:]
		}
		fromEnd, toEnd := skip(before, from, removed), skip(after, to, added)
		if old, replacement := before[from:fromEnd], after[to:toEnd]; old != replacement {
			edits = append(edits, narrowed(from, old, replacement))
		}
		from, to, matched = fromEnd+1, toEnd+1, matched+removed+1
	}
	return edits
}

func withoutSpacing(text string) string {
	return strings.NewReplacer(" ", "", "\t", "", "\n", "", "\r", "").Replace(text)
}

// skip passes over count bytes that are not spacing, and the spacing around them.
func skip(text string, offset, count int) int {
	for ; offset < len(text) && (count > 0 || source.IsSpace(text[offset])); offset++ {
		if !source.IsSpace(text[offset]) {
			count--
		}
	}
	return offset
}

// narrowed leaves out of an edit what the two texts share at their ends.
func narrowed(offset int, old, replacement string) source.Edit {
	var prefix, suffix int
	shorter := min(len(old), len(replacement))
	for n := 1; n <= shorter && old[n-1] == replacement[n-1]; n++ {
		if isBoundary(old, n) && isBoundary(replacement, n) {
			prefix = n
		}
	}
	for n := 1; prefix+n <= shorter && old[len(old)-n] == replacement[len(replacement)-n]; n++ {
		if isBoundary(old, len(old)-n) && isBoundary(replacement, len(replacement)-n) {
			suffix = n
		}
	}
	return source.Edit{
		Span: source.SpanOf(offset+prefix, offset+len(old)-suffix),
		Text: replacement[prefix : len(replacement)-suffix],
	}
}

// isBoundary reports whether a position can name an offset: it is not inside a
// character or a CRLF.
func isBoundary(text string, offset int) bool {
	return offset == 0 || offset == len(text) || utf8.RuneStart(text[offset]) && text[offset-1:offset+1] != "\r\n"
}
