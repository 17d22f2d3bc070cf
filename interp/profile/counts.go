package profile

import (
	"maps"

	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

// Counts say exactly how often each line ran.
type Counts struct {
	// Visits says how often a breakpoint on a line would have stopped, or for the head of a
	// function, how often that was called. A line that only goes on with a statement has none.
	Visits map[int]uint64
	// NeverRan holds, in order, the lines that have code of which none ran.
	NeverRan []int
}

// CountLines reads the Count instructions of a unit that has run.
func CountLines(unit *bytecode.Unit) *Counts {
	t := unit.Tree
	byKind := [...]map[int]uint64{bytecode.Visits: {}, bytecode.Calls: {}, bytecode.Declarations: {}}
	ofNodes := map[syntax.NodeID]uint64{}
	for at, in := range unit.Code {
		if in.Op != bytecode.Count {
			continue
		}
		n, kind := unit.Nodes[at], bytecode.Counted(in.Mode)
		byKind[kind][t.File.Line(int(t.Span(n).Start))] += in.K
		if kind != bytecode.Declarations || t.Kind(n) != syntax.Function {
			ofNodes[n] += in.K
		}
	}
	// Where a line has counts of several kinds, the later one here says more.
	visits := byKind[bytecode.Declarations]
	maps.Copy(visits, byKind[bytecode.Calls])
	maps.Copy(visits, byKind[bytecode.Visits])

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
