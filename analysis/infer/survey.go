package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file holds the walk that comes first. It follows the order in which code
// runs, and notes where each variable and property gets its values. A "store"
// is an Assign or a declaration.

// A variable is what is known of a binding.
type variable struct {
	holds  Type
	native *lang.Global
	// mention is the first Name that refers to it.
	mention syntax.NodeID
	// latest is the last store that the walk has passed, as an index into stores.
	latest int32
	// declared means that the walk has passed a declaration, and usedEarly that a use came first.
	declared, usedEarly bool
	// shared means that a function other than its own assigns it, so that any call may.
	shared bool
}

type store struct {
	node     syntax.NodeID
	region   int32
	previous int32 // to the same variable
	// keepsKind means that a number stays a number, and a string a string.
	keepsKind bool
}

// A region is code that runs from its start, if it runs at all: a function, a
// loop's pass, a branch, or an operand that a short circuit may skip.
type region struct {
	// cycle is the innermost region, this one included, that can run many times.
	cycle int32
	ended bool
}

type surveyor struct {
	*Result
	stores  []store
	regions []region
	// sites holds the members in the order of the text.
	sites []site

	region   int32
	function syntax.NodeID
	class    int32 // as an index into Classes
}

// A site is a member whose class is known by index, since Classes may yet move.
type site struct {
	definition, name syntax.NodeID
	symbol           syntax.Symbol
	isMethod         bool
	class            int32
}

const noClass = -1

func (s *surveyor) all(nodes []syntax.NodeID) {
	for _, n := range nodes {
		switch kind := s.tree.Kind(n); {
		case kind == syntax.Name:
			s.use(n)
		case !kind.IsLeaf():
			s.node(n)
		}
	}
}

func (s *surveyor) node(n syntax.NodeID) {
	t := s.tree
	children := t.Children(n)
	switch t.Kind(n) {
	case syntax.Assign:
		s.assign(n)
	case syntax.Var:
		s.all(children)
		s.declare(n)

	case syntax.If, syntax.And, syntax.Or:
		s.all(children[:1])
		for i := 1; i < len(children); i++ {
			s.branch(children[i])
		}
	case syntax.Error:
		s.branch(children...)
	case syntax.While:
		s.cycle(children...)
	case syntax.For:
		_, condition, step, body := t.Loop(n)
		s.all(children[:1])
		s.cycle(condition, body, step)
	case syntax.Repeat:
		_, test, step, body := t.Loop(n)
		s.all(children[:1])
		s.cycle(body, step, test)
		s.variables[s.names.Of[t.Child(children[0], 0)]].shared = true // the loop itself assigns it

	case syntax.Function:
		s.declare(n)
		s.body(n)
	case syntax.Lambda:
		s.body(n)
	case syntax.Method:
		if t.Op(n) == syntax.Initializer {
			s.initializer = t.Symbol(t.Child(n, 0))
		}
		s.addSite(n, t.Child(n, 0), s.class)
		s.body(n)
	case syntax.NamedLet:
		s.all(children[1:2])
		s.body(n)
	case syntax.Class:
		s.declareClass(n)
	case syntax.Macro:
	default:
		s.all(children)
	}
}

func (s *surveyor) branch(nodes ...syntax.NodeID) { s.inRegion(s.regions[s.region].cycle, nodes) }

func (s *surveyor) cycle(nodes ...syntax.NodeID) { s.inRegion(int32(len(s.regions)), nodes) }

func (s *surveyor) inRegion(cycle int32, nodes []syntax.NodeID) {
	outer := s.region
	s.region = int32(len(s.regions))
	s.regions = append(s.regions, region{cycle: cycle})
	s.all(nodes)
	s.regions[s.region].ended = true
	s.region = outer
}

func (s *surveyor) body(function syntax.NodeID) {
	outer := s.function
	s.function = function
	s.cycle(s.tree.Child(function, 2))
	s.function = outer
}

// owns reports whether a binding belongs to the function that the walk is in.
func (s *surveyor) owns(b *resolve.Binding) bool {
	return s.names.Scopes[b.Scope].Function == s.function
}

func (s *surveyor) use(name syntax.NodeID) {
	id := s.names.Of[name]
	b, v := &s.names.Bindings[id], &s.variables[id]
	if !b.IsGlobal() && !b.Is(resolve.Assigned|resolve.UsedEarly) {
		return
	}
	if v.mention == syntax.None {
		v.mention = name
	}
	if !s.owns(b) || b.Space == resolve.Functions {
		return
	}
	if !v.declared && (b.IsGlobal() || s.tree.Kind(s.names.Scopes[b.Scope].Node) == syntax.Body) {
		if v.latest == 0 || s.names.Outside[id] == nil {
			s.reaching[name], v.usedEarly = name, true
			return
		}
	}
	// The latest store must have run if its region has not ended. No other can
	// have run since, unless a loop has begun.
	latest := s.stores[v.latest]
	if region := s.regions[latest.region]; !region.ended && region.cycle == s.regions[s.region].cycle {
		s.reaching[name] = latest.node
	}
}

func (s *surveyor) assign(n syntax.NodeID) {
	t := s.tree
	target := t.Unwrap(t.Child(n, 0))
	if t.Kind(target) == syntax.Name {
		s.all(t.Children(n)[1:])
		s.use(target)
		s.addStore(s.names.Of[target], n)
		return
	}
	s.all(t.Children(n))
	if t.Kind(target) == syntax.Get {
		object, name := t.Pair(target)
		class := int32(noClass)
		if t.Kind(t.Unwrap(object)) == syntax.This {
			class = s.class
		}
		s.addSite(n, name, class)
	}
}

func (s *surveyor) declare(declaration syntax.NodeID) {
	id := s.names.Of[s.tree.Child(declaration, 0)]
	s.variables[id].declared = true
	if s.names.Bindings[id].Is(resolve.Assigned) || s.names.Bindings[id].IsGlobal() {
		s.addStore(id, declaration)
	}
}

func (s *surveyor) addStore(id resolve.BindingID, n syntax.NodeID) {
	v := &s.variables[id]
	s.stores = append(s.stores, store{node: n, region: s.region, previous: v.latest, keepsKind: s.addsTo(n, id)})
	v.latest = int32(len(s.stores) - 1)
	v.shared = v.shared || !s.owns(&s.names.Bindings[id])
}

// addsTo reports whether a store has the form `x = x + ...`.
func (s *surveyor) addsTo(store syntax.NodeID, id resolve.BindingID) bool {
	t := s.tree
	sum := t.Child(store, 1)
	if t.Kind(store) != syntax.Assign || t.Op(sum) != syntax.Add {
		return false
	}
	for t.Op(sum) == syntax.Add {
		sum = t.Child(sum, 0)
	}
	return s.names.Of[sum] == id
}

func (s *surveyor) addSite(definition, name syntax.NodeID, class int32) {
	if symbol := s.tree.Symbol(name); symbol != 0 {
		s.sites = append(s.sites, site{definition, name, symbol, s.tree.Kind(definition) == syntax.Method, class})
	}
}

func (s *surveyor) declareClass(n syntax.NodeID) {
	s.all(s.tree.Children(n)[:2])
	s.declare(n)
	outer := s.class
	s.class = int32(len(s.Classes))
	s.Classes = append(s.Classes, Class{Node: n})
	s.all(s.tree.Children(n)[2:])
	s.class = outer
}
