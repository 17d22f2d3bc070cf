package main

import (
	"errors"
	"fmt"
	"io"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

// An exitStatus is an error that ends the process with that status and no
// further message: the command has said what went wrong.
type exitStatus int

// The statuses. Those from 64 to 74 are the ones of sysexits.h.
const (
	statusFailed      exitStatus = 1 // tests failed, or files need formatting
	statusUsage       exitStatus = 64
	statusStatic      exitStatus = engine.StatusStaticError
	statusRuntime     exitStatus = engine.StatusRuntimeError // also a limit on a run
	statusIO          exitStatus = engine.StatusStreamError
	statusInterrupted exitStatus = engine.StatusInterrupted
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// orNil returns the status as an error, or nil for success.
func (s exitStatus) orNil() error {
	if s == 0 {
		return nil
	}
	return s
}

// A usageError is a mistake in the command line.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func isUsageError(err error) bool { return errors.As(err, &usageError{}) }

// report prints what a command returned, and gives the status for it. Any error
// that is not an exitStatus or a usageError counts as failed I/O.
func report(stderr io.Writer, err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	// A reader that has seen enough, such as `head`, wants no message.
	if !isClosedPipe(err) {
		fmt.Fprint(stderr, complaint(err))
	}
	if isUsageError(err) {
		return int(statusUsage)
	}
	return int(statusIO)
}

// complaint words an error that is not about the text of a program.
func complaint(err error) string { return "lectern: " + diag.HarmlessLines(err.Error()) + "\n" }
