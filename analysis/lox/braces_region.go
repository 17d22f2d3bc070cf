package lox

import "lectern/analysis/source"

// A region is the statements around an unpaired brace, with what their layout says.
type region struct {
	*braceScanner
	brace token
	// The mistake is looked for this many bytes from the brace, and not before floor.
	reach, floor int32
	span         source.Span
	// tokens starts with an empty one, and ends with the first after the region.
	tokens []placedToken
	// firstFailure is the offset at which parsing the region first fails.
	firstFailure int32
}

// A placedToken is a token with its place among lines, statements and blocks.
type placedToken struct {
	token
	startsLine bool
	// opener is the index of the innermost `{` that is open after it, or 0.
	opener int
	// closer, for a `{`, is the index of its `}`.
	closer int
	// indentation is that of the line on which its statement starts.
	indentation int
}

// mayExplain reports whether a dispute could come from the mistake that left the region's brace unpaired.
func (r *region) mayExplain(d dispute) bool {
	if r.brace.kind == leftBrace {
		return !d.isDeeper && d.open >= r.brace.start
	}
	return d.isDeeper && d.at < r.brace.start
}

// follow moves the region to a dispute that is out of its reach. In a very long
// block, the brace that a count leaves unpaired may be far from the mistake.
func (r *region) follow(d dispute) {
	switch {
	case r.brace.kind == leftBrace && d.at > r.brace.start+r.reach:
		r.brace, r.reach = r.scan(d.open), max(r.reach, d.at-d.open)
	case r.brace.kind == rightBrace && d.at < r.brace.start-r.reach:
		r.brace, r.floor = r.scan(d.at), d.open+1
	}
}

// placeTokens reads the region's tokens, as the earlier repairs leave them.
func (r *region) placeTokens() {
	start := r.findStart()
	r.tokens = []placedToken{{token: token{start: start, end: start}}}
	edits := r.edits // which only add and remove braces
	for len(r.tokens) == 1 || !r.isComplete() {
		t := r.tokenAfter(r.tokens[len(r.tokens)-1].end)
		for ; len(edits) > 0 && edits[0].Span.Start <= t.start; edits = edits[1:] {
			if e := edits[0]; e.Text == "" && e.Span.Start == t.start {
				t = r.tokenAfter(t.end)
			} else if e.Text != "" && e.Span.Start >= start {
				r.place(r.tokenOf(e))
			}
		}
		r.place(t)
	}
	r.span = source.Span{Start: start, End: r.tokens[len(r.tokens)-1].start}
}

// findStart returns the start of a line above all that may hold the mistake. So that
// the region parses by itself, it takes one that begins a statement at the brace's level.
func (r *region) findStart() int32 {
	from, floor, indentation := r.brace.start, r.floor, r.Indentation(r.brace.start)
	if r.brace.kind == rightBrace {
		from -= r.reach
	} else {
		floor = max(floor, from-braceReach)
	}
	for line := r.Line(max(from, floor)); line >= 0 && r.Tree.File.LineSpan(line).Start > floor; line-- {
		first := r.scan(r.Tree.File.LineSpan(line).Start)
		startsCase := first.kind == caseWord || first.kind == defaultWord
		if first.kind.startsStatement() && !startsCase && r.Indentation(first.start) <= indentation && first.start <= r.brace.start {
			return r.Tree.File.LineSpan(line).Start
		}
	}
	if floor > r.floor {
		return r.brace.start
	}
	return floor
}

// isComplete reports whether the last token lies past the region. That of a `}` ends
// with its line. That of a `{` goes on for its reach, and ends between two statements.
func (r *region) isComplete() bool {
	previous, last := r.tokens[len(r.tokens)-2], r.tokens[len(r.tokens)-1]
	switch distance := last.start - r.brace.start; {
	case last.kind == endOfFile || distance > r.reach+braceReach:
		return true
	case distance <= 0 || !previous.kind.endsStatement() || last.kind == elseWord:
		return false
	case r.brace.kind == rightBrace:
		return previous.opener == 0 && (last.startsLine || last.kind == rightBrace)
	default:
		return r.tokens[previous.opener].start == r.brace.start && (distance > r.reach && last.startsLine || last.kind == rightBrace)
	}
}

// place adds a token to the region.
func (r *region) place(t token) {
	index := len(r.tokens)
	previous := r.tokens[index-1]
	placed := placedToken{token: t, startsLine: index == 1 || r.startsLine(previous.token, t), opener: previous.opener, indentation: previous.indentation}
	// A keyword at the start of a line begins a statement, even if the line above is half typed.
	if placed.startsLine && (previous.kind.endsStatement() || t.kind == rightBrace || t.kind.startsStatement()) {
		placed.indentation = r.Indentation(t.start)
	}
	if t.kind == leftBrace {
		placed.opener = index
	} else if t.kind == rightBrace && previous.opener > 0 {
		placed.opener, r.tokens[previous.opener].closer = r.tokens[previous.opener-1].opener, index
	}
	r.tokens = append(r.tokens, placed)
}

// openerAt returns the `{` that an inserted `}` would close.
func (r *region) openerAt(c braceRepair) token { return r.tokens[r.tokens[c.index].opener].token }

// closerAfter returns the `}` that an inserted `{` would pair with.
func (r *region) closerAfter(c braceRepair) token {
	if closer := r.tokens[r.tokens[c.index].opener].closer; closer > 0 {
		return r.tokens[closer].token
	}
	return r.brace
}
