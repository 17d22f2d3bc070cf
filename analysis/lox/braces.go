package lox

import (
	"cmp"
	"slices"
	"strings"

	"lectern/analysis/source"
)

// A missing brace shows far from its place, so no search near a failure can find
// it. Instead, the braces of the whole text are paired by indentation.

// A brace is one that may have no partner.
type brace struct {
	token
	previous, next    token
	line, indentation int
	// partner is where indentation puts the other brace, or nowhere.
	partner int32
	// stray marks a `{` that cannot be meant to open a block.
	stray bool
}

const nowhere int32 = -1

// A codeLine is a line that may be the head of a block.
type codeLine struct {
	indentation int
	last        token
	hasBody     bool // deeper lines follow it
	// wrapped is the last token before its first continuation line, if it has any.
	wrapped token
	// runStart is the end of the code before the lines of this indentation.
	runStart int32
}

type bracePairer struct {
	*parser
	open, suspects []brace
	// heads holds the current line, after those that it is indented under.
	heads       []codeLine
	parentheses int
	lines       int // counts those that have code
	// bareHeads holds the lines that look like the head of a block, but have no `{`.
	bareHeads []bareHead
}

// blameBraces pairs the braces if a failure gives reason to doubt them. It
// reports whether some are unpaired, in which case the parse must start over.
func (p *parser) blameBraces(f failure) bool {
	certain := f.want.kind == rightBrace || f.found.kind == rightBrace && p.nesting == 0
	if p.bracesChecked || !certain && (len(p.slips) > 0 || strings.Count(p.text, "{") == strings.Count(p.text, "}")) {
		return false
	}
	p.bracesChecked = true
	pairer := bracePairer{parser: p}
	pairer.pair()
	for _, b := range pairer.unpaired() {
		p.braceSlips = append(p.braceSlips, p.braceSlip(b))
	}
	return len(p.braceSlips) > 0
}

// restartWithBraces forgets all repairs, and patches the braces instead.
func (p *parser) restartWithBraces() {
	p.patches, p.slips, p.oddSpaces, p.damage = nil, nil, nil, 0
	for _, s := range p.braceSlips {
		p.patches = append(p.patches, s.patch)
	}
	slices.SortStableFunc(p.patches, func(a, b patch) int { return b.compare(a) })
}

// endedInside deals with a block that is still open at the end of the text.
func (p *parser) endedInside(open token, end *expectation) {
	if p.trial.active {
		return
	}
	f := failure{want: end, found: p.token}
	if p.noteFailure(f); p.blameBraces(f) {
		p.token.kind = halt
		return
	}
	p.record(p.braceSlip(brace{token: open, partner: p.previous.end}), false)
}

// pair collects the braces whose indentation disagrees with a plain count.
func (b *bracePairer) pair() {
	start := int32(source.CodeStart(b.text))
	previous := token{start: start, end: start}
	var leader kind // of the line
	for t := b.scanLoosely(start); t.kind != endOfFile && len(b.suspects) < maxErrors; {
		current := brace{token: t, partner: nowhere, previous: previous, next: b.scanLoosely(t.end)}
		first := len(b.heads) == 0 || b.startsLine(previous, t)
		if first {
			b.noteBareHead(leader, previous, t)
			b.beginLine(&current)
			leader = t.kind
		}
		head := &b.heads[len(b.heads)-1]
		head.last, current.line, current.indentation = t, b.lines, head.indentation
		switch t.kind {
		case leftParen:
			b.parentheses++
		case rightParen:
			b.parentheses--
		case leftBrace:
			b.openBrace(current, first)
		case rightBrace:
			b.closeBrace(current, first)
		default:
		}
		previous, t = t, current.next
	}
	b.closeBlocks(-1, previous)
}

// scanLoosely is scanCode for a text in which a quote may be missing, and
// which may have the comments of C.
func (b *bracePairer) scanLoosely(offset int32) token {
	t := scanCode(b.text, offset)
	for t.kind == slash && strings.HasPrefix(b.text[t.end:], "*") && b.budget > 0 {
		t = scanCode(b.text, b.blockCommentEnd(t.start))
	}
	if t.kind == openString || t.kind == stringLiteral && !b.isSoundString(t) {
		return token{kind: badCharacter, start: t.start, end: t.start + 1}
	}
	return t
}

func (b *bracePairer) isSoundString(t token) bool {
	if source.LineEnd(b.spelling(t), 0) == t.span().Len() {
		return true
	}
	after := scanCode(b.text, t.end)
	return after.kind == semicolon || after.kind == rightParen || after.kind == comma || infix[after.kind].precedence > 0
}

