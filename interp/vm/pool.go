package vm

// A pool numbers the things of one sort that live outside the heap, such as
// symbols, so that a Value or an instruction can refer to one by its index.
//
// It is collected by mark and sweep, and the index of a freed entry is used
// again. Index 0 is never used, so that zero can mean "none".
type pool[T any] struct {
	entries []T
	states  []entryState
	free    []int32
}

type entryState uint8

const (
	unused entryState = iota
	unmarked
	marked
)

func newPool[T any]() pool[T] { return pool[T]{entries: make([]T, 1), states: make([]entryState, 1)} }

// nextIndex returns the index that the next entry will get.
func (p *pool[T]) nextIndex() int32 {
	if len(p.free) > 0 {
		return p.free[len(p.free)-1]
	}
	return int32(len(p.entries))
}

func (p *pool[T]) add(entry T) int32 {
	index := p.nextIndex()
	if len(p.free) > 0 {
		p.free = p.free[:len(p.free)-1]
		p.entries[index], p.states[index] = entry, unmarked
	} else {
		p.entries, p.states = append(p.entries, entry), append(p.states, unmarked)
	}
	return index
}

// mark saves an entry from the next sweep.
func (p *pool[T]) mark(index int32) {
	if p.states[index] == unmarked {
		p.states[index] = marked
	} else if checked && index != 0 && p.states[index] == unused {
		panic("vm: a freed entry is still in use")
	}
}

func (p *pool[T]) isMarked(index int32) bool { return p.states[index] == marked }

// sweep frees the entries that are not marked, and unmarks the others.
func (p *pool[T]) sweep(release func(T)) {
	var zero T
	for index, state := range p.states {
		switch state {
		case marked:
			p.states[index] = unmarked
		case unmarked:
			release(p.entries[index])
			p.entries[index], p.states[index] = zero, unused
			p.free = append(p.free, int32(index))
		}
	}
}
