package engine

import (
	"cmp"
	"slices"

	"lectern/analysis"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
	"lectern/interp/compile"
)

// Stops knows where in a file a breakpoint can be.
type Stops struct {
	// functions ends with the top-level code. Each comes before those that hold it.
	functions []functionStops
	// lines holds the line of each [StepLine] in the file, in order.
	lines []int
	// items holds the lines of each top-level item, in order.
	items []lineRange
}

// A lineRange includes both its ends.
type lineRange struct{ first, last int }

func (r lineRange) has(line int) bool { return r.first <= line && line <= r.last }

type functionStops struct {
	lineRange
	// lines holds the line of each of its own [StepLine]s, in order.
	lines []int
	// returns means that it has a [StepReturn], which is on its last line.
	returns bool
}

// A Stop is the place of a breakpoint: the steps of one kind on one line.
type Stop struct {
	Step
	// Crowded means that there are several, as on a line that also holds the body of a function or a loop.
	Crowded bool
}

// FindStops compiles a file to see where it can stop. The error is its first static one.
func FindStops(file *analysis.File) (*Stops, error) {
	unit, err := New(Options{Language: file.Language}).compileOnly(file, compile.Options{Outermost: true, Debug: true})
	if err != nil {
		return nil, err
	}
	s, t := &Stops{}, file.Tree
	for _, f := range unit.Functions {
		own := functionStops{lineRange: linesOf(t, f.Node)}
		for _, in := range unit.Code[f.Start:f.End] {
			if in.Op == bytecode.Step && StepKind(in.Mode) == StepLine {
				own.lines = append(own.lines, int(in.N))
			}
			own.returns = own.returns || in.Op == bytecode.Step && StepKind(in.Mode) == StepReturn
		}
		slices.Sort(own.lines)
		s.functions, s.lines = append(s.functions, own), append(s.lines, own.lines...)
	}
	slices.Sort(s.lines)
	for _, item := range t.Children(t.Root) {
		s.items = append(s.items, linesOf(t, item))
	}
	return s, nil
}

func linesOf(t *syntax.Tree, n syntax.NodeID) lineRange {
	span := t.Span(n)
	return lineRange{t.File.Line(int(span.Start)), t.File.LastLine(span)}
}

// Nearest returns the place for a breakpoint that is wanted on a line, from 0.
// On a line with nothing to run it moves down, but never out of its function:
//
//	fun f() {    // moves to the print
//	  print 1;
//	}            // stops as f returns
func (s *Stops) Nearest(line int) (Stop, bool) {
	if _, hasCode := slices.BinarySearch(s.lines, line); hasCode {
		return s.lineStop(line), true
	}
	top := len(s.functions) - 1
	owner := slices.IndexFunc(s.functions[:top], func(f functionStops) bool { return f.has(line) })
	if owner < 0 {
		candidates := s.functions[top].lines
		if !s.isInItem(line) {
			candidates = s.lines // a comment above a function counts as its head
		}
		return s.below(candidates, line)
	}

	f := s.functions[owner]
	stop, found := s.below(f.lines, line)
	switch {
	case found:
		return stop, true
	case f.returns:
		return Stop{Step: Step{StepReturn, f.last}}, true
	case len(f.lines) > 0: // its body is one expression, which began further up
		return s.lineStop(f.lines[len(f.lines)-1]), true
	default:
		return Stop{}, false
	}
}

// below returns the first of some lines that is not above another.
func (s *Stops) below(candidates []int, line int) (Stop, bool) {
	i, _ := slices.BinarySearch(candidates, line)
	if i == len(candidates) {
		return Stop{}, false
	}
	return s.lineStop(candidates[i]), true
}

func (s *Stops) lineStop(line int) Stop {
	i, _ := slices.BinarySearch(s.lines, line)
	return Stop{Step{StepLine, line}, i+1 < len(s.lines) && s.lines[i+1] == line}
}

func (s *Stops) isInItem(line int) bool {
	i, _ := slices.BinarySearchFunc(s.items, line, func(item lineRange, line int) int { return cmp.Compare(item.last, line) })
	return i < len(s.items) && s.items[i].has(line)
}
