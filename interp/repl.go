package interp

import (
	"context"
	"errors"
	"io"

	"lectern/internal/feed"
	"lectern/interp/repl"
)

// REPL reads entries from r and evaluates them, until the input ends, the user
// enters :quit, or the context is done. Values, errors and what the entries
// print go to w, without prompts or colours.
//
// It is meant for a goroutine of its own: it holds the interpreter's lock during
// each entry, but not while it waits for input. With the context of [Options.Breakpoint] or of a [Func],
// entries also see the variables of the paused call, and :continue returns.
// The commands that reach files or replace the interpreter are not available.
//
// The error is the context's, an [*ExitError], or that of a stream. An entry that fails
// does not end the REPL. A read of r may still be under way on return: close r to end it.
func (in *Interpreter) REPL(ctx context.Context, r io.Reader, w io.Writer) error {
	session := repl.New(in.engine, repl.Options{
		Input: &repl.Stream{Feed: feed.New(r)}, Stdout: w, Stderr: w, Host: in.host,
		Locked: func(ctx context.Context, use func()) error {
			l, err := in.acquire(ctx)
			if err == nil {
				defer l.unlock()
				use()
			}
			return err
		},
	})
	err := session.Run(ctx)
	if exit, exited := errors.AsType[repl.Exit](err); exited {
		return &ExitError{exit.Status}
	}
	return err
}
