package vm

import (
	"slices"

	"lectern/interp/bytecode"
)

// A Variable is one that is in scope in a paused call.
type Variable struct {
	bytecode.Binding
	// Captured means that it belongs to an enclosing function.
	Captured bool

	offset int // of its register, or that of the closure that captured it
	word   int // in that closure
}

// Variables returns the variables that a frame's text can name, outermost first.
// Those that the frame cannot reach are among them, since they still hide globals.
func (m *Machine) Variables(frame Frame) []Variable {
	u, f := frame.unit, frame.unit.FunctionAt(frame.at)
	var all []Variable
	for _, outer := range u.BindingsAround(f) {
		outer.NoValue = true // unless it is captured, below
		all = append(all, Variable{Binding: outer, Captured: true})
	}
	for i, captured := range f.Captures {
		all = append(all, Variable{captured, true, frame.offset + int(bytecode.OwnClosure), firstCapture + i})
	}
	for _, local := range u.LocalsAt(frame.at) {
		all = append(all, Variable{Binding: local.Binding, offset: frame.offset + int(local.Register)})
	}

	// Of those with one name, the last hides the others.
	var visible []Variable
	seen := map[string]bool{}
	for _, v := range slices.Backward(all) {
		if !v.InTemplate && !seen[v.Name] {
			seen[v.Name] = true
			visible = append(visible, v)
		}
	}
	slices.Reverse(visible)
	return visible
}

// holder returns the word that holds a variable, or its box.
func (m *Machine) holder(v Variable) *Value {
	holder := &m.frames()[v.offset]
	if v.Captured {
		return holder.word(v.word)
	}
	return holder
}

func (m *Machine) cell(v Variable) *Value {
	if v.Boxed {
		return m.holder(v).word(boxedWord)
	}
	return m.holder(v)
}

// Get returns the value of a variable, or Unbound if it has none.
func (m *Machine) Get(v Variable) Value {
	if v.NoValue {
		return Unbound
	}
	return *m.cell(v)
}

// Set assigns to a variable, unless the code relies on its staying as it is.
func (m *Machine) Set(v Variable, value Value) {
	if !v.NoValue && !v.IsReceiver && !v.Copied {
		*m.cell(v) = value
	}
}

// Lend returns a box for each variable, for code that is evaluated in their
// frame, and a function to call afterwards, which copies back any changes.
func (m *Machine) Lend(variables []Variable) (boxes []Value, giveBack func()) {
	if len(variables) == 0 {
		return nil, func() {}
	}
	for _, v := range variables {
		if v.Boxed && !v.NoValue {
			boxes = append(boxes, *m.holder(v))
		} else {
			boxes = append(boxes, m.newRecord(m.Get(v)))
		}
	}
	held := m.Hold(m.newRecord(boxes...))
	return boxes, func() {
		for i, v := range variables {
			m.Set(v, *held.Value.word(1 + i).word(boxedWord))
		}
		m.Release(held)
	}
}

// Recapture returns the same code as a function from [Machine.Load], with other captured values.
func (m *Machine) Recapture(main Value, captures []Value) Value {
	u, _ := m.functionOf(main)
	for _, r := range u.Globals {
		m.willWriteGlobal(r) // its definitions will run a second time
	}
	again := m.newObject(closureTag, main.header())
	*again.word(entryWord) = *main.word(entryWord)
	copy(again.words()[firstCapture:], captures)
	return again
}
