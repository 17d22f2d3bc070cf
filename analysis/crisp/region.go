package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// This file finds the part of a text in which to look for a mistake of parentheses.
//
// Counting shows only the outermost list that is left open, or the last `)` of a
// form that was closed too soon. An editor indents by the same count, so in
//
//	(defun square (x)       counting blames this `(`
//	  (* x x)               the `)` is missing here
//
//	  (print (square 2))    and all that follows is indented
//
// the text need not show where the form was meant to end. So a region takes in
// the forms around an unpaired parenthesis too, for as far as they may belong to it.

// A region is a run of whole forms, some of whose parentheses have no partner.
type region struct {
	tokens []token
	first  int // the index of the first among the file's
}

func (r region) span() source.Span { return r.tokens[0].span.To(r.tokens[len(r.tokens)-1].span) }

// How much speaks for the start of a top-level form, at a line that could be one.
// A region ends once its lines add up to enoughSigns.
const (
	lineSign       = 3
	definitionSign = 5
	blankLineSign  = 20
	enoughSigns    = 80
)

// Counts of tokens: one that is quick to search whatever the signs say, and one that few forms exceed.
const smallRegion, largeRegion = 250, 4000

// A regionFinder holds the tokens of a whole file.
type regionFinder struct {
	repair.Layout
	tokens []token
}

// brokenRegions returns the regions in order. The text before an offset is known to balance.
func brokenRegions(file *source.File, tokens []token, from int32) (regions []region) {
	f := regionFinder{repair.Layout{File: file}, tokens}
	unpaired := f.unpaired(slices.IndexFunc(tokens, func(t token) bool { return t.span.Start >= from }))
	for done := 0; len(unpaired) > 0; {
		first := f.regionStart(unpaired[0], done)
		done = f.regionEnd(first, unpaired)
		regions = append(regions, region{tokens[first:done], first})
		for len(unpaired) > 0 && unpaired[0] < done {
			unpaired = unpaired[1:]
		}
	}
	return regions
}

// unpaired returns the indexes of the parentheses that have no partner, in order.
// A definition or a paragraph that is back at the margin closes all lists, so that
// the mistakes of two forms do not cancel out.
func (f regionFinder) unpaired(first int) (indexes []int) {
	var open []int
	margin, indented := 0, false
	for i := first; i < len(f.tokens); i++ {
		if column, starts := f.startsLine(i); starts {
			if len(open) > 0 && indented && column <= margin && f.tokens[i].kind == tokenOpen && f.signsAt(i) > lineSign {
				indexes, open = append(indexes, open...), open[:0]
			}
			if len(open) == 0 {
				margin, indented = column, false
			}
			indented = indented || column > margin
		}
		switch kind := f.tokens[i].kind; {
		case kind == tokenOpen:
			open = append(open, i)
		case kind == tokenClose && len(open) > 0:
			open = open[:len(open)-1]
		case kind == tokenClose:
			indexes = append(indexes, i)
		}
	}
	return append(indexes, open...)
}

// regionStart goes back from an unpaired parenthesis to the start of its line. From
// a `)` it goes on back, since the list that it was to close starts further up.
func (f regionFinder) regionStart(unpaired, lowest int) int {
	margin := f.Indentation(f.tokens[0].span.Start)
	depth, signs, indented := 0, 0, false
	for i := unpaired; i > lowest; i-- {
		if i < unpaired {
			depth -= f.tokens[i].nesting()
		}
		column, starts := f.startsLine(i)
		switch {
		case !starts || depth != 0:
		case f.tokens[unpaired].kind == tokenOpen:
			return i
		case column > margin:
			indented = true
		case indented:
			return i // the author's indentation is intact, and shows the start of the form
		default:
			signs += f.signsAt(i)
			if signs >= enoughSigns && unpaired-i > smallRegion {
				return i
			}
		}
	}
	return lowest
}

// regionEnd goes on from the first unpaired parenthesis, over the lines that are in no closed
// list. It is sure of the end where the indentation comes back to the margin. If that does not happen,
// the likely end is where the signs of new forms add up, or before a form with a mistake of its own.
func (f regionFinder) regionEnd(first int, unpaired []int) int {
	margin, indented := f.Indentation(f.tokens[first].span.Start), f.tokens[unpaired[0]].kind == tokenClose
	likely, lastForm := len(f.tokens), len(f.tokens)
	depth, signs, rest := 0, 0, unpaired[1:]
	for i := unpaired[0] + 1; i < min(len(f.tokens), likely+largeRegion); i++ {
		column, starts := f.startsLine(i)
		indented = indented || column > margin
		if starts && depth == 0 {
			atMargin, here := column <= margin && f.tokens[i].kind == tokenOpen, f.signsAt(i)
			if atMargin && indented {
				return i
			}
			if atMargin || here > lineSign+blankLineSign {
				lastForm = i
			}
			signs += here
			if signs >= enoughSigns && len(f.tokens)-first > smallRegion {
				likely = min(likely, i)
			}
		}
		if len(rest) == 0 || rest[0] != i {
			depth += f.tokens[i].nesting()
			continue
		}
		likely, rest = min(likely, lastForm), rest[1:]
		if !indented && likely <= i {
			break // this text has no indentation to come back from
		}
	}
	return likely
}

// startsLine reports whether a token is the first on its line and could start a form.
func (f regionFinder) startsLine(i int) (column int, starts bool) {
	t := f.tokens[i]
	if i == 0 {
		return f.Indentation(t.span.Start), t.kind != tokenClose
	}
	previous := f.tokens[i-1]
	if t.kind == tokenClose || previous.kind == tokenMark || previous.span.End == t.span.Start || !f.BreaksLine(previous.span.End, t.span.Start) {
		return 0, false
	}
	return repair.ColumnAfter(0, f.File.Text[previous.span.End:t.span.Start]), true
}

func (f regionFinder) signsAt(i int) int {
	signs := lineSign
	if strings.HasPrefix(strings.TrimPrefix(f.File.Text[f.tokens[i].span.Start:], "("), "def") {
		signs += definitionSign
	}
	if i > 0 && f.BlankLines(f.tokens[i-1].span.End, f.tokens[i].span.Start) > 0 {
		signs += blankLineSign
	}
	return signs
}
