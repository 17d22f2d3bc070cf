package vm

import (
	"iter"
	"strings"

	"lectern/interp/bytecode"
)

// globals names the words below the first frame: global i is register -i.
type globals struct {
	globalNames pool[string]
	globalIndex map[string]bytecode.Register
	// builtins holds the natives that still have their first global.
	builtins map[bytecode.Register]*Native
}

// GlobalRegister returns the register of a global, which is Unbound at first.
func (m *Machine) GlobalRegister(name string) bytecode.Register {
	r, known := m.globalIndex[name]
	if !known {
		if int(m.globalNames.nextIndex()) > m.bottom {
			m.moveStack(2*m.bottom, len(m.frames()))
		}
		m.addSweepable(symbolSize(name))
		name = strings.Clone(name) // or it would keep its whole source alive
		r = -m.globalNames.add(name)
		m.globalIndex[name], *at(m.origin, r) = r, Unbound
	}
	return r
}

// GlobalName returns the name of a global's register.
func (m *Machine) GlobalName(r bytecode.Register) string { return m.globalNames.entries[-r] }

// globalCount returns the number of slots, used or free.
func (g *globals) globalCount() int { return len(g.globalNames.entries) - 1 }

// markBoundGlobals keeps the globals that have a value, since later code can name them.
func (m *Machine) markBoundGlobals() {
	for index := int32(1); int(index) <= m.globalCount(); index++ {
		if m.global(-index) != Unbound {
			m.globalNames.mark(index)
		}
	}
}

func (m *Machine) freeGlobal(name string) {
	delete(m.globalIndex, name)
	m.removeSweepable(symbolSize(name))
}

func (m *Machine) global(r bytecode.Register) Value { return *at(m.origin, r) }

// Global returns the value of a global, if it has one.
func (m *Machine) Global(name string) (Value, bool) {
	r, known := m.globalIndex[name]
	if !known || m.global(r) == Unbound {
		return Void, false
	}
	return m.global(r), true
}

// SetGlobal defines or replaces a global.
func (m *Machine) SetGlobal(name string, v Value) {
	r := m.GlobalRegister(name)
	m.redefine(r)
	m.willWriteGlobal(r)
	*at(m.origin, r) = v
}

// Globals yields the globals that have a value.
func (m *Machine) Globals() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, name := range m.globalNames.entries[1:] {
			if v, bound := m.Global(name); bound && !yield(name, v) {
				return
			}
		}
	}
}

// Builtin returns the native that a global holds, if it has never been written.
func (m *Machine) Builtin(r bytecode.Register) *Native { return m.builtins[r] }

// redefine prepares for a write to a global: code that relied on its builtin
// goes back to calling whatever it holds.
func (m *Machine) redefine(r bytecode.Register) {
	builtin := m.builtins[r]
	delete(m.builtins, r)
	if builtin == nil || builtin.Intrinsic == NoIntrinsic {
		return
	}
	m.discardMachineCode()
	for _, u := range m.units {
		for _, site := range u.Intrinsics {
			if site.Global == r {
				u.patch(site.At, instruction{Op: bytecode.Jump, J: site.Fallback - site.At})
			}
		}
	}
}
