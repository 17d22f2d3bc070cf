package recoverytest

import (
	"fmt"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/source"
)

const missesShown = 12

// A figure is the share of cases in which something holds.
type figure struct {
	name        string
	least       float64
	held, cases int
	misses      []string
	missesOf    map[string]int // by kind of mistake
}

func (f *figure) count(holds bool, damaged *analysis.File, mistakes ...mistake) {
	f.cases++
	if holds {
		f.held++
		return
	}
	if f.missesOf == nil {
		f.missesOf = map[string]int{}
	}
	f.missesOf[mistakes[0].kind]++
	if len(f.misses) < missesShown {
		f.misses = append(f.misses, describe(damaged, mistakes...))
	}
}

func (f *figure) check(t *testing.T) {
	share := float64(f.held) / float64(max(f.cases, 1))
	report := t.Logf
	if share < f.least {
		report = t.Errorf
	}
	report("%s: %.1f%% of %d (at least %.0f%% wanted); misses: %v\n%s",
		f.name, 100*share, f.cases, 100*f.least, f.missesOf, strings.Join(f.misses, "\n"))
}

func describe(damaged *analysis.File, mistakes ...mistake) string {
	var out strings.Builder
	for _, m := range mistakes {
		after := source.NewFile("", m.text())
		fmt.Fprintf(&out, "%s on line %d: %s", m.kind, m.line()+1, after.Slice(after.LineSpan(m.line())))
	}
	for _, d := range damaged.Errors[:min(len(damaged.Errors), 4)] {
		fmt.Fprintf(&out, "\n    line %d: %s", d.LineNumber(), d.Message)
	}
	return out.String()
}
