package vm

import "lectern/interp/bytecode"

// An instruction that uses a property remembers the last shape that it saw: its
// inline cache. Behind those stands one table for the whole machine, which the
// loop also reads, so that a site that sees many shapes stays in the loop.

// A selector is a property's name together with the way it is used.
type selector struct {
	name string
	op   bytecode.Op
	argc int
}

// Selector returns the number by which an instruction names a property.
func (m *Machine) Selector(name string, op bytecode.Op, argc int) int32 {
	s := selector{name, op, argc}
	index, known := m.selectorIndex[s]
	if !known {
		m.account(tableEntrySize)
		if m.selectorIndex == nil {
			m.selectorIndex = map[selector]int32{}
		}
		index = int32(len(m.selectors))
		m.selectors, m.selectorIndex[s] = append(m.selectors, s), index
	}
	return index
}

// PropertyName returns the name in a selector.
func (m *Machine) PropertyName(selector int32) string { return m.selectors[selector].name }

const memberCacheSize = 4096

type memberCache [memberCacheSize]member

// A member is where instances of one shape keep what a selector names.
type member struct {
	// shape is the low half of the instance's header.
	shape, selector int32
	kind            memberKind
	word            int32
	// detail is a method's entry address, the header that an instance has after
	// a store, or the word that refers to a spilled field's record.
	detail Value
}

type memberKind int32

const (
	// expected is what the inline cache can hold: a method for an instruction
	// that calls, and otherwise a field in the instance itself.
	expected memberKind = iota
	calledField
	spilledField
	boundMethod
)

func memberIndex(shape, selector int32) uint32 { return uint32(shape*61+selector) % memberCacheSize }

// slowMember looks a property up by name, and puts it in the table for the loop to find.
func (m *Machine) slowMember(pc *instruction, op bytecode.Op) error {
	s, err := m.shapeFor(pc, op)
	if err != nil {
		return err
	}
	receiver, name := *m.register(pc.C), m.PropertyName(pc.N)
	found := member{shape: int32(s.header), selector: pc.N, detail: s.header}
	index, isField := s.find(name)
	switch {
	case isField:
		word, spilled := s.place(index)
		found.word = int32(word)
		if spilled {
			found.kind, found.detail = spilledField, Value(sizeOf(s.header)-1)
		} else if op == bytecode.Invoke || op == bytecode.GetMethod {
			found.kind = calledField
		}
		if cached := m.members[memberIndex(found.shape, pc.N)]; cached == found && op == bytecode.Invoke {
			return m.call(pc, *s.field(receiver, index), int(pc.Mode)) // the loop found it, but could not call it
		}
	case op == bytecode.SetField:
		next := m.withField(s, name)
		if next.count > next.capacity() {
			m.spill(receiver, next)
			return nil
		}
		found.word, found.detail = int32(firstField+s.count), next.header
	default:
		found.word = int32(s.layout.methods[name])
		switch op {
		case bytecode.GetField:
			found.kind = boundMethod
		case bytecode.Invoke:
			method := *receiver.word(classWord).word(int(found.word))
			if int(method.header()&detailMask) != int(pc.Mode) {
				return m.wrongCount(method, m.signatureOf(method), int(pc.Mode))
			}
			found.detail = *method.word(entryWord)
		}
	}
	m.members[memberIndex(found.shape, pc.N)] = found
	return nil
}

// shapeFor returns the shape in which an instruction looks for its property, or
// the error of not finding it.
func (m *Machine) shapeFor(pc *instruction, op bytecode.Op) (*shape, error) {
	receiver, name := *m.register(pc.C), m.PropertyName(pc.N)
	var s *shape
	switch {
	case op == bytecode.GetSuper:
		s = m.shapeOf(*m.register(pc.A).word(templateWord))
	case receiver.has(instanceTag):
		s = m.shapeOf(receiver.header())
	default:
		return nil, m.notAnInstance(pc, receiver, op == bytecode.SetField)
	}
	if _, isField := s.find(name); !isField && s.layout.methods[name] == 0 && op != bytecode.SetField {
		return nil, m.undefinedProperty(pc, s)
	}
	return s, nil
}
