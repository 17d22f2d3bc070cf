// Package recoverytest holds a language's parser to the standard for recovery: one
// mistake in a valid program gives one error, at the mistake, and its fixes work.
package recoverytest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/test/testenv"
)

const casesPerSeed = 450

// A Corpus is valid programs, and the mistakes that people make in their language.
type Corpus struct {
	Language *lang.Language
	Programs []string
	// Mistaken holds what people write in place of each keyword.
	Mistaken map[string][]string
	// Strays are tokens that get typed by accident.
	Strays []string
	// Indent, if set, indents a text by its brackets after the mistake is made, as
	// an editor does while it is typed. It must keep each token on its line.
	Indent func(text string) string
	// Seeds is how many sets of cases to draw. Zero means three.
	Seeds uint64
	// Least holds the shares to reach. One that is zero takes its usual value.
	Least Shares
}

// Shares are parts of the cases, from 0 to 1.
type Shares struct {
	OneError  float64 // that give exactly one error
	Near      float64 // whose first error is within a line of the mistake
	Repaired  float64 // whose first fix gives back the intact program's tokens
	TwoErrors float64 // that give exactly two errors after a second mistake
}

// Run measures recovery on each seed. With -v it logs the figures and some misses.
// If LECTERN_RECOVERY_PROGRAMS names a folder, its valid programs take the place of the corpus's.
func Run(t *testing.T, c Corpus) {
	t.Helper()
	folder := os.Getenv("LECTERN_RECOVERY_PROGRAMS")
	if folder != "" {
		c.Programs = testenv.Texts(t, folder)
	}
	var programs []*program
	for _, text := range c.Programs {
		p := &program{File: c.analyze(text), tokens: c.tokens(text)}
		if len(p.Errors) == 0 && len(p.tokens) > 0 {
			programs = append(programs, p)
		} else if folder == "" {
			t.Fatalf("a program of the corpus is empty or has an error:\n%s", text)
		}
	}
	for seed := range cmp.Or(c.Seeds, 3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c.measure(t, rand.New(rand.NewPCG(seed, 0)), programs)
		})
	}
}

func (c *Corpus) measure(t *testing.T, random *rand.Rand, programs []*program) {
	one := figure{name: "exactly one error", least: cmp.Or(c.Least.OneError, 0.95)}
	near := figure{name: "first error within a line", least: cmp.Or(c.Least.Near, 0.95)}
	repaired := figure{name: "first fix gives back the program", least: cmp.Or(c.Least.Repaired, 0.5)}
	kept := figure{name: "symbols still known", least: 0.98}
	two := figure{name: "two mistakes give two errors", least: cmp.Or(c.Least.TwoErrors, 0.90)}
	for i := range casesPerSeed {
		p := programs[random.IntN(len(programs))]
		m := c.draw(random, p, i)
		damaged := c.analyzeAsTyped(m.text())
		first := damaged.Errors[0]
		distance := damaged.Source.Line(int(first.Span.Start)) - m.line()
		one.count(len(damaged.Errors) == 1, damaged, m)
		near.count(-1 <= distance && distance <= 1, damaged, m)
		if !m.losesText() {
			repaired.count(len(first.Fixes) > 0 && c.sameTokens(source.Apply(damaged.Source.Text, first.Fixes[0].Edits), p), damaged, m)
		}
		known := symbols(damaged.Tree)
		for name := range symbols(p.Tree) {
			kept.count(known[name], damaged, m)
		}
		c.checkFixes(t, damaged, m)

		other := c.draw(random, p, random.IntN(len(kinds)))
		if m.item() != other.item() && m.item() != syntax.None && other.item() != syntax.None && m.line() != other.line() {
			twice := c.analyzeAsTyped(source.Apply(p.Source.Text, []source.Edit{m.edit, other.edit}))
			two.count(len(twice.Errors) == 2, twice, m, other)
		}
	}
	for _, f := range []figure{one, near, repaired, kept, two} {
		f.check(t)
	}
}

func (c *Corpus) analyzeAsTyped(text string) *analysis.File {
	if c.Indent != nil {
		text = c.Indent(text)
	}
	return c.analyze(text)
}

// tokens returns those of a text, without its comments.
func (c *Corpus) tokens(text string) []syntax.Token {
	return slices.DeleteFunc(slices.Collect(c.Language.Scan(text)), func(t syntax.Token) bool { return t.Class == syntax.CommentToken })
}

func (c *Corpus) sameTokens(text string, p *program) bool {
	return slices.EqualFunc(c.tokens(text), p.tokens, func(got, want syntax.Token) bool {
		return text[got.Span.Start:got.Span.End] == p.Source.Slice(want.Span)
	})
}

func (c *Corpus) checkFixes(t *testing.T, damaged *analysis.File, m mistake) {
	for _, d := range damaged.Errors {
		for _, fix := range d.Fixes {
			if fixed := c.analyze(source.Apply(damaged.Source.Text, fix.Edits)); len(fixed.Errors) >= len(damaged.Errors) {
				t.Errorf("the fix %q does not lessen the errors\n%s\nafter it:%s", fix.Title, describe(damaged, m), describe(fixed))
			}
		}
	}
}

func (c *Corpus) analyze(text string) *analysis.File {
	return analysis.Analyze(c.Language, source.NewFile("mistake", text), lang.ParseOptions{})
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
