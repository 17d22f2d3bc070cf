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
		{Meant: ")", After: "OPERAND|)", Before: "LINE", Cost: 22},
		{Meant: ")", After: "OPERAND|)", Cost: 24},
		{Meant: "(|if|for|var", After: "ANY", Before: "OPERAND|(|)|if|for|var|OPERATOR", Cost: 35},
		{Meant: "def", After: "START", Cost: 35},
		{Written: "REPEATED", Cost: 20, Message: "%s is written twice", Help: "an operator is one character"},
		{Written: "LOOSE", Cost: 22},
		{Written: "INVALID", Cost: 20, Message: "%s means nothing in Kaleidoscope"},
		{Written: "then|else", Cost: 30, Help: "it needs an `if` before it, with no `;` in between"},
		{Written: "in", Cost: 30, Help: "it needs a `for` or a `var` before it, with no `;` in between"},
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

	penaltyLayout    = 25 // for an item that is not set apart, or a line that is out of place
	penaltyNameError = 100
	// penaltyUnsure is for a translation after which the grammar soon fails again.
	// It wins only if no change of one token makes the whole paragraph parse.
	penaltyUnsure = 1 << 20
	// rivalGap is how near to the best repair another must be to make it a guess.
	rivalGap = 5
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
	s := &search{recovery: r, broken: broken, Search: &repair.Search{Layout: r.layout, Environment: r.scope, Budget: r.budget}}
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
		for use := range foreignSyntax.At(s.File, t.Start, t.In) {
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
		s.ProposeMistakes(farMistakes, i, s.layoutCost(i))
		if f != nil && i >= s.last-nearReach {
			s.ProposeMistakes(nearMistakes, i, 0)
		}
	}
}

// fits reports whether a row of foreign syntax can apply at the token of an index.
func (s *search) fits(i int, use foreign.Use) bool {
	t, text := s.Tokens[i], s.File.Slice(use.Span)
	switch t.Class {
	case syntax.NameToken:
		return use.Meant != "" || !strings.HasPrefix(s.File.Text[t.End:], "(") // a call is a call
	case syntax.NumberToken:
		return use.Span.End > t.End
	default:
		// In `a[1)` the `[` is a wrong key.
		return s.broken.failure != nil && use.Span.Covers(s.Tokens[s.last].Span) && (use.In == "" || !strings.HasSuffix(text, ")"))
	}
}

// try is the trial of a candidate. If that changes a token, the whole paragraph must then parse.
func (s *search) try(c *repair.Candidate) (penalty int) {
	if c.Use != nil {
		return s.tryForeign(c)
	}
	g := s.read(c.Edits)
	if g.failure != nil || g.tree.TooDeep() || g.token.span.Start < max(s.Tokens[s.last].Start, c.Edits[0].Span.End) {
		return repair.Rejected
	}
	errors := len(s.errorsOf(g))
	if errors > 0 && s.broken.failure == nil {
		return repair.Rejected
	}
	c.LeavesErrors = errors > 0
	return errors*penaltyNameError + max(len(g.items)-1, 0)*penaltyLayout
}

// tryForeign is the trial of a translation, which need only get the grammar past its own text.
func (s *search) tryForeign(c *repair.Candidate) (penalty int) {
	if c.Use.ReadAs == unreadable {
		return 0
	}
	g, end := s.read(c.Edits), c.Use.Span.End
	switch again := g.failure; {
	case again == nil && g.token.span.Start >= end:
		c.LeavesErrors = !c.Use.Certain && len(s.errorsOf(g)) > 0
		return 0
	case again == nil, again.found.span.Start < end:
		return repair.Rejected
	case again.found.kind == tokenInvalid, again.previous.span.End > end && (again.found.kind == tokenOperator || c.Use.Certain || c.Use.Code == ""):
		return 0 // who writes one foreign thing may well write another
	default:
		c.LeavesErrors = true
		return penaltyUnsure
	}
}

// layoutCost is for a repair at an index, if the line there is not indented under the `(` that is left open.
func (s *search) layoutCost(i int) int {
	f, previous := s.broken.failure, s.Tokens[i-1]
	if f != nil && f.wanted == tokenClose && s.Line(previous.Start) > s.Line(f.opener.span.Start) && previous.Indentation <= s.Indentation(f.opener.span.Start) {
		return penaltyLayout
	}
	return 0
}
