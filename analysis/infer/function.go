package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// call returns the type of what calling an expression yields.
func (in *inferrer) call(callee syntax.NodeID) Type {
	t := in.of(callee)
	switch {
	case t.Decl == syntax.None || t.CanBe(lang.InstanceType):
		return in.unknown
	case t.CanBe(lang.ClassType):
		instance := declared(lang.InstanceType, t.Decl)
		instance.Exact = true
		return instance
	case in.Native(t) != nil:
		return in.yields(in.Native(t))
	default:
		return in.result(t.Decl)
	}
}

// result returns the type of what a function returns, which is kept as that of its body.
func (in *inferrer) result(function syntax.NodeID) Type {
	t := in.tree
	body := t.Child(function, 2)
	if t.Kind(body) != syntax.Block {
		return in.of(body)
	}
	return in.once(&in.types[body], func() Type {
		if t.Op(function) == syntax.Initializer {
			return in.ofBinding(in.names.Of[function])
		}
		if t.Has(body, syntax.Damaged) {
			return in.unknown
		}
		var result Type
		if in.addReturns(body, &result) {
			return join(result, ofKinds(lang.NilType))
		}
		return result
	})
}

// addReturns joins what a statement returns to result, and reports whether a
// run can go on past the statement.
func (in *inferrer) addReturns(n syntax.NodeID, result *Type) (goesOn bool) {
	t := in.tree
	switch t.Kind(n) {
	case syntax.Return:
		if value := t.Child(n, 0); value != syntax.None {
			*result = join(*result, in.of(value))
		} else {
			*result = join(*result, ofKinds(lang.NilType))
		}
		return false
	case syntax.Block:
		for _, statement := range t.Children(n) {
			if !in.addReturns(statement, result) {
				return false
			}
		}
	case syntax.If:
		_, then, otherwise := t.If(n)
		goesOn = in.addReturns(then, result)
		return in.addReturns(otherwise, result) || goesOn
	case syntax.While, syntax.For:
		in.addReturns(t.Child(n, len(t.Children(n))-1), result)
		return !t.IsEndless(n)
	default:
	}
	return true
}
