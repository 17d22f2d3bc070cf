package engine

import (
	"errors"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/vm"
)

// An Outcome is the result of a run.
type Outcome struct {
	Ending Ending
	// Status is the exit status that `lectern run` gives for it.
	Status int
	// Value is that of the last item, if the run finished and that item has one.
	Value Value
	// ExitAt is the call of exit, if that ended it.
	ExitAt source.Location
	// Errors holds the static errors, or the one run-time error.
	Errors []diag.Diagnostic
	// Err says why the run did not finish. If there are Errors, it is or wraps the first.
	Err error
}

// An Ending says how a run ended.
type Ending uint8

// The endings.
const (
	Finished     Ending = iota // it ran to its end
	Exited                     // it called exit
	StaticError                // nothing ran
	RuntimeError               // also a limit on its time, memory or calls
	Interrupted                // its context was cancelled
	StreamError                // its input or output failed
)

// The exit statuses of runs that go wrong. The first three are those of
// sysexits.h, which the book uses too. The last is a shell's for Ctrl-C.
const (
	StatusStaticError  = 65
	StatusRuntimeError = 70
	StatusStreamError  = 74
	StatusInterrupted  = 130
)

// refusal returns the outcome for a file with static errors.
func refusal(list []diag.Diagnostic) Outcome {
	return Outcome{Ending: StaticError, Status: StatusStaticError, Errors: list, Err: &list[0]}
}

// outcome sorts out what the machine has returned.
func (e *Engine) outcome(result vm.Value, err error) Outcome {
	exit, exited := errors.AsType[vm.Exit](err)
	d, failed := errors.AsType[*diag.Diagnostic](err)
	switch {
	case err == nil:
		return Outcome{Value: e.valueOf(result)}
	case exited:
		return Outcome{Ending: Exited, Status: exit.Status, ExitAt: exit.At, Err: err}
	case !failed:
		return Outcome{Ending: StreamError, Status: StatusStreamError, Err: err}
	case d.Code == diag.Interrupted:
		return Outcome{Ending: Interrupted, Status: StatusInterrupted, Errors: []diag.Diagnostic{*d}, Err: err}
	default:
		return Outcome{Ending: RuntimeError, Status: StatusRuntimeError, Errors: []diag.Diagnostic{*d}, Err: err}
	}
}

// Code returns that of the first of the Errors, or "" if there are none.
func (o Outcome) Code() diag.Code {
	if len(o.Errors) == 0 {
		return ""
	}
	return o.Errors[0].Code
}
