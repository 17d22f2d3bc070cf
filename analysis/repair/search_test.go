package repair_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// The search skips trials, which must never change its result.
func TestSearchAgreesWithTryingEveryCandidate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var candidates []repair.Candidate[repair.Trial]
		var totals []int
		for range random.IntN(12) {
			trial, cost := repair.Trial{Rejected: random.IntN(3) == 0, Penalty: random.IntN(40)}, random.IntN(60)
			candidates = append(candidates, repair.Candidate[repair.Trial]{Repair: trial, Cost: cost})
			if !trial.Rejected {
				totals = append(totals, cost+trial.Penalty)
			}
		}
		margin := 1 + random.IntN(20)
		slices.SortFunc(totals, cmp.Compare)
		want := slices.DeleteFunc(slices.Clone(totals), func(total int) bool { return total >= totals[0]+margin })

		var got []int
		for _, c := range repair.Search(candidates, margin, repair.NewBudget("", lang.ParseOptions{}), func(t *repair.Trial) repair.Trial { return *t }) {
			got = append(got, c.Cost)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("with a margin of %d, %v gives the totals %v, want %v", margin, candidates, got, want)
		}
	}
}

func TestSearchStopsWhenItsBudgetIsSpent(t *testing.T) {
	whole := repair.NewBudget("", lang.ParseOptions{})
	for budget, want := range map[*repair.Budget]int{whole.Share(2500): 3, repair.NewBudget("", lang.ParseOptions{Hasty: true}): 0} {
		trials := 0
		repair.Search(make([]repair.Candidate[int], 10), 0, budget, func(*int) repair.Trial {
			trials++
			return repair.Trial{Rejected: true, Bytes: 1000}
		})
		if trials != want {
			t.Errorf("got %d trials, want %d", trials, want)
		}
	}
}

func TestCheckFixesKeepsOnlyThoseThatLessenTheErrors(t *testing.T) {
	file := source.NewFile("", "? a ? b")
	replace := func(title string, at int, text string) diag.Fix {
		return diag.Fix{Title: title, Edits: []source.Edit{{Span: source.SpanOf(at, at+1), Text: text}}, Safe: true}
	}
	d := diag.Diagnostic{Location: file.At(source.SpanOf(4, 5))}
	d.Fixes = []diag.Fix{replace("trades", 4, "??"), replace("helps", 4, "+"), replace("lies outside", 0, "")}
	repair.CheckFixes(&d, source.SpanOf(2, 7), repair.NewBudget("", lang.ParseOptions{}), func(text string) int { return strings.Count(text, "?") })
	if len(d.Fixes) != 2 || d.Fixes[0].Title != "helps" || !d.Fixes[0].Safe || d.Fixes[1].Safe {
		t.Errorf("the fixes are %v", d.Fixes)
	}
}
