package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file finds reaching definitions. A definition of a variable is a declaration
// or an assignment, and it reaches a use if the use may find the value that it stored.
//
// The textbook method iterates over a control-flow graph to find all the definitions
// that reach each use. This one walks the tree once, in the order in which code
// runs, and answers only the easy case: when exactly one definition reaches.
//
//	var x = 1;          // definition A
//	print x;            // A alone reaches this use
//	if (c) {
//	  x = "one";        // definition B
//	  print x;          // B alone: B has surely run, and nothing since
//	}
//	print x;            // no answer: B's region has ended, so B may have been skipped
//	x = nil;            // definition C
//	while (c) {
//	  print x;          // no answer: C is outside the loop, and the walk has not seen all of the loop yet
//	  x = 2;            // definition D, which the next pass prints
//	}
//
// A use with no answer gets the union of all the variable's definitions (variable.go).
// The same walk lists the classes, and the places that define members (member.go).

// A variable is what is known of a binding.
type variable struct {
	// holds is the union of all its values.
	holds Type
	// predefined is the library's or the host's global of this name, if there is one.
	predefined *lang.Global
	// mention is one of the Names that refer to it.
	mention syntax.NodeID
	// latest is the last definition that the walk has passed, as an index into definitions.
	latest int32
	// declared means that the walk has passed a declaration, and usedEarly that a use came first.
	declared, usedEarly bool
	// assignedElsewhere means that another function than its own assigns it, so that any call may change it.
	assignedElsewhere bool
}

// A definition is a declaration or an Assign. Those of one variable form a linked
// list, from its latest backward. Index 0 ends the list.
type definition struct {
	node     syntax.NodeID
	region   int32
	previous int32
	// addsToItself means that it has the form `x = x + ...`. That gives x no new
	// type: a number stays a number and a string a string, or the run fails.
	addsToItself bool
}

// A region is code that a run may skip, and can enter only at its start: a branch,
// a loop, a function's body, or an operand after `and` or `or`. Regions nest. While
// the walk is inside one, every definition that it has passed directly in it has run.
type region struct {
	// repeatedRegion is the innermost region, this one included, that can run many
	// times: a loop or a function's body.
	repeatedRegion int32
	// ended means that the walk has left it.
	ended bool
}

// A walker is the state of the walk.
type walker struct {
	*Result
	definitions []definition
	regions     []region
	// sites holds the members in the order of the text.
	sites []memberSite

	// These say where the walk is.
	region   int32
	function syntax.NodeID
	class    int32 // as an index into Classes, or noClass
}

// walk fills in a result's reaching definitions, variables and list of classes.
func walk(r *Result) *walker {
	expected := 1 + len(r.tree.Nodes)/8
	w := &walker{Result: r, definitions: make([]definition, 1, expected), regions: make([]region, 1, expected), class: noClass}
	w.all(r.tree.Children(r.tree.Root))
	return w
}

func (w *walker) all(nodes []syntax.NodeID) {
	for _, n := range nodes {
		switch kind := w.tree.Kind(n); {
		case kind == syntax.Name:
			w.use(n)
		case !kind.IsLeaf():
			w.node(n)
		}
	}
}

func (w *walker) each(nodes ...syntax.NodeID) { w.all(nodes) }

func (w *walker) node(n syntax.NodeID) {
	t := w.tree
	children := t.Children(n)
	switch t.Kind(n) {
	case syntax.Assign:
		w.assign(n)
	case syntax.Var:
		w.all(children)
		w.declare(n)

	case syntax.If, syntax.And, syntax.Or, syntax.Switch:
		w.each(children[0]) // it always runs
		for _, child := range children[1:] {
			w.branch(child)
		}
	case syntax.Error:
		w.branch(children...)
	case syntax.While, syntax.For:
		initializer, condition, step, body := t.Loop(n)
		w.each(initializer)
		outer := w.enterRepeated()
		w.each(condition)
		w.branch(body) // a jump may skip the rest of it, and still reach the step
		w.each(step)
		w.leave(outer)
	case syntax.Repeat:
		counter, test, step, body := t.Loop(n)
		w.each(counter)
		outer := w.enterRepeated()
		w.each(body, step, test)
		w.leave(outer)
		w.variables[w.names.Of[t.Child(counter, 0)]].assignedElsewhere = true // by the loop itself

	case syntax.Function:
		w.declare(n)
		// In most of a functional program, each variable's declaration is its only definition.
		if b := w.names.Binding(children[0]); b == nil || b.Owner != n || !b.Is(resolve.OnlyReads) {
			w.body(n)
		}
	case syntax.Lambda:
		w.body(n)
	case syntax.Method:
		name := t.Child(n, 0)
		if t.Op(n) == syntax.Initializer {
			w.initializer = t.Symbol(name)
		}
		w.addSite(n, name, w.class)
		w.body(n)
	case syntax.NamedLet:
		_, vars, _ := t.Let(n)
		w.all(vars)
		w.body(n)
	case syntax.Class:
		w.declareClass(n)
	case syntax.Macro: // a template runs only where it is used
	default:
		w.all(children)
	}
}

// enter starts a region, and returns the one around it.
func (w *walker) enter(repeatedRegion int32) (outer int32) {
	outer, w.region = w.region, int32(len(w.regions))
	w.regions = append(w.regions, region{repeatedRegion: repeatedRegion})
	return outer
}

// enterRepeated starts a region that can run many times.
func (w *walker) enterRepeated() (outer int32) { return w.enter(int32(len(w.regions))) }

