package crisp

import (
	"math/bits"

	"lectern/interp/vm"
)

// A cyclic list is printed with Scheme's datum labels. After (set-cdr! (cdr x) x),
// the list (a b) is #0=(a b . #0#). So the printer must first know which pairs to label.

// A verdict is what a quick search has found out about a value.
type verdict uint8

const (
	acyclic verdict = iota
	cyclic
	// undecided means that it has more pairs than the search was allowed, if shared ones count again.
	undecided
)

// A visit is a pair that a depth-first search is to come to, and its distance from the start.
type visit struct {
	pair  vm.Value
	depth uint
}

// lookForCycle walks a value as the printer would, without a record of the pairs that it
// has seen. In a cycle its path repeats, which it notices as a [vm.Walk] does: it compares
// each pair with the one on the path at the last power of two.
func lookForCycle(v vm.Value, mostSteps int) verdict {
	var marks [bits.UintSize + 1]vm.Value
	pending := append(make([]visit, 0, 16), visit{v, 1})
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for pair, depth := next.pair, next.depth; pair.IsPair(); depth++ {
			mostSteps--
			switch {
			case mostSteps < 0:
				return undecided
			case pair == marks[bits.Len(depth-1)]:
				return cyclic
			case depth&(depth-1) == 0:
				marks[bits.Len(depth)] = pair
			}
			if !pair.Car().IsPair() {
				pair = pair.Cdr()
				continue
			}
			if pair.Cdr().IsPair() {
				pending = append(pending, visit{pair.Cdr(), depth + 1})
			}
			pair = pair.Car()
		}
	}
	return acyclic
}

// unnumbered is the label of a pair that has not been printed yet.
const unnumbered = -1

// findLabels returns the pairs that a depth-first search meets inside themselves. Each cycle has one.
func findLabels(v vm.Value) map[vm.Value]int {
	type step struct {
		pair      vm.Value
		isLeaving bool
	}
	labels, isOnPath := map[vm.Value]int{}, map[vm.Value]bool{}
	for pending := []step{{pair: v}}; len(pending) > 0; {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch onPath, seen := isOnPath[s.pair]; {
		case s.isLeaving:
			isOnPath[s.pair] = false
		case onPath:
			labels[s.pair] = unnumbered
		case !seen && s.pair.IsPair():
			isOnPath[s.pair] = true
			pending = append(pending, step{s.pair, true}, step{pair: s.pair.Cdr()}, step{pair: s.pair.Car()})
		}
	}
	return labels
}

// labelsOf returns the pairs of a value that the printer must label.
func (p *printer) labelsOf(v vm.Value) map[vm.Value]int {
	if !v.IsPair() {
		return nil
	}
	if p.isCutOff {
		// A cycle that shows before the cut is found within a few rounds of it.
		if lookForCycle(v, 4*min(p.limit, p.m.MostPairs())) != cyclic {
			return nil
		}
	} else if lookForCycle(v, p.m.MostPairs()) == acyclic {
		return nil
	}
	return findLabels(v)
}
