package profile

import (
	"lectern/analysis/syntax"
)

// A Counter has counted how often a run came to a node from another line, or at the
// start of a call or of a loop's round. A breakpoint there would have stopped as often.
type Counter struct {
	Node   syntax.NodeID
	Visits uint64
	// IsDeclaration is true if the node only declares something, such as a function.
	IsDeclaration bool
}

// Counts say exactly how often each line ran.
type Counts struct {
	// Visits has the lines that have a counter. One that only goes on with a statement has none.
	Visits map[int]uint64
	// NeverRan holds, in order, the lines that have code of which none ran.
	NeverRan []int
}

// CountLines works out the counts of a file's lines from its counters.
func CountLines(t *syntax.Tree, counters []Counter) *Counts {
	lineOf := func(n syntax.NodeID) int { return t.File.Line(int(t.Span(n).Start)) }
	visits, declarations, ofNodes := map[int]uint64{}, map[int]uint64{}, map[syntax.NodeID]uint64{}
	for _, c := range counters {
		ofNodes[c.Node] += c.Visits
		if line := lineOf(c.Node); c.IsDeclaration {
			declarations[line] = max(declarations[line], c.Visits)
		} else {
			visits[line] += c.Visits
		}
	}
	// Of a function that is written on one line, the calls are what matters.
	for line, count := range declarations {
		if _, hasCode := visits[line]; !hasCode {
			visits[line] = count
		}
	}

	ran := linesOfLeaves(t, ofNodes)
	for line, count := range visits {
		ran[line] = count > 0
	}
	counts := &Counts{Visits: visits}
	for line := range t.File.LineCount() {
		if didRun, hasCode := ran[line]; hasCode && !didRun {
			counts.NeverRan = append(counts.NeverRan, line)
		}
	}
	return counts
}

// linesOfLeaves says, for each line that has a name or a literal, whether one of those
// may have run. A leaf shares the fate of the nearest node around it that has a counter.
func linesOfLeaves(t *syntax.Tree, visits map[syntax.NodeID]uint64) map[int]bool {
	ran := map[int]bool{}
	var visit func(n syntax.NodeID, hasRun bool)
	visit = func(n syntax.NodeID, hasRun bool) {
		if count, isCounted := visits[n]; isCounted {
			hasRun = count > 0
		}
		if span := t.Span(n); t.Kind(n).IsLeaf() && !t.Has(n, syntax.Generated) {
			for line := t.File.Line(int(span.Start)); line <= t.File.LastLine(span); line++ {
				ran[line] = ran[line] || hasRun
			}
		}
		for _, child := range t.Children(n) {
			if child != syntax.None {
				visit(child, hasRun)
			}
		}
	}
	visit(t.Root, true)
	return ran
}
