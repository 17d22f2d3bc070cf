package ide

import (
	"iter"
	"sort"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// tokensFrom yields the tokens from an offset at which one starts.
func (d document) tokensFrom(offset int32) iter.Seq[syntax.Token] {
	return func(yield func(syntax.Token) bool) {
		if len(d.Source.Text) > source.MaxSize {
			return // it was refused unread
		}
		for start, more := offset, true; more; {
			start, more = d.scanToOverrun(start, yield)
		}
	}
}

// scanToOverrun yields tokens up to and including the first string that overruns its
// line. It cuts that string off at the line's end, and returns that place to go on from.
func (d document) scanToOverrun(start int32, yield func(syntax.Token) bool) (next int32, more bool) {
	for token := range d.Language.Scan(d.Source.Text[start:]) {
		token.Span = source.Span{Start: start + token.Span.Start, End: start + token.Span.End}
		if token.Class == syntax.StringToken && d.overruns(token.Span) {
			token.Span.End = int32(source.LineEnd(d.Source.Text, int(token.Span.Start)))
			return token.Span.End, yield(token)
		}
		if !yield(token) {
			break
		}
	}
	return 0, false
}

// overruns reports whether a string lacks a quote, and has run on into lines that
// the parser read as code. The scanner would take that code for a string, and
// the strings after it for code.
func (d document) overruns(text source.Span) bool {
	if len(d.Errors) == 0 {
		return false
	}
	line := d.Source.LineSpan(d.Source.Line(int(text.Start)))
	next := sort.Search(len(d.Errors), func(i int) bool { return d.Errors[i].Span.Start >= line.Start })
	return text.End > line.End && next < len(d.Errors) && d.Errors[next].Span.Start <= text.End &&
		d.boundaryBefore(text.End) > line.End
}

// boundaryBefore returns a near offset before the given one from which scanning
// is safe: the start of a node, or of the text.
func (d document) boundaryBefore(offset int32) int32 {
	var boundary int32
	for n := d.tree.Root; n != syntax.None; {
		children := d.tree.Children(n)
		if d.holdsItems(n) {
			count := d.countStartingBefore(children, offset)
			children = children[max(count-2, 0):count]
		}
		if d.tree.Kind(n) == syntax.Interpolation {
			break // only a scanner that has seen its start can tell its `}` from a brace
		}
		n = syntax.None
		for _, child := range children {
			if s := d.tree.Span(child); d.isWritten(child) && s.Len() > 0 && boundary <= s.Start && s.Start < offset {
				n, boundary = child, s.Start
			}
		}
	}
	return boundary
}

// tokenBefore returns the last token that starts before an offset and is not a
// comment. Its span is empty if there is none.
func (d document) tokenBefore(offset int32) syntax.Token {
	var last syntax.Token
	for start := offset; start > 0 && last.Span.Len() == 0; {
		start = d.boundaryBefore(start)
		for token := range d.tokensFrom(start) {
			if token.Span.Start >= offset {
				break
			}
			if token.Class != syntax.CommentToken && token.Span.Len() > 0 {
				last = token
			}
		}
	}
	return last
}

// tokensAt returns the tokens that a cursor touches, the one after it first.
func (d document) tokensAt(offset int) []syntax.Token {
	var touched []syntax.Token
	next := d.tokenBefore(int32(offset) + 1)
	if next.Span.Len() > 0 && next.Span.Touches(offset) {
		touched = append(touched, next)
	}
	if int(next.Span.Start) == offset {
		if previous := d.tokenBefore(int32(offset)); previous.Span.Len() > 0 && previous.Span.Touches(offset) {
			touched = append(touched, previous)
		}
	}
	return touched
}

// tokenFrom returns the first of tokensFrom that is not a comment. Its span is empty if there is none.
func (d document) tokenFrom(start int32) syntax.Token {
	for token := range d.tokensFrom(start) {
		if token.Class != syntax.CommentToken {
			return token
		}
	}
	return syntax.Token{}
}

// isName tells an ordinary name from an operator's.
func (d document) isName(text string) bool { return d.Language.ClassOf(text) == syntax.NameToken }

func (d document) isTerminator(token syntax.Token) bool {
	return token.Span.Len() > 0 && d.Source.Slice(token.Span) == d.Language.Terminator
}
