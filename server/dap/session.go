// Package dap debugs one program for an editor, by the Debug Adapter Protocol.
//
// The session's goroutine reads requests and never waits for the program. The
// program has a goroutine of its own, the only one that touches the machine:
// while paused, it answers the requests that the session hands over.
package dap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/google/go-dap"
)

// theThread is the id of a program's only thread.
const theThread = 1

// grace is how long a program or a client may hold up the end.
const grace = time.Second

// A session is the conversation with one client.
type session struct {
	*connection
	ctx context.Context

	conventions conventions
	breakpoints breakpoints
	// The program starts when it has been launched and the client has configured it.
	debuggee    *debuggee
	configured  bool
	initialized bool
}

// Serve answers a client until it disconnects or its input ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, log *slog.Logger) error {
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	s := &session{connection: &connection{out: out, log: log, hangUp: hangUp}, ctx: ctx}

	requests := make(chan *request, mostWaiting)
	go func() {
		defer close(requests)
		if err := s.read(in, requests); !errors.Is(err, io.EOF) {
			hangUp(err)
		}
		time.AfterFunc(grace, func() { hangUp(nil) }) // in case the client has stopped reading too
	}()
	go func() {
		for r := range requests {
			s.handle(r)
		}
		hangUp(nil)
	}()

	<-ctx.Done()
	s.fallSilent()
	if err := context.Cause(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (s *session) handle(r *request) {
	defer r.survivePanic()
	if r.malformed != nil {
		s.log.Info("malformed message", "error", r.malformed)
		r.fail(errors.New("the editor sent a malformed message"))
		return
	}
	switch r.Command {
	case "initialize":
		s.initialize(r)
	case "launch":
		s.launch(r)
	case "attach":
		r.fail(errors.New("lectern cannot attach to a running program: use a `launch` configuration"))
	case "setBreakpoints":
		answer(r, s.setBreakpoints)
	case "setExceptionBreakpoints": // there are no filters: an error always stops
		r.reply(nil)
	case "configurationDone":
		r.reply(nil)
		s.configured = true
		s.startIfReady()
	case "threads":
		r.reply(dap.ThreadsResponseBody{Threads: []dap.Thread{{Id: theThread, Name: "main"}}})
	case "terminate":
		r.reply(nil)
		s.terminate()
	case "disconnect":
		if s.debuggee != nil {
			s.terminate()
		}
		r.reply(nil)
		s.hangUp(nil)
	default:
		s.forward(r)
	}
}

// forward deals with the requests that concern a program in progress.
func (s *session) forward(r *request) {
	inspect, resumption, d := inspectionFor(r.Command), motionFor(r.Command), s.debuggee
	switch {
	case inspect == nil && resumption == still && r.Command != "pause":
		r.fail(fmt.Errorf("the request `%s` is not supported", r.Command))
	case d == nil:
		r.fail(errors.New("no program has been launched"))
	case inspect != nil:
		d.inspect(r, inspect)
	case resumption != still:
		d.resume(r, resumption)
	default:
		d.requestPause(r)
	}
}

func (s *session) initialize(r *request) {
	if s.initialized || s.debuggee != nil {
		r.fail(errors.New("`initialize` must be the first request, and come once"))
		return
	}
	args := dap.InitializeRequestArguments{LinesStartAt1: true, ColumnsStartAt1: true}
	if !r.decode(&args) {
		return
	}
	s.initialized, s.conventions = true, conventionsOf(args)
	r.reply(dap.Capabilities{
		SupportsConfigurationDoneRequest:  true,
		SupportsConditionalBreakpoints:    true,
		SupportsHitConditionalBreakpoints: true,
		SupportsLogPoints:                 true,
		SupportsEvaluateForHovers:         true,
		SupportsSetVariable:               true,
		SupportsExceptionInfoRequest:      true,
		SupportsDelayedStackTraceLoading:  true,
		SupportsTerminateRequest:          true,
	})
	s.notify("initialized", nil)
}

func (s *session) startIfReady() {
	if s.configured && s.debuggee != nil {
		s.debuggee.start()
	}
}

func (s *session) terminate() {
	if s.debuggee == nil {
		s.notify("terminated", nil)
		return
	}
	s.debuggee.terminate()
}
