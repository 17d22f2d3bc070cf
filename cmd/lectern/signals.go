package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"lectern/internal/sourcefile"
)

// gracePeriod is how long a command has to stop by itself after a signal. It may
// be stuck where no context reaches, as in a write to a pipe that nobody reads.
const gracePeriod = 2 * time.Second

// interruptible returns a context that ends at Ctrl-C or a request to terminate.
func interruptible() (context.Context, context.CancelFunc) {
	return endedBy(os.Interrupt)
}

// endedBy returns a context that ends at the first of some signals, at a request
// to terminate or quit, or when the terminal hangs up. If the process is still
// there after the grace period, or at a second signal, it exits.
//
// The handler is never removed, since a signal that arrives just then is lost.
func endedBy(signals ...os.Signal) (context.Context, context.CancelFunc) {
	signals = append(signals, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	arrived := make(chan os.Signal, 2)
	signal.Notify(arrived, signals...)
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-arrived
		cancel()
		select {
		case <-arrived:
		case <-time.After(gracePeriod):
		}
		exitInterrupted()
	}()
	return ctx, cancel
}

// exitOnInterrupt is for a command that has nothing to say or clean up after
// Ctrl-C. The process then exits at once, and the context ends.
func exitOnInterrupt() context.Context {
	ctx, _ := interruptible()
	context.AfterFunc(ctx, exitInterrupted)
	return ctx
}

// exitInterrupted ends the process, as soon as no file is half written.
func exitInterrupted() {
	sourcefile.StopWriting()
	os.Exit(int(statusInterrupted))
}

// surviveClosedPipes makes a write to a closed pipe an error like any other,
// in place of a signal that ends the process. Unlike ignoring the signal, this
// is not passed on to child processes.
func surviveClosedPipes() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }
