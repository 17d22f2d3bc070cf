package vm

// A Walk follows the cdrs of a list, and stops if they lead round in a cycle.
//
// The method is Brent's. It marks the pair that it leaves at each power of two, so
// once the distance between marks passes the cycle's length, it meets the mark again.
type Walk struct {
	// At is the current pair or, once the walk is over, what the list ends in. For a cyclic list that is a pair.
	At Value
	// Steps counts the pairs that it has left.
	Steps int

	mark     Value
	markStep int
}

// More reports whether the walk is at a pair, and has not yet found a cycle.
func (w *Walk) More() bool { return w.At.IsPair() && w.At != w.mark }

// Next goes on to the cdr.
func (w *Walk) Next() {
	if w.Steps&(w.Steps-1) == 0 {
		w.mark, w.markStep = w.At, w.Steps
	}
	w.At, w.Steps = w.At.Cdr(), w.Steps+1
}

// Period returns the length of the cycle that has stopped the walk.
func (w *Walk) Period() int { return w.Steps - w.markStep }

// Spine returns how many different pairs the cdrs from v pass, and what ends them.
// That is a pair only if the list is cyclic: the first to come round again.
func (v Value) Spine() (pairs int, end Value) {
	w := Walk{At: v}
	for w.More() {
		w.Next()
	}
	if !w.At.IsPair() {
		return w.Steps, w.At
	}
	// Two walkers that are one period apart meet where the cycle starts.
	ahead := v
	for range w.Period() {
		ahead = ahead.Cdr()
	}
	for pairs, end = w.Period(), v; end != ahead; pairs++ {
		end, ahead = end.Cdr(), ahead.Cdr()
	}
	return pairs, end
}

// MostPairs returns a bound on the number of pairs that exist. A search that passes
// more has met some of them twice.
func (m *Machine) MostPairs() int { return m.size / 2 }
