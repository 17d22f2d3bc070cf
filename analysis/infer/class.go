package infer

import (
	"iter"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A Class is a class declaration.
type Class struct {
	Node syntax.NodeID
	// Super is nil if there is no superclass, or if it is not known.
	Super *Class
	// Vague means that the class may have members that nobody can list: it, or one
	// above it, has broken text or a superclass that is not known.
	Vague bool

	// Classes are ranked so that each is directly followed by all that inherit
	// from it, up to but not including the rank end.
	rank, end int32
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
	if r.tree.Kind(n) != syntax.Super {
		return r.classOfInstance(r.Of(r.tree.Child(n, 0)))
	}
	if class := r.Class(r.names.Bindings[r.names.Of[n]].Owner); class != nil {
		return class.Super
	}
	return nil
}

func (r *Result) classOfInstance(t Type) *Class {
	if t.Decl == syntax.None || !t.CanBe(lang.InstanceType) {
		return nil
	}
	return r.Class(t.Decl)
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

// linkClasses finds the superclasses and ranks the classes.
func (in *inferrer) linkClasses() {
	in.classes = make(map[syntax.NodeID]*Class, len(in.Classes))
	for i := range in.Classes {
		class := &in.Classes[i]
		class.Vague = in.tree.Has(class.Node, syntax.Damaged)
		if name := in.tree.Child(class.Node, 1); name != syntax.None {
			// Only a class further up counts, which rules out cycles.
			class.Super = in.Class(in.onlyStore(name))
			class.Vague = class.Vague || class.Super == nil || class.Super.Vague
		}
		class.end, in.classes[class.Node] = 1, class
	}
	// Until a class is ranked, its end is the size of its family.
	for i := len(in.Classes) - 1; i >= 0; i-- {
		if class := &in.Classes[i]; class.Super != nil {
			class.Super.end += class.end
		}
	}
	var ranked int32
	for i := range in.Classes {
		class, next := &in.Classes[i], &ranked
		if class.Super != nil {
			next = &class.Super.end
		}
		class.rank = *next
		*next += class.end
		class.end = class.rank + 1
	}
}

// onlyStore returns the store whose value a Name must have, or None. Unlike a
// type, it does not depend on what the classes hold.
func (in *inferrer) onlyStore(name syntax.NodeID) syntax.NodeID {
	id := in.names.Of[name]
	switch b := &in.names.Bindings[id]; {
	case in.isVolatile(id):
		return syntax.None
	case in.reaching[name] != syntax.None:
		return in.reaching[name]
	case b.Is(resolve.Assigned) || b.Kind != lang.Class || in.variables[id].native != nil:
		return syntax.None
	default:
		return b.Owner
	}
}
