package runner

import (
	"slices"
	"strings"

	"lectern/analysis/book"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// cloxOnly is for what jlox never gets: it leaves stack overflow to the JVM, and by its equality NaN equals itself.
var cloxOnly = book.Feature{Java: book.Never, C: book.CEvaluator}

const stackOverflow = "Stack overflow."

// messageFeatures holds words of the book's errors, each with the feature that brings
// that error. The tree of broken text shows too little of what a test needs.
var messageFeatures = []struct {
	words string
	needs book.Feature
}{
	{"after block", book.Blocks},
	{"after 'if'", book.ControlFlow}, {"after 'while'", book.ControlFlow}, {"after 'for'", book.ControlFlow},
	{"condition", book.ControlFlow}, {"for clauses", book.ControlFlow},
	{"function", book.Functions}, {"parameter", book.Functions}, {"arguments", book.Functions}, {"return", book.Functions},
	{"Already a variable", book.Resolution}, {"own initializer", book.Resolution}, {"top-level code", book.Resolution},
	{"property", book.Classes}, {"class name", book.Classes}, {"class body", book.Classes},
	{"method", book.Methods}, {"'this' outside", book.Methods}, {"an initializer", book.Methods},
	{"super", book.Inheritance}, {"inherit", book.Inheritance},
}

// needs returns the latest features that the test relies on.
func (t *Test) needs() book.Feature {
	switch {
	case !t.file.Language.InBook:
		return book.Challenges
	case t.kind == tokenDump:
		return book.Feature{Java: book.JavaScanner, C: book.Never}
	case t.kind == treeDump:
		return book.Feature{Java: book.JavaParser, C: book.Never}
	}
	needs := book.Arithmetic
	if t.kind == program {
		needs = book.Statements
	}
	var makesNaN, testsEquality bool
	// Nodes also holds what the parser read of a statement before it gave up.
	for n := range syntax.NodeID(len(t.file.Tree.Nodes)) {
		needs = needs.And(book.FeatureOf(t.file.Tree, n))
		if t.passesArgumentsToClass(n) {
			needs = needs.And(book.Methods)
		}
		makesNaN = makesNaN || isZeroByZero(t.file.Tree, n)
		testsEquality = testsEquality || t.file.Tree.Op(n) == syntax.Equal || t.file.Tree.Op(n) == syntax.NotEqual
	}
	if makesNaN && testsEquality || t.want.runtimeError != nil && t.want.runtimeError.text == stackOverflow {
		needs = needs.And(cloxOnly)
	}
	for _, want := range t.want.bookErrors {
		message := want.text[strings.LastIndex(want.text, ": ")+1:]
		for _, m := range messageFeatures {
			if strings.Contains(message, m.words) {
				needs = needs.And(m.needs)
			}
		}
	}
	if slices.ContainsFunc(t.file.Names.Bindings, func(b resolve.Binding) bool { return b.Is(resolve.Captured) && !b.IsGlobal() }) {
		needs = needs.And(book.Closures)
	}
	if t.isShadowedLater() {
		needs = needs.And(book.Resolution)
	}
	return needs
}

// passesArgumentsToClass finds a call that clox checks only once it has initializers.
func (t *Test) passesArgumentsToClass(n syntax.NodeID) bool {
	if t.file.Tree.Kind(n) != syntax.Call {
		return false
	}
	callee, arguments := t.file.Tree.Call(n)
	b := t.file.Names.Binding(callee)
	return len(arguments) > 0 && b != nil && b.Kind == lang.Class
}

func isZeroByZero(t *syntax.Tree, n syntax.NodeID) bool {
	isZero := func(n syntax.NodeID) bool { n = t.Unwrap(n); return t.Kind(n) == syntax.Number && t.Number(n) == 0 }
	return t.Op(n) == syntax.Divide && isZero(t.Child(n, 0)) && isZero(t.Child(n, 1))
}

// isShadowedLater reports whether a function uses a name that a scope around it
// declares only afterwards. Before it has a resolver, jlox would find that one.
func (t *Test) isShadowedLater() (found bool) {
	tree, names := t.file.Tree, t.file.Names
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

// hasCloxLimit reports whether a test expects an error that comes of clox's small operands.
func (e *expectations) hasCloxLimit() bool {
	return slices.ContainsFunc(e.bookErrors, func(want bookError) bool {
		return slices.ContainsFunc(cloxLimits, func(message string) bool { return strings.HasSuffix(want.text, message) })
	})
}

var cloxLimits = []string{
	"Loop body too large.", "Too much code to jump over.", "Too many constants in one chunk.",
	"Too many local variables in function.", "Too many closure variables in function.",
}
