package lox

import (
	"cmp"
	"slices"

	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// This file is Lox's side of [repair.Search] for a mistake within a statement.
// candidates.go and foreign_repair.go propose the repairs. Here each gets its
// trial: the statement is read again with it, and then a little of what follows.
// The winner's edits stay in the stream (stream.go), and message.go words its mistake.

const (
	// lookBack is how many tokens before a failure may hold the mistake.
	lookBack = 12
	// horizon is how many tokens a trial must get past to have no penalty, and
	// leastProgress how many keep it from being rejected.
	horizon, leastProgress = 24, 3
	// margin is how near to the best repair another must be to make it a guess.
	margin = 4
	// proposalCost is how many bytes could be parsed in the time that listing the candidates takes.
	proposalCost = 1000

	// These spell a string and the end of one, whose quote a repair supplies, and a cutOff.
	aString, aStringTail, cutMark = `""`, `}"`, "✂"
)

// A candidate is one guess at a mistake within a statement.
type candidate struct {
	index int // of the search's token that the first edit is at, or just before
	edits []edit
	// use is set if the mistake is foreign syntax. With no edits, the repair is to assume its extension.
	use *foreign.Use
	// finishes means that the statement is cut short after the edits. Its trial
	// adds the tokens that are missing, and notes in lacks what the first stands for.
	finishes bool
	lacks    *expectation
}

func closesString(e edit) bool { return e.Text == aString || e.Text == aStringTail }

// A search looks for the repair of one failure.
type search struct {
	*parser
	failure // as it was before any trial
	start   checkpoint
	// tokens runs from the one before the statement to the one that did not fit.
	// The middle of a long statement is left out.
	tokens []token
	// laterEdits are the edits from the statement's start on, before this search.
	laterEdits []edit
	candidates []repair.Candidate[candidate]
}

// repair reads a failed statement again with its likeliest repair, and records
// the mistake. If no repair helps, it leaves the failure as it is and returns false.
func (p *parser) repair(start checkpoint) bool {
	s := p.newSearch(start)
	s.proposeForeignSyntax()
	ranking := repair.Search(s.candidates, 0, p.budget, s.try)
	if len(ranking) == 0 || ranking[0].Cost > 0 {
		p.budget.Spend(proposalCost)
		s.proposeTokenEdits()
		ranking = repair.Search(s.candidates, margin, p.budget, s.try)
	}
	s.install(start.previous, nil)
	if len(ranking) == 0 {
		p.reread(start)
		return false
	}
	p.Rewind(start.built)
	p.stack = p.stack[:start.stack]
	best := ranking[0].Repair
	if best.edits == nil {
		s.assume(*best.use)
		return true
	}
	d := repair.Explain(ranking, s.explain)
	if best.use != nil {
		d.Book = p.bookMessage(s.found, s.want.book)
		p.foreignUses.Add(best.use.Row, d)
	} else {
		p.record(start, s.failure, d, ranking[0].Cost < costSecondMistake)
	}
	s.install(s.tokens[best.index-1], best.edits)
	p.reread(start)
	return true
}

func (p *parser) newSearch(start checkpoint) *search {
	s := &search{parser: p, failure: p.failure, start: start, tokens: []token{start.previous}}
	s.laterEdits = slices.Clone(p.edits[start.previous.nextEdit:])
	p.resumeAfter(start.previous)
	for p.token != s.found && p.token.kind != endOfFile {
		if len(s.tokens) > 8*lookBack {
			s.tokens = slices.Delete(s.tokens, 3, len(s.tokens)-2*lookBack)
		}
		s.tokens = append(s.tokens, p.token)
		p.advance()
	}
	s.tokens = append(s.tokens, s.found)
	p.budget.Spend(int(s.found.start - start.previous.end))
	return s
}

// propose adds a candidate whose first edit is at, or just before, the token at an index.
func (s *search) propose(i, cost int, edits ...edit) *candidate {
	s.candidates = append(s.candidates, repair.Candidate[candidate]{Repair: candidate{index: i, edits: edits}, Cost: cost})
	return &s.candidates[len(s.candidates)-1].Repair
}

// install puts edits into the stream after a token, in place of those of the last trial. Their
// offsets alone would not say where, since an earlier repair may have inserted at the same one.
func (s *search) install(after token, edits []edit) {
	first := s.start.previous.nextEdit
	before, rest := s.laterEdits[:after.nextEdit-first], s.laterEdits[after.nextEdit-first:]
	s.edits = append(append(s.edits[:first], before...), repair.Add(slices.Clone(edits), rest...)...)
}

// A trial is the state of a reading that only tests a repair.
type trial struct {
	active bool
	// progress counts the tokens that were accepted, of those from an offset on.
	from     int32
	progress int
	// leftStatement means that another statement has begun, so the first one is whole.
	leftStatement bool
	// skipped counts the bytes of the functions' bodies that it has passed over.
	skipped int32
}

// count notes the next token, and halts the trial at the horizon.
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
	s.install(s.tokens[i-1], edits)
	from := edits[len(edits)-1].Span.End
	if !closesString(edits[0]) { // closing a string changes all the tokens after it
		from = max(from, s.found.start)
	}
	s.trial = trial{active: true, from: from, progress: -1} // the token that fails is counted too
	s.reread(s.start)
	return s.parser.failure
}

