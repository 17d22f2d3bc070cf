package vm

import (
	"lectern/analysis/diag"
	"lectern/interp/bytecode"
)

// MaxCalls is the depth of calls that always works, memory allowing. The depth
// is only counted when the stack grows, so the overflow comes a little later.
// A recursion 100,000 deep through map and a lambda has three calls on each level.
const MaxCalls = 500_000

// RoomForCalls is how many words above the running frame a collection leaves within reach.
const RoomForCalls = 256

const (
	initialGlobals = 256
	initialStack   = 2 << 10
	// guardWords lie beyond the stack's end, for the checked build's poison.
	guardWords = 8
)

// A stack holds the globals, in reverse, and then the frames. It moves as it grows.
type stack struct {
	words []Value
	// bottom is the index of the first frame.
	bottom int
	// reach is the highest offset from bottom that a frame may start at. Words
	// beyond such a frame are zero, which spares the collector from looking at them.
	reach int
	// granted is the highest offset at which a frame may start before the depth is counted again.
	// It falls only between runs, so that collections have no say in where the overflow comes.
	granted int
	// largestFrame is the size of the largest frame in any code, so that a call
	// need not look up its own.
	largestFrame int
}

// frames returns the stack from the first frame on.
func (s *stack) frames() []Value { return s.words[s.bottom : len(s.words)-guardWords] }

// offset returns the place of the current frame in the stack.
func (m *Machine) offset() int { return int(m.base-addressOf(m.origin)) / wordSize }

func (m *Machine) setOffset(offset int) { m.base = addressOf(m.origin) + Value(offset*wordSize) }

func (m *Machine) register(r bytecode.Register) *Value { return at(wordAt(m.base), r) }

// moveStack changes the room that the globals and the frames have.
func (m *Machine) moveStack(globalWords, frameWords int) {
	size := globalWords + frameWords + guardWords
	m.account((size - len(m.words)) * wordSize)
	words, offset := make([]Value, size), 0
	if size > largeHeap {
		m.hugePages.askFor(words)
	}
	if m.words != nil {
		offset = m.offset()
		copy(words[globalWords-m.bottom:], m.words[:len(m.words)-guardWords])
	}
	if checked {
		fill(words[size-guardWords:], poison)
	}
	m.words, m.bottom, m.origin = words, globalWords, &words[globalWords]
	m.setOffset(offset)
	m.setReach(m.reach)
}

// extent returns how many words the frames may use, if they start up to an offset.
func (s *stack) extent(reach int) int { return reach + s.largestFrame + int(bytecode.FirstArgument) }

func (m *Machine) needStack(words int) {
	if words > len(m.frames()) {
		m.moveStack(m.bottom, words+words/4)
	}
}

// allowFrame makes room for frames of a size. If memory runs out, nothing has changed.
func (m *Machine) allowFrame(size int) {
	if more := size - m.largestFrame; more > 0 {
		m.needStack(m.extent(m.reach) + more)
		m.largestFrame = size
	}
}

// shrinkStack gives back the room that deep calls have left.
func (m *Machine) shrinkStack() {
	if enough := 2 * m.extent(m.top()+initialStack); len(m.frames()) > 2*enough {
		m.trimStack()
		m.moveStack(m.bottom, enough)
	}
}

// setReach lets frames start up to an offset, as far as that has been granted.
func (m *Machine) setReach(reach int) {
	m.needStack(m.extent(reach))
	m.reach = reach
	m.limit.Store(uint64(addressOf(m.origin)) + uint64(min(reach, m.granted)*wordSize))
	if m.ctx.Err() != nil {
		m.limit.Store(0) // the store above may have undone a request to stop
	}
}

// growStack makes room for a frame at an offset, or reports that calls nest too deeply.
func (m *Machine) growStack(offset int) error {
	if offset <= min(m.reach, m.granted) {
		return nil
	}
	if m.mustCountDepth(offset) && m.depth() > MaxCalls {
		return stackOverflow()
	}
	m.granted = max(m.granted, stepAbove(offset))
	m.setReach(max(m.reach, stepAbove(offset)))
	return nil
}

// stepAbove rounds an offset up to one of the fixed steps in which the stack
// grows. So the overflow comes at the same call, whenever the stack last shrank
// and whether or not machine code runs.
func stepAbove(offset int) int {
	step := 0
	for step < offset {
		step += step/2 + 256
	}
	return step
}

// mustCountDepth reports whether a frame at an offset may be too deep.
func (s *stack) mustCountDepth(offset int) bool {
	return offset > MaxCalls*int(bytecode.FirstArgument) && offset > s.granted
}

func stackOverflow() *diag.Diagnostic {
	return &diag.Diagnostic{
		Code:    diag.StackOverflow,
		Message: "stack overflow: calls are nested too deeply",
		Help:    "a function that calls itself needs a case that stops, and each call must come closer to it",
		Book:    "Stack overflow.",
	}
}

// top returns the offset of the first word that no frame uses.
func (m *Machine) top() int {
	size := int(bytecode.FirstArgument)
	if u, at := m.locate(m.pc); u != nil {
		size = int(u.FunctionAt(at).FrameSize)
	}
	if m.laidOut != notLaidOut {
		size = max(size, int(instructionAt(m.pc).B+bytecode.FirstArgument)+m.laidOut)
	}
	return m.offset() + size
}

// trimStack returns the globals and frames in use. It clears what lies beyond,
// which would go stale in a collection and might be part of a frame at the next.
func (m *Machine) trimStack() []Value {
	top, frames := m.top(), m.frames()
	if end := m.extent(m.reach); top < end {
		clear(frames[top:end])
	}
	m.setReach(min(m.reach, top+RoomForCalls))
	return m.words[m.bottom-m.globalCount() : m.bottom+top]
}
