package vm

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"
)

// The payload of a string's or a rope's header.
const (
	// literalFlag is on a string of the program's text, which never moves and so
	// can stand in an instruction.
	literalFlag = 1 << 47
	asciiFlag   = 1 << 46
	// reachedFlag is on a literal that a collection has found in use.
	reachedFlag = 1 << 45
	lengthMask  = reachedFlag - 1
)

// longestCopied is the length up to which joined strings are copied. A longer
// result is a rope, so that building a string piece by piece takes linear time.
const longestCopied = 96

func stringWords(length int) int { return 1 + int(uint(length+wordSize-1)/wordSize) }

func stringHeaderOf(text []byte) Value {
	for _, b := range text {
		if b >= utf8.RuneSelf {
			return stringHeader | Value(len(text))
		}
	}
	return stringHeader | asciiFlag | Value(len(text))
}

// Len returns the length of a string in bytes.
func (v Value) Len() int { return int(v.header() & lengthMask) }

// IsASCII reports whether each byte of a string is one code point.
func (v Value) IsASCII() bool { return v.header()&asciiFlag != 0 }

func (v Value) isRope() bool { return v.header().has(ropeHeader) }

// isJoin reports whether a string is a rope of two strings, and so not in one piece.
func (v Value) isJoin() bool { return v.isRope() && v.word(rightWord).IsString() }

// within returns the flat string that holds the bytes of one that is not a join,
// and their offset in it.
func (v Value) within() (flat Value, offset int) {
	if !v.isRope() {
		return v, 0
	}
	if start := *v.word(rightWord); start != Nil {
		offset = int(start.SmallInt())
	}
	return *v.word(leftWord), offset
}

// pieceBytes returns the bytes of a string that is not a join.
func (v Value) pieceBytes() []byte {
	flat, offset := v.within()
	return flat.flatBytes()[offset:][:v.Len():v.Len()]
}

// flatBytes returns the bytes of a string that is not a rope.
func (v Value) flatBytes() []byte { return bytesAt(v&payloadMask+wordSize, v.Len()) }

// NewString returns a string that holds a copy of text.
func (m *Machine) NewString(text []byte) Value {
	s := m.newObject(stringTag, stringHeaderOf(text))
	copy(s.flatBytes(), text)
	return s
}

// literalSize returns the bytes of a literal, and of its key in the table.
func literalSize(text string) int { return 2*len(text) + tableEntrySize }

// Literal returns a string that never moves.
func (m *Machine) Literal(text string) Value {
	words, known := m.literals[text]
	if !known {
		m.addSweepable(literalSize(text))
		words = make([]Value, stringWords(len(text)))
		stored := bytesAt(addressOf(&words[0])+wordSize, len(text))
		words[0] = stringHeaderOf(stored[:copy(stored, text)]) | literalFlag
		m.literals[strings.Clone(text)] = words // or it would keep its whole source alive
	}
	return stringTag | addressOf(&words[0])
}

func (m *Machine) freeLiteral(text string) {
	if checked {
		fill(m.literals[text], poison)
	}
	delete(m.literals, text)
	m.removeSweepable(literalSize(text))
}

// Concat returns two strings joined.
func (m *Machine) Concat(left, right Value) Value {
	length := left.Len() + right.Len()
	payload := left.header()&right.header()&asciiFlag | Value(length)
	switch {
	case left.Len() == 0:
		return right
	case right.Len() == 0:
		return left
	case length <= longestCopied:
		address := m.allocate(stringWords(length))
		*wordAt(address) = stringHeader | payload
		text := bytesAt(address+wordSize, length)
		copy(text[copy(text, left.flatBytes()):], right.flatBytes())
		return stringTag | address
	case length/wordSize > m.heapLimit():
		panic(outOfMemory{})
	}
	// A short piece joins its neighbour, so that the leaves do not outweigh the text.
	if left.isJoin() {
		if last := *left.word(rightWord); last.Len()+right.Len() <= longestCopied {
			left, right = *left.word(leftWord), m.Concat(last, right)
		}
	} else if right.isJoin() {
		if first := *right.word(leftWord); left.Len()+first.Len() <= longestCopied {
			left, right = m.Concat(left, first), *right.word(rightWord)
		}
	}
	rope := m.newObject(stringTag, ropeHeader|payload)
	*rope.word(leftWord), *rope.word(rightWord) = left, right
	return rope
}

// Pieces yields the bytes of a string in order, and allocates nothing on the heap.
func (v Value) Pieces() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for pending := []Value{v}; len(pending) > 0; {
			s := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for ; s.isJoin(); s = *s.word(leftWord) {
				pending = append(pending, *s.word(rightWord))
			}
			if !yield(s.pieceBytes()) {
				return
			}
		}
	}
}

// Prefix returns a copy of a string's first bytes, and allocates nothing on the heap.
func (v Value) Prefix(length int) []byte {
	var prefix []byte
	for piece := range v.Pieces() {
		prefix = append(prefix, piece[:min(len(piece), length-len(prefix))]...)
		if len(prefix) == length {
			break
		}
	}
	return prefix
}

// Bytes returns the bytes of a string, in place: they must not be changed, and
// are good as long as the Value is. It may allocate, to flatten a rope.
func (m *Machine) Bytes(s Value) []byte {
	if !s.isRope() {
		return s.flatBytes()
	}
	if s.isJoin() {
		flat := m.newObject(stringTag, stringHeader|s.header()&payloadMask)
		text := flat.flatBytes()[:0]
		for piece := range s.Pieces() {
			text = append(text, piece...)
		}
		*s.word(leftWord), *s.word(rightWord) = flat, Nil
	}
	return s.pieceBytes()
}

// Slice returns the part of a string between two byte offsets. One that is most of
// the text shares it, so that eating a string from one end takes linear time.
func (m *Machine) Slice(s Value, from, to int) Value {
	text := m.Bytes(s)[from:to]
	flat, offset := s.within()
	if len(text) <= longestCopied || len(text) < flat.Len()/2 {
		return m.NewString(text)
	}
	slice := m.newObject(stringTag, ropeHeader|s.header()&asciiFlag|Value(len(text)))
	*slice.word(leftWord), *slice.word(rightWord) = flat, SmallInt(int64(offset+from))
	return slice
}

// EqualStrings reports whether two strings have the same bytes.
func (m *Machine) EqualStrings(a, b Value) bool {
	if a == b {
		return true
	} else if a.Len() != b.Len() || !bytes.Equal(m.Bytes(a), m.Bytes(b)) {
		return false
	}
	// From now on they share their bytes, so comparing them again takes no time.
	if !a.isRope() {
		a, b = b, a
	}
	if flat, _ := b.within(); a.isRope() && flat.Len() == a.Len() { // not so if b is a slice
		*a.word(leftWord), *a.word(rightWord) = flat, Nil
	}
	return true
}
