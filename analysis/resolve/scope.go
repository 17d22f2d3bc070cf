package resolve

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A mark is the state to return to when a scope ends.
type mark struct {
	scope ScopeID
	open  int
}

func (r *resolver) enter(n syntax.NodeID) mark {
	outer := mark{r.scope, len(r.open)}
	r.Scopes = append(r.Scopes, Scope{Parent: r.scope, Node: n, Function: r.function})
	r.scope = ScopeID(len(r.Scopes) - 1)
	return outer
}

func (r *resolver) enterFunction(n syntax.NodeID) mark {
	r.function = n
	return r.enter(n)
}

func (r *resolver) leave(outer mark) {
	for _, id := range slices.Backward(r.open[outer.open:]) {
		b := &r.Bindings[id]
		r.locals[b.Name] = b.hides
	}
	r.open, r.scope, r.function = r.open[:outer.open], outer.scope, r.Scopes[outer.scope].Function
}

func (r *resolver) add(b Binding) BindingID {
	r.Bindings = append(r.Bindings, b)
	return BindingID(len(r.Bindings) - 1)
}

// bind makes a new local in the current scope, unless the name is missing.
func (r *resolver) bind(name, owner syntax.NodeID, kind lang.NameKind, visibleFrom int32) BindingID {
	symbol := r.tree.Symbol(name)
	if symbol == 0 {
		return 0
	}
	id := r.add(Binding{
		Name: symbol, Kind: kind, Scope: r.scope, Decl: name, Owner: owner,
		visibleFrom: visibleFrom, hides: r.locals[symbol],
	})
	r.locals[symbol], r.Of[name] = id, id
	r.open = append(r.open, id)
	return id
}

// bindParameter is bind for a list in which no name may be twice.
func (r *resolver) bindParameter(name, owner syntax.NodeID, kind lang.NameKind, visibleFrom int32) {
	if earlier := r.inThisScope(name); earlier != 0 {
		r.reportDuplicate(r.rules.DuplicateParameter, name, earlier)
	}
	r.bind(name, owner, kind, visibleFrom)
}

func (r *resolver) bindReceiver(owner syntax.NodeID) BindingID {
	r.Of[owner] = r.add(Binding{Kind: lang.Receiver, Scope: r.scope, Owner: owner})
	return r.Of[owner]
}

// bindPausedLocals makes a paused call's variables visible in the whole text. Their
// scope is left at once, without unbinding them, so the text's own declarations are global.
func (r *resolver) bindPausedLocals() {
	if len(r.env.Locals) == 0 {
		return
	}
	outer := r.enter(r.tree.Root)
	byName := map[string]BindingID{}
	for _, name := range r.env.Locals {
		id := r.add(Binding{Kind: lang.Variable, Flags: Paused | Assigned | Captured, Scope: r.scope})
		r.Paused, byName[name] = append(r.Paused, id), id
	}
	for symbol, name := range r.tree.Names {
		if id := byName[name]; id != 0 {
			r.locals[symbol], r.Bindings[id].Name = id, syntax.Symbol(symbol)
		}
	}
	r.this, r.super = byName["this"], byName["super"]
	r.leave(outer)
}

func (r *resolver) inThisScope(name syntax.NodeID) BindingID {
	if id := r.locals[r.tree.Symbol(name)]; id != 0 && r.Bindings[id].Scope == r.scope {
		return id
	}
	return 0
}

// hoist makes a Body's definition visible from the Body's start.
func (r *resolver) hoist(declaration syntax.NodeID) {
	name := r.tree.Child(declaration, 0)
	if earlier := r.inThisScope(name); earlier != 0 {
		r.Of[name] = earlier
		r.Bindings[earlier].Flags |= Assigned
		r.writes++
		return
	}
	kind := lang.Function
	if r.tree.Kind(declaration) == syntax.Var {
		kind = lang.Variable
	}
	if id := r.bind(name, declaration, kind, r.tree.Span(r.Scopes[r.scope].Node).Start); id != 0 {
		r.Bindings[id].Flags |= pending
	}
}

// declare returns the binding that a declaration makes. As in the book, a local is
// pending until define is called, so that its own initializer cannot read it.
func (r *resolver) declare(declaration syntax.NodeID, kind lang.NameKind) BindingID {
	name := r.tree.Child(declaration, 0)
	if r.Of[name] != 0 || r.tree.Symbol(name) == 0 {
		return r.Of[name] // hoisted, or missing
	}
	if r.scope == GlobalScope {
		id := r.global(SpaceOf(r.env.Language, kind), r.tree.Symbol(name))
		if b := &r.Bindings[id]; b.Decl == syntax.None {
			b.Decl, b.Owner, b.Kind = name, declaration, kind
		} else if b.Is(Constant) || r.tree.Op(declaration) == syntax.Const {
			r.reportDuplicate(diag.DuplicateVariable, name, id)
		} else {
			b.Flags |= Assigned
		}
		r.Of[name] = id
		return id
	}
	if earlier := r.inThisScope(name); earlier != 0 {
		r.reportDuplicate(diag.DuplicateVariable, name, earlier)
	}
	id := r.bind(name, declaration, kind, r.tree.Span(name).End)
	r.Bindings[id].Flags |= pending
	return id
}

func (r *resolver) define(id BindingID) { r.Bindings[id].Flags &^= pending }

// global returns the global binding of a name, which it makes at the first mention.
func (r *resolver) global(space NameSpace, symbol syntax.Symbol) BindingID {
	globals := r.globals[space]
	if globals[symbol] == 0 {
		id := r.add(Binding{Name: symbol, Kind: lang.Variable, Space: space})
		if outside := r.env.Lookup(r.tree.Names[symbol]); outside != nil {
			r.Outside[id], r.Bindings[id].Kind, r.Bindings[id].Flags = outside, outside.Kind, InEnvironment
			r.hasConstants = r.hasConstants || outside.Constant
		}
		globals[symbol] = id
	}
	return globals[symbol]
}

// lookup returns the binding of a variable's name.
func (r *resolver) lookup(name syntax.NodeID) BindingID {
	symbol := r.tree.Symbol(name)
	if id := r.locals[symbol]; id != 0 {
		return id
	}
	if r.rules.NoGlobalVariables {
		r.reportUnknownVariable(name)
		return 0
	}
	return r.global(Variables, symbol)
}

func (r *resolver) read(n syntax.NodeID, id BindingID) {
	r.use(n, id)
	if b := &r.Bindings[id]; id != 0 {
		b.Reads++
		// A function in the initializer may read it: that most often runs later.
		if scope := &r.Scopes[b.Scope]; b.Is(pending) && r.tree.Kind(scope.Node) != syntax.Body && scope.Function == r.function {
			r.reportOwnInitializer(n)
		}
	}
}

func (r *resolver) use(n syntax.NodeID, id BindingID) {
	r.Of[n] = id
	b := &r.Bindings[id]
	if b.IsGlobal() {
		return
	}
	if r.Scopes[b.Scope].Function != r.function {
		b.Flags |= Captured
	}
	if b.Is(pending) {
		b.Flags |= UsedEarly
		r.writes++
	}
}
