package repair

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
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
	Names  *resolve.Result
	Errors []diag.Diagnostic // the parser's and the resolver's
	// OutOfScope counts the undefined names that an earlier scope declares.
	OutOfScope int
	// Unreachable counts the blocks with code that no run can reach.
	Unreachable int
	// EndlessRecursions counts the functions that would always call themselves.
	EndlessRecursions int
}

// Examine resolves a trial's tree, and gathers the evidence in it.
func Examine(t *syntax.Tree, env *lang.Environment) Evidence {
	names := resolve.Resolve(t, env)
	e := Evidence{Names: names, Errors: diag.OnlyErrors(slices.Concat(t.Diagnostics, names.Diagnostics))}
	// The walk follows the text, so it meets a declaration before the uses after it.
	isDeclared := make([]bool, len(t.Names))
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		switch parts := t.Children(n); t.Kind(n) {
		case syntax.Decl:
			isDeclared[t.Symbol(n)] = true
		case syntax.Name:
			if isDeclared[t.Symbol(n)] && names.IsUndefined(names.Of[n]) {
				e.OutOfScope++
				isDeclared[t.Symbol(n)] = false // count each name once
			}
		case syntax.Block:
			if len(parts) > 1 && slices.ContainsFunc(parts[:len(parts)-1], func(s syntax.NodeID) bool { return !exits(t, s).CanComplete() }) {
				e.Unreachable++
			}
		case syntax.Function:
			if name, _, body := t.Function(n); names.Of[name] != 0 && alwaysCalls(t, names, body, names.Of[name]) {
				e.EndlessRecursions++
			}
		}
		return t.Kind(n) != syntax.Error // the scopes in broken text say nothing
	})
	return e
}

// alwaysCalls reports whether a body calls a function outside all branches, and after none that may leave it.
func alwaysCalls(t *syntax.Tree, names *resolve.Result, body syntax.NodeID, function resolve.BindingID) (calls bool) {
	mayHaveLeft := false
	t.Walk(body, func(n syntax.NodeID) bool {
		switch t.Kind(n) {
		case syntax.Call:
			calls = calls || !mayHaveLeft && names.Of[t.Child(n, 0)] == function
		case syntax.If, syntax.And, syntax.Or, syntax.While, syntax.For, syntax.Switch, syntax.Function, syntax.Lambda, syntax.Class, syntax.Macro, syntax.Error:
			mayHaveLeft = mayHaveLeft || exits(t, n).CanJump()
			return false // what it holds may not run
		}
		return true
	})
	return calls
}

func exits(t *syntax.Tree, statement syntax.NodeID) syntax.Exits {
	return t.Exits(statement, func(syntax.NodeID) {})
}

// Functions gives a trial an environment in which a part of a file means what it does in the whole.
type Functions struct {
	env  *lang.Environment
	seen int // items
	// latest holds the last declaration of each Symbol, and declared what trials have asked of those.
	latest   []syntax.NodeID
	declared map[syntax.NodeID]*lang.Global
}

// SoFar returns the file's environment, with the functions among the items that its tree has by now.
func (f *Functions) SoFar(base *lang.Environment, b *syntax.Builder, items []syntax.NodeID) *lang.Environment {
	if f.env == nil {
		f.declared = map[syntax.NodeID]*lang.Global{}
		f.env = base.WithLookup(func(name string) *lang.Global { return f.lookup(b, name) })
	}
	f.latest = append(f.latest, make([]syntax.NodeID, len(b.Names)-len(f.latest))...)
	for _, n := range items[f.seen:] {
		if kind := b.Kind(n); kind == syntax.Function || kind == syntax.Extern {
			f.latest[b.Symbol(b.Child(n, 0))] = n
		}
	}
	f.seen = len(items)
	return f.env
}

func (f *Functions) lookup(b *syntax.Builder, name string) *lang.Global {
	symbol := b.Find(name)
	if symbol == 0 || int(symbol) >= len(f.latest) || f.latest[symbol] == syntax.None {
		return nil
	}
	n := f.latest[symbol]
	if f.declared[n] == nil {
		f.declared[n] = lang.Declared(b.Tree, n)
	}
	return f.declared[n]
}
