package ide

import (
	"cmp"

	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// called returns what the first child of a Call or a MacroUse stands for, or nil. It is not sure if
// something else of that name may run instead.
func (d document) called(callee syntax.NodeID) (function *lang.Global, sure bool) {
	callee = d.tree.Unwrap(callee)
	id := d.Names.Of[callee]
	b, outside := &d.Names.Bindings[id], d.Names.Outside[id]
	switch kind := d.tree.Kind(callee); {
	case kind == syntax.Get || kind == syntax.Super:
		if method, sure := d.calledMethod(callee); method != nil {
			return method, sure
		}
	case outside != nil && b.Decl == syntax.None && (outside.Kind == lang.Function || outside.Kind == lang.Macro):
		return outside, true
	case b.Is(resolve.Assigned):
		if function := d.functionOfType(d.Types().Of(callee)); function != nil {
			return function, true
		}
		return d.declaredFunction(id), false
	case d.functionOf(b) != syntax.None || b.Kind == lang.Class && b.Decl != syntax.None:
		return d.declaredFunction(id), true
	}
	function = d.functionOfType(d.Types().Of(callee))
	return function, function != nil
}

// declaredFunction describes a binding that the file declares as a function, macro or class.
func (d document) declaredFunction(id resolve.BindingID) *lang.Global {
	b := &d.Names.Bindings[id]
	if d.tree.Kind(b.Owner) == syntax.Class {
		return d.constructor(b.Owner)
	}
	if d.functionOf(b) == syntax.None {
		return nil
	}
	function := lang.Declared(d.Tree, d.functionOf(b))
	function.Name, function.Doc = d.tree.Names[b.Name], d.describeBinding(id, b).Doc
	return function
}

func (d document) functionOfType(t infer.Type) *lang.Global {
	switch native := d.Types().Native(t); {
	case native != nil || t.Decl == syntax.None:
		return native
	case t.CanBe(lang.ClassType):
		return d.constructor(t.Decl)
	case t.CanBe(lang.FunctionType):
		function := d.Describe(t.Decl)
		function.Name = cmp.Or(function.Name, "lambda")
		return function
	default:
		return nil
	}
}

func (d document) calledMethod(callee syntax.NodeID) (function *lang.Global, sure bool) {
	types, name := d.Types(), d.tree.Symbol(d.tree.Child(callee, 1))
	named := types.Named(name)
	if len(named) == 0 {
		return nil, false
	}
	member, sure := &named[len(named)-1], len(named) == 1
	if class := types.Receiver(callee); class != nil && types.Method(class, name) != nil {
		member, sure = types.Method(class, name), true
	}
	if !member.IsMethod || d.tree.Op(member.Definition) == syntax.Getter {
		return nil, false
	}
	function = d.Describe(member.Definition)
	function.Name = d.qualifiedName(member)
	return function, sure
}

// constructor describes a class as a function.
func (d document) constructor(class syntax.NodeID) *lang.Global {
	function := d.Describe(class)
	declared := d.Types().Class(class)
	if declared == nil {
		return function
	}
	if initializer := d.Types().Initializer(declared); initializer != nil {
		method := d.Describe(initializer.Definition)
		function.Parameters = method.Parameters
		if method.Doc != "" {
			function.Doc = method.Doc
		}
	}
	return function
}
