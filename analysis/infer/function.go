package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

// This file gives calls their types. A function has one result type, whatever its
// arguments are: the union of what it returns, with nil if it can run off its end.
//
//	fun sign(n) { if (n < 0) return "minus"; }    // a string or nil

// call returns the type of what calling an expression yields.
func (in *inferrer) call(callee syntax.NodeID) Type {
	t := in.of(callee)
	switch native := in.Native(t); {
	case t.Decl == syntax.None || t.CanBe(lang.InstanceType):
		return in.unknown
	case t.CanBe(lang.ClassType):
		instance := declared(lang.InstanceType, t.Decl)
		instance.Exact = t.Exact
		return instance
	case native != nil:
		return in.yields(native)
	default:
		return in.result(t.Decl)
	}
}

// result returns the type of what a function returns, which is kept as that of its body.
func (in *inferrer) result(function syntax.NodeID) Type {
	t := in.tree
	body := t.Child(function, 2)
	if t.Kind(body) != syntax.Block {
		return in.of(body) // an expression
	}
	return in.memoized(&in.types[body], func() Type {
		if t.Op(function) == syntax.Initializer {
			return in.ofBinding(in.names.Of[function]) // a Method's binding is its `this`
		}
		if t.Has(body, syntax.Damaged) {
			return in.unknown
		}
		var result Type
		exits := t.Exits(body, func(jump syntax.NodeID) {
			if t.Kind(jump) == syntax.Return {
				result = join(result, in.returned(jump))
			}
		})
		if exits.CanComplete() {
			return join(result, ofKinds(lang.NilType))
		}
		return result
	})
}

// returned returns the type of what a Return gives back.
func (in *inferrer) returned(n syntax.NodeID) Type {
	if value := in.tree.Child(n, 0); value != syntax.None {
		return in.of(value)
	}
	return ofKinds(lang.NilType)
}
