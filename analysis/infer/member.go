package infer

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"lectern/analysis/syntax"
)

// This file indexes the members, to answer "what does class C have under this name?"
// without climbing from C through its superclasses, which a long chain would make slow.
//
// For each name it cuts the classes' ranks (class.go) into ranges whose classes get the
// same answer. If Shape and Polygon of that file's example each declare `area`:
//
//	from rank 0   Shape.area     Shape
//	from rank 1   Polygon.area   Polygon and Box
//	from rank 3   Shape.area     Circle
//	from rank 4   nothing        all other classes
//
// A lookup is then a binary search for the class's rank.

// A Member is one place that defines a property: a method, or an assignment to a field.
type Member struct {
	// Name is the Property node, and Definition is the Method or the Assign.
	Name, Definition syntax.NodeID
	// Class is nil for a field of an object whose class is not known.
	Class    *Class
	IsMethod bool
	// External marks a field that is assigned on another object than `this`.
	External bool

	// above links the members of one name into a chain that leads to the root class.
	// It is the one before this in its class, or else the last in the nearest superclass that has one.
	above *Member
	// These sum up the chain from this member on: the method that overrides the
	// others, the highest assignment to a field, and the union of all that is assigned.
	method, field *Member
	fields        Type
}

// A memberSite is a member as the walk notes it. It has its class as an index, since
// appending to Classes may still move them.
type memberSite struct {
	definition, name   syntax.NodeID
	symbol             syntax.Symbol
	isMethod, isGetter bool
	class              int32
}

const noClass = -1

// A property is what is known of all the members of one name.
type property struct {
	// Members[first:internal] are the external ones. Members[internal:end] are the
	// others, by the rank of their class and then in the order of the text.
	first, internal, end int32
	// Its ranges are ranges[firstRange:endRange].
	firstRange, endRange int32
	// inUncertainClass means that a class has one whose superclasses are not all
	// known. That class may then be below any other.
	inUncertainClass bool
	hasGetter        bool
	// external is the union of what the external members hold, and all that of every member.
	external, all Type
}

// A rankRange gives the nearest member of some name for the classes from a rank on,
// up to where the next range starts.
type rankRange struct {
	from    int32
	nearest *Member
}

// Named returns all the members of a name.
func (r *Result) Named(name syntax.Symbol) []Member {
	p := &r.properties[name]
	r.awaitExternal(p)
	return r.Members[p.first:p.end]
}

// external returns the external members of a property.
func (r *Result) external(p *property) []Member {
	r.awaitExternal(p)
	return r.Members[p.first:p.internal]
}

// awaitExternal waits for the classes of external members, which are found last.
func (r *Result) awaitExternal(p *property) {
	if p.first < p.internal {
		r.Wait()
	}
}

// PropertyNames yields each name that some member has.
func (r *Result) PropertyNames() iter.Seq[syntax.Symbol] {
	return func(yield func(syntax.Symbol) bool) {
		for i := 0; i < len(r.Members); {
			name := r.tree.Symbol(r.Members[i].Name)
			if !yield(name) {
				return
			}
			i = int(r.properties[name].end)
		}
	}
}

// Method returns the method of this name that a class declares or inherits, or nil.
func (r *Result) Method(class *Class, name syntax.Symbol) *Member {
	if nearest, _ := r.nearest(class, name); nearest != nil {
		return nearest.method
	}
	return nil
}

// Initializer returns the method that sets up a class's instances, or nil.
func (r *Result) Initializer(class *Class) *Member { return r.Method(class, r.initializer) }

// Lookup returns what defines a property of a class's instances: the method
// that it declares or inherits, or else the first assignment to the field, or else nil.
func (r *Result) Lookup(class *Class, name syntax.Symbol) *Member {
	if nearest, _ := r.nearest(class, name); nearest != nil {
		return cmp.Or(nearest.method, nearest.field)
	}
	external := r.external(&r.properties[name])
	for i := range external {
		if member := &external[i]; member.Class != nil && class.Inherits(member.Class) {
			return member
		}
	}
	return nil
}

// nearest returns the last member of a name in a class or else above it, and
// reports whether a class below it has one too.
func (r *Result) nearest(class *Class, name syntax.Symbol) (nearest *Member, below bool) {
	p := &r.properties[name]
	ranges := r.ranges[p.firstRange:p.endRange]
	next := sort.Search(len(ranges), func(i int) bool { return ranges[i].from > class.rank })
	if next > 0 {
		nearest = ranges[next-1].nearest
	}
	return nearest, next < len(ranges) && ranges[next].from < class.end
}

// indexMembers sorts the members by name and then by rank, and makes the ranges of each name.
func (r *Result) indexMembers(sites []memberSite) {
	rank := func(s memberSite) int32 {
		if s.class == noClass {
			return -1
		}
		return r.Classes[s.class].rank
	}
	slices.SortStableFunc(sites, func(a, b memberSite) int { return cmp.Compare(rank(a), rank(b)) })

	// A counting sort by name: count each name's members, reserve their room, and put them in it.
	counts := make([]int32, len(r.tree.Names))
	for _, s := range sites {
		counts[s.symbol]++
	}
	r.properties = make([]property, len(counts))
	var reserved int32
	for symbol, count := range counts {
		r.properties[symbol] = property{first: reserved, internal: reserved, end: reserved}
		reserved += count
	}
	r.Members = make([]Member, len(sites))
	for _, s := range sites {
		m := Member{Name: s.name, Definition: s.definition, IsMethod: s.isMethod, External: s.class == noClass}
		p := &r.properties[s.symbol]
		p.hasGetter = p.hasGetter || s.isGetter
		if m.External {
			p.internal++
		} else {
			m.Class = &r.Classes[s.class]
			p.inUncertainClass = p.inUncertainClass || m.Class.MayHaveMore
		}
		r.Members[p.end] = m
		p.end++
	}

	r.ranges = make([]rankRange, 0, 2*len(sites))
	for name := range r.PropertyNames() {
		r.makeRanges(&r.properties[name])
	}
}

// makeRanges sweeps through the ranks. A range starts at each member's class, and
// another where the classes below that one end. The chain of `above` serves as the
// stack of the members whose classes the sweep is in.
func (r *Result) makeRanges(p *property) {
	p.firstRange = int32(len(r.ranges))
	var nearest *Member
	sweepTo := func(rank int32) {
		for nearest != nil && nearest.Class.end <= rank {
			r.ranges = append(r.ranges, rankRange{nearest.Class.end, nearest.above})
			nearest = nearest.above
		}
	}
	for i := p.internal; i < p.end; i++ {
		m := &r.Members[i]
		sweepTo(m.Class.rank)
		m.above = nearest
		if nearest != nil {
			m.method, m.field = nearest.method, nearest.field
		}
		if m.IsMethod {
			m.method = m
		} else if m.field == nil {
			m.field = m
		}
		nearest = m
		r.ranges = append(r.ranges, rankRange{m.Class.rank, m})
	}
	sweepTo(int32(len(r.Classes)))
	p.endRange = int32(len(r.ranges))
}

// finishMembers gives the methods' names their types, and finds the class of each
// external field, as that of p in `p.x = 1`.
func (in *inferrer) finishMembers() {
	for i := range in.Members {
		m := &in.Members[i]
		if m.IsMethod {
			in.types[m.Name] = in.valueOf(m.Definition)
		} else if m.External {
			target := in.tree.Unwrap(in.tree.Child(m.Definition, 0))
			m.Class = in.ClassOf(in.types[in.tree.Child(target, 0)])
		}
	}
}
