// Package interp embeds Lox, Kaleidoscope and crisp in Go programs.
//
// An [Interpreter] keeps its globals from one evaluation to the next, and shares
// nothing with any other. A program in it reaches only the streams and the Go
// functions that its host gives it, and cannot end the process.
//
// Any goroutine may call any method: a lock lets one call in at a time. A call
// waits for the lock, and runs, until its context is done. A Go function that the
// program has called can re-enter the lock, with the context that it was given.
//
// This is the only package of the module that is promised to other programs.
package interp

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/vm"
)

// Options configures an interpreter. The zero value is Lox with no input or output.
type Options struct {
	// Language is "lox", "kaleidoscope" or "crisp".
	Language string
	// Enable names the extensions of Lox to turn on, or holds "all".
	Enable []string

	// Without them the program's input is empty and its output is discarded.
	// Output is not buffered. A context does not interrupt a stream that blocks.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// MaxMemory bounds the program's heap, stack and code, in bytes. Zero means 2 GiB.
	MaxMemory int64

	// Breakpoint is called when the program calls breakpoint(), which without it
	// does nothing. Its context serves as that of a [Func] does.
	Breakpoint func(ctx context.Context)
}

// An Interpreter is the state of one running program.
type Interpreter struct {
	engine *engine.Engine
	// host is what each run is connected to.
	host engine.RunOptions
	// outermost is the lock that calls from outside the program wait for.
	outermost *lock

	loans []loan
	// liveLoans is how many were left when they were last looked at.
	liveLoans int
}

// New returns an interpreter that holds its language's library.
func New(options Options) (*Interpreter, error) {
	language := analysis.LanguageNamed(cmp.Or(options.Language, analysis.Languages[0].Name))
	if language == nil {
		return nil, fmt.Errorf("interp: there is no language %q", options.Language)
	}
	if options.MaxMemory < 0 {
		return nil, fmt.Errorf("interp: the memory limit %d is negative", options.MaxMemory)
	}
	extensions, err := language.ExtensionSet(options.Enable...)
	if err != nil {
		return nil, fmt.Errorf("interp: %w", err)
	}
	in := &Interpreter{
		engine:    engine.New(engine.Options{Language: language.With(extensions), MaxMemory: options.MaxMemory}),
		host:      engine.RunOptions{Stdout: options.Stdout, Stderr: options.Stderr},
		outermost: newLock(nil),
	}
	in.engine.Machine.BeforeCollection = in.releaseDropped
	if options.Stdin != nil {
		in.host.Stdin = bufio.NewReader(options.Stdin)
	}
	if options.Breakpoint != nil {
		in.host.OnBreakpoint = func(engine.Pause) { in.callOut(options.Breakpoint) }
	}
	return in, nil
}

// Eval runs source text, which errors call by the given name. If the text ends
// in an expression, which needs no semicolon, the result is its value.
//
// An error in the program, a limit or the end of the context is an [*Error].
// What ran before it keeps its effects, and the interpreter stays usable.
func (in *Interpreter) Eval(ctx context.Context, name, text string) (Value, error) {
	return in.locked(ctx, func() (vm.Value, error) {
		file := in.engine.Analyze(source.NewFile(name, text), lang.ParseOptions{Interactive: true})
		return resultOf(in.engine.Run(ctx, file, in.host))
	})
}

func resultOf(outcome engine.Outcome) (vm.Value, error) {
	if !outcome.Value.Exists() {
		return vm.Void, outcome.Err
	}
	return outcome.Value.Raw, nil
}

// Get returns the value of a global. If there is none, the error is [ErrUndefined].
func (in *Interpreter) Get(ctx context.Context, name string) (Value, error) {
	return in.locked(ctx, func() (vm.Value, error) { return in.global(name) })
}

func (in *Interpreter) global(name string) (vm.Value, error) {
	v, defined := in.engine.Machine.Global(name)
	if !defined {
		return vm.Void, fmt.Errorf("interp: %q is %w", name, ErrUndefined)
	}
	return v, nil
}

// Set defines or replaces a global variable. The value is nil, a bool, a string,
// an int or a float of any size, a *big.Int, a [Symbol], a []any for a list, or
// a [Value]. It is an error if the language has no such type; but in one whose
// numbers are all doubles, an int becomes one if that is exact.
func (in *Interpreter) Set(ctx context.Context, name string, value any) error {
	if language := in.engine.Language; language.Rules.NoGlobalVariables {
		return fmt.Errorf("interp: %s has no global variables", language.Title)
	}
	return in.define(ctx, &lang.Global{Name: name, Kind: lang.Variable, Origin: lang.FromHost}, func() (vm.Value, error) { return in.toProgram(value, 0) })
}

func (in *Interpreter) define(ctx context.Context, global *lang.Global, build func() (vm.Value, error)) error {
	_, err := in.locked(ctx, func() (vm.Value, error) {
		return in.allocate(func() (vm.Value, error) {
			v, err := build()
			if err == nil {
				in.engine.Machine.SetGlobal(global.Name, v)
				in.engine.Environment.Define(global)
			}
			return vm.Void, err
		})
	})
	return err
}

// allocate runs a function that makes values, once more if a collection may help.
func (in *Interpreter) allocate(build func() (vm.Value, error)) (v vm.Value, err error) {
	if full := in.engine.Machine.Allocate(func() { v, err = build() }); full != nil {
		return vm.Void, full
	}
	return v, err
}
