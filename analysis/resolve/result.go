// Package resolve finds what each name in a tree refers to.
//
// It decides what is local, captured or global, and the compiler takes its
// word. It accepts damaged trees, and reports nothing about an Error's contents.
//
// It is the book's resolver, with another way to find a name. The book searches a
// stack of maps, one for each scope. Here one table holds the innermost local of
// each name, and a local remembers the one that it hides (shallow binding). In
//
//	{ var a; { var a; print a; } print a; }
//
// the second `var` replaces the table's entry for a, and the first `}` puts the
// hidden one back. So a lookup costs the same at any depth.
package resolve

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// A BindingID is an index into [Result.Bindings]. Zero means none.
type BindingID uint32

// A ScopeID is an index into [Result.Scopes].
type ScopeID uint32

// GlobalScope is the outermost scope, and its own parent.
const GlobalScope ScopeID = 0

// A Binding is a variable, function, class or macro. A global has one binding
// however often it is declared, and has one even if nothing declares it.
type Binding struct {
	// Name is 0 for a receiver.
	Name  syntax.Symbol
	Kind  lang.NameKind
	Flags Flags
	Space NameSpace
	Scope ScopeID
	// Decl is the name in the first declaration, and Owner is the node that holds
	// it: a parameter's is its function. A Function is preferred to an Extern.
	// `this` has only an Owner, its Method, and `super` its Class.
	Decl, Owner syntax.NodeID
	// Reads counts the uses that are not assignments.
	Reads uint32
	// visibleFrom is the offset from which it can be named in its scope.
	visibleFrom int32

	// hides is the outer local of the same name, which is in scope again when this one's scope ends.
	hides BindingID
}

// A NameSpace is a set of bindings among which a name is looked up. A binding
// hides only those of its own name space.
type NameSpace uint8

// The name spaces.
const (
	// Variables holds every binding, unless the language has [lang.Rules.FunctionNameSpace].
	Variables NameSpace = iota
	// Functions holds the functions of such a language.
	Functions

	nameSpaces = iota
)

// SpaceOf returns the name space in which a language puts a global of some kind.
func SpaceOf(language *lang.Language, kind lang.NameKind) NameSpace {
	if kind == lang.Function && language.Rules.FunctionNameSpace {
		return Functions
	}
	return Variables
}

// Flags are facts about a binding.
type Flags uint8

// The flags.
const (
	// Assigned means that it is assigned, or declared more than once.
	Assigned Flags = 1 << iota
	// Captured means that a function inside its own names it. A NamedLet's body
	// counts as a function.
	Captured
	// UsedEarly means that a local is named at a point where its definition may not have run.
	UsedEarly
	// Paused means that it is one of the environment's Locals.
	Paused
	// Constant means that it is declared as one.
	Constant
	// InEnvironment means that it is a global that [Result.Outside] has.
	InEnvironment
	// OnlyReads means that its Owner is a Function in which nothing is assigned,
	// defined twice or used early, and which declares no class.
	OnlyReads

	pending // declared, but its initializer is not over
)

// Is reports whether the binding has any of the flags.
func (b *Binding) Is(flags Flags) bool { return b.Flags&flags != 0 }

// IsGlobal reports whether the binding is in the global scope.
func (b *Binding) IsGlobal() bool { return b.Scope == GlobalScope }

// IsVisibleAt reports whether a binding can be named at an offset inside its scope.
// Most globals can be named anywhere, and most locals only below their declaration.
func (b *Binding) IsVisibleAt(offset int32) bool { return b.visibleFrom <= offset }

// A Scope is a region in which locals are declared.
type Scope struct {
	Parent ScopeID
	// Node opens the scope, and has its span.
	Node syntax.NodeID
	// Function is the innermost Function, Lambda, Method, NamedLet or Macro
	// that is or holds Node, or None at top level.
	Function syntax.NodeID
}

// A Result holds what the resolver found out about one tree.
type Result struct {
	Bindings []Binding
	// Scopes are in the order in which they open.
	Scopes []Scope
	// Of holds the binding of each Name, Decl, This and Super, by NodeID; also
	// `this` for a Method, and `super` for a Class that has a superclass.
	Of []BindingID
	// Outside holds what the environment says of the globals that it has.
	Outside map[BindingID]*lang.Global
	// Paused holds the bindings of the environment's Locals, in their order.
	Paused      []BindingID
	Diagnostics []diag.Diagnostic
}

// Binding returns a node's binding, or nil if it has none.
func (r *Result) Binding(n syntax.NodeID) *Binding {
	if id := r.Of[n]; id != 0 {
		return &r.Bindings[id]
	}
	return nil
}

// IsUndefined reports whether a binding is a global that neither the file nor
// the environment declares.
func (r *Result) IsUndefined(id BindingID) bool {
	b := &r.Bindings[id]
	return id != 0 && b.IsGlobal() && b.Decl == syntax.None && !b.Is(InEnvironment)
}
