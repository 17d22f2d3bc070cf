package kaleidoscope

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

const (
	// repairBudget bounds the tokens read for all of a file's repairs, besides a share of its length.
	repairBudget = 1 << 20
	// faultCost is how many tokens could be read in the time that wording one fault takes.
	faultCost = 16
	// A repair is sought this many tokens before a fault: brackets and keywords
	// have their effect far away, and other tokens near.
	farReach, nearReach = 120, 4
)

// A repair replaces some tokens with others. The zero value changes nothing.
type repair struct {
	at, remove int
	insert     []token
}

// original turns an index of the repaired tokens, outside the repair, into one of the file's.
func (c repair) original(index int) int {
	if index < c.at {
		return index
	}
	return index - len(c.insert) + c.remove
}

// within reports whether the repair changes the repaired tokens from one index up to another.
func (c repair) within(from, to int) bool {
	return (c.remove > 0 || c.insert != nil) && from <= c.at && c.at < to
}

// spelling returns the text that the repair puts in, or "" if only the author knows it.
func (c repair) spelling() string {
	var words []string
	for i, t := range c.insert {
		word := t.kind.spelling()
		if t.isOperator('=') {
			word = "="
		} else if t.kind == tokenNumber && i > 0 {
			word = "0"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// A candidate is a repair after which the paragraph is grammatical.
type candidate struct {
	repair
	faults, oddness int
	// damagesHead means that it guesses at a function's name or parameters, on which other items depend.
	damagesHead bool
}

// search returns the best repair of a paragraph: the one that leaves the fewest
// faults, then agrees best with the layout, then is the likeliest.
func (p *parser) search(broken *reading) (best candidate, found bool) {
	if p.budget <= 0 || len(p.tree.Diagnostics) > diag.MaxShown {
		return best, false
	}
	last := broken.faults[len(broken.faults)-1]
	scratch := syntax.NewBuilder(p.tree.File, 0)
	for c := range p.repairs(broken) {
		if p.budget <= 0 {
			break
		}
		r := p.read(reading{tree: scratch, first: broken.first, repair: c})
		p.budget -= r.next - r.first + 1 + faultCost*len(r.faults)
		reaches := r.next >= c.at+len(c.insert) && c.original(r.next) >= last.at
		// Where the text is grammatical, its faults may all be real.
		if r.failure != nil || !reaches || broken.failure == nil && len(r.faults) > 0 || scratch.TooDeep() {
			continue
		}
		if earlier := len(broken.faults) - 1; len(r.faults) > earlier && c.original(r.faults[earlier].at) <= last.at {
			continue // it trades one slip for another
		}
		if !found || cmp.Or(cmp.Compare(len(r.faults), best.faults), cmp.Compare(r.oddness, best.oddness)) < 0 {
			best, found = candidate{c, len(r.faults), r.oddness, r.guessesHead()}, true
		}
		if best.faults == 0 && best.oddness == 0 {
			break
		}
	}
	return best, found
}

// guessesHead reports whether the repair decides a function's name or its count of parameters.
func (r *reading) guessesHead() bool {
	if len(r.items) == 0 || !r.items[0].damaged || r.repair.remove == 0 && r.repair.insert == nil {
		return false
	}
	next := r.tokens[r.repair.at]
	switch {
	case r.repair.insert == nil:
		return next.kind == tokenName || next.kind == tokenOperator
	case r.repair.remove > 0:
		return r.repair.isSplit()
	}
	return r.repair.insert[0].kind == tokenOpen || next.is(startsLine) || next.kind == tokenEnd
}

// repairs yields the changes that are worth a try, likeliest first.
func (p *parser) repairs(r *reading) iter.Seq[repair] {
	return func(yield func(repair) bool) {
		// A fault is noticed at its token or just after it.
		firstFault, lastFault := r.faults[0].at, r.faults[len(r.faults)-1].at
		origin := firstFault
		if r.failure != nil {
			origin = lastFault
		}
		lowest := max(r.first, origin-farReach)
		for at := origin; at >= lowest; at-- {
			if meant := p.keywordsMeant(p.tokens[at]); meant != nil && !yield(p.replacement(at, meant...)) {
				return
			}
		}
		if f := r.failure; f != nil && f.wanted == tokenOpen {
			if c, found := p.split(f.at - 1); found && !yield(c) {
				return
			}
		}
		if f := r.failure; f != nil && f.wanted != tokenEnd {
			if !yield(p.insertion(f.at, f.wanted)) || f.wanted == tokenElse && !yield(p.insertion(f.at, tokenElse, tokenNumber)) {
				return
			}
		}
		for at := origin; at >= lowest; at-- {
			near := origin-at <= nearReach || at <= firstFault && firstFault-at <= nearReach
			for _, c := range p.repairsAt(at, near, r.failure != nil) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

func (p *parser) repairsAt(at int, near, ungrammatical bool) (list []repair) {
	t := p.tokens[at]
	if t.kind != tokenEnd && !t.startsDeclaration() && (near || t.kind != tokenName && t.kind != tokenNumber) {
		list = append(list, repair{at: at, remove: 1})
	}
	missing := []kind{tokenClose, tokenOpen, tokenIf, tokenFor, tokenVar, tokenDef}
	if near && ungrammatical {
		missing = append(missing, tokenComma, tokenThen, tokenElse, tokenIn, tokenNumber, tokenName, tokenOperator)
	}
	for _, k := range missing {
		if at > 0 || opensConstruct(k) {
			list = append(list, p.insertion(at, k))
		}
	}
	if near && ungrammatical && at > 0 {
		assign := p.insertion(at, tokenOperator)
		assign.insert[0].char = '='
		list = append(list, assign)
		for _, k := range confusedWith(t) {
			list = append(list, p.replacement(at, k))
		}
	}
	return list
}

// confusedWith returns the tokens that people write this one in place of.
func confusedWith(t token) []kind {
	switch {
	case t.kind == tokenSemicolon:
		return []kind{tokenComma, tokenIn}
	case t.isOperator(':'):
		return []kind{tokenThen, tokenIn}
	case t.isOperator('}') || t.isOperator(']'):
		return []kind{tokenClose}
	case t.kind == tokenThen:
		return []kind{tokenIn, tokenElse}
	}
	return nil
}

// keywordsMeant returns the keywords that a name may be a slip for.
func (p *parser) keywordsMeant(t token) []kind {
	if t.kind != tokenName {
		return nil
	}
	word := p.tree.File.Slice(t.span)
	if meant := keywordsFor(word); meant != nil {
		return meant
	}
	for k := tokenDef; k <= tokenBinary; k++ {
		keyword := k.spelling()
		swapped := len(word) == 2 && keyword == word[1:]+word[:1]
		if swapped || diag.Nearest(word, slices.Values([]string{keyword})) != "" {
			return []kind{k}
		}
	}
	return nil
}

// opensConstruct reports whether a token belongs with what follows it.
func opensConstruct(k kind) bool {
	return k == tokenOpen || k == tokenIf || k == tokenFor || k == tokenVar || k == tokenDef
}

func (p *parser) insertion(at int, missing ...kind) repair {
	next := p.tokens[at]
	c := repair{at: at}
	for _, k := range missing {
		t := token{kind: k, indent: next.indent, flags: invented, span: source.Span{Start: next.span.Start, End: next.span.Start}}
		switch previous := p.tokens[max(at-1, 0)]; {
		case k == tokenOpen && at > 0 && previous.kind == tokenName && !next.is(startsLine), !opensConstruct(k):
			t.span, t.indent = source.Span{Start: previous.span.End, End: previous.span.End}, previous.indent
		default:
			t.flags |= next.flags & startsLine
		}
		if k == tokenOperator {
			t.char = '+'
		}
		c.insert = append(c.insert, t)
	}
	return c
}

func (p *parser) replacement(at int, meant ...kind) repair {
	c := repair{at: at, remove: 1}
	for _, k := range meant {
		t := p.tokens[at]
		t.kind = k
		c.insert = append(c.insert, t)
	}
	return c
}

// split returns the repair that puts a `(` inside a name, after a part that the file calls.
func (p *parser) split(at int) (c repair, found bool) {
	const longestName = 64
	if p.callees == nil {
		p.callees = map[string]bool{}
		p.tokenizeTo(len(p.tree.File.Text))
		for i, t := range p.tokens[1:] {
			if t.kind == tokenOpen && p.tokens[i].kind == tokenName {
				p.callees[p.tree.File.Slice(p.tokens[i].span)] = true
			}
		}
	}
	t := p.tokens[at]
	if t.kind != tokenName || t.span.Len() > longestName || p.callees[p.tree.File.Slice(t.span)] {
		return c, false
	}
	for cut := t.span.End - 1; cut > t.span.Start; cut-- {
		c = p.replacement(at, tokenName, tokenOpen, tokenName)
		c.insert[0].span.End, c.insert[1].span, c.insert[2].span.Start = cut, source.Span{Start: cut, End: cut}, cut
		if p.callees[p.tree.File.Slice(c.insert[0].span)] {
			return c, true
		}
	}
	return c, false
}

func (c repair) isSplit() bool { return len(c.insert) == 3 }
