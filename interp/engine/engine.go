// Package engine runs analysed files: it joins a language's two halves, the
// compiler and a machine. The command line, the servers, the REPL and the public
// API all run programs through it.
//
// An Engine serves one goroutine at a time. A vm.Value that it returns is good
// until it next runs or compiles anything; to keep one, use Machine.Hold.
package engine

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/compile"
	"lectern/interp/library"
	"lectern/interp/vm"
)

// DefaultMaxMemory is the memory limit of a run that sets none.
const DefaultMaxMemory = 2 << 30

// Options is what an engine is connected to. Only the language is required.
type Options struct {
	Language *lang.Language
	// Without them the input is empty and the output is discarded. Output is not
	// buffered. A *bufio.Reader is used as it is, so that a host can share it.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// MaxMemory is in bytes.
	MaxMemory int64

	// OnOutput is told of each piece of output, and of the code that wrote it.
	OnOutput func(at source.Location, text []byte)

	// The run is paused during these three. They may read Machine.Frames, call
	// [Engine.RunIn], and cancel the run's context to end it.

	// OnBreakpoint is called by breakpoint().
	OnBreakpoint func()
	// OnStep is called wherever a debugger may stop, with the line, from 0.
	// Setting it compiles all code for debugging.
	OnStep func(kind vm.StepKind, line int)
	// OnError is called for a run-time error, before the failed calls are unwound.
	OnError func(*diag.Diagnostic)

	// Trace receives a line for each instruction that runs.
	Trace io.Writer
}

// An Engine is one interpreter: globals that last from run to run.
type Engine struct {
	Language    *lang.Language
	Environment *lang.Environment
	Machine     *vm.Machine
}

// New returns an engine that holds its language's library.
func New(options Options) *Engine {
	e := &Engine{Language: options.Language, Environment: lang.NewEnvironment(options.Language)}
	e.Machine = vm.New(vm.Config{
		Language:     options.Language,
		Library:      library.Of(options.Language),
		Environment:  e.Environment,
		Compile:      e.compileForEval,
		Stdin:        bufio.NewReader(cmp.Or[io.Reader](options.Stdin, strings.NewReader(""))),
		Stdout:       cmp.Or(options.Stdout, io.Discard),
		Stderr:       cmp.Or(options.Stderr, io.Discard),
		MaxMemory:    cmp.Or(options.MaxMemory, DefaultMaxMemory),
		OnOutput:     options.OnOutput,
		OnBreakpoint: options.OnBreakpoint,
		OnStep:       options.OnStep,
		OnError:      options.OnError,
		Trace:        options.Trace,
	})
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

// Analyze analyses a text in the environment that the earlier runs have left.
func (e *Engine) Analyze(file *source.File, options lang.ParseOptions) *analysis.File {
	options.Environment = e.Environment
	return analysis.Analyze(e.Language, file, options)
}

// Run runs a file, and returns the value of its last item, or vm.Void.
//
// The file was analysed by [Engine.Analyze] or, for a first run, in the library's
// environment. The error is a *diag.Diagnostic (the first static error, a
// run-time error, a limit or an interruption), a vm.Exit, or that of a stream.
func (e *Engine) Run(ctx context.Context, file *analysis.File) (vm.Value, error) {
	return e.RunIn(ctx, file, nil)
}

// AnalyzeIn analyses an entry that can use the variables of a paused call, which
// come from Machine.Variables.
func (e *Engine) AnalyzeIn(file *source.File, variables []vm.Variable) *analysis.File {
	return analysis.Analyze(e.Language, file, e.OptionsIn(variables))
}

// OptionsIn returns what [Engine.AnalyzeIn] parses with.
func (e *Engine) OptionsIn(variables []vm.Variable) lang.ParseOptions {
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = v.Name
	}
	return lang.ParseOptions{Environment: e.Environment.WithLocals(names), Interactive: true}
}

// RunIn is Run for a file from [Engine.AnalyzeIn], with the same variables.
func (e *Engine) RunIn(ctx context.Context, file *analysis.File, variables []vm.Variable) (vm.Value, error) {
	return e.runFile(ctx, file, variables, compile.Options{})
}

// RunOpenIf is RunIn for a file that ends in a chain of `if`s, whose last has no `else`. It tells how that went.
func (e *Engine) RunOpenIf(ctx context.Context, file *analysis.File, variables []vm.Variable, last syntax.NodeID) (lang.OpenIf, error) {
	switch v, err := e.runFile(ctx, file, variables, compile.Options{OpenIf: last}); {
	case err != nil:
		return lang.NoOpenIf, err
	case v == vm.False:
		return lang.IfUntaken, nil
	default:
		return lang.IfTaken, nil
	}
}

