// Package repair is the error recovery that all the languages share.
//
// A grammar knows nothing of mistakes: it stops at the first token that does not
// fit. Its language then lists candidates, each a few token edits (edit.go) with
// a cost, and [Search] parses again with each to find the likeliest. This is
// Burke–Fisher repair. The winner lets the parser go on, and its opposite is the
// mistake that the error describes.
//
// For example, `f(a b);` stops at `b`. The lower the total, the likelier the mistake:
//
//	candidate     cost  trial                      total
//	insert `,`    30    parses                     30
//	insert `)`    30    stops again, at `b`        rejected
//	insert `+`    46    not needed: 46 exceeds 30
//	remove `b`    50    not needed
//
// The costs and the penalties are the language's own. The evidence for them is shared:
// the layout of the text (layout.go), and the meaning of a trial's tree (evidence.go).
// So are the plain words for a mistake (message.go), and its fixes (fix.go).
package repair

import (
	"cmp"
	"slices"
)

// A Candidate is one guess at what the author meant. R holds its edits, and
// whatever else its language needs to word the error.
type Candidate[R any] struct {
	Repair R
	// Cost says how rare the mistake is that the repair undoes.
	Cost int
}

// A Trial is what parsing again with one repair showed.
type Trial struct {
	// Rejected means that the repair does not help.
	Rejected bool
	// Penalty says how unlikely the repaired program is. It is on the scale of
	// the costs, and never negative.
	Penalty int
	// Bytes is how much text was parsed, which the budget pays for.
	Bytes int
}

// Search returns the candidate with the lowest total of cost and penalty, and
// after it its rivals: those whose total is higher by less than margin. Each has
// its total as its Cost. If there are rivals, the first is only a guess.
//
// Of equal totals, the lower cost wins, and then the one listed first. The result
// is empty if every trial is rejected, or if the budget allows none.
func Search[R any](candidates []Candidate[R], margin int, budget *Budget, try func(*R) Trial) []Candidate[R] {
	byCost := func(a, b Candidate[R]) int { return cmp.Compare(a.Cost, b.Cost) }
	slices.SortStableFunc(candidates, byCost)

	var ranking []Candidate[R]
	for i := range candidates {
		candidate := &candidates[i]
		// A penalty only adds, so once the cost alone is too high, no later candidate matters.
		if budget.IsSpent() || len(ranking) > 0 && candidate.Cost >= ranking[0].Cost+margin {
			break
		}
		trial := try(&candidate.Repair)
		budget.Spend(trial.Bytes)
		if !trial.Rejected {
			ranking = append(ranking, Candidate[R]{candidate.Repair, candidate.Cost + trial.Penalty})
			slices.SortStableFunc(ranking, byCost)
		}
	}
	for len(ranking) > 1 && ranking[len(ranking)-1].Cost >= ranking[0].Cost+margin {
		ranking = ranking[:len(ranking)-1]
	}
	return ranking
}
