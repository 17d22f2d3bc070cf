package crisp

import (
	"slices"

	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// This file is crisp's side of a [repair.Search], for a region whose parentheses do not
// pair up. Nearly every place would do for the reader, so each is a candidate. Its cost is
// that of making the mistake there and of the layout that results (layout.go). The cheapest
// are then expanded, and get a penalty for what is odd in their meaning (penalty.go):
//
//	(if (= n 0     here: cost 5, no penalty
//	       1       here: cost 15, and `if` has no `else`
//	       (f n))  here: cost 10, and `if` has only a test

// parenthesisMistakes says how rare each is. An OPERATOR is a quote mark.
var parenthesisMistakes = []repair.Mistake{
	{Meant: "(", After: "OPERATOR", Cost: unlikely + odd}, // what follows would be quoted, and so escape all penalties
	{Meant: "(", After: "OPERAND|)", Before: "JOINED", Cost: unlikely},
	{Meant: "(", After: "ANY", Before: "NAME|(", Cost: odd},
	{Meant: "(", After: "ANY", Cost: unlikely},
	{Meant: ")", After: "OPERATOR|(", Cost: unlikely},
	{Meant: ")", After: ")", Before: "LINE", Cost: 0},
	{Meant: ")", Before: "LINE", Cost: slight},
	{Meant: ")", Cost: odd},
	{Written: "LOOSE", Cost: 0},
	{Written: "(", Cost: unlikely},
	{Written: ")", After: "(", Cost: unlikely},
	{Written: ")", Before: "LINE", Cost: slight},
	{Written: ")", Cost: 2 * odd},
}

const (
	mostSurplus = 12 // parentheses to add or remove at one place
	// rivalGap is how near to the best repair another must be to make it a guess.
	rivalGap = 2*odd + slight
	// followsMistake is the cost of assuming that an editor indented the text after the mistake was made.
	followsMistake = odd + slight
)

type edit = source.Edit

// A mistake is what the forms of a repaired region need to know of it.
type mistake struct {
	// extent covers the unpaired parenthesis and the places where the mistake may be.
	extent      source.Span
	isExplained bool
}

type search struct {
	*parser
	*repair.Search
	tokens, buffer []token
	// misfit is that of the indentation as the text stands.
	misfit int
}

// repairRegion reads a region with its likeliest repair, and reports the mistake.
func (p *parser) repairRegion(r region) {
	s := p.newSearch(suspects(p.layout.File, r))
	unpaired := unpairedAmong(s.File.Text, s.tokens)
	if len(unpaired) == 0 {
		p.readIntact(r.tokens) // its two mistakes cancel out after all
		return
	}
	areAlike := s.File.Text[unpaired[0]] == s.File.Text[unpaired[len(unpaired)-1]]
	if areAlike && len(unpaired) <= mostSurplus && !p.budget.IsSpent() {
		if slices.ContainsFunc(s.Tokens, func(t repair.Token) bool { return t.Indentation > s.Tokens[1].Indentation }) {
			s.misfit = fitOf(s.Layout, s.tokens, s.Region().Start).indentation // text with no indentation says nothing against any repair
		}
		s.ProposeBrackets(parenthesisMistakes, unpaired[0], len(unpaired), s.layoutCost)
		s.Run(rivalGap, s.try)
	}
	if len(s.Ranking) == 0 {
		s.Ranking = append(s.Ranking, s.plainRepair(unpaired))
	}
	m := &mistake{extent: source.Span{Start: unpaired[0], End: unpaired[0] + 1}}
	for _, c := range s.Ranking {
		m.extent = source.Span{Start: min(m.extent.Start, c.Edits[0].Span.Start), End: max(m.extent.End, c.Edits[len(c.Edits)-1].Span.End)}
	}
	macros := len(p.x.macros)
	p.read(applied(make([]token, 0, len(r.tokens)+len(unpaired)), r.tokens, s.Ranking[0].Edits), m)
	if !m.isExplained && !p.x.b.TooDeep() {
		d := s.Explain(s.Describe)
		if len(p.x.macros) > macros {
			p.checkFixes(&d, r.span(), true)
		}
		p.x.b.Diagnostics = append(p.x.b.Diagnostics, d)
	}
}

func (p *parser) newSearch(tokens []token) *search {
	env := p.functions.SoFar(p.x.env, p.x.b, p.items)
	s := &search{parser: p, Search: &repair.Search{Layout: p.layout, Environment: env, Budget: p.budget}, tokens: tokens}
	start, end := tokens[0].span.Start, tokens[len(tokens)-1].span.End
	s.AddToken(repair.Token{Span: source.Span{Start: start, End: start}})
	for _, t := range tokens {
		s.AddToken(repair.Token{Span: t.span, Text: s.File.Slice(t.span), Class: tokenDescriptions[t.kind].Class})
	}
	s.Tokens = append(s.Tokens, repair.Token{Span: source.Span{Start: end, End: end}, StartsLine: true})
	return s
}

func (s *search) layoutCost(c repair.Candidate) (cost int) {
	if isCutShort := s.Tokens[c.Index].StartsLine && s.Tokens[c.Index-1].Text != ")"; len(c.Edits) > 1 && !isCutShort {
		cost = veryWrong // several go missing where a line is cut short, and seldom elsewhere
	}
	s.budget.Spend(s.Region().Len() / 16) // measuring the fit is that much quicker than parsing
	s.buffer = applied(s.buffer[:0], s.tokens, c.Edits)
	repaired := fitOf(s.Layout, s.buffer, s.Region().Start)
	// The indentation shows what the author meant, or else it follows the mistake, or there is none.
	return cost + repaired.breaks + min(repaired.indentation, s.misfit+followsMistake)
}

// plainRepair needs no search. It removes each `)` that closes nothing, and closes the other lists at the region's end.
func (s *search) plainRepair(unpaired []int32) repair.Candidate {
	c := repair.Candidate{LeavesErrors: true}
	for _, at := range unpaired {
		if s.File.Text[at] == ')' {
			c.Edits = append(c.Edits, edit{Span: source.Span{Start: at, End: at + 1}})
		} else {
			c.Edits = append(c.Edits, s.Insertion(len(s.Tokens)-1, ")"))
		}
	}
	c.Index = 1 + indexAt(s.tokens, c.Edits[0].Span.Start)
	return c
}

// applied appends to out the tokens that the reader sees after some edits, each of which adds or removes a parenthesis.
func applied(out, tokens []token, edits []edit) []token {
	for _, e := range edits {
		i := indexAt(tokens, e.Span.Start)
		out, tokens = appendBeforeEdit(out, tokens[:i]), tokens[i:]
		if e.Text == "" {
			tokens = tokens[1:]
		} else {
			out = append(out, token{kind: tokenAt(e.Text, 0).kind, span: e.Span})
		}
	}
	return append(out, tokens...)
}
