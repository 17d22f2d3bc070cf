package vm

import (
	"iter"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

// calls yields the instruction and the stack offset of each call of the current
// run, innermost first.
func (m *Machine) calls() iter.Seq2[Value, int] { return m.callsFrom(m.pc) }

// callsFrom is calls, for a current frame that is at another instruction.
func (m *Machine) callsFrom(innermost Value) iter.Seq2[Value, int] {
	return func(yield func(Value, int) bool) {
		pc, offset := innermost, m.offset()
		for m.IsRunning() && pc != codeAddress(&m.host[0]) && pc != codeAddress(&m.host[1]) && yield(pc, offset) {
			pc = m.frames()[offset+int(bytecode.ReturnAddress)]
			offset -= int(instructionAt(pc).B)
		}
	}
}

func (m *Machine) depth() int {
	depth := 0
	for range m.calls() {
		depth++
	}
	return depth
}

// A StepKind says what the run is about to do when it calls OnStep.
type StepKind uint8

const (
	// StepLine begins a line, or another round of a loop.
	StepLine StepKind = iota
	// StepDeclaration begins a line that only declares something, such as a function.
	StepDeclaration
	// StepMidLine goes on with a line: after a call, or in code that eval has made.
	StepMidLine
	// StepTailCall makes a call that will not return to this frame.
	StepTailCall
	// StepReturn leaves a function whose body is a block, with its result worked out.
	StepReturn
)

// Level returns a number that is greater inside a call than in its caller.
func (m *Machine) Level() int { return m.offset() }

// A Frame is a call in progress. It is good while the run stays paused.
type Frame struct {
	Function string // empty for top-level code
	source.Location

	unit   *unit
	at     int32
	offset int
}

// Frames yields the calls of the current run that are in the user's code, innermost first.
func (m *Machine) Frames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for pc, offset := range m.calls() {
			if frame, visible := m.frameAt(pc, offset); visible && !yield(frame) {
				return
			}
		}
	}
}

func (m *Machine) frameAt(pc Value, offset int) (frame Frame, visible bool) {
	u, at := m.locate(pc)
	f := u.FunctionAt(at)
	name := f.Name
	if name == "" && f != u.Main() {
		name = "(anonymous)"
	}
	place := u.Tree.Location(u.Nodes[at])
	if u.Code[at].Op == bytecode.Print && u.Tree.Op(u.Nodes[at]) == syntax.Result {
		// An item's result is written at its end, and not by the call that has its span.
		place.Span.Start = place.Span.End
	}
	if u.Code[at].Op == bytecode.Step && StepKind(u.Code[at].Mode) == StepReturn {
		place.Span.Start = place.Span.End - 1 // the closing brace
	}
	return Frame{name, place, u, at, offset}, !u.Hidden
}

// Location returns the place in the user's code that is running.
func (m *Machine) Location() source.Location {
	// Past this many calls, the place of the eval that made the code will do. Else
	// a recursion in such code would search the whole stack on each level.
	const farthest = 32
	depth := 0
	for pc, offset := range m.calls() {
		frame, visible := m.frameAt(pc, offset)
		depth++
		if visible || depth > farthest && !m.isPrelude(frame.unit) {
			return frame.Location
		}
	}
	return source.Location{}
}

// The bounds on a trace: the longest cycle of calls that is folded, and how many
// calls are shown at each end of what is left.
const (
	longestCycle = 8
	shownCalls   = 20
)

// trace returns the calls of the current run, with repeats folded.
func (m *Machine) trace() []diag.Frame {
	var calls []Value
	for pc := range m.calls() {
		if u, _ := m.locate(pc); !u.Hidden {
			calls = append(calls, pc)
		}
	}
	var trace []diag.Frame
	for len(calls) > 0 {
		shown, omitted := leadingCycle(calls)
		for _, pc := range calls[:shown] {
			frame, _ := m.frameAt(pc, 0)
			trace = append(trace, diag.Frame{Function: frame.Function, Location: frame.Location})
			if origin, expanded := frame.unit.Tree.Origin(frame.unit.Nodes[frame.at]); expanded && len(trace) == 1 {
				trace = append(trace, diag.Frame{Function: "(macro template)", Location: origin})
			}
		}
		trace[len(trace)-1].Omitted = omitted
		calls = calls[shown+omitted:]
	}
	if end := len(trace) - shownCalls; end > shownCalls {
		for _, frame := range trace[shownCalls:end] {
			trace[shownCalls-1].Omitted += 1 + frame.Omitted
		}
		trace = slices.Delete(trace, shownCalls, end)
	}
	return slices.Clone(trace)
}

// leadingCycle returns the length of the cycle that the calls start with, and
// how many calls after it only repeat it. Without a cycle they are 1 and 0.
func leadingCycle(calls []Value) (length, repeated int) {
	for length := 1; length <= longestCycle; length++ {
		end := length
		for end < len(calls) && calls[end] == calls[end-length] {
			end++
		}
		if rounds := end / length; rounds >= 3 {
			return length, (rounds - 1) * length
		}
	}
	return 1, 0
}
