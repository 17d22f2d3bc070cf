package repair

import (
	"slices"
	"strings"

	"lectern/analysis/source"
)

// A repair is a list of [source.Edit], each of which spells one token or none. The parser
// sees that token in place of the edit's span. The text itself never changes, so every
// span still points into the author's file, and the same edits make the fix.

// Unknown spells a name or an operand that only the author knows. A repair with one has no fix.
const Unknown = "…"

// Add puts more edits into a list that is in order of position. An insertion
// comes before an edit of the text at its offset, and after earlier insertions there.
func Add(edits []source.Edit, more ...source.Edit) []source.Edit {
	for _, edit := range more {
		at := len(edits)
		for at > 0 && precedes(edit.Span, edits[at-1].Span) {
			at--
		}
		edits = slices.Insert(edits, at, edit)
	}
	return edits
}

func precedes(a, b source.Span) bool {
	return a.Start < b.Start || a.Start == b.Start && a.Len() == 0 && b.Len() > 0
}

// ReadAs returns the edits that make the parser see some tokens, written with spaces between
// them, in place of a span. The span goes to the first Unknown, or else to the last token.
func ReadAs(span source.Span, text string) (edits []source.Edit) {
	tokens, at := strings.Split(text, " "), span.Start
	for i, token := range tokens {
		if at == span.Start && (token == Unknown || i == len(tokens)-1) {
			edits, at = append(edits, source.Edit{Span: span, Text: token}), span.End
		} else {
			edits = append(edits, source.Insert(at, token))
		}
	}
	return edits
}

// Apply appends to out the tokens that the parser sees after edits, which are in order.
func Apply[T any](out, tokens []T, edits []source.Edit, spanOf func(T) source.Span, tokenOf func(source.Edit) T) []T {
	for _, edit := range edits {
		for len(tokens) > 0 && spanOf(tokens[0]).Start < edit.Span.Start {
			out, tokens = append(out, tokens[0]), tokens[1:]
		}
		for len(tokens) > 0 && spanOf(tokens[0]).Start < edit.Span.End {
			tokens = tokens[1:]
		}
		if edit.Text != "" {
			out = append(out, tokenOf(edit))
		}
	}
	return append(out, tokens...)
}

// Unpaired returns the indexes of the brackets that have no partner. The nesting
// of a token is 1 if it opens, -1 if it closes, and otherwise 0.
func Unpaired[T any](tokens []T, nesting func(T) int) (unclosed, unopened []int) {
	for i, t := range tokens {
		switch step := nesting(t); {
		case step > 0:
			unclosed = append(unclosed, i)
		case step < 0 && len(unclosed) > 0:
			unclosed = unclosed[:len(unclosed)-1]
		case step < 0:
			unopened = append(unopened, i)
		}
	}
	return unclosed, unopened
}
