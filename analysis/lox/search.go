package lox

import (
	"cmp"
	"math"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// window is how many tokens before a failure may be the real slip.
const window = 12

// A repair is a guess at what the author meant.
type repair struct {
	patches []patch
	cost    int
	// anchor is the offset past which its trial counts tokens.
	anchor int32
	// explain is called only for the repair that is chosen.
	explain func(outcome) diag.Diagnostic
	// certain marks a known habit, which needs to get only past its own text.
	certain bool
}

// A search looks for the repair of one failure.
type search struct {
	*parser
	failure
	unit *unit
	// tokens runs from the one before the unit to the one that did not fit.
	// The middle of a long unit is left out.
	tokens []token
	// ahead holds some tokens from that one on.
	ahead   []token
	repairs []repair
}

func (p *parser) newSearch(u *unit, f failure) *search {
	s := &search{parser: p, failure: f, unit: u, tokens: []token{u.previous}}
	for p.rewind(u); p.token != f.found && p.token.kind != endOfFile; p.advance() {
		if len(s.tokens) > 8*window {
			s.tokens = slices.Delete(s.tokens, 3, len(s.tokens)-2*window)
		}
		s.tokens = append(s.tokens, p.token)
	}
	s.tokens = append(s.tokens, f.found)
	return s
}

// choose returns the repair with the lowest price, or else one that skips the
// rest of the statement.
func (s *search) choose(mayTry bool) (*repair, outcome) {
	skip := s.skip()
	if s.budget -= skip.patches[0].span.Len(); mayTry && s.budget > 0 {
		for s.resumeAfter(s.failure.previous); len(s.ahead) < horizon && s.token.kind != endOfFile; s.advance() {
			s.ahead = append(s.ahead, s.token)
		}
		s.proposeHabits()
		s.proposeRepairs()
		slices.SortStableFunc(s.repairs, func(a, b repair) int { return cmp.Compare(a.cost, b.cost) })
	}
	best, bestResult, lowest := skip, outcome{}, math.MaxInt
	for i := 0; i < len(s.repairs) && s.repairs[i].cost < lowest && s.budget > 0; i++ {
		r := &s.repairs[i]
		if result := s.try(s.unit, r, horizon); r.price(result) < lowest {
			best, bestResult, lowest = r, result, r.price(result)
		}
	}
	if best == skip {
		s.withdrawRepairs(s.unit, s.failure.previous, skip.patches[0].span.End)
		bestResult = s.try(s.unit, skip, 1)
	}
	return best, bestResult
}

// price is a repair's cost, with that of the further slip that it must assume if its trial failed.
func (r *repair) price(result outcome) int {
	switch {
	case result.reach == math.MaxInt, r.certain && (result.mended || result.reach > 1):
		return r.cost
	case result.mended && result.reach > 1:
		return r.cost + costSecondSlip + horizon - result.reach
	case result.mended || result.reach > leastProgress:
		return r.cost + 2*costSecondSlip + horizon - result.reach
	default:
		return math.MaxInt
	}
}

func (s *search) propose(cost int, explain func(outcome) diag.Diagnostic, patches ...patch) *repair {
	s.repairs = append(s.repairs, repair{patches: patches, cost: cost, anchor: s.found.start, explain: explain})
	return &s.repairs[len(s.repairs)-1]
}

func (s *search) explain(r *repair, result outcome) slip {
	d := r.explain(result)
	d.Book = s.bookMessage(s.found, s.want.book)
	settled := result.reach == math.MaxInt && r.cost != costSkip
	return slip{Diagnostic: d, line: s.line(r.patches[0].span.Start), distinct: r.certain, settled: settled}
}

// skip returns the repair that always works: a gap in place of the rest of the
// statement. It reads on to find that end.
func (s *search) skip() *repair {
	p := s.parser
	first, skipped := s.tokens[1], source.Span{Start: s.failure.previous.end, End: s.failure.previous.end}
	if len(s.tokens) == 2 && (s.unit.kind == declarationUnit || s.unit.kind == methodUnit && first.kind != leftBrace) {
		skipped = first.span()
		p.advance()
	}
	depth, margin := 0, p.indentation(first.start)
	for _, t := range s.tokens[1 : len(s.tokens)-1] {
		depth += nestingChange(t.kind, leftParen, rightParen)
	}
	inHeader := first.kind == forWord
	for t := p.token; t.kind != endOfFile && t.kind != leftBrace && t.kind != rightBrace; t = p.token {
		continues := depth > 0 && !t.kind.startsStatement() && p.indentation(t.start) > margin
		if p.startsLine(p.previous, t) && !continues {
			break
		}
		depth += nestingChange(t.kind, leftParen, rightParen)
		skipped.End = t.end
		if t.kind == openString {
			skipped.End = p.lineSpan(t.start).End
			break
		}
		if p.advance(); t.kind == semicolon && (!inHeader || depth <= 0) {
			break
		}
	}
	explain := func(outcome) diag.Diagnostic { return s.unexpected() }
	if skipped.Len() == 0 {
		explain = func(result outcome) diag.Diagnostic { return s.unfinished(s.failure.previous, result) }
	}
	return &repair{patches: []patch{{span: skipped, kind: gap}}, cost: costSkip, anchor: skipped.End, explain: explain}
}
