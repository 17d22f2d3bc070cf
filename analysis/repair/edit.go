package repair

import (
	"slices"

	"lectern/analysis/source"
)

// An Edit makes the parser see one token, or none, in place of some text. The
// text itself never changes, so every span still points into the author's file.
// K is the language's kind of token.
type Edit[K any] struct {
	Span    source.Span // empty for an insertion
	Kind    K
	Removes bool // the parser sees nothing, and Kind is unused
}

// Insert returns the edit that adds a token at an offset.
func Insert[K any](offset int32, kind K) Edit[K] {
	return Edit[K]{Span: source.Span{Start: offset, End: offset}, Kind: kind}
}

// Replace returns the edit that reads a span as one token.
func Replace[K any](span source.Span, kind K) Edit[K] { return Edit[K]{Span: span, Kind: kind} }

// Remove returns the edit that hides a span.
func Remove[K any](span source.Span) Edit[K] { return Edit[K]{Span: span, Removes: true} }

// Add puts more edits into a list that is in order of position. An insertion
// comes before an edit of the text at its offset, and after earlier insertions there.
func Add[K any](edits []Edit[K], more ...Edit[K]) []Edit[K] {
	for _, edit := range more {
		at := len(edits)
		for at > 0 && edit.precedes(edits[at-1]) {
			at--
		}
		edits = slices.Insert(edits, at, edit)
	}
	return edits
}

func (e Edit[K]) precedes(other Edit[K]) bool {
	if e.Span.Start == other.Span.Start {
		return e.Span.Len() == 0 && other.Span.Len() > 0
	}
	return e.Span.Start < other.Span.Start
}

// Apply appends to out the tokens that the parser sees after edits, which are in
// order. It is for a language that lists its tokens before it parses them.
func Apply[T, K any](out, tokens []T, edits []Edit[K], spanOf func(T) source.Span, tokenOf func(Edit[K]) T) []T {
	for _, edit := range edits {
		for len(tokens) > 0 && spanOf(tokens[0]).Start < edit.Span.Start {
			out, tokens = append(out, tokens[0]), tokens[1:]
		}
		for len(tokens) > 0 && spanOf(tokens[0]).Start < edit.Span.End {
			tokens = tokens[1:]
		}
		if !edit.Removes {
			out = append(out, tokenOf(edit))
		}
	}
	return append(out, tokens...)
}
