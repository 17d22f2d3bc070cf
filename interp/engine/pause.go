package engine

import (
	"iter"

	"lectern/analysis/source"
	"lectern/interp/vm"
)

// A Pause is a run that waits for its host, in a hook or in a Go function. It,
// its frames and their variables are good until the run goes on.
type Pause struct{ engine *Engine }

// Paused returns the innermost run that is waiting, if there is one.
func (e *Engine) Paused() (Pause, bool) { return Pause{e}, e.Machine.IsRunning() }

// A Step is a place where a debugger may stop.
type Step struct {
	Kind StepKind
	Line int // from 0
}

// A StepKind says what the run is about to do.
type StepKind = vm.StepKind

// The kinds of step, which [vm.StepKind] explains.
const (
	StepLine        = vm.StepLine
	StepDeclaration = vm.StepDeclaration
	StepMidLine     = vm.StepMidLine
	StepTailCall    = vm.StepTailCall
	StepReturn      = vm.StepReturn
)

// Level returns a number that is greater inside a call than in its caller.
func (p Pause) Level() int { return p.engine.Machine.Level() }

// Frames yields the calls in progress that are in the user's code, innermost first.
func (p Pause) Frames() iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		for call := range p.engine.Machine.Frames() {
			if !yield(&Frame{Function: call.Function, Location: call.Location, engine: p.engine, call: call}) {
				return
			}
		}
	}
}

// Frame returns the call at a depth, where 0 is the innermost, or nil if there is none.
func (p Pause) Frame(depth int) *Frame {
	for frame := range p.Frames() {
		if depth == 0 {
			return frame
		}
		depth--
	}
	return nil
}

// A Frame is a call in progress. A nil *Frame stands for the top level, which sees only globals.
type Frame struct {
	Function string // empty for top-level code
	source.Location

	engine *Engine
	call   vm.Frame
	scope  []vm.Variable // nil until it is needed
}
