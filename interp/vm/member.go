package vm

import (
	"math"

	"lectern/interp/bytecode"
)

// A property is looked for in three places, the fastest first:
//
//  1. The instruction's inline cache, which knows the last shape that it saw.
//  2. The member cache, which the whole machine shares. The loop reads it too, so
//     an instruction that sees many shapes stays in the loop.
//  3. The shape and its layout. The answer goes into the member cache.

// A memberCache is a hash table in which a new entry replaces any that collides with it.
type memberCache struct {
	// members has a length that is a power of two.
	members []member
	// evictions counts the entries that were replaced since it last grew.
	evictions int
	sightings *sightings
}

const (
	minMembers, maxMembers = 1 << 10, 1 << 16
	memberSize             = 32
)

// A member says where an opcode finds a property, in the instances of one shape.
type member struct {
	// shape is the low half of the instance's header.
	shape int32
	name  symbolID
	op    bytecode.Op

	kind memberKind
	// fitsInlineCache means that word and detail are all that an instruction needs,
	// if it passes argc arguments. For an Invoke, detail is then the method's code.
	fitsInlineCache bool
	argc            uint8

	word, hops int32
	detail     Value
}

type memberKind uint8

const (
	// inInstance is a field at word. A store gives the instance the header in detail.
	inInstance memberKind = iota
	// inRecord is a spilled field: at word, in the record that word detail refers to.
	inRecord
	// inClass is a method: see [layout.findMethod].
	inClass
	// inTable is whatever the instance's hash table has, or else as inClass.
	inTable
	// These two are inClass and inTable where the method is a getter.
	inGetter
	inTableOrGetter
)

// isNear reports whether an inline cache can hold the place of a method.
func (found member) isNear() bool { return found.hops == 0 && found.word <= math.MaxUint16 }

func memberHash(shape int32, name symbolID, op bytecode.Op) int {
	return int(shape*61 + name*7 + int32(op))
}

// findMember looks a property up in a shape. It changes nothing, so it finds a
// store that adds a field only if the next shape exists, and needs no spill.
func (m *Machine) findMember(s *shape, name symbolID, op bytecode.Op) (_ member, found bool) {
	result := member{shape: int32(s.header), name: name, op: op}
	position, isField := s.find(name)
	switch {
	case s.hasTable:
		result.kind = inTable
		result.word, result.hops = s.layout.findMethod(name)
		if result.word != 0 && s.layout.isGetter(result.word, result.hops) {
			result.kind = inTableOrGetter
		}
	case isField:
		word, spilled := s.place(position)
		result.kind, result.word, result.detail = inInstance, int32(word), s.header
		if spilled {
			result.kind, result.detail = inRecord, Value(sizeOf(s.header)-1)
		}
	case op == bytecode.SetField:
		next := m.transitions[transition{s, name}]
		if next == nil || next.count > next.capacity() {
			return member{}, false
		}
		result.kind, result.word, result.detail = inInstance, int32(firstField+s.count), next.header
	default:
		result.kind = inClass
		result.word, result.hops = s.layout.findMethod(name)
		if result.word != 0 && s.layout.isGetter(result.word, result.hops) {
			result.kind = inGetter
		}
		return result, result.word != 0
	}
	return result, true
}

// slowMember deals with a property that the loop could not. Mostly it only fills
// the member cache, and leaves the loop to try again.
func (m *Machine) slowMember(pc *instruction, op bytecode.Op) error {
	receiver := *m.register(pc.C)
	if op == bytecode.SetField && m.takesFields(receiver) {
		m.staticsOf(receiver)
	}
	s, err := m.shapeFor(pc, op)
	if err != nil {
		return err
	}
	holder := holderOf(receiver)
	if op == bytecode.SetField && m.fieldNamed(holder, pc.N) == nil {
		m.prepareNewField(holder, s, pc.N)
		s = m.shapeOf(holder.header())
	}
	found, _ := m.findMember(s, pc.N, op)
	isForCall := op != bytecode.GetField && op != bytecode.SetField
	if isForCall && (found.kind == inGetter || found.kind == inTableOrGetter && m.fieldNamed(holder, pc.N) == nil) {
		return m.meetGetter(pc, op, methodAt(m.searchedClass(pc, op), found.word, found.hops))
	}
	isNearMethod := found.kind == inClass && found.isNear()
	switch op {
	case bytecode.GetField, bytecode.SetField:
		found.fitsInlineCache = found.kind == inInstance
	case bytecode.GetMethod, bytecode.GetSuper:
		found.fitsInlineCache = isNearMethod
	default:
		return m.slowInvoke(pc, found, isNearMethod)
	}
	m.cacheMember(found)
	return nil
}

