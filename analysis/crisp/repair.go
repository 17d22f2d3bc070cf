package crisp

import (
	"iter"
	"slices"

	"lectern/analysis/source"
)

// A change inserts a parenthesis before the token at an index, or removes that token.
type change struct {
	at     int
	kind   tokenKind
	remove bool
}

// A repair is changes, in order, that make a paragraph's parentheses pair up.
type repair struct {
	changes []change
	cost    int
	// clean means that the result has no error.
	clean bool
}

// edit returns the change as an edit of the text. A `)` goes right after the token before.
func (c change) edit(tokens []placed) source.Edit {
	switch {
	case c.remove:
		return source.Edit{Span: tokens[c.at].span}
	case c.kind == tokenOpen:
		return source.Insert(tokens[c.at].span.Start, "(")
	default:
		return source.Insert(tokens[c.at-1].span.End, ")")
	}
}

// apply appends the repaired tokens to out, in the columns that they would have.
func (r *repair) apply(out, tokens []placed) []placed {
	changes := r.changes
	var shift int32
	for i := 0; i <= len(tokens); i++ {
		for ; len(changes) > 0 && changes[0].at == i && changes[0].kind == tokenClose && !changes[0].remove; changes = changes[1:] {
			out = append(out, placed{token: token{tokenClose, changes[0].edit(tokens).Span}})
			shift++
		}
		if i == len(tokens) {
			break
		}
		t, kept := tokens[i], true
		if t.startsLine {
			shift = 0
		}
		for ; len(changes) > 0 && changes[0].at == i; changes = changes[1:] {
			if changes[0].remove {
				kept, shift = false, shift-1
				continue
			}
			out = append(out, placed{token{tokenOpen, changes[0].edit(tokens).Span}, t.column + shift, t.startsLine})
			t.startsLine, shift = false, shift+1
		}
		if t.column += shift; kept {
			out = append(out, t)
		}
	}
	return out
}

// plainRepair needs no search. It removes each `)` that closes nothing, and
// closes lists where a line is indented too little to be inside them.
func plainRepair(tokens []placed) repair {
	unclosed, unopened := unpaired(tokens)
	r := repair{cost: unlikely}
	for _, i := range unopened {
		r.changes = append(r.changes, change{at: i, kind: tokenClose, remove: true})
	}
	if len(unclosed) == 0 {
		return r
	}
	// A list is closed early only while the later `)`s have enough lists to close.
	spare := make([]int, len(tokens)+1)
	for i := len(tokens) - 1; i >= unclosed[0]; i-- {
		spare[i] = max(spare[i+1]-tokens[i].nesting(), 0)
	}
	var open []int32
	for i := unclosed[0]; i <= len(tokens); i++ {
		for len(open) > spare[i] && (i == len(tokens) || tokens[i].startsLine && tokens[i].column <= open[len(open)-1]) {
			r.changes, open = append(r.changes, change{at: i, kind: tokenClose}), open[:len(open)-1]
		}
		if i < len(tokens) && tokens[i].kind == tokenOpen {
			open = append(open, tokens[i].column)
		} else if i < len(tokens) && tokens[i].kind == tokenClose {
			open = open[:len(open)-1]
		}
	}
	return r
}

// repairsAt yields the ways to make up for surplus opening parentheses (closing
// ones, if it is negative) at one place. Each has the cost of being that slip.
func repairsAt(tokens []placed, at, surplus int) iter.Seq[repair] {
	return func(yield func(repair) bool) {
		missing, extra, count := tokenClose, tokenOpen, surplus
		if surplus < 0 {
			missing, extra, count = tokenOpen, tokenClose, -surplus
		}
		if cost, possible := insertionCost(tokens, at, missing); possible {
			if count > 1 && missing == tokenClose && cost > 0 {
				cost += unlikely // several go missing where a line is cut short, and seldom within one
			}
			if !yield(repair{changes: slices.Repeat([]change{{at: at, kind: missing}}, count), cost: cost}) {
				return
			}
		}
		removals := make([]change, 0, count)
		for i := at; i < len(tokens) && tokens[i].kind == extra && len(removals) < count; i++ {
			removals = append(removals, change{at: i, kind: extra, remove: true})
		}
		if len(removals) == count {
			yield(repair{changes: removals, cost: removalCost(tokens, at+count-1)})
		}
	}
}

func insertionCost(tokens []placed, at int, kind tokenKind) (cost int, possible bool) {
	if kind == tokenOpen {
		possible = at < len(tokens) && (at == 0 || tokens[at-1].kind != tokenOpen)
		if possible && tokens[at].kind == tokenClose {
			return unlikely, true
		}
		return odd, possible
	}
	switch {
	case at == 0 || tokens[at-1].kind == tokenMark:
		return 0, false
	case at == len(tokens) || tokens[at].startsLine:
		return 0, true
	case tokens[at-1].kind == tokenOpen:
		// A lost `)` leaves the space after it, so `(f` was never `()f`.
		return unlikely, tokens[at].kind != tokenClose && tokens[at].span.Start > tokens[at-1].span.End
	default: // within a run of them, only the last place counts
		return odd, tokens[at].kind != tokenClose
	}
}

// removalCost is low for a parenthesis with a space on its inner side, and for
// the last of a line's closing ones.
func removalCost(tokens []placed, at int) int {
	t := tokens[at]
	last := at == len(tokens)-1 || tokens[at+1].startsLine
	switch {
	case t.kind == tokenOpen && (last || tokens[at+1].span.Start > t.span.End):
		return -odd
	case t.kind == tokenClose && (at == 0 || tokens[at-1].span.End < t.span.Start):
		return -odd
	case t.kind == tokenClose && last:
		return 0
	default:
		return 2 * odd
	}
}
