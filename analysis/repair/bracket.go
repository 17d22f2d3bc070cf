package repair

import (
	"slices"

	"lectern/analysis/source"
)

// A missing bracket shows far from its place, if the grammar halts at all. So the search for
// one starts from a count of the brackets, which finds a region to look in (region.go). Every
// place there that makes them pair up is a candidate, and the layout gives it its cost.

const (
	// trialBytes bounds the trials for one bracket. The larger the region, the fewer it gets.
	trialBytes = 192 << 10
	// hopeless is how much more than the cheapest place another may cost, and still be tried.
	hopeless = 75
)

var opposite = map[string]string{"(": ")", ")": "(", "{": "}", "}": "{", "[": "]", "]": "["}

// Nesting returns 1 for a byte that opens a bracket, and -1 for one that closes it.
func Nesting(bracket byte) int {
	if bracket == '(' || bracket == '{' || bracket == '[' {
		return 1
	}
	return -1
}

// Partners says, for each index, which token a bracket would pair with if it were put
// before the token at that index. The answer is an index too, or 0 if there is none.
func (s *Search) Partners(bracket string) []int {
	partners, waiting, other := make([]int, len(s.Tokens)), []int{0}, opposite[bracket]
	// An opening bracket finds its partner to the right, so the walk comes from there.
	step, i := 1, 1
	if Nesting(bracket[0]) > 0 {
		step, i = -1, len(s.Tokens)-2
	}
	for ; 0 < i && i < len(s.Tokens)-1; i += step {
		if s.Tokens[i].Text == other {
			waiting = append(waiting, i)
		} else if s.Tokens[i].Text == bracket && len(waiting) > 1 {
			waiting = waiting[:len(waiting)-1]
		}
		partners[i+max(step, 0)] = waiting[len(waiting)-1]
	}
	return partners
}

// ProposeBrackets proposes the likeliest places to give an unpaired bracket a partner, or to remove one like it,
// count of them at a time. The cost of each is that of its first row in a table, plus that of its layout.
func (s *Search) ProposeBrackets(table []Mistake, unpaired int32, count int, layoutCost func(Candidate) int) {
	extra := s.File.Text[unpaired : unpaired+1]
	missing := opposite[extra]
	// A repair before the unpaired `(`, or past the unpaired `)`, would leave it unpaired.
	first, last := 1, len(s.Tokens)-1
	if Nesting(missing[0]) > 0 {
		last = s.Partners(missing)[first]
	} else {
		first = s.Partners(missing)[last] + 1
	}
	for i := first; i <= last && !s.Budget.IsSpent(); i++ {
		if m := s.rowFor(table, i, missing); m != nil {
			s.proposeInRun(missing, Candidate{Index: i, Edits: slices.Repeat([]source.Edit{s.Insertion(i, missing)}, count), Cost: m.Cost}, layoutCost)
		}
	}
	var removals []source.Edit // of the run of extra brackets that ends at i
	for i := max(first-count, 1); i < min(last+count, len(s.Tokens)-1) && !s.Budget.IsSpent(); i++ {
		removals = append(removals, source.Edit{Span: s.Tokens[i].Span})
		if s.Tokens[i].Text != extra {
			removals = nil
		} else if m := s.rowFor(table, i, ""); m != nil && len(removals) >= count {
			s.proposeInRun(extra, Candidate{Index: i - count + 1, Edits: removals[len(removals)-count:], Cost: m.Cost}, layoutCost)
		}
	}
	slices.SortStableFunc(s.untried, byCost)
	s.untried = s.untried[:min(len(s.untried), max(trialBytes/(s.Region().Len()+1), 4))]
	s.untried = slices.DeleteFunc(s.untried, func(c Candidate) bool { return c.Cost > s.untried[0].Cost+hopeless })
}

// rowFor returns the first mistake that fits at an index, of those whose repair spells a token, or none.
func (s *Search) rowFor(table []Mistake, i int, meant string) *Mistake {
	for row := range table {
		if m := &table[row]; m.Meant == meant && s.fits(m, i) {
			return m
		}
	}
	return nil
}

// proposeInRun adds a candidate. All places in a run such as `)))` give the same tokens, so only the cheapest stays.
func (s *Search) proposeInRun(bracket string, c Candidate, layoutCost func(Candidate) int) {
	c.Cost += layoutCost(c)
	last := len(s.untried) - 1
	if last < 0 || s.Tokens[c.Index-1].Text != bracket || s.untried[last].Edits[0].Text != c.Edits[0].Text {
		s.untried = append(s.untried, c)
	} else if c.Cost <= s.untried[last].Cost {
		s.untried[last] = c
	}
}

// Region returns the text between the search's first token and its last.
func (s *Search) Region() source.Span {
	return source.Span{Start: s.Tokens[0].End, End: s.Tokens[len(s.Tokens)-1].Start}
}
