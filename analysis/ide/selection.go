package ide

import (
	"slices"
	"sort"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// maxSelections keeps a chain of 200,000 operators from becoming as many ranges,
// which a protocol nests inside one another.
const maxSelections = 100

// SelectionRanges returns ever larger spans around an offset, each covering the
// one before. The last is the whole text.
func SelectionRanges(f *analysis.File, offset int) []source.Span {
	d := open(f)
	inner, found := d.commentAt(offset)
	if !found {
		inner = source.SpanOf(offset, offset)
		for _, token := range d.tokensAt(offset) {
			if inner.Len() == 0 || isWord(token) {
				inner = token.Span
			}
		}
	}
	var spans []source.Span
	if inner.Len() > 0 {
		spans = append(spans, inner)
	}
	for _, n := range slices.Backward(d.pathTo(inner)) {
		span := d.tree.Span(n)
		if !d.isWritten(n) || d.tree.Kind(n) == syntax.Body || span == inner {
			continue
		}
		if len(spans) < maxSelections-1 || n == d.tree.Root {
			spans, inner = append(spans, span), span
		}
	}
	if len(spans) == 0 {
		return []source.Span{inner}
	}
	return spans
}

func isWord(token syntax.Token) bool {
	return token.Class == syntax.NameToken || token.Class == syntax.KeywordToken
}

// commentAt returns the comment that a cursor is in or at the end of.
func (d document) commentAt(offset int) (source.Span, bool) {
	comments := d.tree.Comments
	i := sort.Search(len(comments), func(i int) bool { return int(comments[i].End) >= offset })
	if i < len(comments) && int(comments[i].Start) < offset {
		return comments[i], true
	}
	return source.Span{}, false
}

// ItemAt returns the top-level item around an offset, or else the nearest on its line.
func ItemAt(f *analysis.File, offset int) (source.Span, bool) {
	d := open(f)
	items := d.tree.Children(d.tree.Root)
	line := d.Source.LineSpan(d.Source.Line(offset))
	next := d.countStartingBefore(items, int32(offset)+1)
	if next > 0 && d.tree.Span(items[next-1]).End > line.Start {
		return d.tree.Span(items[next-1]), true
	}
	if next < len(items) && d.tree.Span(items[next]).Start < line.End {
		return d.tree.Span(items[next]), true
	}
	return source.Span{}, false
}
