package kaleidoscope

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The penalties of a trial, on the scale of the costs in candidates.go.
const (
	oddLayout = 25
	nameError = 100
	// guessMargin is how far behind the best repair another may be, and still be offered.
	guessMargin = 5
)

// A change is a repair: some tokens put before the lexer's token at an index, or in its place.
type change struct {
	index int
	edits []edit
	use   *foreign.Use // is set if it translates foreign syntax
	// What its trial showed. It works if it leaves no error.
	oddities           int
	works, changesHead bool
}

// repairAll settles on a repair for each mistake of a reading, and returns the last reading.
func (r *recovery) repairAll(g *grammar) *grammar {
	for r.isWrong(g) {
		ranking := repair.Search(r.candidates(g), guessMargin, r.budget, func(c *change) repair.Trial { return r.try(g, c) })
		if len(ranking) == 0 {
			r.giveUp(g)
			break
		}
		best := ranking[0].Repair
		if best.use == nil {
			d := repair.Explain(ranking, func(c change) diag.Diagnostic { return r.explain(g, c) })
			if best.changesHead {
				r.brokenHead = true
				r.checkAgainstCallers(&d)
			}
			r.errors = append(r.errors, d)
		} else if !r.mayBeLostOperator(g, best) {
			r.foreignUses.Add(best.use.Row, r.explainTranslation(g, best))
		}
		r.edits = repair.Add(r.edits, best.edits...)
		g = r.read(nil)
		if best.use == nil || best.edits == nil {
			break
		}
	}
	return g
}

// try is the trial of a change to a broken reading. Unless it is a translation, the paragraph must then parse.
func (r *recovery) try(broken *grammar, c *change) repair.Trial {
	if c.use != nil {
		return r.tryTranslation(c)
	}
	g := r.read(c.edits)
	if g.failure != nil || g.tree.TooDeep() || !g.hasPassed(c.edits) || g.index < broken.last() {
		return repair.Trial{Rejected: true}
	}
	errors := r.errorsOf(g)
	c.works, c.oddities, c.changesHead = len(errors) == 0, r.oddities(g), g.inHead(c.edits[0])
	// A change that takes a variable out of its scope only trades one mistake for another, as in removing the `var` of `var a = 1;`.
	trades := c.edits[0].Span.Len() > 0 && slices.ContainsFunc(errors, func(d diag.Diagnostic) bool {
		return d.Code == diag.UnknownVariable && broken.declaredNames()[r.tree.File.Slice(d.Span)]
	})
	return repair.Trial{Rejected: trades || broken.failure == nil && !c.works, Penalty: len(errors)*nameError + c.oddities*oddLayout}
}

// hasPassed reports whether a reading went beyond some edits before its paragraph ended.
func (g *grammar) hasPassed(edits []edit) bool {
	last := edits[len(edits)-1]
	return g.end >= last.Span.End && g.token.span != last.Span || last.Text == "" && g.token.span.Start >= last.Span.End
}

// inHead reports whether an edit is in the name or the parameters of the paragraph's function.
func (g *grammar) inHead(e edit) bool {
	if !g.declares() || e.Span.Start < g.first.span.End || e.Text == "unary" || e.Text == "binary" {
		return false
	}
	end := g.tree.Span(g.items[0].parameters).End
	return e.Span.Start < end || e.Span.Start == end && e.Text == ")"
}

// checkAgainstCallers drops a fix of a function's head with which the text below disagrees.
func (r *recovery) checkAgainstCallers(d *diag.Diagnostic) {
	const following = 16 << 10
	start, text := int(r.lexer.at(r.first).span.Start), r.tree.File.Text
	env := r.functionsSoFar()
	repair.CheckFixes(d, source.SpanOf(start, source.LineEnd(text, min(start+following, len(text)))), r.budget, func(text string) int {
		return len(staticErrors(parse(source.NewFile("", text), lang.ParseOptions{Environment: env, Hasty: true}), env))
	})
}

// oddities counts the places where the layout disagrees with a reading: items that it
// does not set apart, and lines that are not indented under their bracket or keyword.
func (r *recovery) oddities(g *grammar) int {
	t, count, lastLine := g.tree, max(len(g.items)-1, 0), -1
	var visit func(n syntax.NodeID, opener int32)
	visit = func(n syntax.NodeID, opener int32) {
		start, children := t.Span(n).Start, t.Children(n)
		if line := r.layout.Line(start); opener >= 0 && line > max(lastLine, r.layout.Line(opener)) {
			lastLine = line
			if r.layout.Indentation(start) <= r.layout.Indentation(opener) || t.Kind(n) == syntax.Decl {
				count++
			}
		}
		for i, child := range children {
			isBody := (t.Kind(n) == syntax.Let || t.Kind(n) == syntax.Repeat) && i == len(children)-1
			switch {
			case child == syntax.None:
			case t.Kind(n) == syntax.Group, t.Kind(n) == syntax.Call && t.Op(n) == syntax.NoOp, n == g.items[0].parameters,
				isBody && r.layout.Indentation(t.Span(child).Start) > r.layout.Indentation(start):
				visit(child, start)
			case t.Kind(n) == syntax.List:
				visit(child, -1)
			default:
				visit(child, opener)
			}
		}
	}
	visit(t.Root, -1)
	return count
}
