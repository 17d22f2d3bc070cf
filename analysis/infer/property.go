package infer

import (
	"slices"

	"lectern/analysis/syntax"
)

// This file gives `object.name` its type: the union of the members that it can find.
//
//	class Shape { init() { this.size = 1; } describe() { print this.size; } }
//	class Label < Shape { init() { this.size = "big"; } }
//	print Shape().size;
//
// In the last line the object is exactly a Shape, so size is a number. In describe,
// `this` may be a Label, which has its own size. Then, as for an object of unknown
// class, any member that is named size counts: here a number or a string.

// A lookup says which members a Get or a Super can find.
type lookup struct {
	finds finds
	// nearest starts the chain of members in the object's class and above it.
	nearest *Member
}

type finds uint8

const (
	anything       finds = iota // also members that are defined outside the tree
	anyOfItsName                // any of the tree's members of that name
	methodOrFields              // the chain's method or its fields, or an external field
	methodOnly                  // the chain's method, as for `super`
)

func (r *Result) lookupOf(n syntax.NodeID, object Type) lookup {
	name := r.tree.Symbol(r.tree.Child(n, 1))
	if name == 0 || r.Open {
		return lookup{finds: anything}
	}
	isSuper := r.tree.Kind(n) == syntax.Super
	class := r.receiverOf(n, object)
	if class == nil || class.MayHaveMore {
		return lookup{finds: anyOfItsName}
	}
	nearest, below := r.nearest(class, name)
	switch {
	case isSuper:
		return lookup{methodOnly, nearest}
	case !object.Exact && (below || r.properties[name].inUncertainClass):
		return lookup{finds: anyOfItsName} // the object may be of a subclass that has its own
	default:
		return lookup{methodOrFields, nearest}
	}
}

// IsMissing reports whether nothing defines the property that a Get or a Super looks for.
func (r *Result) IsMissing(n syntax.NodeID) bool {
	_ = r.Of(n) // waits for the mark, which is set with the type
	if !r.mayBeMissing[n] {
		return false
	}
	object, name := r.tree.Pair(n)
	p := &r.properties[r.tree.Symbol(name)]
	switch l := r.lookupOf(n, r.Of(object)); l.finds {
	case anything:
		return false
	case anyOfItsName:
		return p.first == p.end
	case methodOnly:
		return l.nearest == nil || l.nearest.method == nil
	default:
		return l.nearest == nil && !mayBeSetOn(r.Receiver(n), r.external(p))
	}
}

// MayRunGetter reports whether a Get or a Super may run code.
func (r *Result) MayRunGetter(n syntax.NodeID) bool {
	return r.properties[r.tree.Symbol(r.tree.Child(n, 1))].hasGetter
}

// mayBeSetOn reports whether any of some external members may be a field of a class's instance.
func mayBeSetOn(class *Class, external []Member) bool {
	const mostCompared = 16 // keeps the time linear
	return len(external) > mostCompared || slices.ContainsFunc(external, func(m Member) bool {
		return m.Class == nil || m.Class.MayHaveMore || m.Class.Inherits(class) || class.Inherits(m.Class)
	})
}

// property returns the type of a Get or a Super.
func (in *inferrer) property(n syntax.NodeID) Type {
	object, name := in.tree.Pair(n)
	p := &in.properties[in.tree.Symbol(name)]
	l := in.lookupOf(n, in.of(object))
	if l.finds == anything {
		return in.unknown
	}
	if l.finds == anyOfItsName && p.first < p.end {
		return in.ofMembers(&p.all, p.first, p.end)
	}
	if l.finds == methodOnly || l.nearest == nil {
		in.mayBeMissing[n] = true
	}
	var t Type
	if l.nearest != nil && l.nearest.method != nil {
		t = in.valueOf(l.nearest.method.Definition)
	}
	if l.finds == methodOrFields {
		t = join(t, in.ofFields(l.nearest))
		if p.first < p.internal {
			t = join(t, in.ofMembers(&p.external, p.first, p.internal))
		}
	}
	if t.Kinds == 0 {
		return in.unknown // it fails, and one warning is enough
	}
	return t
}

// ofMembers returns the union of what Members[first:end] hold.
func (in *inferrer) ofMembers(memo *Type, first, end int32) Type {
	return in.memoized(memo, func() (t Type) {
		for i := first; i < end; i++ {
			t = join(t, in.valueOf(in.Members[i].Definition))
		}
		return t
	})
}

// ofFields returns the type of the fields among a member and those above it.
func (in *inferrer) ofFields(m *Member) Type {
	if m == nil || m.field == nil {
		return Type{}
	}
	return in.memoized(&m.fields, func() Type {
		t := in.ofFields(m.above)
		if m.IsMethod {
			return t
		}
		return join(t, in.valueOf(m.Definition))
	})
}
