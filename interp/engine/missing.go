package engine

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/interp/vm"
)

// defineMissingNatives gives a value to each native that a dialect has from the
// user's own interpreter. A program can pass it around, and fails only if it calls it.
func (e *Engine) defineMissingNatives() {
	for i := range e.Language.Library {
		g := &e.Language.Library[i]
		if g.Origin != lang.FromHost {
			continue
		}
		fail := func(*vm.Machine, []vm.Value) (vm.Value, error) {
			d := vm.Errorf(diag.UnresolvedExtern, "`%s` is a native of your own interpreter, so lectern cannot run it", g.Name)
			d.Help = "it is listed under `natives` in lectern.toml"
			return vm.Void, d
		}
		e.Machine.SetGlobal(g.Name, e.Machine.NewNative(vm.Native{Name: g.Name, Run: fail}, g))
	}
}
