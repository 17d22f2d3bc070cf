package crisp

import (
	"cmp"
	"slices"
	"strings"

	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// This file finds the parts of a text in which to look for a mistake of parentheses.

const (
	// regionReach is how many bytes from an unpaired parenthesis the mistake is looked for.
	regionReach = 1500
	// hugeForm is a size in bytes that few forms exceed.
	hugeForm = 16 << 10
)

// A region is a run of whole forms, some of whose parentheses have no partner.
type region struct {
	tokens []token
	first  int // the index of the first among the file's
}

func (r region) span() source.Span { return r.tokens[0].span.To(r.tokens[len(r.tokens)-1].span) }

// brokenRegions returns those among some tokens, in order. The forms start at the margin of the first.
func brokenRegions(file *source.File, tokens []token) (regions []region) {
	outline := repair.Outline{
		Layout: repair.Layout{File: file}, Brackets: bracketsAmong(tokens), Bounds: region{tokens: tokens}.span(), Reach: regionReach,
		StartsForm: func(at int32) bool { return file.Text[at] != ';' && file.Text[at] != ')' },
	}
	// A definition or a paragraph that is back at the margin starts a new count, so that the mistakes of two forms do not cancel out.
	var unpaired []int32
	margin, counted, lastForm := "\n"+outline.Margin(outline.Bounds.Start), 0, outline.Bounds.Start
	for i, at := range outline.Brackets {
		if at == 0 || file.Text[at-1] != margin[len(margin)-1] {
			continue // a quick test, which nearly all fail
		}
		if file.Text[at] != '(' || !strings.HasSuffix(file.Text[lastForm:at], margin) {
			continue
		}
		before := file.Text[lastForm : int(at)-len(margin)]
		isNew := strings.HasPrefix(file.Text[at:], "(def") || strings.HasSuffix(strings.TrimRight(before, " \t\r"), "\n")
		if isNew && strings.Contains(before, margin+" ") {
			unpaired, counted = append(unpaired, repair.Unpaired(file.Text, outline.Brackets[counted:i])...), i
		}
		lastForm = at
	}
	for _, span := range outline.Regions(append(unpaired, repair.Unpaired(file.Text, outline.Brackets[counted:])...)) {
		first := indexAt(tokens, span.Start)
		regions = append(regions, region{tokens[first:indexAt(tokens, span.End)], first})
	}
	return regions
}

// bracketsAmong returns the offsets of the parentheses among some tokens.
func bracketsAmong(tokens []token) []int32 {
	offsets := make([]int32, 0, len(tokens)*2/3)
	for _, t := range tokens {
		if t.nesting() != 0 {
			offsets = append(offsets, t.span.Start)
		}
	}
	return offsets
}

// indexAt returns that of the first token that does not start before an offset.
func indexAt(tokens []token, offset int32) int {
	i, _ := slices.BinarySearchFunc(tokens, offset, func(t token, offset int32) int { return cmp.Compare(t.span.Start, offset) })
	return i
}

// suspects returns the tokens of a region that may hold the mistake. In a huge form,
// those are the one broken region of its body, if that has all the unpaired parentheses.
func suspects(file *source.File, r region) []token {
	secondLine := indexAt(r.tokens, int32(source.LineEnd(file.Text, int(r.span().Start))))
	last := len(r.tokens) - 1
	if r.span().Len() <= hugeForm || secondLine >= last || r.tokens[last].kind != tokenClose {
		return r.tokens
	}
	head := repair.Unpaired(file.Text, bracketsAmong(r.tokens[:secondLine]))
	if inner := brokenRegions(file, r.tokens[secondLine:last]); len(inner) == 1 && len(head) == 1 && file.Text[head[0]] == '(' {
		return inner[0].tokens
	}
	return r.tokens
}
