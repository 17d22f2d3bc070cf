package engine

import (
	"io"
	"iter"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/compile"
	"lectern/interp/native"
	"lectern/interp/vm"
)

// compileOptions returns those for the run that the machine is connected to.
func (e *Engine) compileOptions() compile.Options {
	m := e.Machine
	return compile.Options{
		Outermost:    !m.IsRunning(),
		WholeProgram: e.OneFile && !m.IsRunning(),
		Echo:         m.OnValue != nil,
		Debug:        m.OnStep != nil,
		Inspectable:  m.OnStep != nil || m.OnBreakpoint != nil && e.mayPause,
	}
}

// load compiles a file into a function. It declares the file's globals, except
// those that its code declares as it runs.
func (e *Engine) load(file *analysis.File, options compile.Options, boxes []vm.Value) vm.Value {
	_, main := e.loadUnit(file, options, boxes)
	return main
}

// loadUnit is load, for a caller that needs the code too.
func (e *Engine) loadUnit(file *analysis.File, options compile.Options, boxes []vm.Value) (*bytecode.Unit, vm.Value) {
	unit := compile.Compile(e.Machine, file, options)
	main := e.Machine.Load(unit, boxes)
	later := map[string]bool{}
	for _, global := range unit.Exports {
		later[global.Name] = true
	}
	file.ExportExcept(e.Environment, later)
	return unit, main
}

func (e *Engine) compileForEval(tree *syntax.Tree, constants []vm.Value) (vm.Value, error) {
	file := analysis.Resolve(e.Language, tree, e.Environment)
	if len(file.Errors) > 0 {
		// The form has no text, so the error belongs to the call of eval.
		d := file.Errors[0]
		return vm.Void, &diag.Diagnostic{Code: d.Code, Message: d.Message, Help: d.Help}
	}
	options := e.compileOptions()
	options.Hidden, options.Constants = true, constants
	options.Inspectable, options.Echo = false, false
	return e.load(file, options, nil), nil
}

// Listing lists the bytecode of a file, without running it.
func Listing(file *analysis.File) (iter.Seq[bytecode.ListingLine], error) {
	e := New(Options{Language: file.Language})
	unit, err := e.compileOnly(file, compile.Options{Outermost: true, WholeProgram: true})
	if err != nil {
		return nil, err
	}
	return unit.Listing(e.Machine), nil
}

// ListMachineCode lists the machine code of a file, without running it.
func ListMachineCode(w io.Writer, file *analysis.File) error {
	e := New(Options{Language: file.Language, JIT: native.Off})
	unit, err := e.compileOnly(file, compile.Options{Outermost: true, WholeProgram: true})
	if err == nil {
		err = e.Machine.Guard(func() { e.Machine.Load(unit, nil) })
	}
	if err != nil {
		return err
	}
	return native.List(w, e.Machine, unit)
}

func (e *Engine) compileOnly(file *analysis.File, options compile.Options) (unit *bytecode.Unit, err error) {
	if len(file.Errors) > 0 {
		return nil, &file.Errors[0]
	}
	err = e.Machine.Guard(func() { unit = compile.Compile(e.Machine, file, options) })
	return unit, err
}
