package crisp

import (
	"slices"
	"unicode/utf8"

	"lectern/interp/vm"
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
	of    *vm.Handle // weak, or a string would outlive its use
	count int
	// offsets goes as far as it has been needed.
	offsets []int
}

// stringIndexes holds the most recently used first.
type stringIndexes []*stringIndex

func needsIndex(s vm.Value) bool { return !s.IsASCII() && s.Len() > 2*stride }

func (all stringIndexes) find(s vm.Value) *stringIndex {
	for i, index := range all {
		if index.of.Value == s {
			copy(all[1:], all[:i])
			all[0] = index
			return index
		}
	}
	return nil
}

func (all *stringIndexes) add(m *vm.Machine, s vm.Value, count int) *stringIndex {
	if len(*all) == indexedStrings {
		m.Release((*all)[indexedStrings-1].of)
		*all = (*all)[:indexedStrings-1]
	}
	index := &stringIndex{of: m.HoldWeakly(s), count: count}
	*all = slices.Insert(*all, 0, index)
	return index
}

func (all *stringIndexes) get(m *vm.Machine, s vm.Value) *stringIndex {
	if index := all.find(s); index != nil {
		return index
	}
	return all.add(m, s, utf8.RuneCount(m.Bytes(s)))
}

// noteJoin records the length of joined strings if it is cheap to know, so that a
// loop may grow a string until it has some length.
func (all *stringIndexes) noteJoin(m *vm.Machine, joined vm.Value, parts []vm.Value) {
	count := 0
	for _, part := range parts {
		if part == joined || needsIndex(part) && all.find(part) == nil {
			return
		}
		count += codePoints(m, part)
	}
	if len(*all) > 0 {
		all.add(m, joined, count)
	}
}

func codePoints(m *vm.Machine, s vm.Value) int {
	switch {
	case s.IsASCII():
		return s.Len()
	case needsIndex(s):
		return stateOf(m).strings.get(m, s).count
	default:
		return utf8.RuneCount(m.Bytes(s))
	}
}

// byteOffset returns where a code point starts, or the string's end for its length.
func byteOffset(m *vm.Machine, s vm.Value, codePoint int) int {
	if s.IsASCII() {
		return codePoint
	}
	text := m.Bytes(s)
	if !needsIndex(s) {
		return advance(text, 0, codePoint)
	}
	index := stateOf(m).strings.get(m, s)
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
