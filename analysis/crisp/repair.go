package crisp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// This file repairs a region whose parentheses do not pair up. Nearly every place
// would do for the grammar, so each is a candidate. Its cost is that of making the
// mistake there and of the layout that results (layout.go). The cheapest are then
// expanded, and get a penalty for what is odd in their meaning (penalty.go):
//
//	(if (= n 0     here: cost 5, no penalty
//	       1       here: cost 15, and `if` has no `else`
//	       (f n))  here: cost 10, and `if` has only a test

// The bounds on the search in one region. The larger it is, the fewer places are tried.
const (
	mostSurplus = 12 // parentheses to add or remove at one place
	layoutBytes = 512 << 10
	trialBytes  = 96 << 10
	// guessMargin is how far behind the best repair another may be, and still be offered.
	guessMargin = 2*odd + slight
	// followsMistake is the cost of assuming that an editor indented the text after the mistake was made.
	followsMistake = odd + slight
	// hopeless is how far behind the cheapest repair another may be, and still be tried.
	hopeless = veryWrong + odd
)

type edit = source.Edit

// A rebalancing is edits that make a region's parentheses pair up.
type rebalancing struct {
	edits []edit
	// works means that a trial has found no error in the forms that it changes.
	works bool
}

// A mistake is what the forms of a repaired region need to know of it.
type mistake struct {
	// extent covers the unpaired parenthesis and the places where the mistake may be.
	extent      source.Span
	isExplained bool
}

// repairRegion reads a region with its likeliest repair, and reports the mistake.
func (p *parser) repairRegion(r region, functions map[string]arity) {
	unclosed, unopened := repair.Unpaired(r.tokens, token.nesting)
	blamed := r.tokens[slices.Concat(unopened, unclosed)[0]].span
	plain := repair.Candidate[rebalancing]{Repair: rebalancing{edits: p.plainRepair(r.tokens, unclosed, unopened)}, Cost: unlikely}

	size := r.span().Len()
	candidates := p.candidates(r, len(unclosed)-len(unopened), plain)
	ranking := repair.Search(candidates, guessMargin, p.budget, func(c *rebalancing) repair.Trial {
		penalty, works := p.try(applied(r.tokens, c.edits), extentOf(blamed, c.edits), functions)
		c.works = works
		return repair.Trial{Penalty: penalty, Bytes: size}
	})
	if len(ranking) == 0 {
		ranking = append(ranking, plain)
	}
	m := &mistake{extent: blamed}
	for _, c := range ranking {
		m.extent = extentOf(m.extent, c.Repair.edits)
	}
	macros := len(p.x.macros)
	p.read(applied(r.tokens, ranking[0].Repair.edits), m)
	if !m.isExplained && !p.x.b.TooDeep() {
		d := repair.Explain(ranking, func(c rebalancing) diag.Diagnostic { return p.explain(r.tokens, c) })
		if len(d.Fixes) > 1 && d.Help == "" {
			d.Help = "this place is a guess: the mistake could also be elsewhere on this line"
		}
		if len(p.x.macros) > macros {
			p.checkFixes(&d, r.span(), true)
		}
		p.x.b.Diagnostics = append(p.x.b.Diagnostics, d)
	}
}

