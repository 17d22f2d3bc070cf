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
		for i, n := range slices.Backward(c.around) {
			var inside syntax.NodeID // the child of n that holds the cursor
			if i+1 < len(c.around) {
				inside = c.around[i+1]
			}
			for name := range d.declaredBy(n, c.offset) {
				id := d.Names.Of[name]
				if id != 0 && d.isWritten(name) && d.isVisible(&d.Names.Bindings[id], name, inside, c) && !yield(id) {
					return
				}
			}
		}
	}
}

func (d document) isVisible(b *resolve.Binding, name, inside syntax.NodeID, c cursor) bool {
	switch {
	case b.Owner == inside && d.tree.Kind(inside) == syntax.Var && d.innermost(c.around, syntax.Var, syntax.Lambda, syntax.MacroUse) == inside:
		return false // it has no value yet, and no function puts the use off
	case b.IsGlobal():
		return !d.Language.Rules.DeclareBeforeCall || d.tree.Span(name).Start < c.offset
	default:
		return b.VisibleFrom <= c.offset
	}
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
		before := d.countStartingBefore(parts, offset)
		for i := range parts {
			if i < before {
				i = before - 1 - i
			}
			if !d.yieldDeclared(parts[i], yield) {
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
