// Package profile says where a run's time went, and how often each line ran. It is
// the model that the command line and the editors show; package engine fills it in.
package profile

import (
	"cmp"
	"slices"
	"time"

	"lectern/analysis/source"
)

// A Profile holds the samples of one run. The time of builtins, printing and the
// collector is in those of the line that called for them.
type Profile struct {
	File    *source.File
	Samples []Sample
}

// A Sample is the time that was spent with one stack of calls.
type Sample struct {
	// Stack starts with the line that was running, and goes on with its callers.
	Stack []Site
	// Count is how often the run was found there.
	Count int
	Time  time.Duration
}

// A Site is a line of a function. Lines count from 0 in this package.
type Site struct {
	Function *Function
	Line     int
}

// A Function is one of the program's, or its top-level code.
type Function struct {
	Name string
	// Line is where it is declared.
	Line       int
	IsTopLevel bool
}

// Total returns the number of samples, and all their time.
func (p *Profile) Total() (count int, sum time.Duration) {
	for _, s := range p.Samples {
		count, sum = count+s.Count, sum+s.Time
	}
	return count, sum
}

// A FunctionShare is the part of the time, from 0 to 1, that a function took.
type FunctionShare struct {
	*Function
	// Self is for its own lines. Total adds the functions that it called.
	Self, Total float64
}

// ByFunction returns the functions that have samples, the greatest Self first.
func (p *Profile) ByFunction() []FunctionShare {
	self, total := map[*Function]time.Duration{}, map[*Function]time.Duration{}
	for _, s := range p.Samples {
		self[s.Stack[0].Function] += s.Time
		counted := map[*Function]bool{} // a recursive function counts once
		for _, site := range s.Stack {
			if !counted[site.Function] {
				counted[site.Function] = true
				total[site.Function] += s.Time
			}
		}
	}
	_, whole := p.Total()
	var shares []FunctionShare
	for f := range total {
		shares = append(shares, FunctionShare{f, ratio(self[f], whole), ratio(total[f], whole)})
	}
	slices.SortFunc(shares, func(a, b FunctionShare) int {
		return cmp.Or(cmp.Compare(b.Self, a.Self), cmp.Compare(b.Total, a.Total), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return shares
}

// A LineShare is the part of the time, from 0 to 1, that a line took without the functions that it called.
type LineShare struct {
	Line int
	Self float64
}

// ByLine returns the lines that have samples, the greatest share first.
func (p *Profile) ByLine() []LineShare {
	self := map[int]time.Duration{}
	for _, s := range p.Samples {
		self[s.Stack[0].Line] += s.Time
	}
	_, whole := p.Total()
	var shares []LineShare
	for line, spent := range self {
		shares = append(shares, LineShare{line, ratio(spent, whole)})
	}
	slices.SortFunc(shares, func(a, b LineShare) int { return cmp.Or(cmp.Compare(b.Self, a.Self), cmp.Compare(a.Line, b.Line)) })
	return shares
}

func ratio(part, whole time.Duration) float64 { return float64(part) / float64(max(whole, 1)) }
