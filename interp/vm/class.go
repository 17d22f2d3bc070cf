package vm

import (
	"maps"
	"math"

	"lectern/analysis/diag"
	"lectern/interp/bytecode"
)

// An instance has room for the fields that its class's methods assign. If a
// program adds more, later instances get that room too: some at once, and one more
// for each instance that overflows, so that one wide instance does not bloat the rest.
const (
	maxInlineFields = 250
	minLearntFields = 12
	maxLearntFields = 100
)

// classes holds what the machine knows of classes and instances outside its heap.
type classes struct {
	layouts map[layoutKey]*layout
	// shapes is indexed by the detail in an instance's header.
	shapes []*shape

	selectors     []selector
	selectorIndex map[selector]int32
}

// A layout is shared by all classes that one declaration makes from one layout
// of superclass. So a declaration that runs many times leaves the caches warm.
type layout struct {
	name string
	// methods holds the word that each method has in a class, inherited ones included.
	methods     map[string]int
	initializer string
	fields      map[string]bool
	// empty is the shape of a new instance.
	empty *shape
	// overflows counts the instances that outgrew their room.
	overflows int
}

type layoutKey struct {
	declaration *bytecode.ClassInfo
	super       *layout
}

// A shape says which fields an instance has, and where. Instances that were
// given the same fields in the same order share one.
type shape struct {
	header Value
	layout *layout
	// fields holds the names in order. Shapes share it with those they grew from.
	fields *fieldList
	count  int
	next   map[string]*shape
}

type fieldList struct {
	names []string
	index map[string]int
}

// capacity returns how many fields fit in the instance itself. When it has more,
// its last word refers to a record that holds the rest.
func (s *shape) capacity() int { return sizeOf(s.header) - firstField }

func (s *shape) find(name string) (index int, found bool) {
	index, found = s.fields.index[name]
	return index, found && index < s.count
}

// place returns the word that holds a field, and whether that is in the record.
func (s *shape) place(index int) (word int, spilled bool) {
	if last := s.capacity() - 1; s.count > s.capacity() && index >= last {
		return 1 + index - last, true
	}
	return firstField + index, false
}

func (s *shape) field(instance Value, index int) *Value {
	word, spilled := s.place(index)
	if spilled {
		instance = *instance.word(sizeOf(s.header) - 1)
	}
	return instance.word(word)
}

func (c *classes) shapeOf(header Value) *shape { return c.shapes[header&detailMask] }

func (c *classes) layoutOf(class Value) *layout { return c.shapeOf(*class.word(templateWord)).layout }

func (m *Machine) newShape(l *layout, capacity int, fields *fieldList, count int) *shape {
	if len(m.shapes) > detailMask {
		panic(outOfMemory{})
	}
	m.account(4 * tableEntrySize)
	s := &shape{header: header(instanceHeader, firstField+capacity, len(m.shapes)), layout: l, fields: fields, count: count}
	m.shapes = append(m.shapes, s)
	return s
}

func (m *Machine) emptyShape(l *layout, capacity int) *shape {
	return m.newShape(l, min(max(capacity, 1), maxInlineFields), &fieldList{index: map[string]int{}}, 0)
}

// withField returns the shape that an instance has after it gains a field.
func (m *Machine) withField(s *shape, name string) *shape {
	if next := s.next[name]; next != nil {
		return next
	}
	fields := s.fields
	if len(fields.names) > s.count { // another shape has continued the list
		m.account(s.count * tableEntrySize)
		fields = &fieldList{names: fields.names[:s.count:s.count], index: make(map[string]int, s.count+1)}
		for i, name := range fields.names {
			fields.index[name] = i
		}
	}
	next := m.newShape(s.layout, s.capacity(), fields, s.count+1)
	fields.names, fields.index[name] = append(fields.names, name), s.count
	if s.next == nil {
		s.next = map[string]*shape{}
	}
	s.next[name] = next
	return next
}

// spill gives an instance a shape with one more field than it has room for.
func (m *Machine) spill(instance Value, next *shape) {
	l, last := next.layout, instance.word(sizeOf(next.header)-1)
	learnt := min(minLearntFields+l.overflows, maxLearntFields)
	if room := min(next.count, len(l.fields)+learnt, maxInlineFields); room > l.empty.capacity() {
		l.empty = m.emptyShape(l, room)
	}
	*instance.word(classWord).word(templateWord) = l.empty.header

	word, _ := next.place(next.count - 1)
	if first := next.count == next.capacity()+1; first || word == sizeOf(last.header()) {
		record := m.newObject(objectTag, header(recordHeader, 2*word, 0))
		if first {
			*record.word(1) = *last
			l.overflows++
		} else {
			copy(record.words()[1:], last.words()[1:])
		}
		*last = record
	}
	*instance.word(0) = next.header
}

func (m *Machine) newClass(pc *instruction) error {
	u, _ := m.locate(m.pc)
	key, superclass := layoutKey{declaration: &u.Classes[pc.N]}, *m.register(pc.B)
	if pc.Op == bytecode.Subclass {
		if !superclass.isObject(classHeader) {
			d := Errorf(diag.Type, "a superclass must be a class, but this is %s", m.describe(superclass))
			d.Book = "Superclass must be a class."
			return d
		}
		key.super = m.layoutOf(superclass)
	}
	l := m.layouts[key]
	if l == nil {
		l = m.newLayout(key)
	}
	if firstMethod+len(l.methods) > math.MaxUint16 {
		return Errorf(diag.TooLarge, "the class `%s` has more than 65,000 methods", l.name)
	}

	class := m.newObject(objectTag, header(classHeader, firstMethod+len(l.methods), 0))
	*class.word(templateWord), *class.word(initializerWord) = l.empty.header, Nil
	if key.super != nil {
		copy(class.words()[initializerWord:], superclass.words()[initializerWord:])
	}
	return m.finish(pc, class)
}

func (m *Machine) newLayout(key layoutKey) *layout {
	if m.layouts == nil {
		// Shape 0 is never used, so that an empty inline cache matches nothing.
		m.layouts, m.shapes = map[layoutKey]*layout{}, []*shape{nil}
		m.members = new(memberCache)
	}
	l := &layout{name: key.declaration.Name, methods: map[string]int{}, fields: map[string]bool{}}
	if super := key.super; super != nil {
		m.account((len(super.methods) + len(super.fields)) * tableEntrySize / 2)
		l.methods, l.fields, l.initializer = maps.Clone(super.methods), maps.Clone(super.fields), super.initializer
	}
	if key.declaration.Initializer != "" {
		l.initializer = key.declaration.Initializer
	}
	for _, name := range key.declaration.Methods {
		if l.methods[name] == 0 {
			l.methods[name] = firstMethod + len(l.methods)
		}
	}
	for _, name := range key.declaration.Fields {
		if len(l.fields) < maxInlineFields {
			l.fields[name] = true
		}
	}
	l.empty = m.emptyShape(l, len(l.fields))
	m.layouts[key] = l
	return l
}

func (m *Machine) addMethod(class Value, name string, method Value) {
	l := m.layoutOf(class)
	*class.word(l.methods[name]) = method
	if name == l.initializer {
		*class.word(initializerWord) = method
	}
}