// candidates returns the repairs that make up for surplus `(`s at one place, or
// for surplus `)`s if that is negative. The cheapest are first.
func (p *parser) candidates(r region, surplus int, plain repair.Candidate[rebalancing]) (list []repair.Candidate[rebalancing]) {
	if p.budget.IsSpent() {
		return nil
	}
	asTyped, size := fitOf(p.layout, r.tokens), r.span().Len()
	if !asTyped.indented {
		asTyped.indentation = 0 // text with no indentation says nothing against any repair
	}
	var buffer []token
	consider := func(cost int, edits []edit) {
		p.budget.Spend(size / 16) // measuring the fit is that much quicker than parsing
		buffer = repair.Apply(buffer[:0], r.tokens, edits, token.at, tokenFor)
		if len(buffer) > 0 {
			repaired := fitOf(p.layout, buffer)
			if repaired.overclosed {
				return
			}
			cost += repaired.breaks
			// The indentation shows what the author meant, or else it follows the mistake, or there is none.
			cost += min(repaired.indentation, asTyped.indentation+followsMistake)
		}
		list = append(list, repair.Candidate[rebalancing]{Repair: rebalancing{edits: edits}, Cost: cost})
	}
	if surplus != 0 && max(surplus, -surplus) <= mostSurplus {
		// The mistake is most often above the first line that is out of place.
		places := max(layoutBytes/size, 16)
		last := min(max(asTyped.firstMisfit+places/4, places), len(r.tokens))
		for at := last; at >= max(last-places, 0) && !p.budget.IsSpent(); at-- {
			p.repairsAt(r.tokens, at, surplus, consider)
		}
	}
	if !slices.ContainsFunc(list, func(c repair.Candidate[rebalancing]) bool { return slices.Equal(c.Repair.edits, plain.Repair.edits) }) {
		consider(plain.Cost, plain.Repair.edits)
	}
	slices.SortStableFunc(list, func(a, b repair.Candidate[rebalancing]) int { return cmp.Compare(a.Cost, b.Cost) })
	for list[len(list)-1].Cost > list[0].Cost+hopeless {
		list = list[:len(list)-1]
	}
	return list[:min(len(list), max(trialBytes/size, 4))]
}

// repairsAt offers the repairs before the token at an index, each with the cost of its mistake.
func (p *parser) repairsAt(tokens []token, at, surplus int, offer func(cost int, edits []edit)) {
	var before, after token // tokenEnd where there is none
	if at > 0 {
		before = tokens[at-1]
	}
	if at < len(tokens) {
		after = tokens[at]
	}
	count, extra := max(surplus, -surplus), tokenOpen
	endsLine := after.kind == tokenEnd || p.layout.BreaksLine(before.span.End, after.span.Start)
	touches := at > 0 && before.span.End == after.span.Start

	// All places in a row of the same parentheses give the same tokens, so only one is offered.
	switch {
	case surplus < 0:
		extra = tokenClose
		if after.kind != tokenEnd && before.kind != tokenOpen {
			offer(missingOpenCost(before, after, touches), slices.Repeat([]edit{source.Insert(after.span.Start, "(")}, count))
		}
	case at == 0 || before.kind == tokenMark || !endsLine && (after.kind == tokenClose || before.kind == tokenOpen && touches):
	default:
		offer(missingCloseCost(before, endsLine, count), slices.Repeat([]edit{source.Insert(before.span.End, ")")}, count))
	}

	if at < count || after.kind == extra && touches {
		return
	}
	var removals []edit
	for _, t := range tokens[at-count : at] {
		if t.kind != extra {
			return
		}
		removals = append(removals, edit{Span: t.span})
	}
	offer(extraCost(p.layout.File.Text, before, endsLine), removals)
}

func missingOpenCost(before, after token, touch bool) int {
	switch {
	case before.kind == tokenMark:
		return unlikely + odd // what follows would be quoted, and so escape all penalties
	case touch || after.kind != tokenSymbol && after.kind != tokenOpen:
		return unlikely
	}
	return odd
}

func missingCloseCost(before token, endsLine bool, count int) int {
	switch {
	case before.kind == tokenOpen:
		return unlikely
	case endsLine && before.kind == tokenClose:
		return 0
	case endsLine:
		return slight
	case count > 1:
		return odd + unlikely // several go missing where a line is cut short, and seldom within one
	}
	return odd
}

// extraCost is low for a parenthesis with a space on its inner side, and for the last `)` of a line.
func extraCost(text string, t token, endsLine bool) int {
	inner := int(t.span.End)
	if t.kind == tokenClose {
		inner = int(t.span.Start) - 1
	}
	switch {
	case inner < 0 || inner == len(text) || spaceWidth(text, inner) > 0:
		return 0
	case t.kind == tokenOpen || text[inner] == '(':
		return unlikely
	case endsLine:
		return slight
	}
	return 2 * odd
}

