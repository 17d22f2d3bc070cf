package crisp

import (
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A judge says how little a repaired paragraph looks like a program.
type judge struct {
	real *expander
	// functions holds those of the real tree's first nodesSeen nodes.
	functions map[string]*lang.Global
	nodesSeen int
}

// try expands tokens into a tree of their own, and returns its cost and whether it has no error.
func (j *judge) try(tokens []token) (cost int, clean bool) {
	for t := j.real.b.Tree; j.nodesSeen < len(t.Nodes); j.nodesSeen++ {
		if n := syntax.NodeID(j.nodesSeen); t.Kind(n) == syntax.Function {
			j.functions[t.Name(t.Child(n, 0))] = arityOf(t, n)
		}
	}
	x := newExpander(syntax.NewBuilder(j.real.b.File, len(tokens)), j.real.env)
	x.globals, x.trial, x.budget = j.real.globals, true, 0
	t := x.finish(x.read(tokens, false))

	own := map[string]*lang.Global{}
	for i := range t.Nodes {
		switch n := syntax.NodeID(i); t.Kind(n) {
		case syntax.Decl:
			if name := t.Name(n); own[name] == nil {
				own[name] = nil
			}
		case syntax.Function, syntax.NamedLet:
			own[t.Name(t.Child(n, 0))] = arityOf(t, n)
		}
	}
	function := func(n syntax.NodeID) *lang.Global {
		if t.Kind(n) != syntax.Name {
			return nil
		}
		if f, declared := own[t.Name(n)]; declared {
			return f
		}
		if f := j.functions[t.Name(n)]; f != nil {
			return f
		}
		if f := x.env.Lookup(t.Name(n)); f != nil && f.Kind == lang.Function {
			return f
		}
		return nil
	}
	for n := range t.Nodes {
		cost += oddness(t, syntax.NodeID(n), function)
	}
	if diag.HasErrors(t.Diagnostics) || diag.HasErrors(resolve.Resolve(t, x.env).Diagnostics) {
		return cost + 2*veryWrong, false
	}
	return cost, true
}

func arityOf(t *syntax.Tree, function syntax.NodeID) *lang.Global {
	return &lang.Global{Parameters: make([]string, len(t.Children(t.Child(function, 1)))), Variadic: t.IsVariadic(function)}
}

// oddness is the cost of a node that is allowed, but seldom meant.
func oddness(t *syntax.Tree, n syntax.NodeID, function func(syntax.NodeID) *lang.Global) (cost int) {
	children := t.Children(n)
	switch t.Kind(n) {
	case syntax.Call:
		cost += callOddness(t, n, function)
		children = children[1:]
	case syntax.Program:
		children = append(children, syntax.None)
		fallthrough
	case syntax.Body, syntax.Sequence:
		for _, item := range children[:len(children)-1] {
			if len(t.Children(item)) == 0 {
				cost += unlikely // it has no effect
			}
		}
	case syntax.Or:
		if !strings.HasPrefix(t.File.Slice(t.Span(n)), "(or") {
			cost += 2 * odd // a clause of `cond` with no body
		}
	case syntax.If:
		if t.Has(children[2], syntax.Generated) {
			cost += odd
		}
	}
	for _, child := range children {
		if function(child) != nil {
			cost += 2 * odd // it is named, but not called
		}
	}
	return cost
}

func callOddness(t *syntax.Tree, call syntax.NodeID, function func(syntax.NodeID) *lang.Global) int {
	callee, arguments := t.Call(call)
	switch f := function(callee); {
	case f != nil && !f.Accepts(len(arguments)):
		if last := len(arguments) - 1; last >= 0 && isCutShort(t, arguments[last]) {
			return odd // one cut explains this call and the one inside it
		}
		return veryWrong
	case f != nil && f.Variadic && f.Name != "print" && len(arguments) < 2, f == nil && t.Kind(callee) == syntax.Name:
		return odd
	case f != nil:
		return 0
	case t.Kind(callee) == syntax.Call, t.Kind(callee) == syntax.Lambda:
		return unlikely
	default:
		return veryWrong
	}
}

// isCutShort reports whether a node is a list that only a repair closes.
func isCutShort(t *syntax.Tree, n syntax.NodeID) bool {
	text := t.File.Slice(t.Span(n))
	return strings.HasPrefix(text, "(") && !strings.HasSuffix(text, ")")
}
