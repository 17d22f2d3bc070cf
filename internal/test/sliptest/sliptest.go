// Package sliptest holds a language's parser to the standard for recovery: one
// slip in a valid program gives one error, at the slip, and its fixes work.
package sliptest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

const (
	seeds        = 3
	casesPerSeed = 450
	missesShown  = 12
)

// A Corpus is valid programs, and the mistakes that people make in their language.
type Corpus struct {
	Language *lang.Language
	Programs []string
	// Mistaken holds what people write in place of each keyword.
	Mistaken map[string][]string
	// Strays are tokens that get typed by accident.
	Strays []string
}

// Run measures recovery on each seed. With -v it logs the figures and some misses.
func Run(t *testing.T, c Corpus) {
	t.Helper()
	var programs []*program
	for _, text := range c.Programs {
		p := &program{File: c.analyze(text)}
		if len(p.Errors) > 0 {
			t.Fatalf("a program of the corpus has an error: %s\n%s", p.Errors[0].Message, text)
		}
		for token := range c.Language.Scan(text) {
			if token.Class != syntax.CommentToken {
				p.tokens = append(p.tokens, token)
			}
		}
		programs = append(programs, p)
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c.measure(t, rand.New(rand.NewPCG(seed, 0)), programs)
		})
	}
}

func (c *Corpus) measure(t *testing.T, random *rand.Rand, programs []*program) {
	one := figure{name: "exactly one error", least: 0.95}
	near := figure{name: "first error within a line", least: 0.95}
	kept := figure{name: "symbols still known", least: 0.98}
	two := figure{name: "two slips give two errors", least: 0.90}
	for turn := range casesPerSeed {
		p := programs[random.IntN(len(programs))]
		s := c.draw(random, p, turn)
		damaged := c.analyze(s.text())
		distance := damaged.Source.Line(int(damaged.Errors[0].Span.Start)) - s.line()
		one.count(len(damaged.Errors) == 1, damaged, s)
		near.count(-1 <= distance && distance <= 1, damaged, s)
		known := symbols(damaged.Tree)
		for name := range symbols(p.Tree) {
			kept.count(known[name], damaged, s)
		}
		c.checkFixes(t, damaged, s)

		other := c.draw(random, p, random.IntN(len(kinds)))
		if s.item() != other.item() && s.item() != syntax.None && other.item() != syntax.None && s.line() != other.line() {
			twice := c.analyze(source.Apply(p.Source.Text, []source.Edit{s.edit, other.edit}))
			two.count(len(twice.Errors) == 2, twice, s, other)
		}
	}
	for _, f := range []figure{one, near, kept, two} {
		f.check(t)
	}
}

func (c *Corpus) checkFixes(t *testing.T, damaged *analysis.File, s slip) {
	for _, d := range damaged.Errors {
		for _, fix := range d.Fixes {
			if fixed := c.analyze(source.Apply(damaged.Source.Text, fix.Edits)); len(fixed.Errors) >= len(damaged.Errors) {
				t.Errorf("the fix %q does not lessen the errors\n%s\nafter it:%s", fix.Title, describe(damaged, s), describe(fixed))
			}
		}
	}
}

func (c *Corpus) analyze(text string) *analysis.File {
	return analysis.Analyze(c.Language, source.NewFile("slip", text), lang.ParseOptions{})
}

// symbols returns the names that an outline of the file shows.
func symbols(t *syntax.Tree) map[string]bool {
	names := map[string]bool{}
	t.Definitions(t.Root, func(n syntax.NodeID) { names[t.Name(t.Child(n, 0))] = true })
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		if kind := t.Kind(n); kind == syntax.Function || kind == syntax.Method || kind == syntax.Class {
			names[t.Name(t.Child(n, 0))] = true
		}
		return true
	})
	return names
}

// A figure is the share of cases in which something holds.
type figure struct {
	name        string
	least       float64
	held, cases int
	misses      []string
}

func (f *figure) count(holds bool, damaged *analysis.File, slips ...slip) {
	f.cases++
	if holds {
		f.held++
	} else if len(f.misses) < missesShown {
		f.misses = append(f.misses, describe(damaged, slips...))
	}
}

func (f *figure) check(t *testing.T) {
	share := float64(f.held) / float64(max(f.cases, 1))
	report := t.Logf
	if share < f.least {
		report = t.Errorf
	}
	report("%s: %.1f%% of %d (at least %.0f%% wanted)\n%s", f.name, 100*share, f.cases, 100*f.least, strings.Join(f.misses, "\n"))
}

func describe(damaged *analysis.File, slips ...slip) string {
	var out strings.Builder
	for _, s := range slips {
		after := source.NewFile("", s.text())
		fmt.Fprintf(&out, "%s on line %d: %s", s.kind, s.line()+1, after.Slice(after.LineSpan(s.line())))
	}
	for _, d := range damaged.Errors[:min(len(damaged.Errors), 4)] {
		fmt.Fprintf(&out, "\n    line %d: %s", d.LineNumber(), d.Message)
	}
	return out.String()
}
