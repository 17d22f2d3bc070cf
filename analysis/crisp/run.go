package crisp

import (
	"slices"
	"strings"

	"lectern/analysis/syntax"
)

// A token and a datum take three times the memory of a node, which matters for a
// table of millions of numbers. So once a list has had runLength atoms in a row,
// those that follow are kept as runs: one token, and then one datum, for the text
// of up to runLength atoms. A call or a quoted list reads a run atom by atom,
// straight into nodes. Anything else unpacks it first.
const runLength = 256

// isPlainString reports whether a string may be part of a run, which never has an error.
func isPlainString(text string, t token) bool {
	return t.kind == tokenString && !strings.ContainsAny(text[t.span.Start:t.span.End], "\\\r\n")
}

// readRun gives each atom of a run to visit. Unless it is to be kept, the next one takes its memory.
func readRun(b *syntax.Builder, d *Datum, keep bool, visit func(*Datum)) {
	r, text := reader{b: b}, b.File.Text[:d.Span.End]
	for t := tokenAt(text, int(d.Span.Start)); t.kind != tokenEnd; t = tokenAt(text, int(t.span.End)) {
		if t.kind != tokenComment {
			visit(r.atom(t))
		}
		if !keep {
			r.forget()
		}
	}
}

// unpack returns a list's items with the atoms of each run in its place.
func unpack(b *syntax.Builder, items []*Datum) []*Datum {
	if countRuns(items) == 0 {
		return items
	}
	var all []*Datum
	for _, item := range items {
		if item.Kind == run {
			readRun(b, item, true, func(atom *Datum) { all = append(all, atom) })
		} else {
			all = append(all, item)
		}
	}
	return all
}

func countRuns(items []*Datum) (count int) {
	// A few items may have been taken off the front, so a run is only sure not to be among the first half.
	for _, item := range items[min(len(items), runLength/2):] {
		if item.Kind == run {
			count++
		}
	}
	return count
}

// startChildren makes room for the nodes of a list's items and its tail, and returns the index of the first.
func (x *expander) startChildren(items []*Datum) (first int) {
	x.children = slices.Grow(x.children, len(items)+countRuns(items)*runLength+1)
	return len(x.children)
}

// addRun adds a child for each atom of a run.
func (x *expander) addRun(d *Datum, node func(atom *Datum) syntax.NodeID) {
	readRun(x.b, d, false, func(atom *Datum) { x.children = append(x.children, node(atom)) })
}
