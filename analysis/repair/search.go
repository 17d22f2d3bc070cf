// Package repair is the error recovery that all the languages share.
//
// A grammar knows nothing of mistakes: it halts at the first token that does not
// fit. A [Search] then lists candidates, each a few token edits with a cost, and
// parses again with each to find the likeliest. This is Burke–Fisher repair. The
// winner lets the parser go on, and its opposite is the mistake that is reported.
//
// For example, `f(one two);` halts at `two`. The lower the total, the likelier the mistake:
//
//	candidate     cost  trial                      total
//	insert `)`    30    halts again, at `two`      rejected
//	insert `,`    30    parses                     30
//	insert `+`    46    none: it is far above 30
//	remove `two`  50    none
//
// Candidates come from a language's table of common mistakes (candidates.go), from the
// spelling of a name (spelling.go), and from a bracket with no partner (bracket.go).
package repair

import (
	"cmp"
	"math"
	"slices"

	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Rejected is the cost or the penalty of a candidate that cannot be right.
const Rejected = math.MaxInt32

// A Search looks for the repair of one mistake.
type Search struct {
	Layout
	Environment *lang.Environment
	Budget      *Budget
	// Tokens are those that may hold the mistake, and one more at each end.
	Tokens []Token
	// Ranking holds the best candidate, with its total as its Cost, and then its
	// rivals, which are nearly as good. If there are rivals, it is only a guess.
	Ranking []Candidate

	untried []Candidate
}

// A Token is one of any language, with its place in the layout.
type Token struct {
	source.Span
	Text  string
	Class syntax.TokenClass
	// In names the construct that it stands in, for the rows of a table that ask.
	In string
	// IsSettled means that no candidate may remove or replace it.
	IsSettled bool

	StartsLine  bool
	Indentation int // of its line
}

// AddToken adds one to the search, and works out its place in the layout.
func (s *Search) AddToken(t Token) {
	if len(s.Tokens) > 0 {
		previous := s.Tokens[len(s.Tokens)-1]
		t.StartsLine, t.Indentation = s.BreaksLine(previous.End, t.Start) || s.File.StartsLine(t.Start), previous.Indentation
	}
	if t.StartsLine || len(s.Tokens) == 0 && t.Len() > 0 {
		t.Indentation = s.Indentation(t.Start)
	}
	s.Tokens = append(s.Tokens, t)
}

// A Candidate is one possible repair.
type Candidate struct {
	Index int // of the token that the first edit is at, or just before
	Edits []source.Edit
	// Cost says how rare the mistake is that the edits undo.
	Cost int
	// Mistake or Use is set if the candidate comes from a row of a table.
	Mistake *Mistake
	Use     *foreign.Use
	// LeavesErrors is set by a trial after which the edits are not worth offering as a fix.
	LeavesErrors bool
}

// Propose adds a candidate, which the caller may go on to fill in.
func (s *Search) Propose(index, cost int, edits ...source.Edit) *Candidate {
	s.untried = append(s.untried, Candidate{Index: index, Edits: edits, Cost: cost})
	return &s.untried[len(s.untried)-1]
}

// Run gives the new candidates their trials, cheapest first, and ranks them. A trial
// returns a penalty, which says how unlikely the repaired program is. A rival's total is
// less than rivalGap above the best. Of equal totals, the one that was tried first wins.
func (s *Search) Run(rivalGap int, trial func(*Candidate) (penalty int)) {
	isOutOfReach := func(c Candidate) bool { return len(s.Ranking) > 0 && c.Cost >= s.Ranking[0].Cost+rivalGap }
	slices.SortStableFunc(s.untried, byCost)
	for i := range s.untried {
		c := &s.untried[i]
		// A penalty only adds, so once the cost alone is too high, no later candidate matters.
		if s.Budget.IsSpent() || isOutOfReach(*c) {
			break
		}
		if penalty := trial(c); penalty != Rejected {
			c.Cost += penalty
			s.Ranking = append(s.Ranking, *c)
			slices.SortStableFunc(s.Ranking, byCost)
		}
	}
	for len(s.Ranking) > 1 && isOutOfReach(s.Ranking[len(s.Ranking)-1]) {
		s.Ranking = s.Ranking[:len(s.Ranking)-1]
	}
	s.untried = nil
}

// Parse parses part of the file, or a repaired copy of it, as a text of its own. It looks for no repairs.
func (s *Search) Parse(text string) *syntax.Tree {
	s.Budget.Spend(len(text))
	return s.Environment.Language.Parse(source.NewFile("", text), lang.ParseOptions{Environment: s.Environment, Hasty: true})
}

func byCost(a, b Candidate) int { return cmp.Compare(a.Cost, b.Cost) }

// A Budget is how many more bytes the recovery of one file may parse. Once it is
// spent, a parser reports each error where it halts, and looks for no repair.
type Budget struct{ bytes int }

// NewBudget returns 2 MiB more than a text's length, so that recovery takes linear time. A parse without repairs gets none.
func NewBudget(text string, options lang.ParseOptions) *Budget {
	if options.Hasty {
		return &Budget{}
	}
	return &Budget{2<<20 + len(text)}
}

// Spend pays for one reading of this many bytes.
func (b *Budget) Spend(bytes int) {
	const overhead = 32 // could be parsed in the time that starting a reading takes
	b.bytes -= overhead + bytes
}

// IsSpent reports whether nothing is left.
func (b *Budget) IsSpent() bool { return b.bytes <= 0 }
