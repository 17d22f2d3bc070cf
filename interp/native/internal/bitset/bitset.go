// Package bitset has the sets of small numbers that liveness analysis works on.
package bitset

import (
	"iter"
	"math/bits"
)

// A Set holds numbers below the size that it was made for.
type Set []uint64

// Many returns count empty sets, for numbers below size.
func Many(count, size int) []Set {
	width := (size + 63) / 64
	words, sets := make([]uint64, count*width), make([]Set, count)
	for i := range sets {
		sets[i] = words[i*width : (i+1)*width : (i+1)*width]
	}
	return sets
}

// New returns an empty set, for numbers below size.
func New(size int) Set { return make(Set, (size+63)/64) }

// Has reports whether n is in the set.
func (s Set) Has(n int32) bool { return s[n>>6]&(1<<(n&63)) != 0 }

// Add puts n in the set.
func (s Set) Add(n int32) { s[n>>6] |= 1 << (n & 63) }

// Remove takes n out of the set.
func (s Set) Remove(n int32) { s[n>>6] &^= 1 << (n & 63) }

// AddAll puts another set's numbers in the set, and reports whether any was new.
func (s Set) AddAll(other Set) (grew bool) {
	for i, word := range other {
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
