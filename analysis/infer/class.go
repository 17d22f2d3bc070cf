package infer

import (
	"cmp"
	"iter"
	"slices"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file links classes to their superclasses, and numbers them so that a test
// for inheritance takes constant time. A class's rank is its place in a preorder
// walk of the inheritance tree, so the classes below it have the ranks that follow:
//
//	class Shape {}              rank 0, end 4
//	  class Polygon < Shape {}  rank 1, end 3
//	    class Box < Polygon {}  rank 2, end 3
//	  class Circle < Shape {}   rank 3, end 4
//
// Box inherits from Polygon because its rank is from 1 and under 3. Circle's is not.

// A Class is a class declaration. Where classes have members of their own, each
// has a second Class for those: its metaclass, whose only instance is the class.
type Class struct {
	Node syntax.NodeID
	// Meta is nil for a metaclass, and in a language that has none.
	Meta   *Class
	IsMeta bool
	// Super is nil if there is no superclass, or if it is not known.
	Super *Class
	// MayHaveMore means that it may have members besides those that are listed: it, or
	// a class above it, has broken text or a superclass that is not known.
	MayHaveMore bool

	// The class and those below it have the ranks from rank up to, and not including, end.
	rank, end int32
	// size counts them.
	size int32
}

// Inherits reports whether c is ancestor or is below it.
func (c *Class) Inherits(ancestor *Class) bool {
	return ancestor.rank <= c.rank && c.rank < ancestor.end
}

// Class returns the class that a Class node declares, or nil for another node.
// For a class or an instance, the node is the type's Decl.
func (r *Result) Class(n syntax.NodeID) *Class { return r.classes[n] }

// Receiver returns the class in which a Get or a Super looks for its property,
// or nil if that is not known. It needs no Property, so it serves half-typed text.
func (r *Result) Receiver(n syntax.NodeID) *Class {
	return r.receiverOf(n, r.Of(r.tree.Child(n, 0)))
}

func (r *Result) receiverOf(n syntax.NodeID, object Type) *Class {
	class := r.ClassOf(object)
	if class != nil && r.tree.Kind(n) == syntax.Super {
		return class.Super
	}
	return class
}

// ClassOf returns the class that has the members of a value, or nil if that is not known.
func (r *Result) ClassOf(t Type) *Class {
	if t.Decl == syntax.None || !t.CanBe(lang.InstanceType|lang.ClassType) {
		return nil
	}
	class := r.Class(t.Decl)
	if class != nil && t.CanBe(lang.ClassType) {
		return class.Meta
	}
	return class
}

// MembersOf yields what [Result.Lookup] finds in a class for each name that it has.
func (r *Result) MembersOf(class *Class) iter.Seq[*Member] {
	return func(yield func(*Member) bool) {
		for name := range r.PropertyNames() {
			if member := r.Lookup(class, name); member != nil && !yield(member) {
				return
			}
		}
	}
}

// linkClasses finds the superclasses.
func (in *inferrer) linkClasses() {
	in.classes = make(map[syntax.NodeID]*Class, len(in.Classes))
	for i := range in.Classes {
		class := &in.Classes[i]
		if class.IsMeta {
			in.Classes[i-1].linkMeta(class)
			continue
		}
		class.MayHaveMore = in.tree.Has(class.Node, syntax.Damaged)
		if _, superclass, _ := in.tree.Class(class.Node); superclass != syntax.None {
			// The map holds only the classes further up the text, which rules out cycles.
			class.Super = in.Class(in.onlyDefinition(superclass))
			class.MayHaveMore = class.MayHaveMore || class.Super == nil || class.Super.MayHaveMore
		}
		in.classes[class.Node] = class
	}
}

// linkMeta gives a class its metaclass, which inherits from that of the superclass.
func (c *Class) linkMeta(meta *Class) {
	c.Meta, meta.MayHaveMore = meta, c.MayHaveMore
	if c.Super != nil {
		meta.Super = c.Super.Meta
	}
}

// rankClasses numbers the classes. It needs no recursion, since a class stands
// below its superclass in the text.
func (r *Result) rankClasses() {
	// From the bottom up, count each class with those below it.
	for i := range slices.Backward(r.Classes) {
		class := &r.Classes[i]
		class.size++
		if class.Super != nil {
			class.Super.size += class.size
		}
	}
	// From the top down, give each class the next free ranks in its superclass's range. A range
	// ends where they start, so it grows to its size. The classes with no superclass share one.
	var top Class
	for i := range r.Classes {
		class := &r.Classes[i]
		super := cmp.Or(class.Super, &top)
		class.rank, class.end = super.end, super.end+1
		super.end += class.size
	}
}

// onlyDefinition returns the definition whose value a Name must have, or None. It
// asks for no type, since types depend on the classes being linked.
func (in *inferrer) onlyDefinition(name syntax.NodeID) syntax.NodeID {
	id := in.names.Of[name]
	switch b := &in.names.Bindings[id]; {
	case in.mayChangeInCalls(id):
		return syntax.None
	case in.reaching[name] != syntax.None:
		return in.reaching[name]
	case b.Is(resolve.Assigned) || b.Kind != lang.Class || in.variables[id].predefined != nil:
		return syntax.None
	default:
		return b.Owner
	}
}
