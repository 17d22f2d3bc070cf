package vm

import "slices"

// A shape, or hidden class, says which fields an instance has and which words
// hold them. Instances that were given the same fields in the same order share
// one, so the shapes of a class form a tree:
//
//	empty ─ x ─┬─ y    p.x = 1; p.y = 2;
//	           └─ z    p.x = 1; p.z = 3;
//
// An instance that gains more fields than it has room for spills the rest into a
// record. One that would make the tree too large leaves it, and keeps all its
// fields in a hash table instead: see table.go.
type shape struct {
	// header is the first word of its instances.
	header Value
	layout *layout

	// parent is the shape without the newest field, whose name this is.
	parent *shape
	name   symbolID
	count  int // of the fields
	// hasTable means that the fields are in a hash table. Its parent is the root.
	hasTable bool

	// root is the empty shape that it grew from. Only there is treeSize kept.
	root     *shape
	treeSize int
}

// A transition is an edge of the tree: a shape, and the field that it gains.
// The name 0 leads from a root to its shape with a hash table.
type transition struct {
	from *shape
	name symbolID
}

// An instance has room for the fields that its class's methods assign. If a
// program adds more, later instances get that room too: some at once, and one more
// for each instance that overflows, so that one wide instance does not bloat the rest.
const (
	maxInlineFields = 250
	minLearntFields = 12
	maxLearntFields = 100
)

// The bounds on a tree. Without them, 24 optional fields could make 16 million shapes.
const (
	maxTreeSize  = 1024
	maxTreeDepth = 256
)

// shapeSize is about the bytes of a shape and its transition.
const shapeSize = 2 * tableEntrySize

func (c *classes) shapeOf(header Value) *shape { return c.shapes.entries[header&detailMask] }

func (s *shape) index() int32 { return int32(s.header & detailMask) }

// capacity returns how many fields fit in the instance itself. When it has more,
// its last word refers to the record that holds the rest.
func (s *shape) capacity() int { return sizeOf(s.header) - firstField }

// find returns the position of a field, counted from the oldest.
func (s *shape) find(name symbolID) (position int, found bool) {
	for ; s.count > 0; s = s.parent {
		if s.name == name {
			return s.count - 1, true
		}
	}
	return 0, false
}

// place returns the word that holds a field, and whether that is in the record.
func (s *shape) place(position int) (word int, spilled bool) {
	if last := s.capacity() - 1; s.count > s.capacity() && position >= last {
		return 1 + position - last, true
	}
	return firstField + position, false
}

func (s *shape) field(instance Value, position int) *Value {
	word, spilled := s.place(position)
	if spilled {
		instance = *instance.word(sizeOf(s.header) - 1)
	}
	return instance.word(word)
}

// fieldNamed returns the word that holds an instance's field, or nil.
func (m *Machine) fieldNamed(instance Value, name symbolID) *Value {
	s := m.shapeOf(instance.header())
	if s.hasTable {
		return tableOf(instance).find(name)
	}
	if position, found := s.find(name); found {
		return s.field(instance, position)
	}
	return nil
}

// fieldNames returns the names of an instance's fields, oldest first.
func (m *Machine) fieldNames(instance Value) []symbolID {
	s := m.shapeOf(instance.header())
	if s.hasTable {
		return tableOf(instance).names()
	}
	var names []symbolID
	for ; s.count > 0; s = s.parent {
		names = append(names, s.name)
	}
	slices.Reverse(names)
	return names
}

func (m *Machine) newShape(l *layout, capacity int) *shape {
	index := m.shapes.nextIndex()
	if index > detailMask {
		panic(outOfMemory{})
	}
	m.addSweepable(shapeSize)
	s := &shape{header: header(instanceHeader, firstField+capacity, int(index)), layout: l}
	m.shapes.add(s)
	return s
}

// emptyShape returns the root of a new tree.
func (m *Machine) emptyShape(l *layout, capacity int) *shape {
	s := m.newShape(l, min(max(capacity, 1), maxInlineFields))
	s.root = s
	return s
}

func (m *Machine) addChild(parent *shape, name symbolID) *shape {
	s := m.newShape(parent.layout, parent.capacity())
	s.parent, s.name, s.root = parent, name, parent.root
	s.root.treeSize++
	m.transitions[transition{parent, name}] = s
	return s
}

// withField returns the shape that an instance has after it gains a field, or
// nil if the tree has no room for it.
func (m *Machine) withField(s *shape, name symbolID) *shape {
	next := m.transitions[transition{s, name}]
	if next == nil && s.root.treeSize < maxTreeSize && s.count < maxTreeDepth {
		next = m.addChild(s, name)
		next.count = s.count + 1
	}
	return next
}

// withTable returns the shape that an instance has after it leaves the tree.
func (m *Machine) withTable(s *shape) *shape {
	next := m.transitions[transition{from: s.root}]
	if next == nil {
		next = m.addChild(s.root, 0)
		next.hasTable = true
	}
	return next
}

func (m *Machine) freeShape(s *shape) {
	m.removeSweepable(shapeSize)
	if s.parent != nil {
		delete(m.transitions, transition{s.parent, s.name})
		s.root.treeSize--
	}
	if s == s.layout.empty { // which lives exactly as long as its layout
		m.removeSweepable(s.layout.size())
	}
}

// spill gives an instance a shape with more fields than it has room for.
func (m *Machine) spill(instance Value, next *shape) {
	l, last := next.layout, instance.word(sizeOf(next.header)-1)
	learnt := min(minLearntFields+l.overflows, maxLearntFields)
	if room := min(next.count, len(l.fields)+learnt, maxInlineFields); room > l.empty.capacity() {
		l.empty = m.emptyShape(l, room)
	}
	*instance.word(classWord).word(templateWord) = l.empty.header

	word, _ := next.place(next.count - 1)
	isFirst := next.count == next.capacity()+1
	if isFirst || word == sizeOf(last.header()) {
		record := m.newObject(objectTag, header(recordHeader, 2*word, 0))
		if isFirst {
			*record.word(1) = *last
			l.overflows++
		} else {
			copy(record.words()[1:], last.words()[1:])
		}
		*last = record
	}
	*instance.word(0) = next.header
}
