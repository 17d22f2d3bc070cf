package lox

import (
	"cmp"
	"slices"

	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file is Lox's side of a [repair.Search] for a mistake within a statement.
// candidates.go proposes the repairs. Here each gets its
// trial: the statement is read again with it, and then a little of what follows.
// The winner's edits stay in the stream (stream.go), and message.go words its mistake.

const (
	// lookBack is how many tokens before a failure may hold the mistake.
	lookBack = 12
	// horizon is how many tokens a trial must get past to have no penalty, and
	// leastProgress how many keep it from being rejected.
	horizon, leastProgress = 24, 3
	// rivalGap is how near to the best repair another must be to make it a guess.
	rivalGap = 4
	// costSecondMistake is the penalty for a repair that is right only if there is another mistake.
	costSecondMistake = 60
	// proposalCost is how many bytes could be parsed in the time that listing the candidates takes.
	proposalCost = 1000

	// A repair's own tokens: two that close a string, and one that asks [search.finish] to complete the statement.
	aString, aStringTail, cutMark = `""`, `}"`, "✂"
)

func closesString(e edit) bool { return e.Text == aString || e.Text == aStringTail }

// A search looks for the repair of one failure.
type search struct {
	*parser
	*repair.Search
	failure // as it was before any trial
	start   checkpoint
	// tokens are the search's Tokens, and last is the index of the one that did not fit.
	tokens []token
	last   int
	// laterEdits are the edits from the statement's start on, before this search.
	laterEdits []edit
	// lacks holds what the statement first wants if it is cut short at an offset.
	lacks map[int32]*expectation
}

// repair reads a failed statement again with its likeliest repair, and records
// the mistake. If no repair helps, it leaves the failure as it is and returns false.
func (p *parser) repair(start checkpoint) bool {
	s := p.newSearch(start)
	s.proposeForeignSyntax()
	s.Run(0, s.try)
	if len(s.Ranking) == 0 || s.Ranking[0].Cost > 0 {
		s.proposeTokenEdits()
		s.Run(rivalGap, s.try)
	}
	s.install(1, nil) // takes out the last trial's edits
	if len(s.Ranking) == 0 {
		p.reread(start, syntax.Damaged)
		return false
	}
	best := s.Ranking[0]
	if best.Edits == nil { // it turns on an extension instead: see extension_off.go
		s.assume(best)
		return true
	}
	d := s.Explain(s.describe)
	d.Book = p.bookMessage(s.found, s.want.book)
	if best.Use != nil {
		p.foreignUses = append(p.foreignUses, d)
	} else {
		p.record(start, s.failure, d, best.Cost < costSecondMistake)
	}
	s.install(best.Index, best.Edits)
	p.reread(start, syntax.Damaged)
	return true
}

// newSearch lists the statement's tokens up to the failure. It leaves out the middle of a long one.
func (p *parser) newSearch(start checkpoint) *search {
	s := &search{parser: p, failure: p.failure, start: start, tokens: []token{start.previous}, lacks: map[int32]*expectation{}}
	s.laterEdits = slices.Clone(p.edits[start.previous.nextEdit:])
	for p.resumeAfter(start.previous); p.token != s.found && p.token.kind != endOfFile; p.advance() {
		if len(s.tokens) > 8*lookBack {
			s.tokens = slices.Delete(s.tokens, 3, len(s.tokens)-2*lookBack)
		}
		s.tokens = append(s.tokens, p.token)
	}
	p.budget.Spend(int(s.found.start - start.previous.end))
	s.last, s.tokens = len(s.tokens), append(s.tokens, s.found, p.scanCode(s.found.end))
	s.Search = p.searchAmong(s.tokens)

	in := "expression"
	if start.rule == methodRule {
		in = "method"
	}
	for i := 1; i <= s.last; i++ {
		t := s.tokens[i]
		hasPartner := t.kind == leftBrace || t.kind == rightBrace && p.nesting > 0
		s.Tokens[i].In = in
		s.Tokens[i].IsSettled = hasPartner || p.isEdited(t) || t.kind == endOfFile || t.kind == openString || t.kind.isStringPart()
		if t.kind.startsStatement() && in != "method" && (in != "for" || t.kind != varWord) {
			in = t.kind.text()
		}
	}
	return s
}

func (p *parser) searchAmong(tokens []token) *repair.Search {
	s := &repair.Search{Layout: p.Layout, Environment: p.options.Environment, Budget: p.budget, Tokens: make([]repair.Token, 0, len(tokens))}
	for _, t := range tokens {
		s.AddToken(p.shared(t))
	}
	return s
}

// shared returns a token in the form that all languages share.
func (p *parser) shared(t token) repair.Token {
	return repair.Token{Span: t.span(), Text: cmp.Or(t.kind.text(), p.spelling(t)), Class: kinds[t.kind].class, IsSettled: t.isInserted()}
}

// install puts edits into the stream at the token of an index, in place of those of the last trial.
// Their offsets alone would not say where, since an earlier repair may have inserted at the same one.
func (s *search) install(i int, edits []edit) {
	first := s.start.previous.nextEdit
	before := s.tokens[i-1].nextEdit - first
	s.edits = append(append(s.edits[:first], s.laterEdits[:before]...), repair.Merge(edits, s.laterEdits[before:])...)
}

// A trial is the state of a reading that only tests a repair.
type trial struct {
	active bool
	// progress counts the tokens that were accepted, of those from an offset on.
	from     int32
	progress int
}

// count notes the next token. At the horizon it stops the parser, with no failure.
func (t *trial) count(next token) token {
	if next.start >= t.from && !next.isInserted() {
		t.progress++
	}
	if t.progress > horizon {
		next.kind = halt
	}
	return next
}

// readWith starts a trial, and reads the statement with some edits. It returns its failure, if any.
func (s *search) readWith(i int, edits []edit) failure {
	s.install(i, edits)
	s.trial = trial{active: true, from: s.found.start, progress: -1} // the last token seen is not accepted
	if len(edits) > 0 && (closesString(edits[0]) || edits[len(edits)-1].Span.End > s.found.start) {
		s.trial.from = edits[len(edits)-1].Span.End // closing a string changes all the tokens after it
	}
	s.reread(s.start, syntax.Damaged)
	return s.parser.failure
}

// try is the trial of a candidate: it reads the statement, and goes on in its block up to the horizon.
func (s *search) try(c *repair.Candidate) (penalty int) {
	defer func() { s.trial = trial{} }()
	if c.Edits == nil {
		return s.tryAssuming(c)
	}
	if c.Edits[len(c.Edits)-1].Text == cutMark && !s.finish(c) {
		return repair.Rejected
	}
	isWhole := s.readWith(c.Index, c.Edits).want == nil
	if s.start.rule == methodRule || s.start.rule == caseRule {
		s.items(s.start.rule)
	} else if s.start.rule == declarationRule || s.token.kind != elseWord {
		s.items(declarationRule)
	}
	again, progress := s.parser.failure, s.trial.progress
	passedForeign := c.Use != nil && progress >= 0 && again.found.start > s.found.start
	// A second mistake is the less likely, the nearer it is to the first.
	switch nearness := horizon - progress; {
	case again.want == nil && !s.TooDeep():
		return 0
	case passedForeign && (c.Use.Certain && progress > 0 || again.found.kind == badCharacter):
		return 0 // who writes one foreign thing may well write another
	case progress >= 1 && (isWhole || passedForeign):
		return costSecondMistake + nearness
	case progress >= leastProgress, isWhole, passedForeign:
		return 2*costSecondMistake + nearness
	default:
		return repair.Rejected
	}
}

// finish puts what a statement lacks in place of a candidate's last edit, the cutMark. No rule
// accepts that token, so the parser says what it wants there, again and again: `f(g(1` gets
// `)`, `)` and `;`. It reports whether anything was lacking.
func (s *search) finish(c *repair.Candidate) bool {
	const mostSupplied = 16
	c.Edits = c.Edits[:len(c.Edits)-1]
	cut := s.tokens[c.Index-1].end
	if len(c.Edits) > 0 {
		cut = c.Edits[0].Span.End
	}
	next := s.scanCode(cut)
	isIndented := s.Indentation(next.start) > s.Tokens[1].Indentation
	bodyFollows := next.kind == leftBrace || slices.Contains(s.laterEdits, source.Insert(cut, "{"))
	for supplied := range mostSupplied {
		stop := s.readWith(c.Index, append(slices.Clip(c.Edits), source.Insert(cut, cutMark)))
		want := stop.want
		switch {
		case want == nil || stop.found.kind != cutOff || want.kind == stringTail:
			return want == nil && supplied > 0
		case want == wantStatement && isIndented, (want == wantStatement || want.kind == leftBrace) && bodyFollows:
			return supplied > 0 // what follows is the body
		}
		s.lacks[cut] = cmp.Or(s.lacks[cut], want)
		c.Edits = append(c.Edits, source.Insert(cut, cmp.Or(want.kind.text(), repair.Unknown)))
		if want == wantLambdaBody {
			c.Edits = append(c.Edits, source.Insert(cut, "}"))
		} else if want.kind == leftBrace {
			c.Edits = append(c.Edits, source.Insert(s.indentedEnd(cut), "}"))
			return true
		}
	}
	return false
}

// indentedEnd returns the end of the lines after an offset that are indented under
// the statement, or the offset itself if there are none or they hold a brace.
func (s *search) indentedEnd(offset int32) int32 {
	end := offset
	for t := s.scanCode(end); t.kind != endOfFile && s.Indentation(t.start) > s.Tokens[1].Indentation; t = s.scanCode(end) {
		s.budget.Spend(t.span().Len())
		if t.isBrace() || t.kind == openString {
			return offset
		}
		end = t.end
	}
	return end
}
