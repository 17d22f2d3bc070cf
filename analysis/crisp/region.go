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
	// longForm is a size in bytes past which a form has too many places to try them all.
	longForm = 2 * regionReach
)

// A region is a run of whole forms, some of whose parentheses have no partner.
type region struct {
	tokens []token
	first  int // the index of the first among the file's
}

func (r region) span() source.Span { return r.tokens[0].span.To(r.tokens[len(r.tokens)-1].span) }

// brokenRegions returns those among some tokens, in order. The forms start at the margin of the first.
func brokenRegions(file *source.File, tokens []token) (regions []region) {
	margin := marginOf(file, tokens)
	outline := repair.Outline{
		Layout: repair.Layout{File: file}, Brackets: outerBrackets(file.Text, tokens, margin), Bounds: region{tokens: tokens}.span(), Reach: regionReach,
		StartsForm: func(at int32) bool { return file.Text[at] != ';' && file.Text[at] != ')' },
	}
	// A definition or a paragraph that is back at the margin starts a new count, so that the mistakes of two forms do not cancel out.
	var unpaired []int32
	indented, counted, lastForm := margin+" ", 0, outline.Bounds.Start
	for i, at := range outline.Brackets {
		if file.Text[at] != '(' || !strings.HasSuffix(file.Text[lastForm:at], margin) {
			continue
		}
		before := file.Text[lastForm : int(at)-len(margin)]
		isNew := strings.HasPrefix(file.Text[at:], "(def") || strings.HasSuffix(strings.TrimRight(before, " \t\r"), "\n")
		if isNew && strings.Contains(before, indented) {
			unpaired, counted = append(unpaired, repair.Unpaired(file.Text, outline.Brackets[counted:i])...), i
		}
		lastForm = at
	}
	for _, span := range outline.Regions(append(unpaired, repair.Unpaired(file.Text, outline.Brackets[counted:])...)) {
		regions = append(regions, regionOf(tokens, span))
	}
	return regions
}

func regionOf(tokens []token, span source.Span) region {
	first := indexAt(tokens, span.Start)
	return region{tokens[first:indexAt(tokens, span.End)], first}
}

// withStart adds the start of a long form to a region that has only its end. A count blames the last `)`
// of a form that was closed too soon, however far that is from the mistake. The tokens from done on balance.
func withStart(file *source.File, tokens []token, done int, r region) region {
	margin, from := marginOf(file, tokens), tokens[done].span.Start
	isIndented := len(marginOf(file, r.tokens)) > len(margin)
	if !isIndented || !isSurplus(file.Text, unpairedAmong(file.Text, r.tokens)) {
		return r
	}
	if i := strings.LastIndex(file.Text[from:r.span().Start], margin+"("); i >= 0 {
		from += int32(i)
	}
	whole := regionOf(tokens, source.Span{Start: from, End: r.span().End})
	if len(unpairedAmong(file.Text, tokens[done:whole.first])) > 0 || (region{tokens: suspects(file, whole)}).span().Len() > longForm {
		return r
	}
	return whole
}

// isSurplus reports whether some unpaired parentheses are all `)`. Any of those come first.
func isSurplus(text string, unpaired []int32) bool {
	return len(unpaired) > 0 && text[unpaired[len(unpaired)-1]] == ')'
}

// marginOf returns a line break, and the blanks that begin the line of the first token.
func marginOf(file *source.File, tokens []token) string {
	return "\n" + repair.Layout{File: file}.Margin(tokens[0].span.Start)
}

// outerBrackets returns the offsets of the parentheses among some tokens. It leaves out
// those inside a closed list, unless one of them follows a margin and so may start a form.
func outerBrackets(text string, tokens []token, margin string) (offsets []int32) {
	var open []int // the indexes of those that wait for a partner, since the last at the margin
	for i := 0; i < len(tokens); i++ {
		switch t := &tokens[i]; t.kind {
		case tokenOpen:
			if first := int(t.span.Start) - len(margin); first >= 0 && text[first] == '\n' && strings.HasPrefix(text[first:], margin) {
				open = open[:0]
			}
			open, offsets = append(open, len(offsets)), append(offsets, t.span.Start)
			if end := i + unreadLength(tokens[i:], 0) - 1; end > i && !strings.Contains(text[t.span.Start:tokens[end].span.End], margin+"(") {
				i = end - 1 // all that is inside would be left out
			}
		case tokenClose:
			if last := len(open) - 1; last >= 0 {
				open, offsets = open[:last], offsets[:open[last]+1]
			}
			offsets = append(offsets, t.span.Start)
		}
	}
	return offsets
}

// unpairedAmong returns the offsets of the parentheses that have no partner among some tokens.
func unpairedAmong(text string, tokens []token) []int32 {
	return repair.Unpaired(text, outerBrackets(text, tokens, "\n"))
}

// indexAt returns that of the first token that does not start before an offset.
func indexAt(tokens []token, offset int32) int {
	i, _ := slices.BinarySearchFunc(tokens, offset, func(t token, offset int32) int { return cmp.Compare(t.span.Start, offset) })
	return i
}

// suspects returns the tokens of a region that may hold the mistake. In a long form,
// those are the one broken region of its body, if that has all the unpaired parentheses.
func suspects(file *source.File, r region) []token {
	secondLine := indexAt(r.tokens, int32(source.LineEnd(file.Text, int(r.span().Start))))
	last := len(r.tokens) - 1
	isLongForm := r.span().Len() > longForm && !strings.Contains(file.Slice(r.span()), marginOf(file, r.tokens)+"(")
	if !isLongForm || secondLine >= last || r.tokens[last].kind != tokenClose {
		return r.tokens
	}
	head := unpairedAmong(file.Text, r.tokens[:secondLine])
	if inner := brokenRegions(file, r.tokens[secondLine:last]); len(inner) == 1 && len(head) == 1 && file.Text[head[0]] == '(' {
		return inner[0].tokens
	}
	return r.tokens
}
