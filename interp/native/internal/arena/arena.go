// Package arena hands out memory that is all taken back at once.
//
// A compilation makes thousands of small objects, which die with it. On Go's heap
// each compilation would touch new pages, and that took half of its time.
package arena

// An Arena hands out elements of one type. The zero value is ready for use.
type Arena[T any] struct {
	chunks [][]T
	// used counts the chunks that have been begun, and free is the rest of the last of them.
	used int
	free []T
}

// Reset takes back all that has been handed out.
func (a *Arena[T]) Reset() { a.used, a.free = 0, nil }

// New returns an element that is zero.
func (a *Arena[T]) New() *T { return &a.Slice(1)[0] }

// Slice returns some elements that are zero, with no room for more.
func (a *Arena[T]) Slice(length int) []T {
	for len(a.free) < length {
		if a.used == len(a.chunks) {
			size := 32 << min(a.used, 4) // small at first, as most programs compile little
			a.chunks = append(a.chunks, make([]T, max(size, length)))
		}
		a.free = a.chunks[a.used]
		a.used++
	}
	s := a.free[:length:length]
	a.free = a.free[length:]
	clear(s)
	return s
}

// Append is Go's append, but takes any more room that it needs from the arena.
func (a *Arena[T]) Append(s []T, more ...T) []T {
	if needed := len(s) + len(more); needed > cap(s) {
		s = append(a.Slice(max(needed, 2*len(s)))[:0], s...)
	}
	return append(s, more...)
}

// Zeroed returns a slice of some length, in the memory of an old one if that has room.
func Zeroed[T any](old []T, length int) []T {
	if length > cap(old) {
		return make([]T, length, max(length, 2*cap(old)))
	}
	clear(old[:length])
	return old[:length]
}
