package resolve

import (
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

type resolver struct {
	*Result
	tree  *syntax.Tree
	rules lang.Rules
	env   *lang.Environment

	// These are indexed by Symbol: the innermost local in scope, and the global of each name space.
	locals  []BindingID
	globals [nameSpaces][]BindingID
	// functionSpace is the name space of global functions.
	functionSpace NameSpace
	// open holds the locals in scope, in the order of their declaration.
	open []BindingID

	scope       ScopeID
	function    syntax.NodeID
	this, super BindingID
	around      surroundings
	// hasConstants means that the text declares or names a constant.
	hasConstants bool
	// writes counts the assignments, and the other things that rule out [OnlyReads].
	writes int
	// inError counts the Errors and macro templates around the current node.
	inError int
	// suggestions counts the searches for a near name, each of which reads every name.
	suggestions  int
	declarations declarationState
}

// Resolve resolves a tree in an environment.
func Resolve(tree *syntax.Tree, env *lang.Environment) *Result {
	bindings, scopes := expected(tree)
	r := &resolver{
		Result: &Result{
			Bindings: make([]Binding, 1, 1+bindings),
			Scopes:   append(make([]Scope, 0, 1+scopes), Scope{Node: tree.Root}),
			Of:       make([]BindingID, len(tree.Nodes)),
			Outside:  map[BindingID]*lang.Global{},
		},
		tree:   tree,
		rules:  env.Language.Rules,
		env:    env,
		locals: make([]BindingID, len(tree.Names)),
	}
	r.globals[Variables] = make([]BindingID, len(tree.Names))
	if r.rules.FunctionNameSpace {
		r.functionSpace = Functions
		r.globals[Functions] = make([]BindingID, len(tree.Names))
	}
	r.bindPausedLocals()
	r.children(tree.Root)
	if r.hasConstants {
		r.checkConstants()
	}
	return r.Result
}

// expected returns about how many bindings and scopes a tree has, so that their slices need not grow.
func expected(tree *syntax.Tree) (bindings, scopes int) {
	for _, kind := range []syntax.Kind{
		syntax.Block, syntax.Body, syntax.For, syntax.Let, syntax.NamedLet, syntax.NamedLet, syntax.Repeat,
		syntax.Function, syntax.Extern, syntax.Lambda, syntax.Macro, syntax.Class, syntax.Method,
	} {
		scopes += tree.Count(kind)
	}
	undeclared := min(len(tree.Names), 256)
	return tree.Count(syntax.Decl) + tree.Count(syntax.Method) + tree.Count(syntax.Class) + undeclared, scopes
}

func (r *resolver) children(n syntax.NodeID) {
	for _, child := range r.tree.Children(n) {
		// Most nodes are leaves, operators or calls, for which this saves a costly call.
		switch kind := r.tree.Kind(child); {
		case kind == syntax.Name:
			r.read(child, r.lookup(child))
		case kind == syntax.Binary || kind == syntax.Call && !r.rules.FunctionNameSpace:
			r.children(child)
		case kind == syntax.This || !kind.IsLeaf():
			r.node(child)
		}
	}
}

func (r *resolver) node(n syntax.NodeID) {
	t := r.tree
	switch t.Kind(n) {
	case syntax.Name:
		r.read(n, r.lookup(n))
	case syntax.Assign:
		r.assign(n)
	case syntax.Call:
		if r.rules.FunctionNameSpace {
			r.callByName(n)
		} else {
			r.children(n)
		}
	case syntax.This:
		r.useThis(n)
	case syntax.Super:
		r.useSuper(n)
	case syntax.Return:
		r.checkReturn(n)
		r.children(n)

	case syntax.Break:
		r.checkJump(n, "break")
	case syntax.Continue:
		r.checkJump(n, "continue")
	case syntax.While:
		r.loop(n)
	case syntax.Switch:
		r.switchStatement(n)

	case syntax.For:
		outer := r.enter(n)
		r.loop(n)
		r.leave(outer)
	case syntax.Block:
		outer := r.enter(n)
		r.children(n)
		r.leave(outer)
	case syntax.Body:
		outer := r.enter(n)
		t.Definitions(n, r.hoist)
		r.children(n)
		r.leave(outer)
	case syntax.Let:
		r.let(n)
	case syntax.NamedLet:
		r.namedLet(n)
	case syntax.Repeat:
		r.repeat(n)

	case syntax.Var:
		r.variable(n)
	case syntax.Function, syntax.Extern:
		if r.rules.DeclareBeforeCall {
			r.declareFunction(n)
		} else {
			r.define(r.declare(n, lang.Function))
		}
		writes := r.writes
		r.functionBody(n)
		if b := r.Binding(t.Child(n, 0)); r.writes == writes && b != nil && b.Owner == n && t.Kind(n) == syntax.Function {
			b.Flags |= OnlyReads
		}
	case syntax.Lambda:
		r.functionBody(n)
	case syntax.Macro:
		r.declare(n, lang.Macro)
		r.functionBody(n)
	case syntax.Class:
		r.class(n)
	case syntax.Method:
		r.method(n)

	case syntax.Error:
		r.inError++
		r.children(n)
		r.inError--
	default:
		r.children(n)
	}
}

// callByName resolves a call whose callee is looked up among the functions.
func (r *resolver) callByName(call syntax.NodeID) {
	callee, arguments := r.tree.Call(call)
	if r.tree.Kind(callee) == syntax.Name {
		id := r.global(Functions, r.tree.Symbol(callee))
		r.read(callee, id)
		if r.rules.DeclareBeforeCall {
			r.checkDeclared(call, id)
		}
	}
	for _, argument := range arguments {
		r.node(argument)
	}
}

func (r *resolver) assign(n syntax.NodeID) {
	r.writes++
	target, value := r.tree.Pair(n)
	target = r.tree.Unwrap(target)
	if r.tree.Kind(target) != syntax.Name {
		r.children(n)
		return
	}
	id := r.lookup(target)
	if r.tree.Op(n) == syntax.NoOp {
		r.use(target, id)
	} else {
		r.read(target, id)
	}
	r.Bindings[id].Flags |= Assigned
	r.node(value)
}

func (r *resolver) variable(n syntax.NodeID) {
	id := r.declare(n, lang.Variable)
	if r.tree.Op(n) == syntax.Const {
		r.declareConstant(n, id)
	}
	initializer := r.tree.Child(n, 1)
	if r.tree.Kind(initializer) == syntax.Lambda {
		r.define(id) // its body cannot run before the variable is set
	}
	r.node(initializer)
	r.define(id)
}

func (r *resolver) let(n syntax.NodeID) {
	t := r.tree
	_, vars, body := t.Let(n)
	inOrder := t.Op(n) == syntax.InOrder
	if !inOrder {
		r.initializers(vars)
	}
	outer := r.enter(n)
	for _, v := range vars {
		name, initializer := t.Pair(v)
		if inOrder {
			r.node(initializer)
			r.bind(name, v, lang.Variable, t.Span(v).End)
		} else {
			r.bindParameter(name, v, lang.Variable, t.Span(t.Child(n, 0)).End)
		}
	}
	r.node(body)
	r.leave(outer)
}

func (r *resolver) initializers(vars []syntax.NodeID) {
	for _, v := range vars {
		r.node(r.tree.Child(v, 1))
	}
}

func (r *resolver) namedLet(n syntax.NodeID) {
	t := r.tree
	name, vars, body := t.Let(n)
	bodyStart := t.Span(t.Child(n, 1)).End
	r.initializers(vars)
	outer := r.enter(n)
	r.bind(name, n, lang.Function, bodyStart)
	r.enterFunction(n)
	for _, v := range vars {
		r.bindParameter(t.Child(v, 0), v, lang.Variable, bodyStart)
	}
	r.node(body)
	r.leave(outer)
}

func (r *resolver) repeat(n syntax.NodeID) {
	counter, test, step, body := r.tree.Loop(n)
	name, start := r.tree.Pair(counter)
	r.node(start)
	outer := r.enter(n)
	r.bind(name, counter, lang.Variable, r.tree.Span(counter).End)
	r.node(test)
	r.node(step)
	r.node(body)
	r.leave(outer)
}

func (r *resolver) functionBody(n syntax.NodeID) {
	t := r.tree
	outer, around := r.enterFunction(n), r.around
	r.around = surroundings{inOuterLoop: around.inLoop || around.inOuterLoop}
	if t.Kind(n) == syntax.Method {
		r.this = r.bindReceiver(n)
	}
	_, parameters, body := t.Function(n)
	for _, parameter := range parameters {
		r.bindParameter(parameter, n, lang.Parameter, t.Span(parameter).End)
	}
	switch t.Kind(body) {
	case syntax.Block:
		r.children(body) // it shares the parameters' scope
	case syntax.List:
		r.inError++ // a template's names mean something only where it is used
		r.children(body)
		r.inError--
	default:
		r.node(body)
	}
	r.around = around
	r.leave(outer)
}

func (r *resolver) class(n syntax.NodeID) {
	r.writes++
	_, superclass, methods := r.tree.Class(n)
	r.define(r.declare(n, lang.Class))
	r.node(superclass)
	r.checkSuperclass(n)

	outer, outerSuper := r.enter(n), r.super
	r.super = 0
	if superclass != syntax.None {
		r.super = r.bindReceiver(n)
	}
	for _, method := range methods {
		r.node(method)
	}
	r.super = outerSuper
	r.leave(outer)
}

func (r *resolver) method(n syntax.NodeID) {
	r.writes++
	outerThis := r.this
	r.functionBody(n)
	r.this = outerThis
}