// try is the trial of a candidate: it reads the statement, and goes on in its block up to the horizon.
func (s *search) try(c *candidate) repair.Trial {
	defer func() { s.trial = trial{} }()
	if c.use != nil && c.edits == nil {
		return s.tryAssuming(c)
	}
	if c.finishes && !s.finish(c) {
		return repair.Trial{Rejected: true}
	}
	isWhole := s.readWith(c.index, c.edits).want == nil || s.trial.leftStatement
	if s.start.rule == methodRule || s.start.rule == caseRule {
		s.items(s.start.rule)
	} else if s.start.rule == declarationRule || s.token.kind != elseWord {
		s.items(declarationRule)
	}
	result := repair.Trial{Bytes: s.bytesRead()}
	if again := s.parser.failure; again.want != nil || s.TooDeep() {
		result.Penalty, result.Rejected = s.penalty(c, again, isWhole)
	}
	return result
}

// bytesRead returns how much text the last trial parsed.
func (s *search) bytesRead() int { return int(s.token.end - s.start.previous.end - s.trial.skipped) }

// penalty scores a trial that failed again. The candidate can then be right only if
// there is a second mistake, which is the less likely the nearer it is to the first.
func (s *search) penalty(c *candidate, again failure, isWhole bool) (penalty int, rejected bool) {
	progress := s.trial.progress
	nearness := horizon - progress
	// Foreign syntax is seldom matched by chance, so it is enough to get just past it.
	passedForeign := c.use != nil && progress >= 0 && again.found.start > s.found.start
	switch {
	case passedForeign && s.isForeign(again):
		return 0, false // as in `g[0][1]`: who writes it once writes it again
	case progress >= 1 && (isWhole || passedForeign):
		return costSecondMistake + nearness, false
	case progress >= leastProgress, isWhole, passedForeign && s.startsLine(again.previous, again.found):
		return 2*costSecondMistake + nearness, false
	default:
		return 0, true
	}
}

// finish adds to a candidate what its statement lacks. It puts a token that no rule
// accepts at the cut, and supplies what the parser wants there, until it wants no more:
// `f(g(1` gets `)`, `)` and `;`. It reports whether anything was lacking.
func (s *search) finish(c *candidate) bool {
	const mostSupplied = 16
	cut := s.tokens[c.index-1].end
	if len(c.edits) > 0 {
		cut = c.edits[0].Span.End
	}
	next := s.scanCode(cut)
	isIndented := s.Indentation(next.start) > s.Indentation(s.tokens[1].start)
	bodyFollows := next.kind == leftBrace || slices.Contains(s.laterEdits, source.Insert(cut, "{"))
	for range mostSupplied {
		stop := s.readWith(c.index, append(slices.Clip(c.edits), source.Insert(cut, cutMark)))
		s.budget.Spend(s.bytesRead())
		want := stop.want
		switch {
		case want == nil || stop.found.kind != cutOff:
			return want == nil && c.lacks != nil
		case want == wantStatement && isIndented, (want == wantStatement || want.kind == leftBrace) && bodyFollows:
			return c.lacks != nil // what follows is the body
		case want.kind == stringTail:
			return false
		}
		c.edits, c.lacks = append(c.edits, source.Insert(cut, cmp.Or(want.kind.text(), repair.Unknown))), cmp.Or(c.lacks, want)
		if want == wantLambdaBody {
			c.edits = append(c.edits, source.Insert(cut, "}"))
		} else if want.kind == leftBrace {
			c.edits = append(c.edits, source.Insert(s.indentedEnd(cut), "}"))
			return true
		}
	}
	return false
}

// indentedEnd returns the end of the lines after an offset that are indented under
// the statement, or the offset itself if there are none or they hold a brace.
func (s *search) indentedEnd(offset int32) int32 {
	end, indentation := offset, s.Indentation(s.tokens[1].start)
	for t := s.scanCode(end); t.kind != endOfFile && s.Indentation(t.start) > indentation; t = s.scanCode(end) {
		s.budget.Spend(t.span().Len())
		if t.isBrace() || t.kind == openString {
			return offset
		}
		end = t.end
	}
	return end
}
