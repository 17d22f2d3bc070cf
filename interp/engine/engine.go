// Package engine runs analysed files: it joins a language's two halves, the
// compiler and a machine. The command line, the servers, the REPL and the Go API
// all run programs through it, and need to know nothing of the machine.
//
//	e := engine.New(engine.Options{Language: lox.Language})
//	file := e.Analyze(text, lang.ParseOptions{})
//	outcome := e.Run(ctx, file, engine.RunOptions{Stdout: os.Stdout})
//	os.Exit(outcome.Status)
//
// An Engine serves one goroutine at a time.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/compile"
	"lectern/interp/library"
	"lectern/interp/native"
	"lectern/interp/vm"
)

// DefaultMaxMemory is the memory limit of an engine that sets none.
const DefaultMaxMemory = 2 << 30

// Options hold for an engine's whole life. Only the language is required.
type Options struct {
	Language *lang.Language
	// MaxMemory is in bytes.
	MaxMemory int64
	// OneFile promises that the engine runs only one file, apart from what is
	// entered at its breakpoints. That lets the compiler assume more.
	OneFile bool
	// Trace receives a line for each instruction that runs.
	Trace io.Writer
	// JIT says when code is compiled to machine code. If it is empty, LECTERN_JIT does.
	JIT native.Mode
}

// An Engine is one interpreter: globals that last from run to run.
type Engine struct {
	Options
	Environment *lang.Environment
	// Machine is for package interp alone, which turns Go's values into the
	// machine's. The linter keeps other hosts from it.
	Machine *vm.Machine
	// Native is nil if all code is interpreted.
	Native *native.Tier

	// mayPause means that some file has mentioned breakpoint.
	mayPause bool
	// sampler is nil but in a run that is profiled.
	sampler *vm.Sampler
}

// New returns an engine that holds its language's library.
func New(options Options) *Engine {
	e := &Engine{Options: options, Environment: lang.NewEnvironment(options.Language)}
	e.Machine = vm.New(vm.Config{
		Language:    options.Language,
		Library:     library.Of(options.Language),
		Environment: e.Environment,
		Compile:     e.compileForEval,
		MaxMemory:   cmp.Or(options.MaxMemory, DefaultMaxMemory),
		Trace:       options.Trace,
	})
	if options.Trace == nil {
		mode, _ := native.ModeFromEnvironment() // the command line reports a wrong value
		e.Native = native.Attach(e.Machine, cmp.Or(options.JIT, mode))
	}
	e.defineMissingNatives()
	e.runPrelude()
	e.Machine.EnforceLimit()
	return e
}

func (e *Engine) runPrelude() {
	m := e.Machine
	if m.Library.Prelude == "" {
		return
	}
	file := e.Analyze(source.NewFile("(library)", m.Library.Prelude), lang.ParseOptions{})
	if len(file.Errors) > 0 {
		panic(fmt.Sprintf("engine: the prelude has an error: %v", &file.Errors[0]))
	}
	main := m.Load(compile.Compile(m, file, compile.Options{Hidden: true, Frozen: true}), nil)
	if _, err := m.Call(context.Background(), main); err != nil {
		panic(fmt.Sprintf("engine: the prelude failed: %v", err))
	}
	m.HidePrivateNatives()
}

// Enable turns extensions on for all later code, and defines the natives that they add.
func (e *Engine) Enable(set lang.ExtensionSet) error {
	if set&^e.Language.Enabled == 0 {
		return nil
	}
	e.Environment.Enable(set)
	if err := e.Machine.Allocate(e.Machine.DefineOptionalNatives); err != nil {
		return err
	}
	e.Language, e.Machine.Language = e.Environment.Language, e.Environment.Language
	return nil
}

// Analyze analyses a text in the environment that the earlier runs have left.
func (e *Engine) Analyze(text *source.File, options lang.ParseOptions) *analysis.File {
	options.Environment = e.Environment
	return analysis.Analyze(e.Language, text, options)
}

// AnalyzeIn analyses an entry that can also use the variables of a paused call.
// A nil frame has none.
func (e *Engine) AnalyzeIn(frame *Frame, text *source.File) *analysis.File {
	return analysis.Analyze(e.Language, text, lang.ParseOptions{Environment: e.EnvironmentIn(frame), Interactive: true})
}

// EnvironmentIn returns the names that code can use in a paused call. A nil frame adds none.
func (e *Engine) EnvironmentIn(frame *Frame) *lang.Environment {
	return e.Environment.WithLocals(frame.names())
}

// Global returns the value of a global, if it has one.
func (e *Engine) Global(name string) (Value, bool) {
	raw, found := e.Machine.Global(name)
	return e.valueOf(raw), found
}

// SetGlobal assigns to a global.
func (e *Engine) SetGlobal(name string, v Value) { e.Machine.SetGlobal(name, v.Raw) }

// OwnGlobals yields the globals that the program or its host has defined, oldest first.
func (e *Engine) OwnGlobals() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for g := range e.Environment.Globals() {
			v, bound := e.Global(g.Name)
			if bound && g.Origin != lang.FromLibrary && !yield(g.Name, v) {
				return
			}
		}
	}
}
