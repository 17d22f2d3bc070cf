package vm

import "iter"

// closureOf returns the closure that a closure or a bound method runs.
func closureOf(function Value) Value {
	if function.has(objectTag) {
		return *function.word(methodWord)
	}
	return function
}

// Name returns the name of a function or a class, or of an instance's class.
// It is empty for anything else.
func (m *Machine) Name(v Value) string {
	switch kind := v.Kind(); {
	case v.IsNative():
		return m.natives.entries[uint32(v)].Name
	case kind == FunctionKind:
		_, f := m.functionOf(closureOf(v))
		return f.Name
	case kind == ClassKind:
		return m.layoutOf(v).name
	case kind == InstanceKind:
		return m.shapeOf(v.header()).layout.name
	default:
		return ""
	}
}

// Doc returns a function's documentation string, which may be empty.
func (m *Machine) Doc(function Value) string {
	if function.IsNative() {
		if signature := m.natives.entries[uint32(function)].signature; signature != nil {
			return signature.Doc
		}
		return ""
	}
	u, f := m.functionOf(closureOf(function))
	if builtin := m.libraryEntry(u, f); builtin != nil {
		return builtin.Doc
	}
	return u.Tree.Docs[f.Node]
}

// Fields yields those of an instance or a class, in the order in which it gained them.
func (m *Machine) Fields(v Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		holder := holderOf(v)
		if holder == Nil {
			return
		}
		for _, name := range m.fieldNames(holder) {
			if !yield(m.PropertyName(name), *m.fieldNamed(holder, name)) {
				return
			}
		}
	}
}

// hasProperty reports whether a value has a field or a method of some name.
func (m *Machine) hasProperty(v Value, name symbolID) bool {
	holder := holderOf(v)
	if holder == Nil {
		return false
	}
	word, _ := m.shapeOf(holder.header()).layout.findMethod(name)
	return word != 0 || m.fieldNamed(holder, name) != nil
}

// Property returns a value's field, or else its method bound to it, or else Unbound.
// For a getter it is up to the caller to call that method.
func (m *Machine) Property(v Value, name string) (property Value, isGetter bool) {
	id, holder := m.symbolIndex[name], holderOf(v)
	if !m.hasProperty(v, id) {
		return Unbound, false
	}
	if field := m.fieldNamed(holder, id); field != nil {
		return *field, false
	}
	class := *holder.word(classWord)
	word, hops := m.layoutOf(class).findMethod(id)
	return m.newRecord(methodAt(class, word, hops), v), m.layoutOf(class).isGetter(word, hops)
}

// SetField assigns to a field that an instance or a class has, and reports whether it does.
func (m *Machine) SetField(v Value, name string, to Value) bool {
	holder := holderOf(v)
	if holder == Nil {
		return false
	}
	field := m.fieldNamed(holder, m.symbolIndex[name])
	if field != nil {
		*field = to
	}
	return field != nil
}

// Methods returns the names of an instance's methods, or of a class's static ones, sorted.
func (m *Machine) Methods(v Value) []string {
	if !v.HasProperties() {
		return nil
	}
	return m.methodNames(m.shapeOf(holderOf(v).header()).layout)
}