func (e *Engine) runFile(ctx context.Context, file *analysis.File, variables []vm.Variable, options compile.Options) (vm.Value, error) {
	if len(file.Errors) > 0 {
		return vm.Void, &file.Errors[0]
	}
	return e.runWith(ctx, variables, func(boxes []vm.Value) vm.Value { return e.load(file, options, boxes) })
}

// runWith runs the top-level code that makeMain gives for the boxes of some variables.
func (e *Engine) runWith(ctx context.Context, variables []vm.Variable, makeMain func(boxes []vm.Value) vm.Value) (vm.Value, error) {
	m := e.Machine
	var main vm.Value
	giveBack := func() {}
	defer func() { giveBack() }()
	err := m.Allocate(func() {
		giveBack()
		var boxes []vm.Value
		boxes, giveBack = m.Lend(variables)
		main = makeMain(boxes)
	})
	if err != nil {
		return vm.Void, err
	}
	return m.Call(ctx, main)
}

func (e *Engine) load(file *analysis.File, options compile.Options, boxes []vm.Value) vm.Value {
	m := e.Machine
	options.Outermost, options.Debug = !m.IsRunning(), m.OnStep != nil && !m.IsRunning()
	return e.install(file, options, boxes)
}

// install compiles and loads a file, and declares its globals, except those that
// its code declares as it runs.
func (e *Engine) install(file *analysis.File, options compile.Options, boxes []vm.Value) vm.Value {
	unit := compile.Compile(e.Machine, file, options)
	main := e.Machine.Load(unit, boxes)
	later := map[string]bool{}
	for _, global := range unit.Exports {
		later[global.Name] = true
	}
	file.ExportExcept(e.Environment, later)
	return main
}

func (e *Engine) compileForEval(tree *syntax.Tree, constants []vm.Value) (vm.Value, error) {
	file := analysis.Resolve(e.Language, tree, e.Environment)
	if len(file.Errors) > 0 {
		// The form has no text, so the error belongs to the call of eval.
		d := file.Errors[0]
		return vm.Void, &diag.Diagnostic{Code: d.Code, Message: d.Message, Help: d.Help}
	}
	options := compile.Options{Hidden: true, Debug: e.Machine.OnStep != nil, Constants: constants}
	return e.install(file, options, nil), nil
}

// Global returns the value of a global, if it has one.
func (e *Engine) Global(name string) (vm.Value, bool) { return e.Machine.Global(name) }

// IsTrue reports whether a value would pass as a condition.
func (e *Engine) IsTrue(v vm.Value) bool {
	if isTrue := e.Machine.Library.IsTrue; isTrue != nil {
		return isTrue(v)
	}
	return v.IsTrue()
}

// longestShown is about how many bytes of a value [Engine.Show] writes.
const longestShown = 1000

// Show writes a value for people: strings quoted, an instance with its fields,
// and cut off when long or cyclic. Void is the empty string.
func (e *Engine) Show(v vm.Value) string {
	if v.Kind() == vm.VoidKind {
		return ""
	}
	return e.Machine.Library.Show(e.Machine, v, longestShown)
}

// Disassemble lists the bytecode of a file, without running it.
func Disassemble(w io.Writer, file *analysis.File) error {
	e := New(Options{Language: file.Language})
	unit, err := e.compileOnly(file, compile.Options{Outermost: true})
	if err != nil {
		return err
	}
	return unit.List(w, e.Machine)
}

// Steps returns the line of each vm.StepLine in a file, in order. A line has
// several if it also holds the body of a function or a loop.
func Steps(file *analysis.File) ([]int, error) {
	unit, err := New(Options{Language: file.Language}).compileOnly(file, compile.Options{Outermost: true, Debug: true})
	if err != nil {
		return nil, err
	}
	var lines []int
	for _, in := range unit.Code {
		if in.Op == bytecode.Step && vm.StepKind(in.Mode) == vm.StepLine {
			lines = append(lines, int(in.N))
		}
	}
	slices.Sort(lines)
	return lines, nil
}

func (e *Engine) compileOnly(file *analysis.File, options compile.Options) (unit *bytecode.Unit, err error) {
	if len(file.Errors) > 0 {
		return nil, &file.Errors[0]
	}
	err = e.Machine.Guard(func() { unit = compile.Compile(e.Machine, file, options) })
	return unit, err
}
