package lox

import (
	"math"

	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

type edit = source.Edit

// A stream lies between the scanner and the grammar. It drops comments, and
// applies the edits of repairs, so that the grammar sees a correct program.
type stream struct {
	edits    []edit // in order of position
	nextEdit int32  // the index of the first that is still to come
	// watchFrom is the offset from which each token takes the slow path.
	watchFrom int32
	// openComment is the `/*` of a comment that is never closed, if there is one.
	openComment source.Span
}

// resumeAfter makes the token that follows t the current one.
func (p *parser) resumeAfter(t token) {
	p.token, p.nextEdit, p.failure, p.watchFrom = t, t.nextEdit, failure{}, 0
	p.advance()
}

// nextEdited is the slow path of advance. It is given the scanner's next token.
func (p *parser) nextEdited(scanned token) token {
	t, seen := p.edited(p.previous.end, scanned)
	for !seen {
		t, seen = p.edited(t.end, p.scan(t.end))
	}
	switch {
	case p.trial.active:
		return p.trial.count(t)
	case int(p.nextEdit) < len(p.edits):
		p.watchFrom = p.edits[p.nextEdit].Span.Start
	default:
		p.watchFrom = math.MaxInt32
	}
	return t
}

// edited returns what takes the place of t, the first token after an offset, and whether the grammar sees it.
func (p *parser) edited(offset int32, t token) (next token, seen bool) {
	for int(p.nextEdit) < len(p.edits) && p.edits[p.nextEdit].Span.Start <= t.start {
		e := p.edits[p.nextEdit]
		p.nextEdit++
		if e.Span.Start >= offset { // otherwise an earlier edit has covered its place
			p.damage = syntax.Damaged
			t = p.tokenOf(e)
			return t, t.kind > comment // a removal spells no token
		}
	}
	switch {
	case t.kind == comment:
		if n := len(p.Comments); n == 0 || p.Comments[n-1].End <= t.start {
			p.Comments = append(p.Comments, t.span())
		}
		return t, false
	case t.kind == openComment:
		p.openComment = source.Span{Start: t.start, End: t.start + int32(len("/*"))}
		return t, false
	case p.options.Book && (t.kind == badCharacter || t.kind == openString):
		p.reportBadTokenAsBook(t)
		return t, false
	default:
		return t, true
	}
}

// tokenOf returns the token that an edit spells.
func (p *parser) tokenOf(e edit) token {
	spelt := scanner{text: e.Text, enabled: p.enabled}
	t := token{kind: spelt.scan(0).kind, start: e.Span.Start, end: e.Span.End}
	switch e.Text {
	case repair.Unknown:
		t.kind = placeholder
	case aStringTail:
		t.kind = stringTail
	case cutMark:
		t.kind = cutOff
	}
	return t
}

// isEdited reports whether a token comes from a repair, and not from the text.
func (p *parser) isEdited(t token) bool {
	return t.nextEdit > 0 && p.edits[t.nextEdit-1].Span == t.span()
}

// startsLine reports whether a line break, or the end of the text, lies between two tokens.
func (p *parser) startsLine(previous, t token) bool { return p.BreaksLine(previous.end, t.start) }
