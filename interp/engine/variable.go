package engine

import (
	"fmt"
	"slices"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
	"lectern/interp/vm"
)

// A Variable is one that is in scope in a paused call.
type Variable struct {
	Name string
	// Captured means that it belongs to an enclosing function, and Unused that
	// the paused function's text does not mention it.
	Captured, Unused bool

	engine *Engine
	slot   vm.Variable
}

// slots returns all that is in scope in the frame, outermost first.
func (f *Frame) slots() []vm.Variable {
	if f == nil {
		return nil
	}
	if f.scope == nil {
		f.scope = f.engine.Machine.Variables(f.call)
	}
	return f.scope
}

func (f *Frame) names() (names []string) {
	for _, slot := range f.slots() {
		names = append(names, slot.Name)
	}
	return names
}

func (f *Frame) variable(slot vm.Variable) Variable {
	return Variable{Name: slot.Name, Captured: slot.Captured, Unused: slot.Unused, engine: f.engine, slot: slot}
}

// Variables returns those of the frame that have a value, outermost first.
func (f *Frame) Variables() (all []Variable) {
	for _, slot := range f.slots() {
		if v := f.variable(slot); v.CanGet() == nil {
			all = append(all, v)
		}
	}
	return all
}

// Lookup returns the variable that a name means in the frame. Without one it means a global.
func (f *Frame) Lookup(name string) (Variable, bool) {
	for _, slot := range f.slots() {
		if slot.Name == name {
			return f.variable(slot), true
		}
	}
	return Variable{}, false
}

// CanGet returns nil if the variable has a value, and else why not.
func (v Variable) CanGet() error {
	switch {
	case v.engine.Machine.Get(v.slot) != vm.Unbound:
		return nil
	case v.slot.IsLoop:
		return fmt.Errorf("`%s` names a loop here, and not a function", v.Name)
	case v.slot.NoValue && v.Captured:
		return fmt.Errorf("`%s` belongs to an enclosing function, and this function has not kept it", v.Name)
	default:
		return fmt.Errorf("`%s` is used before its definition has run", v.Name)
	}
}

// CanSet returns nil if the variable can be assigned, and else why not.
func (v Variable) CanSet() error {
	switch {
	case v.CanGet() != nil:
		return v.CanGet()
	case v.slot.IsReceiver:
		return fmt.Errorf("`%s` cannot be assigned", v.Name)
	case v.slot.IsConstant:
		return constantError(v.Name)
	case v.slot.Copied:
		return fmt.Errorf("`%s` cannot be assigned: closures hold copies of it, since this code was not compiled for debugging", v.Name)
	default:
		return nil
	}
}

// CanSetGlobal is [Variable.CanSet] for a global.
func (e *Engine) CanSetGlobal(name string) error {
	if g := e.Environment.Lookup(name); g != nil && g.Constant {
		return constantError(name)
	}
	return nil
}

func constantError(name string) error {
	return fmt.Errorf("`%s` is a constant, so it cannot be assigned", name)
}

// Value returns what a variable that has a value holds now.
func (v Variable) Value() Value { return v.engine.valueOf(v.engine.Machine.Get(v.slot)) }

// Set assigns to a variable that can be assigned.
func (v Variable) Set(to Value) { v.engine.Machine.Set(v.slot, to.Raw) }

// check returns an error for each use of the frame's variables that a file cannot make.
func (f *Frame) check(file *analysis.File) (list []diag.Diagnostic) {
	if len(file.Names.Paused) == 0 {
		return nil
	}
	t := file.Tree
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		name, can := n, Variable.CanGet
		if t.Kind(n) == syntax.Assign {
			name, can = t.Unwrap(t.Child(n, 0)), Variable.CanSet
		}
		b := file.Names.Binding(name)
		if b == nil || !b.Is(resolve.Paused) {
			return true
		}
		index, _ := slices.BinarySearch(file.Names.Paused, file.Names.Of[name])
		err := can(f.variable(f.slots()[index]))
		if err != nil {
			list = append(list, diag.Diagnostic{Code: diag.UnboundName, Message: err.Error(), Location: t.Location(name)})
		}
		return err == nil
	})
	return list
}
