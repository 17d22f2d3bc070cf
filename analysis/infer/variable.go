package infer

import (
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// name returns what a variable holds at one of its uses.
func (in *inferrer) name(n syntax.NodeID) Type {
	id := in.names.Of[n]
	if store := in.reaching[n]; store != syntax.None && !in.isVolatile(id) {
		if store == n {
			return in.fromLibrary(id)
		}
		return in.stored(store)
	}
	return in.ofBinding(id)
}

// isVolatile reports whether a variable may change between two statements of its own function.
func (in *inferrer) isVolatile(id resolve.BindingID) bool {
	return in.variables[id].shared || in.Open && in.names.Bindings[id].IsGlobal()
}

func (in *inferrer) ofBinding(id resolve.BindingID) Type {
	v := &in.variables[id]
	if v.holds.Kinds != 0 {
		return v.holds
	}
	return in.once(&v.holds, func() Type {
		b := &in.names.Bindings[id]
		var holds Type
		switch {
		case id == 0 || b.Is(resolve.Paused):
			return in.unknown
		case !b.IsGlobal():
			holds = in.initially(b)
		case b.Space == resolve.Functions && b.Owner != syntax.None:
			return declared(lang.FunctionType, b.Owner)
		case in.Open:
			return in.unknown
		case v.native != nil:
			holds = in.fromLibrary(id)
		}
		for i := v.latest; i != 0; i = in.stores[i].previous {
			if store := &in.stores[i]; !store.keepsKind {
				holds = join(holds, in.stored(store.node))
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
		return in.unknown // a parameter in all but name
	default:
		return in.stored(b.Owner)
	}
}

func (in *inferrer) receiver(this *resolve.Binding) Type {
	scopes := in.names.Scopes
	if class := scopes[scopes[this.Scope].Parent].Node; in.tree.Kind(class) == syntax.Class {
		return declared(lang.InstanceType, class)
	}
	return in.unknown
}

// stored returns the type of the value that an Assign or a declaration stores.
func (in *inferrer) stored(store syntax.NodeID) Type {
	t := in.tree
	switch t.Kind(store) {
	case syntax.Class:
		return declared(lang.ClassType, store)
	case syntax.Function, syntax.Method, syntax.NamedLet:
		return declared(lang.FunctionType, store)
	case syntax.Var, syntax.Assign:
		value := t.Child(store, 1)
		if value == syntax.None && !t.Has(store, syntax.Damaged) && in.unknown.CanBe(lang.NilType) {
			return ofKinds(lang.NilType)
		}
		return in.of(value)
	default:
		return in.unknown
	}
}

// fromLibrary returns the type of a global's value before the program stores one.
func (in *inferrer) fromLibrary(id resolve.BindingID) Type {
	switch v := &in.variables[id]; {
	case v.native == nil:
		return in.unknown
	case v.native.Kind == lang.Function:
		return declared(lang.FunctionType, v.mention)
	default:
		return in.yields(v.native)
	}
}

func (in *inferrer) yields(native *lang.Global) Type {
	if native.Yields == 0 {
		return in.unknown
	}
	return ofKinds(native.Yields)
}
