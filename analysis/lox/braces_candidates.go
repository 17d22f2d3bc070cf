package lox

import (
	"math"
	"strings"

	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// The costs of the repairs of braces, and what the layout takes off them.
const (
	costCloseBlock     = 60
	costOpenAfterHead  = 45
	costOpenBareBlock  = 70
	costRemoveExtraEnd = 56 // an unpaired `}` after another
	costRemoveUnpaired = 68
	costRemoveBrace    = 85
	costRemoveOddOne   = 12 // a brace that stands where braces seldom do

	bonusIndentation = 40
	bonusOneLiner    = 45 // the block's other brace is on the same line
	bonusBlankLine   = 12 // for each, up to two

	costInsideLine = 15
	costEmptyBlock = 15
	// costNestedDeclaration is for each function or class that a repair leaves in a block.
	costNestedDeclaration = 10
	// costPastFailure is for a repair that comes too late to explain why parsing fails.
	costPastFailure = 30
)

// A braceRepair inserts a brace after the token at an index of its region, or removes that token.
type braceRepair struct {
	edit
	index           int
	fitsIndentation bool
}

// candidates lists the repairs that would give the region's unpaired brace a partner, or remove one.
func (r *region) candidates() []repair.Candidate[braceRepair] {
	var list []repair.Candidate[braceRepair]
	propose := func(c braceRepair, cost int) {
		if c.fitsIndentation {
			cost -= bonusIndentation
		}
		list = append(list, repair.Candidate[braceRepair]{Repair: c, Cost: max(cost, 0) + r.distanceCost(c)})
	}
	if r.brace.kind == leftBrace {
		r.proposeClosing(propose)
	} else {
		r.proposeOpening(propose)
	}
	for i, t := range r.tokens[:len(r.tokens)-1] {
		// Past the unpaired `}`, or before the unpaired `{`, a removal would leave it unpaired.
		if t.kind == r.brace.kind && !t.isInserted() && (t.start == r.brace.start || (t.start > r.brace.start) == (t.kind == leftBrace)) {
			propose(r.removal(i))
		}
	}
	return list
}

// distanceCost prefers the places just before the first failure, or else those near the unpaired brace.
func (r *region) distanceCost(c braceRepair) int {
	const linesPerPoint, most = 4, 20
	from, to := c.Span.Start, r.firstFailure
	switch {
	case from > r.firstFailure:
		return costPastFailure
	case r.firstFailure == math.MaxInt32:
		from, to = r.brace.start, from
	}
	return min((r.Line(to)-r.Line(from))/linesPerPoint, most)
}

// proposeClosing proposes a `}` after each statement in the block of the unpaired `{`.
func (r *region) proposeClosing(propose func(braceRepair, int)) {
	nested := 0
	var best braceRepair // within a run of `}`s, every place gives the same program
	bestCost := math.MaxInt
	for i, t := range r.tokens[:len(r.tokens)-1] {
		next, opener := r.tokens[i+1], r.tokens[t.opener]
		if t.start < r.brace.start {
			continue
		}
		if opener.start == r.brace.start && (t.kind == funWord || t.kind == classWord) {
			nested++
		}
		if !t.kind.endsStatement() && !next.startsLine {
			continue
		}
		c := braceRepair{edit: source.Insert(t.end, "}"), index: i, fitsIndentation: r.isOutdentedAfter(i)}
		cost := r.closingCost(i) + costNestedDeclaration*nested
		if c.fitsIndentation || !best.fitsIndentation && cost <= bestCost {
			best, bestCost = c, cost
		}
		if next.kind != rightBrace || i == len(r.tokens)-2 {
			propose(best, bestCost)
			best, bestCost = braceRepair{}, math.MaxInt
		}
	}
}

// isOutdentedAfter reports whether the indentation leaves the innermost block right after the token at an index.
func (r *region) isOutdentedAfter(i int) bool {
	t, next := r.tokens[i], r.tokens[i+1]
	outside := r.tokens[t.opener].indentation
	if !next.startsLine || next.kind == endOfFile || t.indentation <= outside && t.opener != i {
		return false
	}
	if next.kind == rightBrace {
		return next.indentation < outside
	}
	return r.Indentation(next.start) <= outside
}

func (r *region) closingCost(i int) int {
	t, next := r.tokens[i], r.tokens[i+1]
	cost := costCloseBlock - bonusBlankLine*r.blankLinesAfter(i)
	switch {
	case t.opener == i:
		return cost + costEmptyBlock
	case r.Line(r.tokens[t.opener].start) == r.Line(t.start) && (next.startsLine || next.kind == elseWord):
		return costCloseBlock - bonusOneLiner
	case !t.kind.endsStatement() || !next.startsLine:
		return cost + costInsideLine
	default:
		return cost
	}
}

// blankLinesAfter counts up to two after the token at an index. The end of the text counts as one.
func (r *region) blankLinesAfter(i int) int {
	count := r.BlankLines(r.tokens[i].end, r.tokens[i+1].start)
	if r.tokens[i+1].kind == endOfFile {
		count++
	}
	return min(count, 2)
}

// proposeOpening proposes a `{` after each head that has none, and before each statement.
func (r *region) proposeOpening(propose func(braceRepair, int)) {
	for i, t := range r.tokens[:len(r.tokens)-1] {
		next := r.tokens[i+1]
		if t.end > r.brace.start {
			break
		}
		c := braceRepair{edit: source.Insert(t.end, "{"), index: i}
		closer := r.closerAfter(c)
		c.fitsIndentation = r.isIndentedAfter(i, closer)
		switch {
		case next.startsLine && r.endsWholeLine(t.token):
			propose(c, costOpenBareBlock-bonusBlankLine*r.blankLinesAfter(i))
		case next.kind == leftBrace && !c.fitsIndentation:
		case next.startsLine:
			propose(c, costOpenAfterHead)
		case !r.mayOpenAfter(i, next):
		case r.Line(closer.start) == r.Line(t.start):
			propose(c, costOpenAfterHead-bonusOneLiner)
		default:
			propose(c, costOpenAfterHead+2*costInsideLine)
		}
	}
}

// endsWholeLine reports whether the last token of a line ends a statement. The `;` of a half-typed `for (a; b;` does not.
func (r *region) endsWholeLine(last token) bool {
	line := r.text[r.LineSpan(last.start).Start:last.end]
	return last.kind.endsStatement() && (last.kind != semicolon || strings.Count(line, "(") <= strings.Count(line, ")"))
}

// isIndentedAfter reports whether the indentation enters a block right after the token
// at an index: the next line is deeper than the `}` that would close it, and this one is not.
func (r *region) isIndentedAfter(i int, closer token) bool {
	t, next, outside := r.tokens[i], r.tokens[i+1], r.Indentation(closer.start)
	if !next.startsLine || t.kind == leftBrace && t.indentation == outside {
		return false
	}
	return t.indentation <= outside && r.Indentation(next.start) > outside
}

// removal returns the repair that removes the brace at an index, and its cost.
func (r *region) removal(i int) (braceRepair, int) {
	previous, t := r.tokens[i-1], r.tokens[i]
	c := braceRepair{edit: edit{Span: t.span()}, index: i}
	c.fitsIndentation = t.kind == rightBrace && t.startsLine && previous.opener > 0 && t.indentation > r.tokens[previous.opener].indentation
	switch {
	case r.isOddBrace(i):
		return c, costRemoveOddOne
	case t.kind == leftBrace || t.start != r.brace.start:
		return c, costRemoveBrace
	case previous.kind == rightBrace:
		return c, costRemoveExtraEnd
	default:
		return c, costRemoveUnpaired
	}
}

// isOddBrace reports whether the brace at an index stands where people do not put one.
func (r *region) isOddBrace(i int) bool {
	previous, t, next := r.tokens[i-1], r.tokens[i], r.tokens[i+1]
	switch {
	case next.startsLine:
		return t.kind == leftBrace && previous.kind == leftBrace && !t.startsLine // as in `fun f() { {`
	case t.kind == leftBrace:
		// Code follows a `{` on its line only as in `if (a) { b; }`.
		return t.startsLine || !r.mayOpenAfter(i-1, next)
	default:
		// Code follows a `}` on its line only in `} else`, or after a block of one line.
		isOneLiner := previous.opener > 0 && previous.kind.endsStatement() && r.Line(r.tokens[previous.opener].start) == r.Line(t.start)
		return next.kind != elseWord && !isOneLiner
	}
}

// mayOpenAfter reports whether a `{` could stand between the token at an index and another, on one line.
func (r *region) mayOpenAfter(i int, next placedToken) bool {
	k := r.tokens[i].kind
	endsHead := k == rightParen || k == elseWord || k == identifier && (r.tokens[i-1].kind == classWord || r.tokens[i-1].kind == less)
	return endsHead && (next.kind == rightBrace || next.kind.startsStatement() || next.kind.startsExpression())
}
