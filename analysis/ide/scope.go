package ide

import (
	"iter"
	"slices"

	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// visibleBindings yields the file's bindings that may be in scope at a cursor,
// nearest first. So of those that share a name, the first hides the others.
func (d document) visibleBindings(c cursor) iter.Seq[resolve.BindingID] {
	return func(yield func(resolve.BindingID) bool) {
		for _, n := range slices.Backward(c.around) {
			for name := range d.declaredBy(n, c.offset) {
				id := d.Names.Of[name]
				b := &d.Names.Bindings[id]
				if id == 0 || !d.isWritten(name) || !b.IsVisibleAt(c.offset) || d.isInOwnValue(b, c) {
					continue
				}
				if !yield(id) {
					return
				}
			}
		}
	}
}

// isInOwnValue reports whether a cursor is in the initializer of a variable, which
// has no value there. In a function inside the initializer it will have one.
func (d document) isInOwnValue(b *resolve.Binding, c cursor) bool {
	return d.tree.Kind(b.Owner) == syntax.Var && d.innermost(c.around, syntax.Var, syntax.Lambda, syntax.MacroUse) == b.Owner
}

// declaredBy yields the Decls of the scope that a node opens, nearest to an offset first.
func (d document) declaredBy(n syntax.NodeID, offset int32) iter.Seq[syntax.NodeID] {
	return func(yield func(syntax.NodeID) bool) {
		t := d.tree
		var parts []syntax.NodeID
		switch t.Kind(n) {
		case syntax.Function, syntax.Lambda, syntax.Method, syntax.Macro:
			_, parts, _ = t.Function(n)
		case syntax.Let, syntax.NamedLet:
			name, vars, _ := t.Let(n)
			parts = append([]syntax.NodeID{name}, vars...)
		case syntax.For, syntax.Repeat:
			parts = t.Children(n)[:1]
		case syntax.Program, syntax.Block, syntax.Body:
			parts = t.Children(n)
		}
		// First those above the offset, going up, and then those below it, going down.
		above := d.countStartingBefore(parts, offset)
		for _, part := range slices.Backward(parts[:above]) {
			if !d.yieldDeclared(part, yield) {
				return
			}
		}
		for _, part := range parts[above:] {
			if !d.yieldDeclared(part, yield) {
				return
			}
		}
	}
}

func (d document) yieldDeclared(n syntax.NodeID, yield func(syntax.NodeID) bool) bool {
	switch d.tree.Kind(n) {
	case syntax.Decl:
		return yield(n)
	case syntax.Var, syntax.Function, syntax.Extern, syntax.Macro, syntax.Class:
		return yield(d.tree.Child(n, 0))
	case syntax.Sequence, syntax.MacroUse, syntax.Error:
		for _, child := range d.tree.Children(n) {
			if !d.yieldDeclared(child, yield) {
				return false
			}
		}
	}
	return true
}
