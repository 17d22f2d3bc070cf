package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/syntax"
)

// A token and a datum take four times the memory of a node, which matters for a table
// of millions of entries. So the items of a long list are packed into runs. A run is one
// datum for the text of many items, which are read when they are needed:
//
//	'(1 2 3 ... 256 [257 ... 512] [513 ... 768])           the scanner packs atoms
//	'((a 1) (b 2) ... [(k 11) (l 12) ...] [(x 24) ...])   the reader packs small lists
//
// A call or a quoted list reads a run item by item, straight into nodes. Anything else
// unpacks it first. A run has no error in it, and is never among a list's first two items.
const (
	// runLength is how many atoms each of the scanner's runs has.
	runLength = 256
	// The reader packs once a top-level form has had largeForm tokens, and the list longList.
	largeForm, longList = 1 << 16, 64
	// runBytes is about the most text in one of its runs.
	runBytes = 1024
)

// An atomPacker makes the scanner's runs.
type atomPacker struct {
	// looked is the index of the first token that is new to it.
	looked int
	// depth is the nesting at the token whose index is counted. It catches up only when a run may follow.
	depth, counted int
}

// pack turns the tokens that are new since the last time into a run, if they are atoms
// in a list, as the two before them are. Most often the last few tokens rule that out.
func (p *atomPacker) pack(text string, tokens []token) []token {
	first := p.looked
	p.looked = len(tokens)
	if first < 2 {
		return tokens
	}
	for _, t := range slices.Backward(tokens[first-2:]) {
		if !isSoundAtom(text, t) {
			return tokens
		}
	}
	for ; p.counted < first; p.counted++ {
		p.depth += tokens[p.counted].nesting()
	}
	if p.depth <= 0 {
		return tokens
	}
	p.looked = first + 1
	return append(tokens[:first], token{kind: tokenRun, span: tokens[first].span.To(tokens[len(tokens)-1].span)})
}

// isSoundAtom reports whether a token is an atom that cannot have an error, or a run of those.
func isSoundAtom(text string, t token) bool {
	if t.kind == tokenString {
		return !strings.ContainsAny(text[t.span.Start:t.span.End], "\\\r\n")
	}
	return tokenInt <= t.kind && t.kind <= tokenRun
}

// packedItem reads the next item of an open list, and adds it to a run if it can.
// The list's items are those from first on.
func (r *reader) packedItem(first int) {
	before := r.mark()
	item := r.datum()
	items := r.items[first:]
	isSmallList := item.Kind == List && !item.Marked && !item.isEmptyList() && item.Span.Len() <= runBytes
	// A special form would only unpack its items again.
	if !isSmallList || len(items) < 2 || isKeyword(items[0].Text) || len(r.errors) > 0 || r.unclosedString != nil || r.b.TooDeep() {
		r.items = append(r.items, item)
		return
	}
	span := item.Span
	r.release(before)
	if last := items[len(items)-1]; last.Kind == run && last.Span.Len() < runBytes {
		last.Span.End = span.End
	} else {
		r.items = append(r.items, r.newAtom(run, span, "", 0))
	}
}

// readRun gives each item of a run to visit. Unless it is to be kept, the next one takes its memory.
func (r *reader) readRun(d *Datum, keep bool, visit func(*Datum)) {
	tokens, _ := scanFrom(r.b.File.Text[:d.Span.End], int(d.Span.Start), r.tokens[:0], neverOverruns)
	for r.start(r.b, tokens); r.next < len(tokens); {
		visit(r.datum())
		if !keep {
			r.forget()
		}
	}
}

// unpack returns a list's items with those of each run in its place.
func unpack(b *syntax.Builder, items []*Datum) []*Datum {
	if !slices.ContainsFunc(items, isRun) {
		return items
	}
	var all []*Datum
	r := &reader{b: b}
	for _, item := range items {
		if isRun(item) {
			r.readRun(item, true, func(d *Datum) { all = append(all, d) })
		} else {
			all = append(all, item)
		}
	}
	return all
}

// unpacked is unpack for some items of a list. One that was left unread has no run.
func (x *expander) unpacked(list *Datum, items []*Datum) []*Datum {
	if list.inside != 0 {
		return items
	}
	return unpack(x.b, items)
}

func isRun(d *Datum) bool { return d.Kind == run }

// startChildren makes room for the nodes of a long list's items and its tail, and returns the index of the first.
func (x *expander) startChildren(items []*Datum) (first int) {
	if len(items) > runLength {
		x.children = slices.Grow(x.children, unpackedLength(items)+1)
	}
	return len(x.children)
}

// unpackedLength returns about how many items a list has once its runs are read.
func unpackedLength(items []*Datum) (length int) {
	for _, item := range items {
		if isRun(item) {
			length += runLength
		}
	}
	return length + len(items)
}

// addRun adds a child for each item of a run.
func (x *expander) addRun(d *Datum, node func(item *Datum) syntax.NodeID) {
	// Its items may hold runs too, so the spare reader is taken while it is in use.
	r := x.spareReader
	if r == nil {
		r = &reader{b: x.b}
	}
	x.spareReader = nil
	r.readRun(d, false, func(item *Datum) {
		child := node(item)
		x.children = append(x.children, child)
	})
	x.spareReader = r
}
