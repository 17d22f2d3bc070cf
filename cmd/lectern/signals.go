package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// interruptible returns a context that ends at Ctrl-C or a request to
// terminate. A second one ends the process, whatever it is waiting for.
func interruptible() (context.Context, context.CancelFunc) {
	return endedBy(os.Interrupt)
}

// endedBy returns a context that ends at the first of some signals, at a request
// to terminate or quit, or when the terminal hangs up.
func endedBy(signals ...os.Signal) (context.Context, context.CancelFunc) {
	signals = append(signals, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// uninterrupted puts Ctrl-C off until an action is over.
func uninterrupted(action func() error) error {
	ctx, stop := interruptible()
	defer stop()
	if err := action(); ctx.Err() == nil {
		return err
	}
	return statusInterrupted
}

// surviveClosedPipes makes a write to a closed pipe an error like any other,
// in place of a signal that ends the process. Unlike ignoring the signal, this
// is not passed on to child processes.
func surviveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
