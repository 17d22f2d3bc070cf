package crisp

import (
	"math"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The reader skips a list that can have no syntax error, and returns it unread: as a
// datum with no Items yet. Those are read when the expander asks for them. In
//
//	(when (> n 0) (print "a\q"))
//
// the outer list and the last are read at once, since an escape may be wrong. The test is left unread.
//
// This has two uses. A call goes from its tokens straight to its nodes (call.go), and
// the forms of a huge body cost little until it is known that no helper has them (ahead.go).

// measure sets the length of each list that can have no syntax error, and counts the atoms and the lists.
func measure(text string, tokens []token) (data int) {
	open := make([]int32, 0, 64) // the indexes of the `(`s that wait for a partner, and have no doubtful token after them
	data = len(tokens)
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.kind == tokenSymbol:
		case t.kind == tokenOpen:
			t.length, open = 0, append(open, int32(i))
		case t.kind == tokenClose:
			data--
			if last := len(open) - 1; last >= 0 {
				tokens[open[last]].length = uint16(min(i+1-int(open[last]), math.MaxUint16))
				open = open[:last]
			}
		case t.kind == tokenRun:
			data, open = data+runLength, open[:0]
		case t.kind == tokenMark && i+1 < len(tokens) && tokens[i+1].kind != tokenClose:
		case !isPackable(text, *t):
			open = open[:0]
		}
	}
	return data
}

// unreadLength returns how many of some tokens make a list that may be left unread at a depth, or 0.
// A list has fewer levels than tokens, so such a one cannot be too deep. And it is never empty.
func unreadLength(tokens []token, depth int) int {
	if length := int(tokens[0].length); length > 2 && length <= len(tokens) && depth+length <= syntax.MaxNesting {
		return length
	}
	return 0
}

// appendBeforeEdit appends tokens, without the lengths of the lists that hold an edit just after them.
func appendBeforeEdit(out, tokens []token) []token {
	out = append(out, tokens...)
	for i := len(out) - min(len(tokens), syntax.MaxNesting); i < len(out); i++ {
		if i+int(out[i].length) > len(out) {
			out[i].length = 0
		}
	}
	return out
}

// skip returns the next list unread.
func (r *reader) skip(length int) *Datum {
	inside := r.next + 1
	r.next += length
	return r.newUnread(source.Span{Start: r.tokens[inside-1].span.Start, End: r.tokens[r.next-1].span.End}, inside, r.symbolAt(inside))
}

// symbolAt returns the symbol of the token at an index, or 0 if it is no name.
func (r *reader) symbolAt(index int) syntax.Symbol {
	if t := &r.tokens[index]; t.kind == tokenSymbol {
		return r.b.Intern(r.text[t.span.Start:t.span.End])
	}
	return 0
}

// itemsOf returns the Items of a datum, which it may have to read first.
func (r *reader) itemsOf(d *Datum) []*Datum {
	if d.Items == nil && d.inside != 0 {
		r.readInside(d)
	}
	return d.Items
}

func (r *reader) readInside(d *Datum) {
	next := r.next
	r.next = int(d.inside)
	if d.symbol != 0 {
		span := r.take().span
		r.items = append(r.items, r.newAtom(Symbol, span, r.text[span.Start:span.End], d.symbol))
	}
	r.readItems(0, math.MaxInt)
	d.Items, r.items, r.next = r.keep(r.items), r.items[:0], next
}

// datumAt reads from a token in an unread list. It also returns the index at which the datum ends.
func (r *reader) datumAt(index int) (d *Datum, end int) {
	next := r.next
	r.next = index
	d = r.datum()
	end, r.next = r.next, next
	return d, end
}

// unread makes a list unread again, if it ever was, and frees the data since a mark. Those must all be its own.
func (r *reader) unread(d *Datum, since memoryMark) {
	if d.inside != 0 {
		d.Items = nil
		r.release(since)
	}
}
