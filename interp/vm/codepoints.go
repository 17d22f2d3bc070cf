package vm

import (
	"slices"
	"unicode/utf8"
)

// Strings are stored as UTF-8 but indexed by code point. So that a loop over a
// long string is not quadratic, the last few such strings keep an index.

const (
	// stride is the distance in code points between the offsets of an index.
	stride         = 32
	indexedStrings = 8
)

// A stringIndex says where the code points of one string are.
type stringIndex struct {
	of    *Handle // weak, or a string would outlive its use
	count int
	// offsets goes as far as it has been needed.
	offsets []int
}

// stringIndexes holds the most recently used first.
type stringIndexes []*stringIndex

func needsIndex(s Value) bool { return !s.IsASCII() && s.Len() > 2*stride }

func (all stringIndexes) find(s Value) *stringIndex {
	for i, index := range all {
		if index.of.Value == s {
			copy(all[1:], all[:i])
			all[0] = index
			return index
		}
	}
	return nil
}

func (all *stringIndexes) add(m *Machine, s Value, count int) *stringIndex {
	if len(*all) == indexedStrings {
		m.Release((*all)[indexedStrings-1].of)
		*all = (*all)[:indexedStrings-1]
	}
	index := &stringIndex{of: m.HoldWeakly(s), count: count}
	*all = slices.Insert(*all, 0, index)
	return index
}

func (all *stringIndexes) get(m *Machine, s Value) *stringIndex {
	if index := all.find(s); index != nil {
		return index
	}
	return all.add(m, s, utf8.RuneCount(m.Bytes(s)))
}

// NoteJoin records the length of joined strings if it is cheap to know, so that a
// loop may grow a string until it has some length.
func (m *Machine) NoteJoin(joined Value, parts ...Value) {
	if len(m.stringIndexes) == 0 || !needsIndex(joined) {
		return
	}
	count := 0
	for _, part := range parts {
		if part == joined || needsIndex(part) && m.stringIndexes.find(part) == nil {
			return
		}
		count += m.CodePoints(part)
	}
	m.stringIndexes.add(m, joined, count)
}

// CodePoints returns how many code points a string has.
func (m *Machine) CodePoints(s Value) int {
	switch {
	case s.IsASCII():
		return s.Len()
	case needsIndex(s):
		return m.stringIndexes.get(m, s).count
	default:
		return utf8.RuneCount(m.Bytes(s))
	}
}

// Substring returns the code points of a string from one index up to another.
func (m *Machine) Substring(s Value, from, to int) Value {
	count, end := m.CodePoints(s), m.byteOffset(s, to)
	part := m.Slice(s, min(m.byteOffset(s, from), end), end) // a count is off where a join mended bad UTF-8
	if needsIndex(part) && to-from > count/2 {
		m.stringIndexes.add(m, part, to-from)
	}
	return part
}

// byteOffset returns where a code point starts, or the string's end for its length.
func (m *Machine) byteOffset(s Value, codePoint int) int {
	if s.IsASCII() {
		return codePoint
	}
	text := m.Bytes(s)
	if !needsIndex(s) {
		return advance(text, 0, codePoint)
	}
	index := m.stringIndexes.get(m, s)
	if index.count-codePoint < stride {
		return retreat(text, index.count-codePoint)
	}
	if index.offsets == nil {
		index.offsets = []int{0}
	}
	for len(index.offsets) <= codePoint/stride {
		index.offsets = append(index.offsets, advance(text, index.offsets[len(index.offsets)-1], stride))
	}
	return advance(text, index.offsets[codePoint/stride], codePoint%stride)
}

func advance(text []byte, offset, codePoints int) int {
	for range codePoints {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	return offset
}

// retreat returns the offset of a text's last code points.
func retreat(text []byte, codePoints int) int {
	for range codePoints {
		_, size := utf8.DecodeLastRune(text)
		text = text[:len(text)-size]
	}
	return len(text)
}
