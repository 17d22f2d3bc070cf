package infer

import (
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// A Result holds what is known of one tree's values. Its answers never change,
// and goroutines share it freely.
type Result struct {
	// Classes are in the order of the text. A metaclass follows its class.
	Classes []Class
	// Members holds every method and every assignment to a field. Those of one
	// name stand together. It may be read only after [Result.Wait].
	Members []Member
	// Open means that code outside the tree may define and assign globals and
	// properties: earlier entries, or forms that are evaluated as the program runs.
	Open bool
	// Evaluates means that the program may evaluate forms as it runs.
	Evaluates bool

	language *lang.Language
	tree     *syntax.Tree
	names    *resolve.Result

	types     []Type     // by NodeID
	variables []variable // by BindingID
	// reaching holds, by NodeID, the only definition that reaches a Name. It is the
	// Name itself if no definition can have run yet, and None if the walk cannot tell, or need not.
	reaching   []syntax.NodeID
	properties []property // by Symbol
	classes    map[syntax.NodeID]*Class
	ranges     []rankRange
	// mayBeMissing marks, by NodeID, the few Gets and Supers for which [Result.IsMissing] must look again.
	mayBeMissing []bool
	// initializer is the name of the methods that set up an instance, if there are any.
	initializer syntax.Symbol

	progress progress
	// finish does the work the first time, and waits for it at any other.
	finish func()
}

// Of returns the type of an expression. A Decl, a Property or a function's Block
// gets its type later, and may be asked for only after [Result.Wait].
func (r *Result) Of(n syntax.NodeID) Type {
	if uint32(n) >= r.progress.count.Load() {
		r.progress.awaitNode(uint32(n))
	}
	return r.types[n]
}

// OfBinding returns the type of all that a variable ever holds.
func (r *Result) OfBinding(id resolve.BindingID) Type {
	r.Wait()
	return r.variables[id].holds
}

// ResultOf returns the type of what a Function, Lambda, Method or NamedLet returns.
func (r *Result) ResultOf(function syntax.NodeID) Type {
	r.Wait()
	if body := r.tree.Child(function, 2); body != syntax.None {
		return r.types[body]
	}
	return Unknown
}

// IsEarly reports whether a Name is always reached before its definition has run.
func (r *Result) IsEarly(name syntax.NodeID) bool {
	return r.reaching[name] == name && r.names.Outside[r.names.Of[name]] == nil && !r.Open
}

// Native returns the function of the library that a type stands for, or nil.
func (r *Result) Native(t Type) *lang.Global {
	if r.tree.Kind(t.Decl) != syntax.Name {
		return nil
	}
	return r.variables[r.names.Of[t.Decl]].predefined
}

// Describe puts a type into words, such as "number" or "nil or instance of
// Point". It returns "" if too little is known to be worth saying.
func (r *Result) Describe(t Type) string {
	const mostAlternatives = 3
	var words []string
	for kinds, word := range r.language.TypeWords(t.Kinds) {
		if kinds == lang.InstanceType && t.Decl != syntax.None {
			word += " of " + r.tree.Name(r.tree.Child(t.Decl, 0))
		}
		words = append(words, word)
	}
	if len(words) > mostAlternatives {
		return ""
	}
	return strings.Join(words, " or ")
}
