// Package bitset has the sets of small numbers that liveness analysis works on.
package bitset

import (
	"iter"
	"math/bits"
)

// A Set holds numbers below the size that it was made for.
type Set []uint64

// A Table is a number of sets of one size. The zero value has none.
type Table struct {
	words []uint64
	width int
}

// Reset gives the table count empty sets, for numbers below size. It uses its memory again.
func (t *Table) Reset(count, size int) {
	t.width = (size + 63) / 64
	t.words = append(t.words[:0], make([]uint64, count*t.width)...)
}

// IsEmpty reports whether the table has no room for any number.
func (t *Table) IsEmpty() bool { return len(t.words) == 0 }

// Row returns one of the sets.
func (t *Table) Row(index int) Set { return t.words[index*t.width:][:t.width] }

// New returns an empty set, for numbers below size.
func New(size int) Set { return make(Set, (size+63)/64) }

// Has reports whether n is in the set. It may be too large for it.
func (s Set) Has(n int32) bool { return int(n>>6) < len(s) && s[n>>6]&(1<<(n&63)) != 0 }

// Add puts n in the set.
func (s Set) Add(n int32) { s[n>>6] |= 1 << (n & 63) }

// Remove takes n out of the set.
func (s Set) Remove(n int32) { s[n>>6] &^= 1 << (n & 63) }

// AddAll puts another set's numbers in the set, and reports whether any was new.
// It leaves out those that are too large.
func (s Set) AddAll(other Set) (grew bool) {
	for i, word := range other[:min(len(s), len(other))] {
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

// All yields the numbers in increasing order.
func (s Set) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
