package kaleidoscope

import (
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file is Kaleidoscope's side of a [repair.Search]: the candidates for a paragraph, and their trials.

// farMistakes may show only much later, and nearMistakes halt the grammar almost
// at once. The likelier the mistake, the lower its cost.
var (
	farMistakes = []repair.Mistake{
		{Meant: ")", After: "OPERAND|)", Cost: 24},
		{Meant: "(|if|for|var", After: "ANY", Before: "OPERAND|(|)|if|for|var|OPERATOR", Cost: 35},
		{Meant: "def", After: "START", Cost: 35},
		{Written: "REPEATED", Cost: 20, Message: "%s is written twice", Help: "an operator is one character"},
		{Written: "LOOSE", Cost: 22},
		{Written: "INVALID", Cost: 20, Message: "%s means nothing in Kaleidoscope"},
		{Written: "KEYWORD|OPERATOR|(|)|,|;", Cost: 30},
	}
	nearMistakes = []repair.Mistake{
		{Meant: "then|else|in", Cost: 22},
		{Meant: ",", Cost: 28},
		{Meant: anOperand, After: "OPERATOR|KEYWORD|,|(", Cost: 23},
		{Meant: anOperand, Cost: 36},
		{Meant: "=", After: "NAME", Cost: 38},
		{Meant: aName, Cost: 40, Message: "a name is missing here"},
		{Meant: anOperator, Cost: 40, Message: "an operator is missing here", Help: sequenceHelp},
		{Written: "LETTER", Cost: 24},
		{Written: "OPERAND", Cost: 30},
		{Written: ";", Meant: ",|in", Cost: 30},
		{Written: ":", Meant: "then|in", Cost: 28},
		{Written: "}|]", Meant: ")", Cost: 30},
		{Written: "then", Meant: "in|else", Cost: 30},
	}
)

const (
	// nearReach and farReach are how many tokens before a failure may hold each kind.
	nearReach, farReach = 4, 120
	costMissingBranch   = 25

	penaltyLayout    = 25 // for each item that is not set apart, and each misplaced line
	penaltyNameError = 100
	// penaltyUnsure is for a translation after which the grammar soon fails again.
	// It wins only if no change of one token makes the whole paragraph parse.
	penaltyUnsure = 1 << 20
	// margin is how near to the best repair another must be to make it a guess.
	margin = 5
)

// A search looks for the repair of one mistake in a paragraph.
type search struct {
	*recovery
	*repair.Search
	broken *grammar
	// last is the index of the token that did not fit, or else of the paragraph's last.
	last int
}

func (r *recovery) newSearch(broken *grammar) *search {
	s := &search{recovery: r, broken: broken, Search: &repair.Search{Layout: r.layout, Environment: r.functionsSoFar(), Budget: r.budget}}
	s.AddToken(repair.Token{Span: source.Span{Start: r.first.span.Start, End: r.first.span.Start}})
	var previous token
	for _, t := range r.tokensOf(broken) {
		in := beforeOperand
		if broken.inHead(t.span) || broken.inHead(previous.span) && t.isOperator(':') {
			in = inHead
		} else if previous.endsOperand() && !broken.inHead(previous.span) {
			in = afterOperand
		}
		isSettled := t.kind == tokenEnd || t.kind == tokenVar || t.startsDeclaration() || slices.ContainsFunc(r.edits, func(e edit) bool { return e.Span == t.span })
		s.AddToken(repair.Token{Span: t.span, Text: broken.textOf(t), Class: kinds[t.kind].class, In: in, IsSettled: isSettled})
		previous, s.last = t, s.last+1
	}
	return s
}

// propose lists the candidates so that, of equal cost, the nearer to the failure is first.
func (s *search) propose() {
	f, declared := s.broken.failure, s.broken.declaredNames()
	// Where the text is grammatical, its one error is most likely real.
	mayEdit := len(s.tree.Diagnostics) <= diag.MaxShown && (f != nil || len(s.errorsOf(s.broken)) > 1)
	if mayEdit && f != nil && f.wanted == tokenElse {
		s.Propose(s.last, costMissingBranch, s.Insertion(s.last, "else"), s.Insertion(s.last, "0"))
	}
	for i := s.last; i > max(s.last-farReach, 0); i-- {
		t := s.Tokens[i]
		isDeclared := declared[t.Text] || s.Environment.Lookup(t.Text) != nil || slices.Contains(s.env.Locals, t.Text)
		for use := range foreignSyntax.At(s.File, t.Start) {
			if !t.IsSettled && (!isDeclared || use.Written == nil) && s.fits(i, use) {
				s.ProposeForeign(i, i-s.last, use) // so `<=` wins over the `=` in it
			}
		}
		if !mayEdit {
			continue
		}
		if t.Class == syntax.NameToken && !t.IsSettled && !isDeclared {
			s.ProposeKeywords(i, 0)
			s.ProposeSplits(i, 0)
		}
		s.ProposeMistakes(farMistakes, i, 0)
		if f != nil && i >= s.last-nearReach {
			s.ProposeMistakes(nearMistakes, i, 0)
		}
	}
}

// fits reports whether a row of foreign syntax can apply at the token of an index.
func (s *search) fits(i int, use foreign.Use) bool {
	t, text := s.Tokens[i], s.File.Slice(use.Span)
	switch {
	case use.In != "" && use.In != t.In:
		return false
	case t.Class == syntax.NameToken:
		return use.Meant != "" || !strings.HasPrefix(s.File.Text[t.End:], "(") // a call is a call
	case t.Class == syntax.NumberToken:
		return use.Span.End > t.End
	default:
		// In `a[1)` the `[` is a wrong key.
		return s.broken.failure != nil && use.Span.Covers(s.Tokens[s.last].Span) && (use.In == "" || !strings.HasSuffix(text, ")"))
	}
}

// try is the trial of a candidate. Unless that translates foreign syntax, the paragraph must then parse.
func (s *search) try(c *repair.Candidate) (penalty int) {
	if c.Use != nil && c.Use.ReadAs == unreadable {
		return 0
	}
	g := s.read(c.Edits)
	switch {
	case c.Use != nil && g.failure != nil:
		return s.penaltyOfFailing(c, g.failure)
	case g.failure != nil || g.tree.TooDeep() || len(g.stream.edits) > 0 || g.token.span == c.Edits[len(c.Edits)-1].Span && g.token.kind != tokenEnd:
		return repair.Rejected // it fails, or ends before the edits
	case c.Use == nil && g.token.span.Start < s.Tokens[s.last].Start:
		return repair.Rejected
	case c.Use != nil:
		c.LeavesErrors = !c.Use.Certain && len(s.errorsOf(g)) > 0
		return 0
	}
	errors := s.errorsOf(g)
	c.LeavesErrors = len(errors) > 0
	if s.broken.failure == nil && c.LeavesErrors {
		return repair.Rejected
	}
	return len(errors)*penaltyNameError + (max(len(g.items)-1, 0)+s.misplacedLines(g))*penaltyLayout
}

// penaltyOfFailing is for a translation after which the grammar fails again.
func (s *search) penaltyOfFailing(c *repair.Candidate, again *failure) int {
	isForeignAgain := again.found.kind == tokenOperator || again.found.kind == tokenInvalid || c.Use.In == inHead
	switch end := c.Use.Span.End; {
	case again.previous.span.End >= end && (isForeignAgain || c.Use.Code == "" && again.previous.span.End > end):
		return 0 // who writes one foreign thing may well write another
	case again.found.span.Start < end || s.Tokens[c.Index].Class == syntax.NameToken && c.Use.Meant != "":
		return repair.Rejected
	default:
		c.LeavesErrors = true
		return penaltyUnsure
	}
}

// misplacedLines counts those that a reading puts among parameters, or in parentheses that they are not indented under.
func (s *search) misplacedLines(g *grammar) (count int) {
	g.tree.Walk(g.tree.Root, func(n syntax.NodeID) bool {
		span, isHead := g.tree.Span(n), g.declares() && n == g.items[0].parameters
		if isHead || g.tree.Kind(n) == syntax.Group || g.tree.Kind(n) == syntax.Call && g.tree.Op(n) == syntax.NoOp {
			for _, t := range s.Tokens {
				if t.StartsLine && span.Start < t.Start && t.End < span.End && (isHead || t.Indentation <= s.Indentation(span.Start)) {
					count++
				}
			}
		}
		return true
	})
	return count
}
