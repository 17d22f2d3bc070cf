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
//	       1       here: cost 15, and `=` compares three numbers, and `if` has no `else`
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

type edit = repair.Edit[tokenKind]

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
	unclosed, unopened := unpairedIn(r.tokens)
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
		asTyped.indentation = 0 // any will do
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
			offer(missingOpenCost(before, after, touches), slices.Repeat([]edit{repair.Insert(after.span.Start, tokenOpen)}, count))
		}
	case at == 0 || before.kind == tokenMark || !endsLine && (after.kind == tokenClose || before.kind == tokenOpen && touches):
	default:
		offer(missingCloseCost(before, endsLine, count), slices.Repeat([]edit{repair.Insert(before.span.End, tokenClose)}, count))
	}

	if at < count || after.kind == extra && touches {
		return
	}
	var removals []edit
	for _, t := range tokens[at-count : at] {
		if t.kind != extra {
			return
		}
		removals = append(removals, repair.Remove[tokenKind](t.span))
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
		edits = append(edits, repair.Remove[tokenKind](tokens[i].span))
	}
	var margins []int // of the lines of the unclosed lists that are still open
	depth := 0        // in lists that have their `)`
	for i := 0; len(unclosed) > 0 || len(margins) > 0; i++ {
		startsLine := len(margins) > 0 && depth == 0 && (i == len(tokens) || p.layout.BreaksLine(tokens[i-1].span.End, tokens[i].span.Start))
		for startsLine && len(margins) > 0 && (i == len(tokens) || p.layout.Indentation(tokens[i].span.Start) <= margins[len(margins)-1]) {
			edits, margins = append(edits, repair.Insert(tokens[i-1].span.End, tokenClose)), margins[:len(margins)-1]
		}
		if len(unclosed) > 0 && unclosed[0] == i {
			unclosed, margins = unclosed[1:], append(margins, p.layout.Indentation(tokens[i].span.Start))
		} else if len(margins) > 0 {
			depth += tokens[i].nesting()
		}
	}
	return edits
}

// unpairedIn returns the indexes of the parentheses that have no partner.
func unpairedIn(tokens []token) (unclosed, unopened []int) {
	for i, t := range tokens {
		switch {
		case t.kind == tokenOpen:
			unclosed = append(unclosed, i)
		case t.kind == tokenClose && len(unclosed) > 0:
			unclosed = unclosed[:len(unclosed)-1]
		case t.kind == tokenClose:
			unopened = append(unopened, i)
		}
	}
	return unclosed, unopened
}

func applied(tokens []token, edits []edit) []token {
	return repair.Apply(make([]token, 0, len(tokens)+len(edits)), tokens, edits, token.at, tokenFor)
}

func (t token) at() source.Span { return t.span }

func tokenFor(e edit) token { return token{e.Kind, e.Span} }

func extentOf(span source.Span, edits []edit) source.Span {
	return source.Span{Start: min(span.Start, edits[0].Span.Start), End: max(span.End, edits[len(edits)-1].Span.End)}
}

// explain words the mistake that a repair undoes.
func (p *parser) explain(tokens []token, c rebalancing) diag.Diagnostic {
	file, first := p.layout.File, c.edits[0]
	d := diag.Diagnostic{Code: diag.Syntax, Location: file.At(first.Span)}
	at, _ := slices.BinarySearchFunc(tokens, first.Span.Start, func(t token, offset int32) int { return cmp.Compare(t.span.Start, offset) })
	var title string
	switch {
	case first.Removes && tokens[at].kind == tokenOpen:
		d.Message, d.Hint = "this `(` is never closed", "remove it, or add a `)` for it"
		title = "Remove the `(`" + p.excerpt(" before", tokens[at+1:min(at+3, len(tokens))])
	case first.Removes:
		d.Message, d.Hint = "this `)` is one too many", "remove it, or add a `(` for it"
		title = "Remove the `)`" + p.excerpt(" after", lastWords(tokens[:at]))
	case first.Kind == tokenOpen:
		d.Message, d.Hint = "a `(` is missing here", "add `(` here"
		title = "Add `(`" + p.excerpt(" before", tokens[at:min(at+2, len(tokens))])
		if _, unopened := unpairedIn(tokens[at:]); len(unopened) > 0 {
			d.Labels = []diag.Label{{Location: file.At(tokens[at+unopened[0]].span), Message: "for this to close"}}
		}
	default:
		d.Message, d.Hint = "a `)` is missing here", "add `)` here"
		title = "Add `)`" + p.excerpt(" after", lastWords(tokens[:at]))
		if unclosed, _ := unpairedIn(tokens[:at]); len(unclosed) > 0 {
			d.Labels = []diag.Label{{Location: file.At(tokens[unclosed[len(unclosed)-1]].span), Message: "to close this"}}
		}
	}
	if len(c.edits) > 1 {
		title, d.Help = "Balance the parentheses", fmt.Sprintf("in all, %d parentheses of this form have no partner", len(c.edits))
	}
	if c.works {
		d.Fixes = []diag.Fix{{Title: title, Edits: textEdits(file.Text, c.edits)}}
	}
	return d
}

func textEdits(text string, edits []edit) (changes []source.Edit) {
	for _, e := range edits {
		switch {
		case e.Removes:
			changes = append(changes, removal(text, e.Span))
		case e.Kind == tokenOpen:
			changes = append(changes, source.Insert(e.Span.Start, "("))
		default:
			changes = append(changes, source.Insert(e.Span.Start, ")"))
		}
	}
	return changes
}

// lastWords returns the last atom among tokens, and the `)`s after it.
func lastWords(tokens []token) []token {
	first := len(tokens) - 1
	for first > 0 && tokens[first].kind == tokenClose {
		first--
	}
	return tokens[max(first, 0):]
}

// excerpt quotes a few tokens, to tell apart fixes on one line. It is empty if they are not fit for a title.
func (p *parser) excerpt(preposition string, tokens []token) string {
	const longest = 40
	if len(tokens) == 0 {
		return ""
	}
	text := p.layout.File.Slice(tokens[0].span.To(tokens[len(tokens)-1].span))
	if len(text) > longest || strings.ContainsAny(text, "`\r\n") {
		return ""
	}
	return preposition + " `" + text + "`"
}