// slowInvoke also makes the call, since the loop may have found the callee and been unable to.
func (m *Machine) slowInvoke(pc *instruction, found member, isNearMethod bool) error {
	receiver := *m.register(pc.C)
	if field := m.fieldNamed(holderOf(receiver), pc.N); field != nil {
		m.cacheMember(found)
		return m.call(pc, *field, pc.Argc())
	}
	method := methodAt(m.searchedClass(pc, bytecode.Invoke), found.word, found.hops)
	if isNearMethod && int(method.header()&detailMask) == pc.Argc() {
		found.fitsInlineCache, found.argc, found.detail = true, pc.Mode, *method.word(entryWord)
	}
	m.cacheMember(found)
	return m.enter(pc, method, method, receiver, pc.Argc())
}

// prepareNewField does whatever the loop cannot do when a store adds a field.
func (m *Machine) prepareNewField(instance Value, s *shape, name symbolID) {
	if s.hasTable {
		m.makeRoomInTable(instance)
		return
	}
	switch next := m.withField(s, name); {
	case next == nil:
		m.moveToTable(instance, s)
	case next.count > next.capacity():
		m.spill(instance, next)
	}
}

// cacheMember adds an entry to the member cache, which grows while entries keep
// pushing each other out, up to a small part of the memory limit.
func (m *Machine) cacheMember(found member) {
	size := len(m.members)
	if m.evictions > size && size < maxMembers && size*memberSize < m.maxMemory/64 {
		m.members, m.evictions = make([]member, 2*size), 0
	}
	entry := &m.members[memberHash(found.shape, found.name, found.op)&(len(m.members)-1)]
	if entry.shape != 0 && *entry != found {
		m.evictions++
	}
	*entry = found
}

// searchedClass returns the class in which an instruction looks for a method.
func (m *Machine) searchedClass(pc *instruction, op bytecode.Op) Value {
	switch op {
	case bytecode.GetSuper:
		return *m.register(pc.A)
	case bytecode.InvokeSuperGetter:
		return *m.register(pc.B + bytecode.OwnClosure)
	default:
		return *holderOf(*m.register(pc.C)).word(classWord)
	}
}

// shapeFor returns the shape in which an instruction looks for its property, or
// the error of not finding it.
func (m *Machine) shapeFor(pc *instruction, op bytecode.Op) (*shape, error) {
	if op == bytecode.GetSuper || op == bytecode.InvokeSuperGetter {
		s := m.shapeOf(*m.searchedClass(pc, op).word(templateWord))
		if word, _ := s.layout.findMethod(pc.N); word == 0 {
			return nil, m.undefinedInSuperclass(pc, s.layout)
		}
		return s, nil
	}
	receiver := *m.register(pc.C)
	holder := holderOf(receiver)
	switch {
	case holder == Nil && m.takesFields(receiver):
		return nil, m.undefinedProperty(pc, receiver)
	case holder == Nil:
		return nil, m.notAnInstance(pc, receiver, op == bytecode.SetField)
	}
	s := m.shapeOf(holder.header())
	if op == bytecode.SetField || m.fieldNamed(holder, pc.N) != nil {
		return s, nil
	}
	if word, _ := s.layout.findMethod(pc.N); word == 0 {
		return nil, m.undefinedProperty(pc, receiver)
	}
	return s, nil
}
