package dap

import (
	"errors"
	"fmt"

	"github.com/google/go-dap"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

// A motion says how far a program goes.
type motion uint8

const (
	still motion = iota
	freely
	toEntry
	stepIn
	stepOver
	stepOut
)

func motionFor(command string) motion {
	switch command {
	case "continue":
		return freely
	case "stepIn":
		return stepIn
	case "next":
		return stepOver
	case "stepOut":
		return stepOut
	default:
		return still
	}
}

// A stepper finds the end of a motion.
type stepper struct {
	motion motion
	// from is the level of the call in which the motion began.
	from int
}

// arrives is told of each step and its level, and reports whether the motion ends there.
func (s *stepper) arrives(kind engine.StepKind, level int) bool {
	switch {
	case s.motion == freely:
		return false
	case kind == engine.StepTailCall:
		// The callee takes this frame's level, so passing over it means leaving the frame.
		if s.motion == stepOver && level == s.from {
			s.motion = stepOut
		}
		return false
	case level < s.from:
		return true
	case kind == engine.StepMidLine || s.motion == stepOut:
		return false
	default:
		return s.motion != stepOver || level == s.from
	}
}

// mayStop is false in a run that is being ended.
func (d *debuggee) mayStop() bool { return d.ctx.Err() == nil }

func (d *debuggee) onStep(program engine.Pause, step engine.Step) {
	var hit []int
	if step.Kind == engine.StepLine {
		hit = d.hits(program, step.Line)
	}
	arrived := d.arrives(step.Kind, program.Level())
	switch {
	case hit != nil:
		d.stop(program, dap.StoppedEventBody{Reason: "breakpoint", HitBreakpointIds: hit})
	case arrived && d.motion == toEntry:
		d.stop(program, dap.StoppedEventBody{Reason: "entry"})
	case arrived:
		d.stop(program, dap.StoppedEventBody{Reason: "step"})
	case step.Kind != engine.StepTailCall && d.pauseWanted.Load():
		d.stop(program, dap.StoppedEventBody{Reason: "pause"})
	}
}

func (d *debuggee) onBreakpointCall(program engine.Pause) {
	d.stop(program, dap.StoppedEventBody{Reason: "breakpoint", Description: "Paused on a call of breakpoint"})
}

func (d *debuggee) onError(program engine.Pause, failure *diag.Diagnostic) {
	if d.mayStop() {
		d.failure = failure
		d.showFailure(failure)
		d.stop(program, dap.StoppedEventBody{Reason: "exception", Description: "Paused on an error", Text: failure.Message})
	}
}

// hits returns the ids of the breakpoints that stop on this visit to a line.
func (d *debuggee) hits(program engine.Pause, line int) (ids []int) {
	for _, b := range d.traps.Load().at(line) {
		if b.condition == "" || d.holds(b, program.Frame(0)) {
			ids = append(ids, b.id)
		}
	}
	return ids
}

// holds evaluates a breakpoint's condition. One that fails stops the program, so
// that the slip is seen, unless it may be meant for another scope on the same line.
func (d *debuggee) holds(b breakpoint, frame *engine.Frame) bool {
	if d.conditions[b.condition] == nil {
		d.conditions[b.condition] = d.engine.NewQuery(b.condition)
	}
	value, err := d.valueOf(d.conditions[b.condition], frame)
	if err == nil {
		return value.IsTrue()
	}
	if b.crowded && isUnknownName(err) {
		return false
	}
	if d.mayStop() {
		d.output.say(remarks, fmt.Sprintf("The condition of the breakpoint on line %d failed: %v\n", b.line+1, err))
	}
	return true
}

// forgetConditions is for a pause, in which the client may redefine what they name.
func (d *debuggee) forgetConditions() {
	for _, query := range d.conditions {
		query.Close()
	}
	clear(d.conditions)
}

func isUnknownName(err error) bool {
	failure, ok := errors.AsType[*diag.Diagnostic](err)
	return ok && (failure.Code == diag.UnboundName || failure.Code == diag.UnknownVariable)
}

// stop pauses the program, and carries out orders until one moves it on.
func (d *debuggee) stop(program engine.Pause, why dap.StoppedEventBody) {
	if !d.mayStop() {
		return
	}
	p := &pause{debuggee: d, program: program, frames: map[int]*engine.Frame{}, containers: map[int]container{}}
	defer p.release()
	d.forgetConditions()
	d.output.flush()
	d.paused.Store(true)
	why.ThreadId, why.AllThreadsStopped = theThread, true
	d.notify("stopped", why)
	for {
		select {
		case o := <-d.orders:
			if o.inspect != nil {
				p.carryOut(o)
				continue
			}
			d.stepper = stepper{o.motion, program.Level()}
			o.reply(dap.ContinueResponseBody{AllThreadsContinued: true})
			return
		case <-d.ctx.Done():
			for len(d.orders) > 0 {
				(<-d.orders).fail(errNotPaused)
			}
			return
		}
	}
}
