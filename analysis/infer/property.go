package infer

import (
	"slices"

	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A reach says which members a Get or a Super can find.
type reach struct {
	// anything means members outside the tree, and any means all those of the name.
	anything, any bool
	// Otherwise they are the method in force at nearest, and unless methodsOnly,
	// the fields from there up and the external ones.
	nearest     *Member
	methodsOnly bool
}

func (r *Result) reachOf(n syntax.NodeID, object Type) reach {
	name := r.tree.Symbol(r.tree.Child(n, 1))
	isSuper := r.tree.Kind(n) == syntax.Super
	class := r.classOfInstance(object)
	if isSuper {
		class = r.Receiver(n)
	}
	if name == 0 || r.Open {
		return reach{anything: true}
	}
	if class == nil {
		return reach{any: true}
	}
	nearest, below := r.nearest(class, name)
	mayBeSubclass := !isSuper && !object.Exact
	if class.Vague || mayBeSubclass && (below || r.properties[name].vague) {
		return reach{any: true}
	}
	return reach{nearest: nearest, methodsOnly: isSuper}
}

// IsMissing reports whether nothing defines the property that a Get or a Super looks for.
func (r *Result) IsMissing(n syntax.NodeID) bool {
	p := &r.properties[r.tree.Symbol(r.tree.Child(n, 1))]
	switch reach := r.reachOf(n, r.Of(r.tree.Child(n, 0))); {
	case reach.anything:
		return false
	case reach.any:
		return p.first == p.end
	case reach.methodsOnly:
		return reach.nearest == nil || reach.nearest.method == nil
	default:
		return reach.nearest == nil && !mayBeSetOn(r.Receiver(n), r.Members[p.first:p.internal])
	}
}

// mayBeSetOn reports whether any of some external members may be a field of a class's instance.
func mayBeSetOn(class *Class, external []Member) bool {
	const mostCompared = 16
	return len(external) > mostCompared || slices.ContainsFunc(external, func(m Member) bool {
		return m.Class == nil || m.Class.Vague || m.Class.Inherits(class) || class.Inherits(m.Class)
	})
}

// property returns the type of a Get or a Super.
func (in *inferrer) property(n syntax.NodeID) Type {
	object, name := in.tree.Pair(n)
	p := &in.properties[in.tree.Symbol(name)]
	reach := in.reachOf(n, in.of(object))
	if reach.anything {
		return in.unknown
	}
	if reach.any {
		return in.ofMembers(&p.all, p.first, p.end)
	}
	var t Type
	if reach.nearest != nil && reach.nearest.method != nil {
		t = declared(lang.FunctionType, reach.nearest.method.Definition)
	}
	if !reach.methodsOnly {
		t = join(t, in.ofFields(reach.nearest))
		if p.first < p.internal {
			t = join(t, in.ofMembers(&p.external, p.first, p.internal))
		}
	}
	if t.Kinds == 0 {
		return in.unknown
	}
	return t
}

func (in *inferrer) ofMembers(memo *Type, first, end int32) Type {
	return in.once(memo, func() (t Type) {
		for i := first; i < end; i++ {
			t = join(t, in.stored(in.Members[i].Definition))
		}
		return t
	})
}

// ofFields returns the type of the fields among a member and those above it.
func (in *inferrer) ofFields(m *Member) Type {
	if m == nil || m.field == nil {
		return Type{}
	}
	return in.once(&m.fields, func() Type {
		t := in.ofFields(m.above)
		if m.IsMethod {
			return t
		}
		return join(t, in.stored(m.Definition))
	})
}
