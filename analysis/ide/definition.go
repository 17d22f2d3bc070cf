package ide

import (
	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// Definition returns the names that declare the one at an offset: one, or for a
// property of an unknown object, each that it may be. `this` leads to its class
// and `super` to the superclass. A location is in another file only if an
// earlier entry of the environment holds it.
func Definition(f *analysis.File, offset int) []source.Location {
	d := open(f)
	t, ok := d.targetAt(offset)
	if !ok || t.binding == 0 {
		return nil
	}
	b := &d.Names.Bindings[t.binding]
	if b.Kind == lang.Receiver {
		name, superclass, _ := d.tree.Class(d.innermost(t.path, syntax.Class))
		if b = d.Names.Binding(superclass); d.tree.Kind(t.node) == syntax.This || b == nil {
			return located(d.written(name))
		}
	}
	if outside := d.Names.Outside[t.binding]; outside != nil && b.Decl == syntax.None {
		return located(outside.Declared)
	}
	return located(d.written(b.Decl))
}

func located(l source.Location) []source.Location {
	if l.File == nil {
		return nil
	}
	return []source.Location{l}
}
