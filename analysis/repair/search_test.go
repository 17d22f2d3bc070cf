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
		search := repair.Search{Budget: repair.NewBudget("", lang.ParseOptions{})}
		var penalties, totals []int
		for i := range random.IntN(12) {
			cost, penalty := random.IntN(60), random.IntN(40)
			if random.IntN(3) == 0 {
				penalty = repair.Rejected
			} else {
				totals = append(totals, cost+penalty)
			}
			search.Propose(i, cost)
			penalties = append(penalties, penalty)
		}
		margin := 1 + random.IntN(20)
		slices.SortFunc(totals, cmp.Compare)
		want := slices.DeleteFunc(slices.Clone(totals), func(total int) bool { return total >= totals[0]+margin })

		var got []int
		search.Run(margin, func(c *repair.Candidate) int { return penalties[c.Index] })
		for _, c := range search.Ranking {
			got = append(got, c.Cost)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("with a margin of %d, the totals are %v, want %v", margin, got, want)
		}
	}
}

func TestSearchStopsWhenItsBudgetIsSpent(t *testing.T) {
	for hasty, want := range map[bool]int{false: 3, true: 0} {
		search, trials := repair.Search{Budget: repair.NewBudget("", lang.ParseOptions{Hasty: hasty})}, 0
		for i := range 10 {
			search.Propose(i, 0)
		}
		search.Run(0, func(*repair.Candidate) int {
			trials++
			search.Budget.Spend(800 << 10)
			return repair.Rejected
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
	d.Fixes = []diag.Fix{replace("trades", 4, "??"), replace("helps", 4, "+")}
	repair.CheckFixes(&d, source.SpanOf(2, 7), repair.NewBudget("", lang.ParseOptions{}), func(text string) int { return strings.Count(text, "?") })
	if len(d.Fixes) != 1 || d.Fixes[0].Title != "helps" {
		t.Errorf("the fixes are %v", d.Fixes)
	}
}
