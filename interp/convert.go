package interp

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"runtime"

	"lectern/analysis/lang"
	"lectern/analysis/syntax"
	"lectern/interp/vm"
)

// toProgram makes the program's value for one of Go's, which is inside depth lists.
func (in *Interpreter) toProgram(x any, depth int) (vm.Value, error) {
	m := in.engine.Machine
	switch x := x.(type) {
	case nil:
		return vm.Nil, in.need(lang.NilType, x)
	case Value:
		r, isReference := x.data.(*reference)
		if !isReference {
			return in.toProgram(x.data, depth)
		} else if r.in != in {
			return vm.Void, fmt.Errorf("interp: %s belongs to another interpreter", x)
		}
		defer runtime.KeepAlive(r)
		return r.handle.Value, nil
	case Symbol:
		return m.Symbol(string(x)), in.need(lang.SymbolType, x)
	case *big.Int:
		return in.intToProgram(x)
	case []any:
		if depth >= syntax.MaxNesting {
			return vm.Void, errors.New("interp: the list is cyclic or too deep")
		}
		elements, err := in.allToProgram(x, depth+1)
		if err != nil {
			return vm.Void, err
		}
		if in.engine.Language.Values()&lang.ArrayType != 0 {
			return m.NewArray(elements), nil
		}
		return m.List(elements, vm.Nil), in.need(lang.PairType, x)
	}
	switch v := reflect.ValueOf(x); {
	case v.Kind() == reflect.Bool:
		return vm.Bool(v.Bool()), in.need(lang.BoolType, x)
	case v.Kind() == reflect.String:
		return m.NewString([]byte(v.String())), in.need(lang.StringType, x)
	case v.CanFloat():
		return vm.Float(v.Float()), nil
	case v.CanInt():
		return in.intToProgram(big.NewInt(v.Int()))
	case v.CanUint():
		return in.intToProgram(new(big.Int).SetUint64(v.Uint()))
	default:
		return vm.Void, in.need(0, x)
	}
}

func (in *Interpreter) allToProgram(xs []any, depth int) (values []vm.Value, err error) {
	values = make([]vm.Value, len(xs))
	for i := 0; i < len(xs) && err == nil; i++ {
		values[i], err = in.toProgram(xs[i], depth)
	}
	return values, err
}

func (in *Interpreter) intToProgram(n *big.Int) (vm.Value, error) {
	language := in.engine.Language
	if n == nil {
		return vm.Void, errors.New("interp: the *big.Int is nil")
	} else if language.Values()&lang.IntType != 0 {
		return in.engine.Machine.BigInt(n), nil
	}
	f, accuracy := n.Float64()
	if accuracy != big.Exact {
		return vm.Void, fmt.Errorf("interp: no number of %s is exactly %v", language.Title, n)
	}
	return vm.Float(f), nil
}

// need returns an error unless the language has the type that x would have.
func (in *Interpreter) need(types lang.Types, x any) error {
	if language := in.engine.Language; language.Values()&types == 0 {
		return fmt.Errorf("interp: %s has no value for a Go %T", language.Title, x)
	}
	return nil
}
