package vm

import (
	"math"

	"lectern/analysis/diag"
	"lectern/interp/bytecode"
)

// An array is what Lox calls a list. It is two records, so that it keeps its
// identity when it outgrows its room:
//
//	array     header, length, elements
//	elements  header, capacity, values..., zeros...
//
// The length and the capacity are plain integers, which the collector takes for
// tiny doubles. The second header has no size, since that would bound the length.
const (
	arrayWords     = 3
	arrayHeader    = recordHeader | arrayWords<<sizeShift | arrayRecord
	elementsHeader = recordHeader | elementsRecord

	lengthWord, elementsWord   = 1, 2
	capacityWord, firstElement = 1, 2

	// firstCapacity is the room that an empty array starts with.
	firstCapacity   = 4
	largestCapacity = math.MaxInt32 - firstElement
)

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return v.has(objectTag) && v.header() == arrayHeader }

// Elements returns those of an array, in place. They are good as long as the
// Value is, and until the array's length changes.
func (v Value) Elements() []Value {
	return wordsAt(*v.word(elementsWord)&payloadMask, firstElement+int(*v.word(lengthWord)))[firstElement:]
}

// NewArray returns an array that holds a copy of some values.
func (m *Machine) NewArray(values []Value) Value {
	array := m.newObject(objectTag, arrayHeader)
	*array.word(lengthWord), *array.word(elementsWord) = Value(len(values)), m.newElements(values, len(values))
	return array
}

func (m *Machine) newElements(values []Value, capacity int) Value {
	if capacity > largestCapacity {
		panic(outOfMemory{})
	}
	address := m.allocate(firstElement + capacity)
	words := wordsAt(address, firstElement+capacity)
	words[0], words[capacityWord] = elementsHeader, Value(capacity)
	copy(words[firstElement:], values)
	return objectTag | address
}

// Insert adds an element to an array, at an index from 0 to its length.
func (m *Machine) Insert(array Value, index int, element Value) {
	if old := array.Elements(); len(old) == int(*array.word(elementsWord).word(capacityWord)) {
		// Doubling makes appending take constant time on average. Near the memory limit less must do.
		more := max(len(old), firstCapacity)
		if m.size+len(old)+more > m.heapLimit() {
			more = len(old)/8 + 1
		}
		*array.word(elementsWord) = m.newElements(old, len(old)+more)
	}
	*array.word(lengthWord)++
	elements := array.Elements()
	copy(elements[index+1:], elements[index:])
	elements[index] = element
}

// Remove takes the element at an index out of an array, and returns it.
func (v Value) Remove(index int) Value {
	elements := v.Elements()
	removed := elements[index]
	copy(elements[index:], elements[index+1:])
	elements[len(elements)-1] = 0 // or it would stay alive
	*v.word(lengthWord)--
	return removed
}

// trimElements takes room away from an array that has lost most of its elements. The
// collector calls it with the array's new copy, just before it copies the elements.
func trimElements(array []Value) {
	elements, needed := array[elementsWord], max(2*array[lengthWord], firstCapacity)
	if elements.header() == elementsHeader { // and not the address of a copy
		*elements.word(capacityWord) = min(*elements.word(capacityWord), needed)
	}
}

// Index checks the index of an element in an array or a string of some length.
func (m *Machine) Index(of, index Value, length int) (int, error) {
	return m.indexUpTo(length-1, of, index, length)
}

// Boundary is [Machine.Index] for a place between elements, which may also be the end.
func (m *Machine) Boundary(of, index Value, length int) (int, error) {
	return m.indexUpTo(length, of, index, length)
}

func (m *Machine) indexUpTo(last int, of, index Value, length int) (int, error) {
	f := index.Float()
	switch {
	case !index.IsFloat():
		return 0, Errorf(diag.Type, "an index must be a number, but this is %s", m.describe(index))
	case f != math.Trunc(f):
		return 0, Errorf(diag.Range, "an index must be a whole number, but this is %s", m.ShowConstant(uint64(index)))
	case f >= 0 && f <= float64(last):
		return int(f), nil
	}
	d := Errorf(diag.Range, "index %s is out of range for %s of length %d", m.ShowConstant(uint64(index)), m.describe(of), length)
	if f < 0 || f == float64(length) && length > 0 {
		d.Help = "the first element has the index 0, and the last one less than the length"
	}
	return 0, d
}

// slowIndex reads a code point of a string, or reports why indexing fails.
func (m *Machine) slowIndex(pc *instruction, op bytecode.Op) error {
	of, index := *m.register(pc.B), Float(float64(pc.N))
	if op == bytecode.GetIndex || op == bytecode.SetIndex {
		index = *m.register(pc.C)
	}
	switch {
	case of.IsArray(): // the loop takes every index that is right
		_, err := m.Index(of, index, len(of.Elements()))
		return err
	case !of.IsString():
		return Errorf(diag.Type, "only a list or a string has elements, but this is %s", m.describe(of))
	case op == bytecode.SetIndex || op == bytecode.SetIndexK:
		d := Errorf(diag.Type, "an element of a string cannot be assigned")
		d.Help = "a string never changes: build a new one from its parts"
		return d
	}
	i, err := m.Index(of, index, m.CodePoints(of))
	if err != nil {
		return err
	}
	return m.finish(pc, m.Substring(of, i, i+1))
}
