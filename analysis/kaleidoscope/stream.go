package kaleidoscope

import (
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

type edit = source.Edit

// A stream lies between the scanner and the grammar. It drops comments, and
// applies the edits of repairs, so that the grammar sees a correct program.
type stream struct {
	scanner
	edits []edit // those not yet reached
}

// streamFrom returns one that starts with a token.
func streamFrom(text string, first token, edits []edit) stream {
	return stream{scanner{text: text, offset: int(first.span.Start), place: first.place}, edits}
}

// nextToken returns the grammar's next token. The comments before it are added to a list.
func (s *stream) nextToken(comments *[]source.Span) token {
	for {
		switch t := s.next(); {
		case len(s.edits) > 0 && s.edits[0].Span.Start <= t.span.Start:
			e := s.edits[0]
			s.edits, s.offset, s.place = s.edits[1:], int(e.Span.End), place{indent: t.indent}
			startsLine := t.startsLine && e.Span.Start == t.span.Start
			if e.Text != "" {
				return tokenOf(e, place{t.indent, startsLine})
			}
			s.startsLine = startsLine // which passes to the token after one that is removed
		case t.kind == tokenComment:
			*comments = append(*comments, t.span)
		default:
			return t
		}
	}
}

// tokenOf returns the token that an edit spells.
func tokenOf(e edit, at place) token {
	t := token{span: e.Span, kind: tokenNumber, char: e.Text[0], place: at}
	if e.Text != repair.Unknown {
		t.kind, _ = kindAt(e.Text, 0)
	}
	return t
}
