package dap

import (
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
	case s.motion == freely || kind == engine.StepReturn:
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
	hit := d.hits(program, step)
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

// stop pauses the program, and carries out orders until one moves it on.
func (d *debuggee) stop(program engine.Pause, why dap.StoppedEventBody) {
	if !d.mayStop() {
		return
	}
	p := &pause{debuggee: d, program: program, frames: map[int]*engine.Frame{}, containers: map[int]container{}}
	defer p.release()
	d.forgetQueries()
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
