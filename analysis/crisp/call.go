package crisp

import (
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// This file expands calls. Most of a program's text is in those, so an unread one (unread.go)
// makes the nodes of its names, its Ints and its own calls straight from their tokens.

// suspicions counts the things that may show a mistake in the call around them.
type suspicions struct{ errors, doubtfulItems int }

func (x *expander) suspicions() suspicions { return suspicions{len(x.errors), x.doubtfulItems} }

func (x *expander) call(d *Datum, items []*Datum, p place) syntax.NodeID {
	before := x.suspicions()
	return x.checkedCall(d, items, x.forms(items, inExpression), before, p)
}

// checkedCall adds a call whose items have their nodes. If those have raised a suspicion, it looks for the mistake.
func (x *expander) checkedCall(d *Datum, items []*Datum, children []syntax.NodeID, before suspicions, p place) syntax.NodeID {
	if x.doubtfulItems > before.doubtfulItems {
		if x.isWritten(d) && x.checkLiterals(d, items) {
			return x.add(syntax.Error, d, children...)
		}
		x.noteEmptyLists(items[0], items[1:])
	}
	// A list covers its own items, so its span needs no widening.
	call := x.stamp(x.b.Add(syntax.Node{Kind: syntax.Call, Span: d.Span}, children...), d)
	if len(x.errors) > before.errors {
		if meant := x.mistakenForm(d, items); meant != nil {
			return x.special(d, meant, items[1:], p)
		}
	}
	return call
}

// isPlainCall reports whether an unread list can only be a call of a variable. First is the symbol of its first item.
func (x *expander) isPlainCall(inside int, first syntax.Symbol) bool {
	if !x.isPlainName(first) && (first == 0 || !x.learnWord(first).isPlain) {
		return false
	}
	second := x.reader.tokens[inside+1].span
	return !isDefiner(x.reader.text[second.Start:second.End])
}

// unreadCall is call for an unread list that is a plain call.
func (x *expander) unreadCall(inside int, callee syntax.Symbol, p place) syntax.NodeID {
	b, r := x.b, x.reader
	before, first := x.suspicions(), len(x.children)
	x.children = append(x.children, b.AddLeaf(syntax.Name, 0, r.tokens[inside].span, uint32(callee)))
	at, leaves := inside+1, 1
	for r.tokens[at].kind != tokenClose {
		t, child, end := &r.tokens[at], syntax.None, at+1
		switch t.kind {
		case tokenSymbol:
			if symbol := b.Intern(r.text[t.span.Start:t.span.End]); x.isPlainName(symbol) {
				child, leaves = b.AddLeaf(syntax.Name, 0, t.span, uint32(symbol)), leaves+1
			}
		case tokenInt:
			if small, fits := syntax.SmallInteger(r.text[t.span.Start:t.span.End]); fits {
				child, leaves = b.AddInt64(t.span, int64(small)), leaves+1
			}
		case tokenOpen:
			if callee := r.symbolAt(end); !x.abandoned && x.isPlainCall(end, callee) {
				child, end = x.unreadCall(end, callee, inExpression), at+int(t.length)
			}
		}
		if child == syntax.None {
			child, end = x.expressionAt(at)
		}
		x.children, at = append(x.children, child), end
	}
	children := x.takeChildren(first)
	x.budget -= len(children) + leaves*nodeCost
	if x.suspicions() != before {
		d, _ := r.datumAt(inside - 1)
		return x.checkedCall(d, r.itemsOf(d), children, before, p)
	}
	x.budget -= nodeCost
	return b.Add(syntax.Node{Kind: syntax.Call, Span: source.Span{Start: r.tokens[inside-1].span.Start, End: r.tokens[at].span.End}}, children...)
}

// expressionAt reads and expands any other item of an unread call. It also returns the index at which that ends.
func (x *expander) expressionAt(index int) (n syntax.NodeID, end int) {
	mark := x.reader.mark()
	d, end := x.reader.datumAt(index)
	n = x.expression(d)
	x.reader.release(mark) // a macro may expand the call very many times
	return n, end
}