// beginLine ends the blocks that the first token of a line is not indented under.
func (b *bracePairer) beginLine(first *brace) {
	b.lines++
	indentation := width(b.text[len(strings.TrimRight(b.text[:first.start], " \t")):first.start])
	if first.kind == elseWord && b.isOpenAt(indentation-1) && b.heads[len(b.heads)-1].indentation != indentation {
		indentation-- // what is left of `} else`
	}
	if n := len(b.heads); n > 0 {
		head := &b.heads[n-1]
		if indentation > head.indentation && b.parentheses > 0 && continuesExpression(first.previous, first.token) {
			head.wrapped = cmp.Or(head.wrapped, first.previous)
			return
		}
		if head.hasBody = indentation > head.indentation; b.parentheses > 0 && head.wrapped.end > 0 {
			head.last, head.hasBody = head.wrapped, true // it was cut short, and did not go on
		}
	}
	b.parentheses = 0
	first.partner = b.popLines(indentation, first.previous.end)
	first.stray = first.kind == leftBrace && first.next.kind == rightBrace && !b.startsLine(first.token, first.next) && b.isOpenAt(indentation)
	if first.kind == rightBrace || first.stray {
		indentation++ // it may close a block of its own indentation
	}
	b.closeBlocks(indentation, first.previous)
}

// popLines puts a new line in place of those that it is not under. It returns
// where the `{` would belong if the line began with a `}`.
func (b *bracePairer) popLines(indentation int, previousEnd int32) (open int32) {
	open, line := nowhere, codeLine{indentation: indentation, runStart: previousEnd}
	for n := len(b.heads); n > 0 && b.heads[n-1].indentation >= indentation; n-- {
		head := b.heads[n-1]
		b.heads, line.runStart = b.heads[:n-1], head.runStart
		switch {
		case head.indentation > indentation:
			open = head.runStart
		case head.last.kind != leftBrace && (head.hasBody || !head.last.kind.endsStatement()):
			open = head.last.end
		}
	}
	b.heads = append(b.heads, line)
	return open
}

func continuesExpression(previous, t token) bool {
	return !t.kind.startsStatement() && (previous.kind == comma || infix[previous.kind].precedence > 0 || infix[t.kind].precedence > 0)
}

func (b *bracePairer) isOpenAt(indentation int) bool {
	return len(b.open) > 0 && b.open[len(b.open)-1].indentation == indentation
}

// closeBlocks gives up on the open braces of at least this indentation.
func (b *bracePairer) closeBlocks(indentation int, last token) {
	for n := len(b.open); n > 0 && b.open[n-1].indentation >= indentation; n-- {
		b.open[n-1].partner = last.end
		b.suspects, b.open = append(b.suspects, b.open[n-1]), b.open[:n-1]
	}
}

func (b *bracePairer) openBrace(current brace, first bool) {
	if current.stray {
		b.suspects = append(b.suspects, current)
		return
	}
	// This counts only if it is left unpaired.
	after, endsLine := current.next.kind, b.startsLine(current.token, current.next)
	followsHead := current.previous.kind == rightParen || current.previous.kind == elseWord || current.previous.kind == identifier
	current.stray = !endsLine && (first || !followsHead || b.parentheses > 0 ||
		!after.isOperand() && !after.startsStatement() && after != superWord)
	if n := len(b.open); n > 0 && endsLine && !first && b.open[n-1].line == current.line {
		b.open[n-1].stray = true
	}
	b.open = append(b.open, current)
}

func (b *bracePairer) closeBrace(current brace, first bool) {
	n := len(b.open)
	if n > 0 && (first && b.isOpenAt(current.indentation) || b.open[n-1].line == current.line) {
		b.open = b.open[:n-1]
		return
	}
	if after := current.next; after.kind != elseWord && !b.startsLine(current.token, after) {
		current.partner = nowhere
	}
	b.suspects = append(b.suspects, current)
}

// unpaired pairs the suspects with each other, since those are only laid out
// oddly, and returns the rest.
func (b *bracePairer) unpaired() []brace {
	slices.SortFunc(b.suspects, func(x, y brace) int { return cmp.Compare(x.start, y.start) })
	// Blocks that merely lack indentation go first, lest they take another's brace.
	left := cancel(b.suspects, func(suspect brace) bool {
		if suspect.kind == leftBrace {
			return suspect.partner == suspect.end
		}
		return b.startsLine(suspect.previous, suspect.token)
	})
	flat := len(left) < len(b.suspects)
	left = cancel(left, func(brace) bool { return true })
	for i := range left {
		if open := &left[i]; open.kind == leftBrace && open.partner == open.end && open.indentation == 0 {
			if end, returns := b.flatBlockEnd(*open); flat || returns {
				open.partner = end
			}
		} else if open.kind == rightBrace && open.indentation == 0 && b.indentation(open.previous.start) == 0 {
			open.partner = b.takeBareHead(*open)
		}
	}
	return left
}

// cancel returns the braces that are left when the eligible ones are paired by a plain count.
func cancel(braces []brace, eligible func(brace) bool) []brace {
	paired := make([]bool, len(braces))
	var open []int
	for i, b := range braces {
		switch n := len(open); {
		case !eligible(b):
		case b.kind == leftBrace:
			open = append(open, i)
		case n > 0:
			paired[i], paired[open[n-1]], open = true, true, open[:n-1]
		}
	}
	var left []brace
	for i, b := range braces {
		if !paired[i] {
			left = append(left, b)
		}
	}
	return left
}

// nestingChange returns what a token adds to the depth in one pair of brackets.
func nestingChange(k, open, end kind) int {
	switch k {
	case open:
		return 1
	case end:
		return -1
	default:
		return 0
	}
}
