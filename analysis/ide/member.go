package ide

import (
	"cmp"
	"slices"

	"lectern/analysis/infer"
	"lectern/analysis/syntax"
)

// classOf returns the class in which the last node of a path, a Property, is
// declared or looked up, or nil if that is not known.
func (d document) classOf(p path) *infer.Class {
	if d.tree.Kind(p.up(1)) == syntax.Method {
		class := d.Types().Class(d.innermost(p, syntax.Class))
		if class != nil && d.tree.Has(p.up(1), syntax.Static) {
			return class.Meta
		}
		return class
	}
	return d.Types().Receiver(p.up(1))
}

// membersOf returns what a property may be, in the order of the text. A field
// counts once for each class, at its first assignment.
func (d document) membersOf(t target) []*infer.Member {
	types, name := d.Types(), d.tree.Symbol(t.node)
	named := types.Named(name)
	if d.tree.Kind(t.path.up(1)) == syntax.Method {
		if i := slices.IndexFunc(named, func(m infer.Member) bool { return m.Name == t.node }); i >= 0 {
			return []*infer.Member{&named[i]}
		}
	}
	class := d.classOf(t.path)
	if class != nil {
		if member := types.Lookup(class, name); member != nil {
			return []*infer.Member{member}
		}
	}
	var members []*infer.Member
	hasField := map[*infer.Class]bool{}
	for i := range named {
		m := &named[i]
		if class != nil && !class.MayHaveMore && m.Class != nil && !m.Class.Inherits(class) {
			continue
		}
		// A class's own assignments count ahead of those from outside.
		if !m.IsMethod && (hasField[m.Class] || m.Class != nil && types.Lookup(m.Class, name) != m) {
			continue
		}
		members = append(members, m)
		hasField[m.Class] = hasField[m.Class] || !m.IsMethod
	}
	slices.SortFunc(members, func(a, b *infer.Member) int {
		return cmp.Compare(d.tree.Span(a.Name).Start, d.tree.Span(b.Name).Start)
	})
	return members
}

// introducer returns the highest class, from this one up, that has a property.
func (d document) introducer(class *infer.Class, name syntax.Symbol) *infer.Class {
	for class.Super != nil && d.Types().Lookup(class.Super, name) != nil {
		class = class.Super
	}
	return class
}

// nearestFirst returns a class's members: its own, those of each class above, and last its initializer.
func (d document) nearestFirst(class *infer.Class) []*infer.Member {
	members := slices.Collect(d.Types().MembersOf(class))
	// The initializer is seldom called by its name.
	group := func(m *infer.Member) int {
		if d.kindOfMember(m) == Constructor {
			return 1
		}
		return 0
	}
	// A class stands below its superclass in the text, so the later class is the nearer.
	slices.SortFunc(members, func(a, b *infer.Member) int {
		return cmp.Or(
			cmp.Compare(group(a), group(b)),
			cmp.Compare(d.tree.Span(b.Class.Node).Start, d.tree.Span(a.Class.Node).Start),
			cmp.Compare(d.tree.Span(a.Name).Start, d.tree.Span(b.Name).Start))
	})
	return members
}

func (d document) hasUnknownAncestor(class *infer.Class) bool {
	for class.Super != nil {
		class = class.Super
	}
	return d.tree.Child(class.Node, 1) != syntax.None
}
