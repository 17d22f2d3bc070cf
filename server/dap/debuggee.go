package dap

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/go-dap"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/sourcefile"
	"lectern/interp/engine"
)

var (
	errNoDebug   = errors.New("the program was started without debugging")
	errNotPaused = errors.New("the program is not paused")
)

// A debuggee is the launched program. This file has its life, and what the
// session's goroutine may do with it.
type debuggee struct {
	*connection
	conventions conventions
	file        *analysis.File
	noDebug     bool
	stops       func() (*engine.Stops, error)
	input       io.RuneReader
	output      *console

	ctx                 context.Context
	cancel              context.CancelFunc
	starting, finishing sync.Once
	ended               chan struct{}

	armed       atomic.Pointer[breakpointTable]
	pauseWanted atomic.Bool
	// paused is set by the program and cleared by the session, which sends orders only between the two.
	paused atomic.Bool
	orders chan order

	// The rest belongs to the program's goroutine.
	engine *engine.Engine
	stepper
	// queries holds the conditions and logged expressions of breakpoints, by their text.
	queries map[string]*engine.Query
	// lastID is the newest frame id or variables reference. None is used twice.
	lastID int
	// failure is the error on which the program has stopped, if any.
	failure *diag.Diagnostic
}

// An order is a request for the paused program: to inspect it, or else to move on.
type order struct {
	*request
	inspect inspection
	motion  motion
}

func newDebuggee(s *session, file *analysis.File, args launchArguments) *debuggee {
	d := &debuggee{
		connection:  s.connection,
		conventions: s.conventions,
		file:        file,
		noDebug:     args.NoDebug,
		stops:       sync.OnceValues(func() (*engine.Stops, error) { return engine.FindStops(file) }),
		input:       sourcefile.InputReader(file.Source.Name),
		output:      newConsole(s.connection),
		ended:       make(chan struct{}),
		orders:      make(chan order, mostWaiting),
		stepper:     stepper{motion: freely},
		queries:     map[string]*engine.Query{},
	}
	d.ctx, d.cancel = context.WithCancel(s.ctx)
	if args.StopOnEntry {
		d.motion = toEntry
	}
	return d
}

func (d *debuggee) start() { d.starting.Do(func() { go d.run() }) }

func (d *debuggee) run() {
	defer func() {
		if p := recover(); p != nil {
			d.output.say(stderr, d.bug(p).Error()+"\n")
			d.finish(engine.StatusRuntimeError)
		}
	}()
	d.notify("thread", dap.ThreadEventBody{Reason: "started", ThreadId: theThread})
	options := engine.RunOptions{Stdin: d.input, Stdout: d.output.stdout, Stderr: d.output.stderr}
	if !d.noDebug {
		options.OnStep, options.OnBreakpoint, options.OnError = d.onStep, d.onBreakpointCall, d.onError
	}
	d.engine = engine.New(engine.Options{Language: d.file.Language})
	outcome := d.engine.Run(d.ctx, d.file, options)
	if outcome.Ending == engine.RuntimeError && d.failure == nil {
		d.showFailure(&outcome.Errors[0])
	}
	if outcome.Ending == engine.StreamError {
		d.output.say(stderr, outcome.Err.Error()+"\n")
	}
	d.finish(outcome.Status)
}

func (d *debuggee) showFailure(failure *diag.Diagnostic) {
	d.output.say(stderr, diag.Renderer{}.Render(failure))
}

// finish tells the client of the end, after which the program sends nothing.
func (d *debuggee) finish(status int) {
	d.finishing.Do(func() {
		d.output.close()
		d.notify("exited", dap.ExitedEventBody{ExitCode: status})
		d.notify("terminated", nil)
		close(d.ended)
	})
}

func (d *debuggee) terminate() {
	d.paused.Store(false)
	d.cancel()
	d.starting.Do(func() { d.finish(engine.StatusInterrupted) })
	select {
	case <-d.ended:
	case <-time.After(grace):
		d.finish(engine.StatusInterrupted)
	}
}

func (d *debuggee) requestPause(r *request) {
	if d.noDebug {
		r.fail(errNoDebug)
		return
	}
	r.reply(nil) // which must come before the stop
	d.pauseWanted.Store(true)
}

func (d *debuggee) inspect(r *request, how inspection) {
	if d.accepts(r) {
		d.orders <- order{request: r, inspect: how}
	}
}

func (d *debuggee) resume(r *request, how motion) {
	if d.accepts(r) {
		d.paused.Store(false)
		d.pauseWanted.Store(false)
		d.orders <- order{request: r, motion: how}
	}
}

// accepts reports whether the program can take an order, and if not fails the request.
func (d *debuggee) accepts(r *request) bool {
	switch {
	case !d.paused.Load() || d.ctx.Err() != nil:
		r.fail(errNotPaused)
	case len(d.orders) == cap(d.orders):
		r.fail(errors.New("too many requests are waiting"))
	default:
		return true
	}
	return false
}
