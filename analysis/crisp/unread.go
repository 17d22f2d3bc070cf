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
		case t.kind == tokenMark && i+1 < len(tokens) && tokens[i+1].kind != tokenClose: // it has something to quote
		case !isSoundAtom(text, *t):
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

// unreadAt returns the list that starts at a token, unread.
func (r *reader) unreadAt(index int) *Datum {
	open := &r.tokens[index]
	span := source.Span{Start: open.span.Start, End: r.tokens[index+int(open.length)-1].span.End}
	return r.newUnread(span, index+1, r.symbolAt(index+1))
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
	if d.isUnread() {
		r.readInside(d)
	}
	return d.Items
}

// readInside is readItems for an unread list. It has no errors to look for, and so takes half the time.
// Inlined, it would slow down each call of itemsOf.
//
//go:noinline
func (r *reader) readInside(d *Datum) {
	tokens, count := r.tokens, 0
	// A quote mark makes one item with what follows it.
	for at := int(d.inside); tokens[at].kind != tokenClose; at += max(int(tokens[at].length), 1) {
		if tokens[at].kind != tokenMark {
			count++
		}
	}
	items, at := r.kept.take(count), int(d.inside)
	for i := range items {
		switch t := &tokens[at]; {
		case t.kind == tokenSymbol:
			name, symbol := r.text[t.span.Start:t.span.End], d.symbol
			if i > 0 {
				symbol = r.b.Intern(name)
			}
			items[i] = r.newAtom(Symbol, t.span, name, symbol)
			at++
		case t.length > 2:
			items[i] = r.unreadAt(at)
			at += int(t.length)
		default:
			items[i], at = r.datumAt(at)
		}
	}
	d.Items = items
}

// datumAt reads from a token in an unread list. It also returns the index at which the datum ends.
func (r *reader) datumAt(index int) (d *Datum, end int) {
	next := r.next
	r.next = index
	d = r.datum()
	end, r.next = r.next, next
	return d, end
}

// forgetInside leaves a list unread again, and frees its data. It must have
// been unread at the mark, or a macro might have put its items elsewhere.
func (r *reader) forgetInside(d *Datum, mark memoryMark) {
	d.Items = nil
	r.release(mark)
}
