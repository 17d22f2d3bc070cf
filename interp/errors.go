package interp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// ErrUndefined is wrapped by the error for a global or a property that does not exist.
var ErrUndefined = errors.New("not defined")

// An Error is a static or run-time error of a program, or a limit that it met.
// It wraps the context's error if that ended the run, and that of a [Func].
type Error struct {
	// Code is stable, such as "type", "timeout" or "out-of-memory". `lectern explain` describes each.
	Code    string
	Message string
	// Line and Column count from 1, the column in code points. They are 0 for an
	// error outside any source text, such as the call of a number from Go.
	File         string
	Line, Column int

	diagnostic *diag.Diagnostic
	cause      error
}

// Error returns one line: the place, the code and the message.
func (e *Error) Error() string {
	if e.diagnostic == nil {
		return e.Message
	}
	return strings.TrimSuffix(diag.Renderer{Format: diag.Short}.Render(e.diagnostic), "\n")
}

// Report returns the error as the command line shows it, with the source and the calls.
func (e *Error) Report() string {
	if e.diagnostic == nil {
		return e.Message + "\n"
	}
	return diag.Renderer{}.Render(e.diagnostic)
}

func (e *Error) Unwrap() error { return e.cause }

// An ExitError says that the program called exit.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return vm.Exit{Status: e.Status}.Error() }

// A hostFailure carries the error of a Func through the machine, as a run-time error.
type hostFailure struct {
	*diag.Diagnostic
	cause error
}

func (f hostFailure) Unwrap() error { return f.Diagnostic }

// toProgramError turns the error of a Func into one that ends the run.
func toProgramError(err error) error {
	if inner, isInner := errors.AsType[*Error](err); isInner && inner.diagnostic != nil {
		d := *inner.diagnostic // the host still has the original
		return hostFailure{&d, inner.cause}
	}
	if exit, isExit := errors.AsType[*ExitError](err); isExit {
		return vm.Exit{Status: exit.Status}
	}
	if _, isDiagnostic := errors.AsType[*diag.Diagnostic](err); isDiagnostic || err == nil {
		return err
	}
	return hostFailure{&diag.Diagnostic{Code: diag.User, Message: fmt.Sprint(err)}, err}
}

// toHostError turns the engine's error into that of the API.
func toHostError(ctx context.Context, err error) error {
	if exit, isExit := errors.AsType[vm.Exit](err); isExit {
		return &ExitError{exit.Status}
	}
	d, isDiagnostic := errors.AsType[*diag.Diagnostic](err)
	if !isDiagnostic {
		return err
	}
	e := &Error{Code: string(d.Code), Message: d.Message, diagnostic: d}
	if d.File != nil {
		at := diag.ExtentOf(d.Location)
		e.File, e.Line, e.Column = d.File.Name, at.Line, at.Column
	}
	if failure, isFailure := errors.AsType[hostFailure](err); isFailure {
		e.cause = failure.cause
	} else if d.Code == diag.Timeout || d.Code == diag.Interrupted {
		e.cause = ctx.Err()
	}
	return e
}
