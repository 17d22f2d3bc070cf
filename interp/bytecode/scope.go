package bytecode

import "slices"

// LocalsAt returns the locals that are in scope at an instruction, outermost first.
func (u *Unit) LocalsAt(at int32) (locals []Local) {
	f := u.FunctionAt(at)
	inFunction := u.InlinePosition(at) - f.Start
	for _, local := range f.Locals {
		if local.Start <= inFunction && inFunction < local.End {
			locals = append(locals, local)
		}
	}
	return locals
}

// BindingsAround returns the variables of enclosing functions that are in scope
// where a function is written, outermost first, whether or not it captures them.
func (u *Unit) BindingsAround(f *Function) (all []Binding) {
	for f != u.Main() {
		for _, local := range slices.Backward(u.LocalsAt(f.MadeAt)) {
			all = append(all, local.Binding)
		}
		f = u.FunctionAt(f.MadeAt)
	}
	slices.Reverse(all)
	return append(slices.Clone(u.Main().Captures), all...)
}
