package engine

import (
	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/vm"
)

// Peek returns the value of a name or of a chain of fields and elements, such as `a.b[i].c`, as
// a frame sees it. It runs no code.
func (e *Engine) Peek(frame *Frame, text string) (Value, bool) {
	file := e.AnalyzeIn(frame, source.NewFile("", text))
	items := file.Tree.Children(file.Tree.Root)
	if len(items) != 1 || len(file.Errors) > 0 {
		return Value{}, false
	}
	return e.peek(frame, file, items[0])
}

func (e *Engine) peek(frame *Frame, file *analysis.File, n syntax.NodeID) (Value, bool) {
	switch t := file.Tree; t.Kind(n) {
	case syntax.Statement:
		return e.peek(frame, file, t.Child(n, 0))
	case syntax.Name, syntax.This:
		return e.lookUp(frame, file.Source.Slice(t.Span(n)))
	case syntax.Get:
		object, found := e.peek(frame, file, t.Child(n, 0))
		if !found || !object.HasProperties() {
			break
		}
		for name, v := range object.Fields() {
			if name == t.Name(t.Child(n, 1)) {
				return v, true
			}
		}
	case syntax.Number:
		return e.valueOf(vm.Float(t.Number(n))), true
	case syntax.Index:
		list, _ := e.peek(frame, file, t.Child(n, 0))
		index, found := e.peek(frame, file, t.Child(n, 1))
		if !found || !list.IsArray() {
			break
		}
		if i, err := e.Machine.Index(list.Raw, index.Raw, len(list.Raw.Elements())); err == nil {
			return e.valueOf(list.Raw.Elements()[i]), true
		}
	}
	return Value{}, false
}

func (e *Engine) lookUp(frame *Frame, name string) (Value, bool) {
	v, isLocal := frame.Lookup(name)
	switch {
	case !isLocal:
		return e.Global(name)
	case v.CanGet() != nil:
		return Value{}, false
	default:
		return v.Value(), true
	}
}
