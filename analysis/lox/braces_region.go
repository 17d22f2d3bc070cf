package lox

import (
	"math"
	"slices"

	"lectern/analysis/source"
)

// A region is the statements around an unpaired brace, with what their layout says.
type region struct {
	*braceScanner
	brace token
	span  source.Span
	// tokens starts with an empty one, and ends with the first after the region.
	tokens []placedToken
	// firstFailure is the offset at which parsing the region first fails.
	firstFailure int32
}

// A placedToken is a token with its place among lines, statements and blocks.
type placedToken struct {
	token
	startsLine, endsStatement bool
	// first is the index of its statement's first token.
	first int
	// opener is the index of the innermost `{` that is open after it, or 0.
	opener int
	// indentation is that of the line on which its statement starts.
	indentation int
	// parentheses counts those that are open after it.
	parentheses int
}

func newRegion(scanner *braceScanner, brace unpaired) *region {
	r := &region{braceScanner: scanner, brace: brace.token, firstFailure: math.MaxInt32}
	start := token{start: brace.from, end: brace.from}
	if first := r.tokenAfter(brace.from); first.kind == elseWord {
		start = token{start: first.end, end: first.end}
	}
	r.tokens = []placedToken{{token: start, endsStatement: true}}
	edits, isBackOut := r.edits, false
	for !r.isComplete(isBackOut) {
		t := r.tokenAfter(r.tokens[len(r.tokens)-1].end)
		// Earlier repairs only add and remove braces.
		for ; len(edits) > 0 && edits[0].Span.Start <= t.start; edits = edits[1:] {
			if e := edits[0]; e.Removes && e.Span.Start == t.start {
				t = r.tokenAfter(t.end)
			} else if !e.Removes && e.Span.Start > start.end {
				r.place(token{kind: e.Kind, start: e.Span.Start, end: e.Span.End})
			}
		}
		last := r.place(t)
		isBackOut = isBackOut || last.start > r.brace.start && last.startsLine && last.indentation <= r.tokens[1].indentation
	}
	r.span = source.Span{Start: start.end, End: r.tokens[len(r.tokens)-1].start}
	return r
}

// isComplete reports whether the last token lies past the region. That of a `}` ends
// with it. That of a `{` goes on at least until the indentation is back out of its block.
func (r *region) isComplete(isBackOut bool) bool {
	n := len(r.tokens)
	if n == 1 {
		return false
	}
	previous, last := r.tokens[n-2], r.tokens[n-1]
	switch {
	case last.kind == endOfFile:
		return true
	case !previous.endsStatement || last.kind == elseWord:
		return false
	case r.brace.kind == rightBrace:
		return last.start > r.brace.start && previous.opener == 0 || last.kind == rightBrace && last.start > r.brace.start
	default:
		return isBackOut && last.start > r.brace.start+braceReach && r.tokens[previous.opener].start == r.brace.start
	}
}

// place adds a token to the region.
func (r *region) place(t token) placedToken {
	index := len(r.tokens)
	previous := r.tokens[index-1]
	placed := previous
	placed.token, placed.startsLine = t, index == 1 || r.startsLine(previous.token, t)
	// A keyword at the start of a line begins a statement, even if the line above is half typed.
	if previous.endsStatement || placed.startsLine && (t.kind == rightBrace || t.kind.startsStatement() && previous.parentheses > 0) {
		placed.first, placed.parentheses = index, 0
		if placed.startsLine {
			placed.indentation = r.Indentation(t.start)
		}
	}
	placed.parentheses += t.parenthesisStep()
	placed.endsStatement = t.isBrace() || t.kind == semicolon && (placed.parentheses <= 0 || r.tokens[min(placed.first, index-1)].kind != forWord)
	if t.kind == leftBrace {
		placed.opener = index
	} else if t.kind == rightBrace && previous.opener > 0 {
		placed.opener = r.tokens[previous.opener-1].opener
	}
	r.tokens = append(r.tokens, placed)
	return placed
}

// openerAt returns the `{` that an inserted `}` would close.
func (r *region) openerAt(c braceRepair) token { return r.tokens[r.tokens[c.index].opener].token }

// closerAfter returns the `}` that an inserted `{` would pair with.
func (r *region) closerAfter(c braceRepair) token {
	opener := r.tokens[c.index].opener
	for i, t := range slices.All(r.tokens[c.index+1:]) {
		if t.kind == rightBrace && r.tokens[c.index+i].opener == opener {
			return t.token
		}
	}
	return r.brace
}
