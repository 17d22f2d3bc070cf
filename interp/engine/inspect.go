package engine

import (
	"iter"
	"slices"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/vm"
)

// OwnGlobals yields the globals that the program or its host has defined, oldest first.
func (e *Engine) OwnGlobals() iter.Seq2[string, vm.Value] {
	return func(yield func(string, vm.Value) bool) {
		for g := range e.Environment.Globals() {
			if v, bound := e.Global(g.Name); bound && g.Origin != lang.FromLibrary && !yield(g.Name, v) {
				return
			}
		}
	}
}

// Peek returns the value of a name or of a chain of fields, such as `a.b.c`,
// among the variables of a paused call and the globals. It runs no code.
func (e *Engine) Peek(text string, variables []vm.Variable) (vm.Value, bool) {
	file := e.AnalyzeIn(source.NewFile("", text), variables)
	items := file.Tree.Children(file.Tree.Root)
	if len(items) != 1 || len(file.Errors) > 0 {
		return vm.Void, false
	}
	return e.peek(file, items[0], variables)
}

func (e *Engine) peek(file *analysis.File, n syntax.NodeID, variables []vm.Variable) (vm.Value, bool) {
	switch t := file.Tree; t.Kind(n) {
	case syntax.Statement:
		return e.peek(file, t.Child(n, 0), variables)
	case syntax.Name, syntax.This:
		name := file.Source.Slice(t.Span(n))
		if i := slices.IndexFunc(variables, func(v vm.Variable) bool { return v.Name == name }); i >= 0 {
			return e.Machine.Get(variables[i]), true
		}
		return e.Global(name)
	case syntax.Get:
		if object, found := e.peek(file, t.Child(n, 0), variables); found && object.Kind() == vm.InstanceKind {
			for name, v := range e.Machine.Fields(object) {
				if name == t.Name(t.Child(n, 1)) {
					return v, true
				}
			}
		}
	}
	return vm.Void, false
}
