package lox

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file looks in a region for the place of one brace that is missing or extra. The
// layout gives each place its cost. That is not enough, since an editor indents whatever follows
// a missing `}`. So the region is parsed and resolved with each, for the [repair.Evidence].

// braceMistakes says how rare each is. The layout may take a bonus off that.
var braceMistakes = []repair.Mistake{
	{Meant: "}", After: ";|}", Before: "fun|class", Cost: 50}, // they are seldom nested
	{Meant: "}", After: ";|}", Before: "LINE", Cost: 60},
	{Meant: "}", After: ";|}|{", Cost: 75},
	{Meant: "}", Before: "LINE", Cost: 75},
	{Meant: "{", After: "START|;|}|{", Before: "LINE", Cost: 70}, // a block with no head
	{Meant: "{", Before: "LINE", Cost: 45},
	{Meant: "{", After: ")|else", Cost: 75},
	{Meant: "{", After: "class|< NAME", Cost: 75},
	{Written: "{", After: "NAME|)|else {", Cost: 30},
	{Written: "{", Before: "LINE", Cost: 85},
	{Written: "{", After: ")|else", Cost: 85},
	{Written: "}", After: "}", Before: "LINE", Cost: 56},
	{Written: "}", Before: "LINE|else", Cost: 68},
	{Written: "}", After: ";", Cost: 68},
	{Written: "ANY", Cost: 12}, // other code seldom follows a brace on its line
}

const (
	bonusIndentation = 40
	bonusOneLiner    = 50 // the block's other brace is on the same line
	bonusBlankLine   = 12 // for each, up to two

	penaltyError       = 60
	penaltySyntaxError = 40 // more
	penaltyOddCode     = 30 // allowed, but seldom meant

	// braceRivalGap is how near to the best place another must be to make it a guess.
	braceRivalGap = 25
)

type braceSearch struct {
	*parser
	*repair.Search
	tokens []token
	// opener and closer hold, for the place before each token, the indexes of the braces around it.
	opener, closer []int
	// halt is the offset at which the region, as it stands, stops being Lox.
	halt int32
}

// repairBrace adds the likeliest repair for an unpaired `{` or `}` to the parser's edits, and records the mistake.
func (p *parser) repairBrace(region source.Span, brace int32) {
	if p.budget.IsSpent() {
		return
	}
	s := p.newBraceSearch(region)
	s.ProposeBrackets(braceMistakes, brace, 1, s.layoutCost)
	s.Run(braceRivalGap, s.try)
	if len(s.Ranking) == 0 {
		return
	}
	best := s.Ranking[0]
	if s.fitsIndentation(best) {
		// The author's own indentation is no guess, so a rival must fit it too.
		s.Ranking = slices.DeleteFunc(s.Ranking, func(c repair.Candidate) bool { return !s.fitsIndentation(c) })
	}
	d := s.Explain(s.describe)
	d.Book = p.bookMessage(token{}, wantBlockEnd.book)
	if p.text[brace] == '}' {
		d.Book = p.bookMessage(p.scan(brace), wantExpression.book)
	}
	// A block of several lines is a mistake of its own, and no part of a half-typed line.
	line := p.Line(best.Edits[0].Span.Start)
	isSettled := best.Edits[0].Text == "}" && p.Line(s.tokens[s.opener[best.Index]].start) != line
	p.braceMistakes = append(p.braceMistakes, mistake{Diagnostic: d, line: line, isSettled: isSettled})
	p.edits = repair.Merge(p.edits, best.Edits)
}

func (p *parser) newBraceSearch(region source.Span) *braceSearch {
	// A parser of its own lists the tokens, as the earlier repairs leave them.
	reader, tokens := newParser(p.Tree.File, p.options), []token{{start: region.Start, end: region.Start}}
	reader.edits, reader.enabled = p.edits, p.enabled|blockCommentsExtension
	for reader.resumeAfter(tokens[0]); reader.token.start < region.End || reader.token.isInserted(); reader.advance() {
		tokens = append(tokens, reader.token)
	}
	tokens = append(tokens, reader.token)
	s := &braceSearch{parser: p, Search: p.searchAmong(tokens), tokens: tokens, halt: region.End}
	s.opener, s.closer = s.Partners("}"), s.Partners("{")
	if errors := s.parseWith(nil).Diagnostics; len(errors) > 0 {
		s.halt = region.Start + errors[0].Span.End
	}
	return s
}

