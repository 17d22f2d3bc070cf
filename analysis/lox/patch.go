package lox

import (
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A patch makes the parser see one token, or nothing, in place of some text.
type patch struct {
	span   source.Span // empty for an insertion
	kind   kind
	origin origin
}

// An origin says what made a patch. Patches of one place apply in this order.
type origin uint8

const (
	fromRepair origin = iota
	fromTrial
	fromBraces
)

func insertion(offset int32, k kind) patch { return patch{span: point(offset), kind: k} }

func (a patch) compare(b patch) int {
	return cmp.Or(
		cmp.Compare(a.span.Start, b.span.Start),
		cmp.Compare(a.rank(), b.rank()),
	)
}

// rank puts insertions before what replaces the text after them, but leaves an
// inserted brace for last, since it follows the statement that the others finish.
func (a patch) rank() int {
	switch {
	case a.span.Len() == 0 && a.origin != fromBraces:
		return int(a.origin)
	case a.kind == gap || a.span.Len() == 0:
		return 3 + int(a.origin)
	default:
		return 6 + int(a.origin)
	}
}

// A patcher lies between the scanner and the parser.
type patcher struct {
	// patches[:pending] are still to come. They are in reverse order, so that a
	// new one, which is always near the current token, moves few others.
	patches []patch
	pending int32
	// watchFrom is the offset from which each token needs a review.
	watchFrom int32
	// oddSpaces are the runs of blank characters that Lox does not know.
	oddSpaces []source.Span
}

// resumeAfter makes the token that follows t the current one.
func (p *parser) resumeAfter(t token) {
	p.token, p.pending, p.failure, p.watchFrom = t, t.pending, failure{}, 0
	p.advance()
}

// addPatches adds patches to a unit, and returns the lowest index that changed.
func (p *parser) addPatches(u *unit, from origin, patches []patch) int {
	p.patches = p.patches[:u.previous.pending]
	lowest := len(p.patches)
	for _, added := range patches {
		added.origin = from
		i := len(p.patches)
		for i > 0 && p.patches[i-1].compare(added) <= 0 {
			i--
		}
		p.patches, lowest = slices.Insert(p.patches, i, added), min(lowest, i)
	}
	u.previous.pending = int32(len(p.patches))
	return lowest
}

// withdrawRepairs takes back the tokens that earlier repairs put between a token
// and an offset. They have proved wrong, and would stand in the way of a gap.
func (p *parser) withdrawRepairs(u *unit, after token, end int32) {
	for i := int(after.pending) - 1; i >= 0 && p.patches[i].span.Start <= end; i-- {
		if p.patches[i].origin == fromRepair && p.patches[i].kind != nothing {
			p.patches = slices.Delete(p.patches, i, i+1)
			u.previous.pending--
		}
	}
}

// review is the slow path of advance: it applies patches, and passes over comments.
func (p *parser) review(t token) token {
	for position := p.previous.end; ; t = scan(p.text, position) {
		for p.pending > 0 && p.patches[p.pending-1].span.Start < position {
			p.pending-- // another patch covered its place
		}
		if p.pending > 0 && p.patches[p.pending-1].span.Start <= t.start {
			p.pending--
			next := p.patches[p.pending]
			t, p.damage = token{kind: next.kind, start: next.span.Start, end: next.span.End}, syntax.Damaged
		}
		if position = t.end; !p.passOver(t) {
			break
		}
	}
	switch {
	case p.trial.active:
		return p.trial.count(t)
	case p.pending > 0:
		p.watchFrom = p.patches[p.pending-1].span.Start
	default:
		p.watchFrom = math.MaxInt32
	}
	return t
}

// passOver deals with a token that the grammar should not see, if t is one.
func (p *parser) passOver(t token) bool {
	switch {
	case t.kind == nothing:
	case t.kind == comment:
		if n := len(p.Comments); n == 0 || p.Comments[n-1].End <= t.start {
			p.Comments = append(p.Comments, t.span())
		}
	case t.kind != badCharacter && t.kind != openString:
		return false
	case p.options.Book:
		p.reportBadTokenAsBook(t)
	case isOddSpace(p.spelling(t)):
		p.noteOddSpace(t.span())
	default:
		return false
	}
	return true
}

func isOddSpace(character string) bool {
	r, _ := utf8.DecodeRuneInString(character)
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
}

func (p *parser) noteOddSpace(span source.Span) {
	switch last := len(p.oddSpaces) - 1; {
	case p.trial.active:
	case last < 0 || p.oddSpaces[last].End < span.Start:
		p.oddSpaces = append(p.oddSpaces, span)
	case p.oddSpaces[last].End == span.Start:
		p.oddSpaces[last].End = span.End
	}
}
