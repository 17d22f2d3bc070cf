package vm

import (
	"maps"
	"slices"

	"lectern/analysis/diag"
	"lectern/interp/bytecode"
)

// A class object holds its methods' closures, and its layout says which word
// holds which. As in clox, a subclass starts with a copy of what it inherits.
//
// Copying alone would make a long chain of subclasses quadratic. So a subclass
// of a large class copies nothing, and refers to that class as its outer class:
//
//	class A { 200 methods }    A: no outer class, 200 methods
//	class B < A { f() {} }     B: outer class A, f
//	class C < B { g() {} }     C: outer class A, f, g

// maxCopiedMethods is how many more methods a class may copy than it declares.
const maxCopiedMethods = 128

// classes holds what the machine knows of classes and instances outside its heap.
type classes struct {
	layouts map[layoutKey]*layout
	// shapes is indexed by the detail in an instance's header.
	shapes      pool[*shape]
	transitions map[transition]*shape
	// getterNames holds the name of each getter that any code has declared.
	getterNames map[string]bool
}

// A layout is shared by all classes that one declaration makes from one layout
// of superclass. So a declaration that runs many times leaves the caches warm.
type layout struct {
	name string
	// methods gives the word of each method that the class object itself holds.
	methods map[symbolID]int32
	// entries gives the entry address of the closure in each of those words.
	entries map[int32]Value
	// getters tells which of those words hold a getter.
	getters map[int32]bool
	// outer is the layout of the outer class, if there is one.
	outer       *layout
	initializer symbolID

	// fields are those that its methods assign, inherited ones included.
	fields []symbolID
	// empty is the shape of a new instance.
	empty *shape
	// overflows counts the instances that outgrew their room.
	overflows int
}

type layoutKey struct {
	declaration *bytecode.ClassInfo
	super       *layout
}

// size estimates the bytes that a layout takes.
func (l *layout) size() int { return 4*tableEntrySize + 48*len(l.methods) + 4*len(l.fields) }

// findMethod returns the word that holds a method, and how many links to an
// outer class lead to the object that has it. The word is 0 if there is no such method.
func (l *layout) findMethod(name symbolID) (word, hops int32) {
	for ; l != nil; l, hops = l.outer, hops+1 {
		if word := l.methods[name]; word != 0 {
			return word, hops
		}
	}
	return 0, 0
}

// isGetter reports whether the method that findMethod has found is a getter.
func (l *layout) isGetter(word, hops int32) bool {
	for range hops {
		l = l.outer
	}
	return l.getters[word]
}

// methodAt returns the closure that findMethod has found.
func methodAt(class Value, word, hops int32) Value {
	for range hops {
		class = *class.word(outerWord)
	}
	return *class.word(int(word))
}

// methodNames returns the names of all of a layout's methods, sorted.
func (m *Machine) methodNames(l *layout) []string {
	var names []string
	for ; l != nil; l = l.outer {
		for name := range l.methods {
			names = append(names, m.PropertyName(name))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *classes) layoutOf(class Value) *layout { return c.shapeOf(*class.word(templateWord)).layout }

// newClass carries out Class and Subclass. The Method instructions that follow
// fill in the class's own methods.
func (m *Machine) newClass(pc *instruction) error {
	u, _ := m.locate(m.pc)
	declaration, superclass := &u.Classes[pc.N], Nil
	if pc.Op == bytecode.Subclass {
		superclass = *m.register(pc.B)
		if !superclass.isObject(classHeader) {
			d := Errorf(diag.Type, "a superclass must be a class, but this is %s", m.describe(superclass))
			d.Book = "Superclass must be a class."
			return d
		}
	}
	class := m.makeClass(declaration, superclass)
	m.giveStatics(class, declaration.Statics, superclass)
	return m.finish(pc, class)
}

// makeClass returns a class that has only the methods that it inherits. The superclass may be Nil.
func (m *Machine) makeClass(declaration *bytecode.ClassInfo, superclass Value) Value {
	key := layoutKey{declaration: declaration}
	if superclass != Nil {
		key.super = m.layoutOf(superclass)
	}
	l := m.layouts[key]
	if l == nil {
		l = m.newLayout(key)
	}

	class := m.newObject(objectTag, header(classHeader, firstMethod+len(l.methods), 0))
	switch key.super {
	case nil:
		*class.word(initializerWord), *class.word(outerWord) = Nil, Nil
	case l.outer:
		*class.word(initializerWord), *class.word(outerWord) = *superclass.word(initializerWord), superclass
	default:
		copy(class.words()[1:], superclass.words()[1:])
	}
	*class.word(templateWord), *class.word(staticsWord) = l.empty.header, Nil
	return class
}

// newInstance returns an instance that has no fields.
func (m *Machine) newInstance(class Value) Value {
	instance := m.newObject(instanceTag, *class.word(templateWord))
	*instance.word(classWord) = class
	return instance
}

func (m *Machine) newLayout(key layoutKey) *layout {
	declaration := key.declaration
	l := &layout{name: declaration.Name, methods: map[symbolID]int32{}, entries: map[int32]Value{}}
	if super := key.super; super != nil {
		l.initializer, l.fields = super.initializer, slices.Clone(super.fields)
		if len(super.methods) <= len(declaration.Methods)+maxCopiedMethods {
			l.methods, l.entries, l.outer = maps.Clone(super.methods), maps.Clone(super.entries), super.outer
			l.getters = maps.Clone(super.getters)
		} else {
			l.outer = super
		}
	}
	if declaration.Initializer != "" {
		l.initializer = m.Intern(declaration.Initializer)
	}
	for _, method := range declaration.Methods {
		name := m.Intern(method.Name)
		if l.methods[name] == 0 {
			l.methods[name] = int32(firstMethod + len(l.methods))
		}
		delete(l.getters, l.methods[name])
		if method.IsGetter {
			m.addGetter(l, name)
		}
	}
	for _, field := range declaration.Fields {
		if name := m.Intern(field); len(l.fields) < maxInlineFields && !slices.Contains(l.fields, name) {
			l.fields = append(l.fields, name)
		}
	}

	// The shape comes first, since freeing it gives back the layout's bytes once it is l.empty.
	empty := m.emptyShape(l, len(l.fields))
	m.addSweepable(l.size())
	l.empty = empty
	m.layouts[key] = l
	if m.members == nil {
		m.members, m.sightings = make([]member, minMembers), new(sightings)
	}
	return l
}

func (m *Machine) addMethod(class Value, name symbolID, method Value) {
	l := m.layoutOf(class)
	word := l.methods[name]
	*class.word(int(word)), l.entries[word] = method, *method.word(entryWord)
	if name == l.initializer {
		*class.word(initializerWord) = method
	}
}
