package runner

import (
	"slices"
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A feature is a part of Lox, as the chapter in which each interpreter gains it.
type feature struct{ java, c Chapter }

const never = cLast + 1

var (
	arithmetic   = feature{7, 17}
	otherValues  = feature{7, 18}
	stringValues = feature{7, 19}
	statements   = feature{8, 21}
	blocks       = feature{8, 22}
	controlFlow  = feature{9, 23}
	functions    = feature{10, 24}
	closures     = feature{10, 25}
	resolution   = feature{11, 22}
	classes      = feature{12, 27}
	methods      = feature{12, 28}
	inheritance  = feature{13, 29}
	// jlox leaves stack overflow to the JVM, and by its equality NaN equals itself.
	cloxOnly = feature{never, 17}
)

func (f *feature) add(other feature) { *f = feature{max(f.java, other.java), max(f.c, other.c)} }

// messageFeatures holds words of the book's errors, with the feature that they
// come with. Broken code leaves too little in the tree to tell.
var messageFeatures = []struct {
	words string
	needs feature
}{
	{"after block", blocks},
	{"after 'if'", controlFlow}, {"after 'while'", controlFlow}, {"after 'for'", controlFlow},
	{"condition", controlFlow}, {"for clauses", controlFlow},
	{"function", functions}, {"parameter", functions}, {"arguments", functions}, {"return", functions},
	{"Already a variable", resolution}, {"own initializer", resolution}, {"top-level code", resolution},
	{"property", classes}, {"class name", classes}, {"class body", classes},
	{"method", methods}, {"'this' outside", methods}, {"an initializer", methods},
	{"super", inheritance}, {"inherit", inheritance},
}

// needs returns the latest features that the test relies on.
func (t *test) needs() feature {
	needs := arithmetic
	if t.kind == program {
		needs = statements
	}
	var makesNaN, testsEquality bool
	// Nodes also holds what the parser read of a statement before it gave up.
	for n := range syntax.NodeID(len(t.Tree.Nodes)) {
		needs.add(nodeFeature(t.Tree, n))
		if t.passesArgumentsToClass(n) {
			needs.add(methods)
		}
		makesNaN = makesNaN || isZeroByZero(t.Tree, n)
		testsEquality = testsEquality || t.Tree.Op(n) == syntax.Equal || t.Tree.Op(n) == syntax.NotEqual
	}
	if makesNaN && testsEquality || t.want.runtimeError != nil && t.want.runtimeError.text == "Stack overflow." {
		needs.add(cloxOnly)
	}
	for _, want := range t.want.bookErrors {
		message := want.text[strings.LastIndex(want.text, ": ")+1:]
		for _, m := range messageFeatures {
			if strings.Contains(message, m.words) {
				needs.add(m.needs)
			}
		}
	}
	if slices.ContainsFunc(t.Names.Bindings, func(b resolve.Binding) bool { return b.Is(resolve.Captured) && !b.IsGlobal() }) {
		needs.add(closures)
	}
	if t.isShadowedLater() {
		needs.add(resolution)
	}
	return needs
}

func nodeFeature(t *syntax.Tree, n syntax.NodeID) feature {
	switch t.Kind(n) {
	case syntax.Nil, syntax.True, syntax.False:
		return otherValues
	case syntax.Unary, syntax.Binary:
		if slices.Contains([]syntax.Op{syntax.Negate, syntax.Add, syntax.Subtract, syntax.Multiply, syntax.Divide}, t.Op(n)) {
			return arithmetic
		}
		return otherValues
	case syntax.String:
		return stringValues
	case syntax.Name, syntax.Assign:
		return statements
	case syntax.Block:
		return blocks
	case syntax.If, syntax.While, syntax.For, syntax.And, syntax.Or:
		return controlFlow
	case syntax.Function, syntax.Call, syntax.Return:
		return functions
	case syntax.Get:
		return classes
	case syntax.Class:
		if _, superclass, _ := t.Class(n); superclass != syntax.None {
			return inheritance
		}
		return classes
	case syntax.Method, syntax.This:
		return methods
	case syntax.Super:
		return inheritance
	default:
		return feature{}
	}
}

// passesArgumentsToClass finds a call that clox checks only once it has initializers.
func (t *test) passesArgumentsToClass(n syntax.NodeID) bool {
	if t.Tree.Kind(n) != syntax.Call {
		return false
	}
	callee, arguments := t.Tree.Call(n)
	b := t.Names.Binding(callee)
	return len(arguments) > 0 && b != nil && b.Kind == lang.Class
}

func isZeroByZero(t *syntax.Tree, n syntax.NodeID) bool {
	isZero := func(n syntax.NodeID) bool { n = t.Unwrap(n); return t.Kind(n) == syntax.Number && t.Number(n) == 0 }
	return t.Op(n) == syntax.Divide && isZero(t.Child(n, 0)) && isZero(t.Child(n, 1))
}

// isShadowedLater reports whether a function uses a name that a scope around it
// declares only afterwards. Before it has a resolver, jlox would find that one.
func (t *test) isShadowedLater() (found bool) {
	tree, names := t.Tree, t.Names
	type local struct {
		scope resolve.ScopeID
		name  syntax.Symbol
	}
	declared := map[local]bool{}
	for _, b := range names.Bindings {
		declared[local{b.Scope, b.Name}] = true
	}
	for _, function := range names.Scopes {
		if tree.Kind(function.Node) != syntax.Function {
			continue
		}
		tree.Walk(function.Node, func(n syntax.NodeID) bool {
			if b := names.Binding(n); b != nil && tree.Kind(n) == syntax.Name {
				// Scopes are numbered as they open, so these lie between the function and the binding.
				for scope := function.Parent; scope > b.Scope; scope = names.Scopes[scope].Parent {
					found = found || declared[local{scope, b.Name}]
				}
			}
			return n == function.Node || tree.Kind(n) != syntax.Function
		})
	}
	return found
}
