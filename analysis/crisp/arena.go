package crisp

// An arena cuts values from large blocks, which is much faster than allocating each.
type arena[T any] struct {
	block []T
	// used counts the values taken from the block, and retired those from the blocks before it.
	used, retired int
}

// one returns room for a value, which may hold an old one.
func (a *arena[T]) one() *T {
	if a.used == len(a.block) {
		a.nextBlock(1)
	}
	a.used++
	return &a.block[a.used-1]
}

// take returns room for some values, which may hold old ones.
func (a *arena[T]) take(count int) []T {
	if a.used+count > len(a.block) {
		a.nextBlock(count)
	}
	a.used += count
	return a.block[a.used-count : a.used : a.used]
}

func (a *arena[T]) nextBlock(least int) {
	const largest = 4096
	a.retired += a.used
	a.block, a.used = make([]T, max(least, min(2*len(a.block)+16, largest))), 0
}

// mark returns a state to go back to.
func (a *arena[T]) mark() int { return a.retired + a.used }

// release lets the values that were taken since a mark be used again.
func (a *arena[T]) release(mark int) {
	a.retired = min(a.retired, mark)
	a.used = mark - a.retired
}