// parseWith parses the region as a text of its own, with the earlier repairs and some more written into it.
func (s *braceSearch) parseWith(more []edit) *syntax.Tree {
	return s.Parse(repair.Excerpt(s.File, s.Region(), slices.Concat(s.edits, more)))
}

func (s *braceSearch) try(c *repair.Candidate) (penalty int) {
	tree := s.parseWith(c.Edits)
	e := repair.Examine(tree, s.Environment)
	if s.fitsIndentation(*c) {
		e.OutOfScope = 0 // the name may be declared above the region too, and the author's layout says so
	}
	return penaltySyntaxError*len(tree.Diagnostics) + penaltyError*len(e.Errors) + penaltyOddCode*(e.OutOfScope+e.Unreachable+e.EndlessRecursions)
}

func (s *braceSearch) layoutCost(c repair.Candidate) (cost int) {
	// Places just before the halt are tried first, and win close calls.
	const bytesPerPoint, farthest = 100, 20
	i, brace := c.Index, c.Edits[0].Text
	cost = 2 * farthest
	if distance := int(s.halt - c.Edits[0].Span.Start); distance >= 0 {
		cost = min(distance/bytesPerPoint, farthest)
	}
	if s.fitsIndentation(c) {
		cost -= bonusIndentation
	}
	next := s.Tokens[i]
	endsOneLiner := brace == "}" && s.opener[i] < i-1 && s.onOneLine(s.opener[i], i-1) && (next.StartsLine || next.Text == "else")
	switch {
	case endsOneLiner, brace == "{" && s.onOneLine(i-1, s.closer[i]):
		cost -= bonusOneLiner
	case brace != "":
		cost -= bonusBlankLine * s.BlankLines(s.tokens[i-1].end, next.Start)
	}
	return cost
}

// fitsIndentation reports whether the indentation shows the very mistake that a candidate undoes.
func (s *braceSearch) fitsIndentation(c repair.Candidate) bool {
	i := c.Index
	previous, next := s.Tokens[i-1], s.Tokens[i]
	if !next.StartsLine || next.Text == "" {
		return false
	}
	switch c.Edits[0].Text {
	case "}": // the next line has left the block, and the last had not
		outside := s.Tokens[s.opener[i]].Indentation
		hasLeft := next.Indentation < outside || next.Indentation == outside && next.Text != "}"
		return hasLeft && (previous.Indentation > outside || s.opener[i] == i-1)
	case "{": // the next line is deeper than the block's end, and the last is not
		outside := s.Tokens[s.closer[i]].Indentation
		return next.Indentation > outside && (previous.Indentation < outside || previous.Indentation == outside && previous.Text != "{")
	default:
		return next.Text == "}" && s.opener[i] > 0 && next.Indentation > s.Tokens[s.opener[i]].Indentation
	}
}

func (s *braceSearch) onOneLine(i, j int) bool {
	return i > 0 && s.Line(s.tokens[i].start) == s.Line(s.tokens[j].start)
}

// describe words the mistake that a candidate undoes. Its fix gives a brace a line of its own where that is usual.
func (s *braceSearch) describe(c repair.Candidate) diag.Diagnostic {
	d, i, newline := s.Describe(c), c.Index, source.LineBreak(s.text)
	d.Code, d.Hint = codeUnmatchedBrace, "it has no partner"
	switch open, at := s.tokens[s.opener[i]], c.Edits[0].Span.Start; c.Edits[0].Text {
	case "}":
		d.Message, d.Hint = "this block needs a `}` at its end", "it seems to end here"
		if s.Tokens[i].StartsLine && (!s.onOneLine(s.opener[i], i-1) || at == open.end) {
			at = min(s.LineSpan(at).End, s.Tokens[i].Start) // after any comment
			d.Span, d.Fixes = point(at), diag.Offer("Add `}`", source.Insert(at, newline+s.Margin(open.start)+"}"))
		}
	case "{":
		d.Message, d.Hint = "this block needs a `{` at its start", "it seems to start here"
		if first := s.tokens[i]; s.tokens[i-1].kind.endsStatement() && s.File.StartsLine(first.start) {
			lineStart := first.start - int32(len(s.Margin(first.start)))
			d.Span, d.Fixes = point(first.start), diag.Offer("Add `{`", source.Insert(lineStart, s.Margin(s.tokens[s.closer[i]].start)+"{"+newline))
		}
	}
	if s.fitsIndentation(c) {
		d.Hint += ", as the indentation shows"
	}
	return d
}
