package vm

import "strings"

// symbols interns crisp's symbols, and the names of Lox's fields and methods.
type symbols struct {
	symbolNames pool[string]
	symbolIndex map[string]symbolID
}

// A symbolID is the index of a symbol. No symbol has 0.
type symbolID = int32

func symbolSize(name string) int { return len(name) + tableEntrySize }

// Intern returns the index of the symbol of this name, by which an instruction
// names a property.
func (m *Machine) Intern(name string) int32 {
	id, known := m.symbolIndex[name]
	if !known {
		m.addSweepable(symbolSize(name))
		name = strings.Clone(name) // or it would keep its whole source alive
		id = m.symbolNames.add(name)
		m.symbolIndex[name] = id
	}
	return id
}

// Symbol returns the symbol of this name.
func (m *Machine) Symbol(name string) Value { return symbolTag | Value(m.Intern(name)) }

// SymbolName returns the name of a symbol.
func (m *Machine) SymbolName(symbol Value) string { return m.PropertyName(symbolID(symbol)) }

// PropertyName is the inverse of [Machine.Intern].
func (m *Machine) PropertyName(id int32) string { return m.symbolNames.entries[id] }

func (m *Machine) freeSymbol(name string) {
	delete(m.symbolIndex, name)
	m.removeSweepable(symbolSize(name))
}
