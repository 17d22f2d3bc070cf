package ide

import (
	"slices"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A cursor is a place between tokens, where something may be typed. The tree alone
// cannot say which nodes are around it, since a node that is being typed ends too soon:
//
//	fun f(a) { print a + |
//
// The spans of the Binary, the Print, the Block and the Function all end at the `+`.
// They are damaged and still lack something, so they count as around the cursor.
type cursor struct {
	offset int32
	// previous is the token before it, whose span is empty if there is none.
	previous syntax.Token
	// behind is the path to that token, and around is the part of the path that
	// what is typed here would belong to.
	behind, around path
}

func (d document) cursorAt(offset int32) cursor {
	c := cursor{offset: offset, previous: d.tokenBefore(offset), behind: path{d.tree.Root}}
	c.previous.Span.End = min(c.previous.Span.End, offset)
	if c.previous.Span.Len() > 0 {
		c.behind = d.pathTo(c.previous.Span)
	}
	c.around = c.behind
	// The nodes from here on have ended, unless they were cut short.
	if ended := slices.IndexFunc(c.behind[1:], func(n syntax.NodeID) bool {
		return d.tree.Span(n).End <= offset
	}); ended >= 0 {
		c.around = c.behind[:1+ended+d.countUnfinished(c.behind[1+ended:], c.previous)]
	}
	// The body of a case has no brace to end it, so it goes on up to the next case.
	if next := len(c.around); next < len(c.behind) && d.tree.Kind(c.behind[next]) == syntax.Case {
		c.around = c.behind[:next+1]
	}
	if last := c.around.up(0); d.tree.Kind(last) == syntax.Case && d.tree.Span(d.tree.Child(last, 1)).Start <= offset && d.hasColon(last) {
		c.around = append(slices.Clip(c.around), d.tree.Child(last, 1))
	}
	return c
}

// hasColon reports whether the head of a Case is finished. Its Block starts right after the colon.
func (d document) hasColon(n syntax.NodeID) bool {
	start := d.tree.Span(d.tree.Child(n, 1)).Start
	return start > 0 && d.Source.Text[start-1] == ':'
}

// countUnfinished is given a chain of nodes, outermost first, whose last token is the
// one before the cursor. It returns how many of the outer ones still lack something.
func (d document) countUnfinished(chain []syntax.NodeID, last syntax.Token) int {
	damaged := 0
	for damaged < len(chain) && d.tree.Has(chain[damaged], syntax.Damaged) {
		damaged++
	}
	if damaged == 0 || last.Class != syntax.CloseToken && !d.isTerminator(last) {
		return damaged
	}
	// The last token closes something. The inner nodes that it has completed do not count.
	brackets := d.openBrackets(d.tree.Span(chain[0]).Start, last.Span.End)
	for ; damaged > 0; damaged-- {
		n := chain[damaged-1]
		holdsOpenBracket := len(brackets) > 0 && d.tree.Span(n).Start <= brackets[len(brackets)-1].Start
		lacksLastPart := slices.ContainsFunc(d.tree.Children(n), func(part syntax.NodeID) bool {
			return d.tree.Span(part).Start >= last.Span.End
		})
		if holdsOpenBracket || lacksLastPart {
			break
		}
	}
	return damaged
}

// openBrackets returns those that a stretch of text leaves open, outermost first.
func (d document) openBrackets(start, end int32) []source.Span {
	var brackets []source.Span
	for token := range d.tokensFrom(start) {
		if token.Span.Start >= end {
			break
		}
		if token.Class == syntax.OpenToken {
			brackets = append(brackets, token.Span)
		} else if token.Class == syntax.CloseToken && len(brackets) > 0 {
			brackets = brackets[:len(brackets)-1]
		}
	}
	return brackets
}

// statementStart returns where the statement before or around a cursor starts, in
// the innermost list of them. Tokens that the parser skipped count as part of it.
func (d document) statementStart(c cursor) int32 {
	list := d.innermost(c.around, syntax.Program, syntax.Block)
	items := d.tree.Children(list)
	from := int32(source.CodeStart(d.Source.Text))
	if earlier := d.countEndingBefore(items, c.previous.Span.End); earlier > 0 {
		from = d.tree.Span(items[earlier-1]).End
	} else if d.tree.Child(d.innermost(c.around, syntax.Case), 1) == list {
		from = d.tree.Span(list).Start
	} else if opening := d.tokenFrom(d.tree.Span(list).Start); list != d.tree.Root {
		from = opening.Span.Start
		if opening.Class == syntax.OpenToken {
			from = opening.Span.End
		}
	}
	if first := d.tokenFrom(from); first.Span.Len() > 0 {
		return min(first.Span.Start, c.offset)
	}
	return c.offset
}
