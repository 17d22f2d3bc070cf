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

// Fields yields an instance's fields, in the order in which it gained them.
func (m *Machine) Fields(instance Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, name := range m.fieldNames(instance) {
			if !yield(m.PropertyName(name), *m.fieldNamed(instance, name)) {
				return
			}
		}
	}
}

// Property returns an instance's field, or else its method bound to it.
func (m *Machine) Property(instance Value, name string) (v Value, found bool) {
	id, class := m.symbolIndex[name], *instance.word(classWord)
	if field := m.fieldNamed(instance, id); field != nil {
		return *field, true
	}
	if word, hops := m.layoutOf(class).findMethod(id); word != 0 {
		return m.newRecord(methodAt(class, word, hops), instance), true
	}
	return Void, false
}

// SetField assigns to a field that an instance has, and reports whether it does.
func (m *Machine) SetField(instance Value, name string, v Value) bool {
	field := m.fieldNamed(instance, m.symbolIndex[name])
	if field != nil {
		*field = v
	}
	return field != nil
}

// Methods returns the names of an instance's methods, sorted.
func (m *Machine) Methods(instance Value) []string {
	return m.methodNames(m.shapeOf(instance.header()).layout)
}
