package vm

import (
	"strings"

	"lectern/interp/bytecode"
)

// A getter is a method that runs when it is read. The compiler knows the names of
// the getters so far, and reads such a property with InvokeGetter, which is a call.
// Code that is older than a getter can meet it too, and is only slower:
//
//	shape.area      GetField calls it, by way of the member cache
//	shape.area(1)   Invoke or GetMethod runs it in a nested run, and calls its result

// IsGetterName reports whether any class has declared a getter of this name.
func (m *Machine) IsGetterName(name string) bool { return m.getterNames[name] }

// addGetter marks one of a layout's methods as a getter.
func (m *Machine) addGetter(l *layout, name symbolID) {
	if l.getters == nil {
		l.getters = map[int32]bool{}
	}
	l.getters[l.methods[name]] = true
	if text := m.PropertyName(name); !m.getterNames[text] {
		m.account(symbolSize(text))
		m.getterNames[strings.Clone(text)] = true
	}
}

// slowInvokeGetter reads a property of any kind, and calls it if it is a getter.
func (m *Machine) slowInvokeGetter(pc *instruction, op bytecode.Op) error {
	s, err := m.shapeFor(pc, op)
	if err != nil {
		return err
	}
	found, _ := m.findMember(s, pc.N, op)
	receiver := *m.register(pc.B + bytecode.Receiver)
	if op == bytecode.InvokeGetter {
		receiver = *m.register(pc.C)
		found.fitsInlineCache = found.kind == inGetter && found.isNear()
		m.cacheMember(found)
		if field := m.fieldNamed(holderOf(receiver), pc.N); field != nil {
			return m.finish(pc, *field)
		}
	} else if found.kind == inGetter && found.isNear() {
		pc.J, pc.Slot = found.shape, uint16(found.word)
	}
	method := methodAt(m.searchedClass(pc, op), found.word, found.hops)
	if found.kind < inGetter {
		return m.finish(pc, m.newRecord(method, receiver))
	}
	return m.enter(pc, method, method, receiver, 0)
}

// meetGetter carries out an Invoke, a GetMethod or a GetSuper that has found a
// getter. The getter's result takes the place of a field's value.
func (m *Machine) meetGetter(pc *instruction, op bytecode.Op, getter Value) error {
	value, err := m.Call(m.ctx, m.newRecord(getter, *m.register(pc.C)))
	switch next := skip(pc, 1); {
	case err != nil:
		return err
	case op == bytecode.Invoke:
		// The value goes into the frame, so that a second try does not run the getter again.
		*m.register(pc.B + bytecode.Receiver), m.laidOut = value, pc.Argc()
	case m.opOf(next) == bytecode.Bind:
		return m.finish(next, value)
	default:
		*m.register(pc.B + bytecode.OwnClosure), *m.register(pc.B + bytecode.Receiver) = Nil, value
		m.pc = codeAddress(next)
	}
	return nil
}
