package interp

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"lectern/analysis/lang"
	"lectern/interp/vm"
)

// A Func is a Go function that programs can call. Its result is anything that
// [Interpreter.Set] accepts. An error ends the evaluation, as an [*Error] that wraps it.
//
// It may use the interpreter, with the context that it is given. With another it
// would wait for the very evaluation that called it.
type Func func(ctx context.Context, args []Value) (any, error)

// Variadic is the parameter count of a [Func] that takes any number of arguments.
const Variadic = -1

// Define makes a Go function a global, which takes this many arguments. As with
// its library, a Kaleidoscope program first declares it with `extern`.
func (in *Interpreter) Define(ctx context.Context, name string, parameters int, function Func) error {
	const mostParameters = 255
	language := in.engine.Language
	switch {
	case function == nil:
		return errors.New("interp: the function is nil")
	case parameters < Variadic || parameters > mostParameters, parameters == Variadic && language.Rules.DeclareBeforeCall:
		return fmt.Errorf("interp: a Go function cannot have %d parameters in %s", parameters, language.Title)
	}
	global := &lang.Global{Name: name, Origin: lang.FromHost, Variadic: parameters == Variadic}
	for i := range max(parameters, -parameters) {
		global.Parameters = append(global.Parameters, "x"+strconv.Itoa(i+1))
	}
	return in.define(ctx, global, func() (vm.Value, error) {
		return in.engine.Machine.NewNative(vm.Native{Name: name, Run: in.native(function)}, global), nil
	})
}

func (in *Interpreter) native(function Func) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		hostArgs := make([]Value, len(args))
		for i, arg := range args {
			hostArgs[i] = in.toHost(arg)
		}
		var result any
		var err error
		in.callOut(func(ctx context.Context) { result, err = function(ctx, hostArgs) })
		if stopped := m.Poll(); stopped != nil {
			return vm.Void, stopped
		}
		v := vm.Void
		if err == nil {
			// Not left to the machine's own second try, which would call the function twice.
			v, err = in.allocate(func() (vm.Value, error) { return in.toProgram(result, 0) })
		}
		return v, toProgramError(err)
	}
}

// Call calls the global function or class of this name. The arguments are
// anything that [Interpreter.Set] accepts, and errors are as for [Interpreter.Eval].
func (in *Interpreter) Call(ctx context.Context, name string, args ...any) (Value, error) {
	return in.call(ctx, func() (vm.Value, error) { return in.global(name) }, args)
}

func (in *Interpreter) call(ctx context.Context, callee func() (vm.Value, error), args []any) (Value, error) {
	return in.locked(ctx, func() (vm.Value, error) {
		var values []vm.Value
		function, err := in.allocate(func() (_ vm.Value, err error) {
			values, err = in.allToProgram(args, 0)
			if err != nil {
				return vm.Void, err
			}
			return callee()
		})
		if err != nil {
			return vm.Void, err
		}
		return resultOf(in.engine.Call(ctx, function, values, in.host))
	})
}
