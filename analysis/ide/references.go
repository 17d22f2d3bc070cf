package ide

import (
	"cmp"
	"slices"

	"lectern/analysis"
	"lectern/analysis/infer"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// An Access says what an occurrence does with its name.
type Access uint8

// The accesses.
const (
	Reads Access = iota
	Writes
	Declares
)

// An Occurrence is one place where a name stands.
type Occurrence struct {
	Span   source.Span
	Access Access
}

// Highlights returns, in order, each occurrence of the thing at an offset. For a
// property it leaves out only those that are known to be of unrelated classes.
func Highlights(f *analysis.File, offset int) []Occurrence {
	d := open(f)
	t, ok := d.targetAt(offset)
	switch {
	case !ok:
		return nil
	case !d.isProperty(t):
		return d.bindingOccurrences(t.binding)
	}
	class, name := d.classOf(t.path), d.tree.Symbol(t.node)
	if class != nil {
		class = d.introducer(class, name)
	}
	return d.propertyOccurrences(name, class)
}

// References returns the spans of [Highlights], with or without the declarations.
// That of a field is the assignment to which [Definition] leads.
func References(f *analysis.File, offset int, withDeclarations bool) []source.Span {
	defines := map[source.Location]bool{}
	if !withDeclarations {
		for _, definition := range Definition(f, offset) {
			defines[definition] = true
		}
	}
	var spans []source.Span
	for _, occurrence := range Highlights(f, offset) {
		if withDeclarations || occurrence.Access != Declares && !defines[f.Source.At(occurrence.Span)] {
			spans = append(spans, occurrence.Span)
		}
	}
	return spans
}

func (d document) bindingOccurrences(id resolve.BindingID) []Occurrence {
	if id == 0 {
		return nil
	}
	var found []Occurrence
	note := func(n syntax.NodeID, access Access) {
		if l := d.written(n); l.File == d.Source && d.Names.Of[n] == id {
			found = append(found, Occurrence{l.Span, access})
		}
	}
	// Reading this dense table whole costs a tenth of a walk of the tree.
	for n, binding := range d.Names.Of {
		if binding != id {
			continue
		}
		switch n := syntax.NodeID(n); d.tree.Kind(n) {
		case syntax.Decl:
			note(n, Declares)
		case syntax.Name, syntax.This:
			note(n, Reads)
		case syntax.Super:
			found = append(found, Occurrence{d.tokenFrom(d.tree.Span(n).Start).Span, Reads})
		}
	}
	b := &d.Names.Bindings[id]
	if b.IsGlobal() && d.hasPrivateNamesake(b) {
		private := d.privateNames()
		found = slices.DeleteFunc(found, func(o Occurrence) bool { return private[o.Span] != 0 })
	}
	if b.Is(resolve.Assigned) {
		d.tree.Walk(d.Names.Scopes[b.Scope].Node, func(n syntax.NodeID) bool {
			note(d.assigned(n), Writes)
			return true
		})
	}
	return ordered(found)
}

// assigned returns the Name or Get that a node assigns to, or None.
func (d document) assigned(n syntax.NodeID) syntax.NodeID {
	if d.tree.Kind(n) != syntax.Assign {
		return syntax.None
	}
	return d.tree.Unwrap(d.tree.Child(n, 0))
}

// propertyOccurrences returns those that may be of a class, or all if that is nil.
func (d document) propertyOccurrences(name syntax.Symbol, class *infer.Class) []Occurrence {
	types := d.Types()
	var found []Occurrence
	note := func(property syntax.NodeID, other *infer.Class, access Access) {
		if class == nil || other == nil || class.MayHaveMore || other.MayHaveMore || other.Inherits(class) || class.Inherits(other) {
			found = append(found, Occurrence{d.tree.Span(property), access})
		}
	}
	for _, m := range types.Named(name) {
		if m.IsMethod {
			note(m.Name, m.Class, Declares)
		} else {
			note(m.Name, m.Class, Writes)
		}
	}
	d.tree.Walk(d.tree.Root, func(n syntax.NodeID) bool {
		if kind := d.tree.Kind(n); (kind == syntax.Get || kind == syntax.Super) && d.tree.Symbol(d.tree.Child(n, 1)) == name {
			note(d.tree.Child(n, 1), types.Receiver(n), Reads)
		}
		return true
	})
	return ordered(found)
}

// ordered sorts occurrences, and of those at one place keeps the strongest access.
func ordered(occurrences []Occurrence) []Occurrence {
	slices.SortFunc(occurrences, func(a, b Occurrence) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(b.Access, a.Access))
	})
	return slices.CompactFunc(occurrences, func(a, b Occurrence) bool { return a.Span == b.Span })
}
