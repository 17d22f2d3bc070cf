package repair

import (
	"lectern/analysis/diag"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// Evidence counts the things in a trial's tree that authors seldom mean. It tells
// apart the places for a missing bracket, where the grammar allows many:
//
//	fun half(n) {
//	  var h = n / 2;     a `}` here leaves `h` out of scope, and `return` outside a function
//	  return h;          a `}` here leaves nothing odd
//	  print half(4);     a `}` here leaves code after a `return`
type Evidence struct {
	Errors int // the resolver's
	// OutOfScope counts the undefined names that an earlier scope declares.
	OutOfScope int
	// Unreachable counts the blocks with code that no run can reach.
	Unreachable int
	// EndlessRecursions counts the functions that would always call themselves.
	EndlessRecursions int
}

// Examine gathers the evidence in a resolved tree.
func Examine(t *syntax.Tree, names *resolve.Result) (e Evidence) {
	for _, d := range names.Diagnostics {
		if d.Severity == diag.Error {
			e.Errors++
		}
	}
	// The walk follows the text, so it meets a declaration before the uses after it.
	isDeclared := make([]bool, len(t.Names))
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		switch t.Kind(n) {
		case syntax.Decl:
			isDeclared[t.Symbol(n)] = true
		case syntax.Name:
			if isDeclared[t.Symbol(n)] && names.IsUndefined(names.Of[n]) {
				e.OutOfScope++
				isDeclared[t.Symbol(n)] = false // count each name once
			}
		case syntax.Block:
			if hasUnreachableCode(t, n) {
				e.Unreachable++
			}
		case syntax.Function:
			name, _, body := t.Function(n)
			if names.Of[name] != 0 && alwaysCalls(t, names, body, names.Of[name]) {
				e.EndlessRecursions++
			}
		}
		return t.Kind(n) != syntax.Error // the scopes in broken text say nothing
	})
	return e
}

func hasUnreachableCode(t *syntax.Tree, block syntax.NodeID) bool {
	statements := t.Children(block)
	for _, statement := range statements[:max(len(statements)-1, 0)] {
		if !exits(t, statement).CanComplete() {
			return true
		}
	}
	return false
}

// alwaysCalls reports whether running a node surely calls a function.
func alwaysCalls(t *syntax.Tree, names *resolve.Result, n syntax.NodeID, function resolve.BindingID) bool {
	parts := t.Children(n)
	switch t.Kind(n) {
	case syntax.Function, syntax.Lambda, syntax.Class, syntax.Macro, syntax.Error:
		return false
	case syntax.If, syntax.And, syntax.Or, syntax.While, syntax.For:
		parts = parts[:1] // the rest may not run
	case syntax.Call:
		if t.Kind(parts[0]) == syntax.Name && names.Of[parts[0]] == function {
			return true
		}
	}
	for _, part := range parts {
		if alwaysCalls(t, names, part, function) {
			return true
		}
		if t.Kind(n) == syntax.Block && exits(t, part).CanJump() {
			return false
		}
	}
	return false
}

func exits(t *syntax.Tree, statement syntax.NodeID) syntax.Exits {
	return t.Exits(statement, func(syntax.NodeID) {})
}