// plainRepair needs no search. It removes each `)` that closes nothing, and
// closes lists where a line is indented too little to be inside them.
func (p *parser) plainRepair(tokens []token, unclosed, unopened []int) (edits []edit) {
	for _, i := range unopened {
		edits = append(edits, edit{Span: tokens[i].span})
	}
	var margins []int // of the lines of the unclosed lists that are still open
	depth := 0        // in lists that have their `)`
	for i := 0; len(unclosed) > 0 || len(margins) > 0; i++ {
		startsLine := len(margins) > 0 && depth == 0 && (i == len(tokens) || p.layout.BreaksLine(tokens[i-1].span.End, tokens[i].span.Start))
		for startsLine && len(margins) > 0 && (i == len(tokens) || p.layout.Indentation(tokens[i].span.Start) <= margins[len(margins)-1]) {
			edits, margins = append(edits, source.Insert(tokens[i-1].span.End, ")")), margins[:len(margins)-1]
		}
		if len(unclosed) > 0 && unclosed[0] == i {
			unclosed, margins = unclosed[1:], append(margins, p.layout.Indentation(tokens[i].span.Start))
		} else if len(margins) > 0 {
			depth += tokens[i].nesting()
		}
	}
	return edits
}

func applied(tokens []token, edits []edit) []token {
	return repair.Apply(make([]token, 0, len(tokens)+len(edits)), tokens, edits, token.at, tokenFor)
}

func (t token) at() source.Span { return t.span }

func tokenFor(e edit) token { return token{tokenAt(e.Text, 0).kind, e.Span} }

func extentOf(span source.Span, edits []edit) source.Span {
	return source.Span{Start: min(span.Start, edits[0].Span.Start), End: max(span.End, edits[len(edits)-1].Span.End)}
}

// explain words the mistake that a repair undoes.
func (p *parser) explain(tokens []token, c rebalancing) diag.Diagnostic {
	file, first := p.layout.File, c.edits[0]
	d := repair.Describe(file, first)
	at, _ := slices.BinarySearchFunc(tokens, first.Span.Start, func(t token, offset int32) int { return cmp.Compare(t.span.Start, offset) })
	unclosed, _ := repair.Unpaired(tokens[:at], token.nesting)
	_, unopened := repair.Unpaired(tokens[at:], token.nesting)
	switch {
	case first.Text == "":
		d.Hint = "remove it, or add a partner for it"
	case first.Text == "(" && len(unopened) > 0:
		d.Labels = repair.Label(file, tokens[at+unopened[0]].span, "for this to close")
	case first.Text == ")" && len(unclosed) > 0:
		d.Labels = repair.Label(file, tokens[unclosed[len(unclosed)-1]].span, "to close this")
	}
	fix := diag.Fix{Title: d.Fixes[0].Title + p.after(tokens[:at])}
	if len(c.edits) > 1 {
		fix.Title, d.Help = "Balance the parentheses", fmt.Sprintf("in all, %d parentheses of this form have no partner", len(c.edits))
	}
	for _, e := range c.edits {
		if e.Text == "" {
			e = removal(file.Text, e.Span)
		}
		fix.Edits = append(fix.Edits, e)
	}
	d.Fixes = nil
	if c.works {
		d.Fixes = []diag.Fix{fix}
	}
	return d
}

// after quotes the last atom among tokens, with the parentheses that follow it, to tell apart fixes on one line.
func (p *parser) after(tokens []token) string {
	for _, t := range slices.Backward(tokens) {
		text := p.layout.File.Slice(t.span.To(tokens[len(tokens)-1].span))
		if strings.ContainsAny(text, "`\r\n") {
			break
		}
		if t.nesting() == 0 {
			return " after " + repair.Quote(text)
		}
	}
	return ""
}
