package ide

import (
	"cmp"
	"slices"

	"lectern/analysis"
	"lectern/analysis/resolve"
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
	switch {
	case !ok:
		return nil
	case d.isProperty(t):
		var locations []source.Location
		for _, member := range d.membersOf(t) {
			locations = append(locations, d.tree.Location(member.Name))
		}
		return locations
	case d.tree.Kind(t.node) == syntax.This:
		return located(d.written(d.tree.Child(d.innermost(t.path, syntax.Class), 0)))
	case d.tree.Kind(t.node) == syntax.Super:
		return d.definitionOf(d.Names.Of[d.tree.Child(d.innermost(t.path, syntax.Class), 1)], t.span.Start)
	default:
		return d.definitionOf(t.binding, t.span.Start)
	}
}

func (d document) definitionOf(id resolve.BindingID, offset int32) []source.Location {
	b := d.declaredAt(id, offset)
	if outside := d.Names.Outside[id]; outside != nil && b.Decl == syntax.None {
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

// Implementations returns, in order, the names of what specialises the thing at
// an offset: a class's subclasses, or a method's overrides. From a use of a
// method it returns each body that may run, and from an `extern` the `def`.
func Implementations(f *analysis.File, offset int) []source.Span {
	d := open(f)
	t, ok := d.targetAt(offset)
	if !ok {
		return nil
	}
	var names []syntax.NodeID
	b := &d.Names.Bindings[t.binding]
	if d.isProperty(t) {
		names = d.overrides(t)
	} else if class := d.Types().Class(b.Owner); class != nil && !d.isReceiver(t) {
		for i := range d.Types().Classes {
			if other := &d.Types().Classes[i]; other != class && other.Inherits(class) {
				names = append(names, d.tree.Child(other.Node, 0))
			}
		}
	} else if d.tree.Kind(b.Owner) == syntax.Function && d.kindOf(b) != Parameter {
		names = append(names, b.Decl)
	}
	var spans []source.Span
	for _, name := range names {
		if l := d.written(name); l.File == d.Source {
			spans = append(spans, l.Span)
		}
	}
	slices.SortFunc(spans, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	return spans
}

func (d document) overrides(t target) []syntax.NodeID {
	types, name := d.Types(), d.tree.Symbol(t.node)
	class, holder := d.classOf(t.path), d.tree.Kind(t.path.up(1))
	var names []syntax.NodeID
	if class != nil && holder != syntax.Method {
		if method := types.Method(class, name); method != nil {
			names = append(names, method.Name)
		}
		if holder == syntax.Super || types.Of(d.tree.Child(t.path.up(1), 0)).Exact {
			return names
		}
	}
	for _, m := range types.Named(name) {
		if m.IsMethod && (class == nil || m.Class != class && m.Class.Inherits(class)) {
			names = append(names, m.Name)
		}
	}
	return names
}
