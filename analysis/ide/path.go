package ide

import (
	"slices"
	"sort"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A path is a chain of nodes from the root down.
type path []syntax.NodeID

// up returns the node this many levels above the last, or None.
func (p path) up(levels int) syntax.NodeID {
	if levels < 0 || levels >= len(p) {
		return syntax.None
	}
	return p[len(p)-1-levels]
}

// walkTouching visits the path to each node that touches a span, parents first.
// It skips the children of a node for which visit returns false. The path is
// valid only during the call.
func (d document) walkTouching(span source.Span, visit func(path) bool) {
	var p path
	var walk func(n syntax.NodeID, expanded bool)
	walk = func(n syntax.NodeID, expanded bool) {
		p = append(p, n)
		if visit(p) {
			expanded = expanded || d.tree.Kind(n) == syntax.MacroUse
			children := d.tree.Children(n)
			if !expanded && d.holdsItems(n) {
				children = children[d.countEndingBefore(children, span.Start):]
				children = children[:d.countStartingBefore(children, span.End+1)]
			}
			for _, child := range children {
				if s := d.tree.Span(child); child != syntax.None && s.Start <= span.End && span.Start <= s.End {
					walk(child, expanded)
				}
			}
		}
		p = p[:len(p)-1]
	}
	walk(d.tree.Root, false)
}

// holdsItems reports whether a node is a list of statements or definitions.
// Outside macro expansions these are in the order of the text.
func (d document) holdsItems(n syntax.NodeID) bool {
	kind := d.tree.Kind(n)
	return kind == syntax.Program || kind == syntax.Block || kind == syntax.Body
}

func (d document) countEndingBefore(items []syntax.NodeID, offset int32) int {
	return sort.Search(len(items), func(i int) bool { return d.tree.Span(items[i]).End >= offset })
}

func (d document) countStartingBefore(items []syntax.NodeID, offset int32) int {
	return sort.Search(len(items), func(i int) bool { return d.tree.Span(items[i]).Start >= offset })
}

// pathTo returns the path to the smallest node with text of its own that covers a span.
func (d document) pathTo(span source.Span) path {
	best := path{d.tree.Root}
	// The first nodes of best, this many, are still those of the walk's path. Copying
	// only the rest keeps the time linear in a deep tree.
	shared := 0
	d.walkTouching(span, func(p path) bool {
		n := p.up(0)
		shared = min(shared, len(p)-1)
		if !d.tree.Span(n).Covers(span) {
			return false
		}
		size, bestSize := d.tree.Span(n).Len(), d.tree.Span(best.up(0)).Len()
		// Of nodes with one span, a child or a later sibling of the best so far takes its place.
		if d.isWritten(n) && (size < bestSize || size == bestSize && shared >= len(best)-1) {
			best, shared = append(best[:shared], p[shared:]...), len(p)
		}
		return true
	})
	return slices.Clip(best)
}

func (d document) isWritten(n syntax.NodeID) bool {
	return n != syntax.None && !d.tree.Has(n, syntax.Generated)
}

// written returns where a node stands in some text: for one that a macro made,
// that is in the template. The location has no file if there is no such place.
func (d document) written(n syntax.NodeID) source.Location {
	if d.isWritten(n) {
		return d.tree.Location(n)
	}
	origin, _ := d.tree.Origin(n)
	return origin
}

// innermost returns the last node of a path that has one of the kinds, or None.
func (d document) innermost(p path, kinds ...syntax.Kind) syntax.NodeID {
	for _, n := range slices.Backward(p) {
		if slices.Contains(kinds, d.tree.Kind(n)) {
			return n
		}
	}
	return syntax.None
}
