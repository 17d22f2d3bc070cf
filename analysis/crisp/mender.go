package crisp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The bounds on the search for a repair.
const (
	maxSurplus = 12  // parentheses to add or remove at one place
	maxPlaces  = 400 // tokens at which to try that
	maxTrials  = 32  // repairs to expand, of those that fit the indentation best
	// searchBudget is for a whole file, in tokens laid out; one that is expanded counts trialWeight.
	searchBudget = 20_000_000
	trialWeight  = 20
)

// A mender reads text whose parentheses or quotes do not pair up. It splits the
// text into paragraphs by indentation, and gives each broken one a single error.
// To place that error it tries repairs, and takes the one whose result best fits
// the indentation and looks most like a program.
type mender struct {
	x      *expander
	judge  judge
	budget int
	buffer []placed
}

func newMender(x *expander) *mender {
	return &mender{x: x, judge: judge{real: x, functions: map[string]*lang.Global{}}, budget: searchBudget}
}

func (m *mender) read(tokens []token) (items []syntax.NodeID) {
	b := m.x.b
	for paragraph := range paragraphs(b.File.Text, placeTokens(b.File.Text, tokens)) {
		r := plainRepair(paragraph)
		unclosedString := slices.IndexFunc(paragraph, func(t placed) bool { return t.kind == tokenUnclosedString })
		if len(r.changes) > 0 {
			r = m.search(paragraph, r)
		}
		items = append(items, m.x.read(m.repaired(paragraph, &r), len(r.changes) > 0 || unclosedString >= 0)...)
		switch {
		case b.TooDeep():
			return items
		case unclosedString >= 0:
			m.reportString(paragraph[unclosedString].span, len(r.changes) == 0)
		case len(r.changes) > 0:
			m.reportParenthesis(paragraph, r)
		}
	}
	return items
}

// cancellingSlips reports whether errors in balanced text may come from a missing
// `)` and a later extra one: they lie between two paragraphs that do not balance.
func cancellingSlips(t *syntax.Tree, tokens []token) bool {
	if !diag.HasErrors(t.Diagnostics) {
		return false
	}
	var suspect source.Span
	for paragraph := range paragraphs(t.File.Text, placeTokens(t.File.Text, tokens)) {
		if surplusOf(paragraph) != 0 {
			if suspect.End == 0 {
				suspect.Start = paragraph[0].span.Start
			}
			suspect.End = paragraph[len(paragraph)-1].span.End
		}
	}
	return slices.ContainsFunc(t.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == diag.BadForm && suspect.Covers(d.Span)
	})
}

func surplusOf(tokens []placed) (opening int) {
	for _, t := range tokens {
		opening += t.nesting()
	}
	return opening
}

func (m *mender) repaired(paragraph []placed, r *repair) []token {
	m.buffer = r.apply(m.buffer[:0], paragraph)
	tokens := make([]token, len(m.buffer))
	for i, t := range m.buffer {
		tokens[i] = t.token
	}
	return tokens
}

func (m *mender) search(paragraph []placed, plain repair) repair {
	surplus := surplusOf(paragraph)
	open := make([]openList, 0, 64)
	var candidates []repair
	consider := func(r repair) {
		m.buffer = r.apply(m.buffer[:0], paragraph)
		m.budget -= len(paragraph)
		if cost, _ := layoutCost(m.buffer, open); cost >= 0 {
			r.cost += cost
			candidates = append(candidates, r)
		}
	}
	if surplus != 0 && max(surplus, -surplus) <= maxSurplus {
		// The slip is before the first line that the indentation shows to be wrong.
		_, fault := layoutCost(paragraph, open)
		last := min(max(fault+maxPlaces/4, maxPlaces), len(paragraph))
		for at := last; at >= max(last-maxPlaces, 0) && m.budget > 0; at-- {
			for r := range repairsAt(paragraph, at, surplus) {
				consider(r)
			}
		}
	}
	consider(plain)
	byCost := func(a, b repair) int { return cmp.Compare(a.cost, b.cost) }
	slices.SortStableFunc(candidates, byCost)

	best := candidates[0]
	for i, r := range candidates[:min(len(candidates), maxTrials)] {
		if m.budget -= trialWeight * len(paragraph); m.budget < 0 || i > 0 && r.cost >= best.cost {
			break
		}
		cost, clean := m.judge.try(m.repaired(paragraph, &r))
		if r.cost, r.clean = r.cost+cost, clean; i == 0 || r.cost < best.cost {
			best = r
		}
	}
	return best
}

func (m *mender) reportString(span source.Span, onlyFault bool) {
	file := m.x.b.File
	d := diag.Diagnostic{Code: diag.Syntax, Message: "this string is never closed", Help: "end it with `\"`; a quote inside it is written `\\\"`"}
	if strings.Contains(file.Slice(span), "”") {
		d.Help = "end it with a straight `\"`; a curly quote does not close a string"
	} else if onlyFault && !strings.HasSuffix(file.Slice(span), `\`) && (span.Start == 0 || endsAtom(file.Text, int(span.Start)-1)) {
		d.Fixes = []diag.Fix{{Title: "Add `\"`", Edits: []source.Edit{source.Insert(span.End, `"`)}}}
	}
	m.x.b.Report(span, d)
}

func (m *mender) reportParenthesis(paragraph []placed, r repair) {
	edits := make([]source.Edit, len(r.changes))
	for i, c := range r.changes {
		if edits[i] = c.edit(paragraph); c.remove {
			edits[i] = m.x.removal(edits[i].Span)
		}
	}
	first, count := r.changes[0], len(r.changes)
	d := diag.Diagnostic{Code: diag.Syntax}
	switch {
	case first.remove && first.kind == tokenOpen:
		d.Message, d.Hint = "this `(` is never closed", "remove it, or add a `)` for it"
	case first.remove:
		d.Message, d.Hint = "this `)` is one too many", "remove it, or add a `(` for it"
	case first.kind == tokenOpen:
		d.Message, d.Hint = "a `(` is missing here", "add `(` here"
		d.Help = "without it, there is a `)` that closes nothing"
	default:
		d.Message, d.Hint = "a `)` is missing here", "add `)` here"
		if open, found := closedAt(paragraph, first.at); found {
			d.Labels = []diag.Label{{Location: m.x.b.File.At(open), Message: "to close this"}}
		}
	}
	title := "Add the missing parenthesis"
	if first.remove {
		title = "Remove the parenthesis"
	}
	if count > 1 {
		title, d.Help = "Balance the parentheses", fmt.Sprintf("in all, %d parentheses of this form have no partner", count)
	}
	if r.clean {
		d.Fixes = []diag.Fix{{Title: title, Edits: edits}}
	}
	m.x.b.Report(edits[0].Span, d)
}

// closedAt returns the `(` that a `)` before the token at an index would close.
func closedAt(tokens []placed, at int) (open source.Span, found bool) {
	depth := 0
	for _, t := range slices.Backward(tokens[:at]) {
		if depth += t.nesting(); depth > 0 {
			return t.span, true
		}
	}
	return open, false
}
