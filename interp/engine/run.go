package engine

import (
	"cmp"
	"context"
	"io"
	"slices"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/vm"
)

// RunOptions say what one run is connected to. With the zero value its input is
// empty, its output is discarded, and it never pauses.
type RunOptions struct {
	Stdin io.RuneReader
	// Output is not buffered.
	Stdout, Stderr io.Writer
	// OnOutput is told of each piece of output, and of the code that wrote it.
	OnOutput func(at source.Location, text []byte)
	// OnValue is told the value of each top-level form but the last, whose value is
	// the outcome's. A statement is no form.
	OnValue func(Value)

	// The run is paused during the next three. They may start other runs, and
	// may cancel this one's context to end it.

	// OnBreakpoint is called by breakpoint().
	OnBreakpoint func(Pause)
	// OnStep is called wherever a debugger may stop. With it, the file is compiled for debugging.
	OnStep func(Pause, Step)
	// OnError is called for a run-time error, before the failed calls are unwound.
	OnError func(Pause, *diag.Diagnostic)

	// Frame is the paused call in which the file was analysed, if any.
	Frame *Frame
}

// breakpointName is the builtin that pauses a program.
const breakpointName = "breakpoint"

// Run runs a file, unless it has static errors. The file comes from
// [Engine.Analyze] or [Engine.AnalyzeIn] or, for a first run, from any analysis
// in the library's environment.
func (e *Engine) Run(ctx context.Context, file *analysis.File, options RunOptions) Outcome {
	return e.run(ctx, file, options, func(boxes []vm.Value) vm.Value {
		return e.load(file, e.compileOptions(), boxes)
	})
}

// run is Run with its own way to make the file's top-level code into a function.
// That captures a box for each variable of the paused call.
func (e *Engine) run(ctx context.Context, file *analysis.File, options RunOptions, makeMain func(boxes []vm.Value) vm.Value) Outcome {
	if len(file.Errors) > 0 {
		return refusal(file.Errors)
	}
	if misuses := options.Frame.check(file); len(misuses) > 0 {
		return refusal(misuses)
	}
	if err := e.Enable(file.Language.Enabled); err != nil {
		return e.outcome(vm.Void, err)
	}
	e.mayPause = e.mayPause || slices.Contains(file.Tree.Names, breakpointName)
	m := e.Machine
	disconnect := e.connect(options)
	defer disconnect()

	var main vm.Value
	giveBack := func() {}
	defer func() { giveBack() }()
	err := m.Allocate(func() {
		giveBack() // of a first try that ran out of memory
		var boxes []vm.Value
		boxes, giveBack = m.Lend(options.Frame.slots())
		main = makeMain(boxes)
	})
	if err != nil {
		return e.outcome(vm.Void, err)
	}
	return e.outcome(m.Call(ctx, main))
}

// Call is Run for a call of a function or a class.
func (e *Engine) Call(ctx context.Context, function vm.Value, args []vm.Value, options RunOptions) Outcome {
	disconnect := e.connect(options)
	defer disconnect()
	return e.outcome(e.Machine.Call(ctx, function, args...))
}

// connect gives the machine a run's streams and hooks. Afterwards a paused run gets its own back.
func (e *Engine) connect(options RunOptions) (disconnect func()) {
	host := vm.Host{
		Stdin:    cmp.Or[io.RuneReader](options.Stdin, noInput{}),
		Stdout:   cmp.Or(options.Stdout, io.Discard),
		Stderr:   cmp.Or(options.Stderr, io.Discard),
		OnOutput: options.OnOutput,
	}
	if hook := options.OnBreakpoint; hook != nil {
		host.OnBreakpoint = func() { e.Waiting(func() { hook(Pause{e}) }) }
	}
	if hook := options.OnStep; hook != nil {
		host.OnStep = func(kind vm.StepKind, line int) { hook(Pause{e}, Step{kind, line}) }
	}
	if hook := options.OnError; hook != nil {
		host.OnError = func(d *diag.Diagnostic) { hook(Pause{e}, d) }
	}
	if hook := options.OnValue; hook != nil {
		host.OnValue = func(v vm.Value) { hook(e.valueOf(v)) }
	}
	outer := e.Machine.Host
	e.Machine.Host = host
	return func() { e.Machine.Host = outer }
}

type noInput struct{}

func (noInput) ReadRune() (rune, int, error) { return 0, 0, io.EOF }
