package infer

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A Member is one place that defines a property: a method, or an assignment to a field.
type Member struct {
	// Name is the Property node, and Definition is the Method or the Assign.
	Name, Definition syntax.NodeID
	// Class is nil for a field of an object whose class is not known.
	Class    *Class
	IsMethod bool
	// External marks a field that is assigned on another object than `this`.
	External bool

	// above is the member of the same name that comes before this one in its
	// class, or else the last in the nearest superclass that has one.
	above *Member
	// Of this member and those above: the method in force, the first field, and
	// what the fields hold.
	method, field *Member
	fields        Type
}

// A property is what is known of all the members of one name. They are a range
// of Members: first the external ones, then the others by the rank of their class.
type property struct {
	first, internal, end     int32
	firstStretch, endStretch int32
	// vague means that a vague class has one, which may be below any other class.
	vague bool
	// What the external members hold, and what all do.
	external, all Type
}

// A stretch is a run of class ranks that share their nearest member of some
// name. With them, a lookup costs no more in a long chain of classes than in a short one.
type stretch struct {
	from    int32
	nearest *Member
}

// Named returns all the members of a name.
func (r *Result) Named(name syntax.Symbol) []Member {
	p := &r.properties[name]
	return r.Members[p.first:p.end]
}

// PropertyNames yields each name that some member has.
func (r *Result) PropertyNames() iter.Seq[syntax.Symbol] {
	return func(yield func(syntax.Symbol) bool) {
		for i := 0; i < len(r.Members); {
			name := r.tree.Symbol(r.Members[i].Name)
			if !yield(name) {
				return
			}
			i += len(r.Named(name))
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
// that is in force, or else the first assignment to the field, or else nil.
func (r *Result) Lookup(class *Class, name syntax.Symbol) *Member {
	if nearest, _ := r.nearest(class, name); nearest != nil {
		return cmp.Or(nearest.method, nearest.field)
	}
	p := &r.properties[name]
	for i := p.first; i < p.internal; i++ {
		if member := &r.Members[i]; member.Class != nil && class.Inherits(member.Class) {
			return member
		}
	}
	return nil
}

// nearest returns the last member of a name in a class or else above it, and
// reports whether a class below it has one too.
func (r *Result) nearest(class *Class, name syntax.Symbol) (nearest *Member, below bool) {
	p := &r.properties[name]
	stretches := r.stretches[p.firstStretch:p.endStretch]
	next := sort.Search(len(stretches), func(i int) bool { return stretches[i].from > class.rank })
	if next > 0 {
		nearest = stretches[next-1].nearest
	}
	return nearest, next < len(stretches) && stretches[next].from < class.end
}

// indexMembers sorts the members by name, and links those of each name.
func (r *Result) indexMembers(sites []site) {
	r.properties = make([]property, len(r.tree.Names))
	rank := func(s site) int32 {
		if s.class == noClass {
			return -1
		}
		return r.Classes[s.class].rank
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(rank(a), rank(b)) })
	for _, s := range sites {
		r.properties[s.symbol].end++
	}
	var total int32
	for i := range r.properties {
		p := &r.properties[i]
		count := p.end
		p.first, p.internal, p.end = total, total, total
		total += count
	}
	r.Members = make([]Member, len(sites))
	for _, s := range sites {
		m := Member{Name: s.name, Definition: s.definition, IsMethod: s.isMethod, External: s.class == noClass}
		p := &r.properties[s.symbol]
		if m.External {
			p.internal++
		} else {
			m.Class = &r.Classes[s.class]
			p.vague = p.vague || m.Class.Vague
		}
		r.Members[p.end] = m
		p.end++
	}
	r.stretches = make([]stretch, 0, 2*len(sites))
	for name := range r.PropertyNames() {
		r.link(&r.properties[name])
	}
}

func (r *Result) link(p *property) {
	p.firstStretch = int32(len(r.stretches))
	var nearest *Member
	leaveBefore := func(rank int32) {
		for nearest != nil && nearest.Class.end <= rank {
			r.stretches = append(r.stretches, stretch{nearest.Class.end, nearest.above})
			nearest = nearest.above
		}
	}
	for i := p.internal; i < p.end; i++ {
		m := &r.Members[i]
		leaveBefore(m.Class.rank)
		if m.above = nearest; nearest != nil {
			m.method, m.field = nearest.method, nearest.field
		}
		if m.IsMethod {
			m.method = m
		} else if m.field == nil {
			m.field = m
		}
		nearest = m
		r.stretches = append(r.stretches, stretch{m.Class.rank, m})
	}
	leaveBefore(int32(len(r.Classes)))
	p.endStretch = int32(len(r.stretches))
}

// finishMembers adds what only the types can tell.
func (in *inferrer) finishMembers() {
	for i := range in.Members {
		m := &in.Members[i]
		if m.IsMethod {
			in.types[m.Name] = declared(lang.FunctionType, m.Definition)
		} else if m.External {
			m.Class = in.Receiver(in.tree.Unwrap(in.tree.Child(m.Definition, 0)))
		}
	}
}
