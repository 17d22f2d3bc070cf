package vm

import "lectern/interp/bytecode"

// The static methods and the fields of a class belong to a hidden instance, its
// statics. The class of that instance is a metaclass, whose methods are the static
// ones. So shapes, caches and inheritance serve them as they do any instance:
//
//	class A { static f() {} }        A's statics: an instance of the metaclass {f}
//	class B < A { static g() {} }    B's statics: an instance of its subclass {f, g}
//	class C < B {}                   C's statics: another instance of {f, g}
//
// Only the lookup uses the statics. The receiver of a static method is the class.

// noStatics declares the metaclass of a class that has fields, but no static methods.
var noStatics bytecode.ClassInfo

func (l *layout) isMetaclass() bool { return l.name == "" }

// giveStatics finishes a class that declares or inherits static methods. Any other
// gets its statics when it needs them.
func (m *Machine) giveStatics(class Value, declaration *bytecode.ClassInfo, superclass Value) {
	metaclass := Nil
	if superclass != Nil && *superclass.word(staticsWord) != Nil {
		metaclass = m.metaclassOf(superclass)
	}
	if declaration != nil {
		metaclass = m.makeClass(declaration, metaclass)
	}
	if metaclass != Nil {
		*class.word(staticsWord) = m.newInstance(metaclass)
	}
}

func (m *Machine) staticsOf(class Value) Value {
	if *class.word(staticsWord) == Nil {
		m.giveStatics(class, &noStatics, Nil)
	}
	return *class.word(staticsWord)
}

func (m *Machine) metaclassOf(class Value) Value { return *m.staticsOf(class).word(classWord) }

// holderOf returns the instance that has a value's properties: the value itself,
// or the statics of a class. It is Nil if there is none.
func holderOf(v Value) Value {
	switch {
	case v.has(instanceTag):
		return v
	case v.isObject(classHeader):
		return *v.word(staticsWord)
	default:
		return Nil
	}
}

// HasProperties reports whether v is an instance, or a class with static methods or fields.
func (v Value) HasProperties() bool { return holderOf(v) != Nil }

// takesFields reports whether v is a class, in a dialect that lets classes have fields.
func (m *Machine) takesFields(v Value) bool {
	return v.isObject(classHeader) && m.Environment.Language.Rules.StaticMembers
}
