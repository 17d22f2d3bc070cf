package interp

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"

	"lectern/interp/engine"
	"lectern/interp/vm"
)

// A Value is a value of a program, which the host may keep for as long as it
// likes. The zero Value is the result of code that yields none.
//
// A number, string, bool or symbol is a copy. Anything else refers to the
// program's own object and keeps it alive; only its interpreter accepts it.
type Value struct {
	data  any
	shown string
}

// A Symbol is a symbol of crisp.
type Symbol string

// Interface returns the value as a nil, bool, float64, int64, *big.Int, string or
// [Symbol]. For a list, function, class or instance it returns v itself. The
// empty list of crisp is nil.
func (v Value) Interface() any {
	switch data := v.data.(type) {
	case *reference:
		return v
	case *big.Int:
		return new(big.Int).Set(data)
	default:
		return data
	}
}

// String returns the value as the REPL showed it when the Value was made.
func (v Value) String() string { return v.shown }

// Call calls a function or a class, as [Interpreter.Call] does.
func (v Value) Call(ctx context.Context, args ...any) (Value, error) {
	r, isReference := v.data.(*reference)
	if !isReference {
		return Value{}, v.isNot("a function")
	}
	defer runtime.KeepAlive(r)
	return r.in.call(ctx, func() (vm.Value, error) { return r.handle.Value, nil }, args)
}

// Property returns what `v.name` would: a field of an instance or a class, a method
// bound to it, or the result of a getter. If it has none, the error is [ErrUndefined].
func (v Value) Property(ctx context.Context, name string) (Value, error) {
	r, isReference := v.data.(*reference)
	if !isReference {
		return Value{}, v.isNot("an instance")
	}
	defer runtime.KeepAlive(r)
	return r.in.locked(ctx, func() (vm.Value, error) {
		if !r.handle.Value.HasProperties() {
			return vm.Void, v.isNot("an instance")
		}
		var property vm.Value
		var isGetter bool
		m := r.in.engine.Machine
		switch err := m.Allocate(func() { property, isGetter = m.Property(r.handle.Value, name) }); {
		case err != nil:
			return vm.Void, err
		case property == vm.Unbound:
			return vm.Void, fmt.Errorf("interp: the property %q is %w", name, ErrUndefined)
		case isGetter:
			return resultOf(r.in.engine.Call(ctx, property, nil, r.in.host))
		default:
			return property, nil
		}
	})
}

// Elements returns those of a list, as they are now. One of pairs must be proper.
func (v Value) Elements(ctx context.Context) (elements []Value, err error) {
	r, isReference := v.data.(*reference)
	if v.data == nil {
		return nil, nil
	} else if !isReference {
		return nil, v.isNot("a list")
	}
	defer runtime.KeepAlive(r)
	_, err = r.in.locked(ctx, func() (vm.Value, error) {
		list := r.handle.Value
		if list.IsArray() {
			for _, element := range list.Elements() {
				elements = append(elements, r.in.toHost(element))
			}
		} else if _, end := list.Spine(); end != vm.Nil {
			return vm.Void, v.isNot("a list")
		}
		for ; list.IsPair(); list = list.Cdr() {
			elements = append(elements, r.in.toHost(list.Car()))
		}
		return vm.Void, nil
	})
	return elements, err
}

func (v Value) isNot(what string) error {
	if v == (Value{}) {
		return errors.New("interp: there is no value, so it is not " + what)
	}
	return fmt.Errorf("interp: %s is not %s", v, what)
}

// toHost never collects, so the caller's other values stay good.
func (in *Interpreter) toHost(v vm.Value) Value {
	if v.Kind() == vm.VoidKind {
		return Value{}
	}
	m := in.engine.Machine
	host := Value{shown: m.Library.Show(m, v, engine.UsualLength)}
	switch v.Kind() {
	case vm.NilKind:
	case vm.BoolKind:
		host.data = v == vm.True
	case vm.FloatKind:
		host.data = v.Float()
	case vm.StringKind:
		host.data = string(v.Prefix(v.Len()))
	case vm.SymbolKind:
		host.data = Symbol(m.SymbolName(v))
	case vm.IntKind:
		if n := v.BigInt(new(big.Int)); n.IsInt64() {
			host.data = n.Int64()
		} else {
			host.data = new(big.Int).Set(n)
		}
	default:
		host.data = in.newReference(v)
	}
	return host
}