func (w *walker) leave(outer int32) {
	w.regions[w.region].ended = true
	w.region = outer
}

// branch walks code that runs at most once each time that the code around it does.
func (w *walker) branch(nodes ...syntax.NodeID) {
	outer := w.enter(w.regions[w.region].repeatedRegion)
	w.all(nodes)
	w.leave(outer)
}

func (w *walker) body(function syntax.NodeID) {
	outerFunction, outerRegion := w.function, w.enterRepeated()
	w.function = function
	w.each(w.tree.Child(function, 2))
	w.function = outerFunction
	w.leave(outerRegion)
}

// owns reports whether a binding belongs to the function that the walk is in.
// The globals belong to the top level.
func (w *walker) owns(b *resolve.Binding) bool {
	return w.names.Scopes[b.Scope].Function == w.function
}

// use finds the definition that reaches a Name.
func (w *walker) use(name syntax.NodeID) {
	id := w.names.Of[name]
	b, v := &w.names.Bindings[id], &w.variables[id]
	if !b.IsGlobal() && !b.Is(resolve.Assigned|resolve.UsedEarly) {
		return // its declaration is its only definition
	}
	if !w.owns(b) {
		return // this function may be called at any time
	}
	if b.Space == resolve.Functions {
		return // it never changes
	}
	if w.isBeforeDeclaration(id) {
		w.reaching[name], v.usedEarly = name, true
		return
	}
	latest := w.definitions[v.latest]
	hasRun := !w.regions[latest.region].ended
	inSameLoop := w.regions[latest.region].repeatedRegion == w.regions[w.region].repeatedRegion
	if hasRun && inSameLoop {
		w.reaching[name] = latest.node
	}
}

// isBeforeDeclaration reports whether the program has not yet given a value to a
// variable that can be named above its declaration: a global, or a Body's local.
func (w *walker) isBeforeDeclaration(id resolve.BindingID) bool {
	b, v := &w.names.Bindings[id], &w.variables[id]
	if v.declared || !b.IsGlobal() && w.tree.Kind(w.names.Scopes[b.Scope].Node) != syntax.Body {
		return false
	}
	// An assignment without a declaration fails, unless the environment has the name.
	return v.latest == 0 || !b.Is(resolve.InEnvironment)
}

func (w *walker) assign(n syntax.NodeID) {
	t := w.tree
	target, value := t.Pair(n)
	target = t.Unwrap(target)
	if t.Kind(target) == syntax.Name {
		if t.Op(n) == syntax.NoOp {
			w.each(value, target) // the target counts as a use, since to assign an undefined name fails
		} else {
			w.each(target, value) // `x += v` reads x first
		}
		w.define(w.names.Of[target], n)
		return
	}
	w.each(target, value)
	if t.Kind(target) == syntax.Get {
		object, name := t.Pair(target)
		class := int32(noClass)
		if t.Kind(t.Unwrap(object)) == syntax.This {
			class = w.class
		}
		w.addSite(n, name, class)
	}
}

func (w *walker) declare(declaration syntax.NodeID) {
	id := w.names.Of[w.tree.Child(declaration, 0)]
	w.variables[id].declared = true
	if b := &w.names.Bindings[id]; b.Is(resolve.Assigned) || b.IsGlobal() {
		w.define(id, declaration)
	}
}

func (w *walker) define(id resolve.BindingID, n syntax.NodeID) {
	v := &w.variables[id]
	w.definitions = append(w.definitions, definition{node: n, region: w.region, previous: v.latest, addsToItself: w.addsTo(n, id)})
	v.latest = int32(len(w.definitions) - 1)
	v.assignedElsewhere = v.assignedElsewhere || !w.owns(&w.names.Bindings[id])
}

// addsTo reports whether a definition of x has the form `x = x + ...` or `x += ...`.
func (w *walker) addsTo(n syntax.NodeID, x resolve.BindingID) bool {
	t := w.tree
	if t.Kind(n) != syntax.Assign {
		return false
	}
	sum := n
	if t.Op(n) == syntax.NoOp {
		sum = t.Child(n, 1)
	}
	if !w.keepsType(sum) {
		return false
	}
	for w.keepsType(sum) {
		sum = t.Child(sum, 0)
	}
	return w.names.Of[sum] == x
}

// keepsType reports whether a node is a sum that has the type of its left operand, unless it fails.
func (w *walker) keepsType(n syntax.NodeID) bool {
	t := w.tree
	return t.Op(n) == syntax.Add || t.Op(n) == syntax.Concat && t.Kind(t.Child(n, 1)) == syntax.Number
}

func (w *walker) addSite(definition, name syntax.NodeID, class int32) {
	if symbol := w.tree.Symbol(name); symbol != 0 {
		isMethod, isGetter := w.tree.Kind(definition) == syntax.Method, w.tree.Op(definition) == syntax.Getter
		w.sites = append(w.sites, memberSite{definition, name, symbol, isMethod, isGetter, class})
	}
}

func (w *walker) declareClass(n syntax.NodeID) {
	_, superclass, methods := w.tree.Class(n)
	w.each(superclass)
	w.declare(n)
	outer := w.class
	class := int32(len(w.Classes))
	w.Classes = append(w.Classes, Class{Node: n})
	if w.language.Rules.StaticMembers {
		w.Classes = append(w.Classes, Class{Node: n, IsMeta: true})
	}
	for _, method := range methods {
		w.class = class
		if w.language.Rules.StaticMembers && w.tree.Has(method, syntax.Static) {
			w.class = class + 1
		}
		w.each(method)
	}
	w.class = outer
}
