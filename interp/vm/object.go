package vm

// An object is a run of words on the heap. All but pairs start with a header,
// which is a positive NaN and so differs from every Value:
//
//	pair      car, cdr
//	instance  header(size, shape), class, fields...
//	closure   header(size, arity), entry address, captured values...
//	class     header(size), header for its instances, initializer or Nil, outer class or Nil, statics or Nil, methods...
//	record    header(size), values...: a box, a bound method, or an instance's spilled fields or hash table
//	array     a record of its length and its elements: see array.go
//	string    header(flags, length), bytes padded with zeros
//	rope      header(flags, length), left, right; or once flattened, the string and Nil;
//	          or for a slice, a longer string and an offset in it
//	big int   header(size, sign), digits...
const (
	instanceHeader Value = (0x7FF8 + iota) << tagShift
	closureHeader
	classHeader
	recordHeader
	ropeHeader
	stringHeader
	bigIntHeader
	// forwarded replaces the first word of an object that the collector has moved.
	forwarded
)

// A header holds its object's size in words above a 24-bit detail.
const (
	sizeShift  = 24
	detailMask = 1<<sizeShift - 1

	largestObject = payloadMask >> sizeShift

	// variadic is the arity of a closure that only the slow path can call.
	variadic = detailMask
	// These details tell some records from the rest.
	tableRecord, arrayRecord, elementsRecord = 1, 2, 3
)

// The words of objects.
const (
	carWord, cdrWord = 0, 1

	classWord, firstField = 1, 2

	entryWord, firstCapture = 1, 2

	templateWord, initializerWord, outerWord, staticsWord, firstMethod = 1, 2, 3, 4, 5

	boxedWord = 1
	boxHeader = recordHeader | 2<<sizeShift

	methodWord, receiverWord = 1, 2
	boundHeader              = recordHeader | 3<<sizeShift

	leftWord, rightWord, ropeWords = 1, 2, 3
)

func header(kind Value, size, detail int) Value { return kind | Value(size)<<sizeShift | Value(detail) }

// sizeOf returns the number of words in the object that starts with a header.
func sizeOf(header Value) int {
	switch {
	case header.has(stringHeader):
		return stringWords(int(header & lengthMask))
	case header.has(ropeHeader):
		return ropeWords
	default:
		return int(header & payloadMask >> sizeShift)
	}
}

// word returns a word of the object that v refers to.
func (v Value) word(index int) *Value { return at(wordAt(v&payloadMask), int32(index)) }

func (v Value) header() Value { return *v.word(0) }

// words returns all of an object that has a header.
func (v Value) words() []Value { return wordsAt(v&payloadMask, sizeOf(v.header())) }

func (v Value) isObject(kind Value) bool { return v.has(objectTag) && v.header().has(kind) }

// Car returns the first part of a pair.
func (v Value) Car() Value { return *v.word(carWord) }

// Cdr returns the second part of a pair.
func (v Value) Cdr() Value { return *v.word(cdrWord) }

// SetCar replaces the first part of a pair.
func (v Value) SetCar(car Value) { *v.word(carWord) = car }

// SetCdr replaces the second part of a pair.
func (v Value) SetCdr(cdr Value) { *v.word(cdrWord) = cdr }

// Cons returns a new pair.
func (m *Machine) Cons(car, cdr Value) Value {
	pair := pairTag | m.allocate(2)
	*pair.word(carWord), *pair.word(cdrWord) = car, cdr
	return pair
}

// List returns new pairs that hold the elements and end in tail.
func (m *Machine) List(elements []Value, tail Value) Value {
	for i := len(elements) - 1; i >= 0; i-- {
		tail = m.Cons(elements[i], tail)
	}
	return tail
}

// newObject returns an object whose words after the header are zero.
func (m *Machine) newObject(tag, header Value) Value {
	object := tag | m.allocate(sizeOf(header))
	*object.word(0) = header
	return object
}

func (m *Machine) newRecord(values ...Value) Value {
	record := m.newObject(objectTag, header(recordHeader, 1+len(values), 0))
	copy(record.words()[1:], values)
	return record
}
