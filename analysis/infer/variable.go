package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file gives variables their types. In
//
//	var x = 1;
//	print x;
//	if (c) x = "one";
//	print x;
//
// one definition reaches the first use (reaching.go), so there x is a number. The
// second use gets the union of all of x's definitions: a number or a string.

// name returns what a variable holds at one of its uses.
func (in *inferrer) name(n syntax.NodeID) Type {
	id := in.names.Of[n]
	v := &in.variables[id]
	if v.holds.Kinds != 0 && in.reaching[n] == syntax.None {
		return v.holds // the usual case
	}
	if v.mention == syntax.None {
		v.mention = n
	}
	switch definition := in.reaching[n]; {
	case definition == syntax.None || in.mayChangeInCalls(id):
		return in.ofBinding(id)
	case definition == n: // the program has not defined it yet
		return in.predefinedValue(id)
	default:
		return in.valueOf(definition)
	}
}

// mayChangeInCalls reports whether code outside a variable's own function may assign
// it. The walk does not follow calls, so it has not seen when those definitions run.
func (in *inferrer) mayChangeInCalls(id resolve.BindingID) bool {
	return in.variables[id].assignedElsewhere || in.Open && in.names.Bindings[id].IsGlobal()
}

// ofBinding returns the union of all that a variable ever holds.
func (in *inferrer) ofBinding(id resolve.BindingID) Type {
	if holds := in.variables[id].holds; holds.Kinds != 0 {
		return holds
	}
	return in.joinDefinitions(id)
}

func (in *inferrer) joinDefinitions(id resolve.BindingID) Type {
	v := &in.variables[id]
	return in.memoized(&v.holds, func() Type {
		b := &in.names.Bindings[id]
		var holds Type
		switch {
		case id == 0 || b.Is(resolve.Paused): // no binding, or a variable of the call that a debugger has paused
			return in.unknown
		case !b.IsGlobal():
			holds = in.initially(b)
		case b.Space == resolve.Functions && b.Owner != syntax.None: // such a name is never assigned
			return declared(lang.FunctionType, b.Owner)
		case in.Open:
			return in.unknown
		case v.predefined != nil:
			holds = in.predefinedValue(id)
		}
		for i := v.latest; i != 0; i = in.definitions[i].previous {
			if definition := &in.definitions[i]; !definition.addsToItself {
				holds = join(holds, in.valueOf(definition.node))
			}
		}
		return holds
	})
}

// initially returns the type of a local's first value.
func (in *inferrer) initially(b *resolve.Binding) Type {
	switch owner := in.tree.Kind(b.Owner); {
	case b.Kind == lang.Receiver && owner == syntax.Method:
		return in.receiver(b)
	case b.Kind == lang.Receiver, b.Kind == lang.Parameter:
		return in.unknown
	case owner == syntax.Var && in.tree.Kind(in.names.Scopes[b.Scope].Node) == syntax.NamedLet:
		return in.unknown // each call of the NamedLet gives it a new value
	default:
		return in.valueOf(b.Owner)
	}
}

// receiver returns the type of `this`. Its scope is the method's, inside that of the class.
func (in *inferrer) receiver(this *resolve.Binding) Type {
	scopes := in.names.Scopes
	switch class := scopes[scopes[this.Scope].Parent].Node; {
	case in.tree.Kind(class) != syntax.Class:
		return in.unknown
	case in.language.Rules.StaticMembers && in.tree.Has(this.Owner, syntax.Static):
		return declared(lang.ClassType, class)
	default:
		return declared(lang.InstanceType, class)
	}
}

// valueOf returns the type of the value that a definition stores.
func (in *inferrer) valueOf(definition syntax.NodeID) Type {
	t := in.tree
	switch t.Kind(definition) {
	case syntax.Class:
		class := declared(lang.ClassType, definition)
		class.Exact = true
		return class
	case syntax.Function, syntax.Method, syntax.NamedLet:
		if t.Op(definition) == syntax.Getter {
			return in.result(definition)
		}
		return declared(lang.FunctionType, definition)
	case syntax.Assign:
		return in.of(definition)
	case syntax.Var:
		value := t.Child(definition, 1)
		if value == syntax.None && !t.Has(definition, syntax.Damaged) && in.unknown.CanBe(lang.NilType) {
			return ofKinds(lang.NilType) // as in `var x;`
		}
		return in.of(value)
	default:
		return in.unknown
	}
}

// predefinedValue returns the type of a global's value before the program stores one.
func (in *inferrer) predefinedValue(id resolve.BindingID) Type {
	switch v := &in.variables[id]; {
	case v.predefined == nil:
		return in.unknown
	case v.predefined.Kind == lang.Function:
		return declared(lang.FunctionType, v.mention)
	default:
		return in.yields(v.predefined)
	}
}

func (in *inferrer) yields(native *lang.Global) Type {
	if native.Yields == 0 {
		return in.unknown
	}
	return ofKinds(native.Yields)
}
