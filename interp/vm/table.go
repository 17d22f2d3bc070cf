package vm

// A fieldTable holds the fields of an instance that has left the tree of shapes.
// Like clox's, it is a hash table with linear probing. It is a record on the heap:
//
//	header, number of slots, number of fields, then a key and a value for each slot
//
// A key is zero in an empty slot. Otherwise its low half is the field's name, and
// its high half counts the fields that are older. The collector takes keys and
// counts for tiny doubles, and leaves them alone.
type fieldTable Value

const (
	// tableWord is the word of an instance that refers to its table.
	tableWord = firstField

	slotsWord, countWord, firstSlot = 1, 2, 3
)

func tableOf(instance Value) fieldTable { return fieldTable(*instance.word(tableWord)) }

func (t fieldTable) slots() int32 { return int32(*Value(t).word(slotsWord)) }

func (t fieldTable) count() int32 { return int32(*Value(t).word(countWord)) }

// key returns the key of a slot, whose value is in the word after it.
func (t fieldTable) key(slot int32) *Value { return Value(t).word(int(firstSlot + 2*slot)) }

// homeSlot returns the slot at which the search for a name starts. This is
// Fibonacci hashing, which spreads consecutive numbers evenly.
func homeSlot(name symbolID, slots Value) int32 {
	return int32(Value(uint32(name)*0x9E3779B9) * slots >> 32)
}

// isFull reports whether a table must grow before it takes another field.
func isFull(count, slots Value) bool { return 4*count+4 > 3*slots }

// probe returns the key of a name, or else the empty one where it belongs. It
// searches downwards, for which the dispatch loop needs fewer registers.
func (t fieldTable) probe(name symbolID) *Value {
	for slot := homeSlot(name, Value(t.slots())); ; slot = (slot + t.slots() - 1) % t.slots() {
		if key := t.key(slot); *key == 0 || symbolID(*key) == name {
			return key
		}
	}
}

// find returns the word that holds a field, or nil.
func (t fieldTable) find(name symbolID) *Value {
	if key := t.probe(name); *key != 0 {
		return at(key, 1)
	}
	return nil
}

// names returns the names of the fields, oldest first.
func (t fieldTable) names() []symbolID {
	names := make([]symbolID, t.count())
	for slot := range t.slots() {
		if key := *t.key(slot); key != 0 {
			names[key>>32] = symbolID(key)
		}
	}
	return names
}

func (t fieldTable) insert(key, value Value) {
	slot := t.probe(symbolID(key))
	*slot, *at(slot, 1) = key, value
	*Value(t).word(countWord)++
}

// newTable returns a table with room for at least this many fields.
func (m *Machine) newTable(fields int) fieldTable {
	slots := fields*4/3 + 2
	if firstSlot+2*slots > largestObject {
		panic(outOfMemory{})
	}
	table := m.newObject(objectTag, header(recordHeader, firstSlot+2*slots, tableRecord))
	*table.word(slotsWord) = Value(slots)
	return fieldTable(table)
}

// moveToTable takes an instance out of the tree of shapes.
func (m *Machine) moveToTable(instance Value, s *shape) {
	next, table := m.withTable(s), m.newTable(max(2*s.count, s.capacity(), minLearntFields))
	for field := s; field.count > 0; field = field.parent {
		position := field.count - 1
		table.insert(Value(position)<<32|Value(field.name), *s.field(instance, position))
	}
	clear(instance.words()[firstField:])
	*instance.word(0), *instance.word(tableWord) = next.header, Value(table)
}

// makeRoomInTable makes sure that an instance's table can take another field.
func (m *Machine) makeRoomInTable(instance Value) {
	old := tableOf(instance)
	if !isFull(Value(old.count()), Value(old.slots())) {
		return
	}
	table := m.newTable(2 * int(old.count()))
	for slot := range old.slots() {
		if key := old.key(slot); *key != 0 {
			table.insert(*key, *at(key, 1))
		}
	}
	*instance.word(tableWord) = Value(table)
}
