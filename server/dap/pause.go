package dap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/google/go-dap"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

// mostRows bounds the frames or list elements in one answer, for clients that ask for all.
const mostRows = 10_000

// A pause holds what the client has been given ids for. They last until the program moves on.
type pause struct {
	*debuggee
	program engine.Pause
	stack   []*engine.Frame // nil until it is asked for
	// stackIDs holds the id of each frame that has one, by its depth.
	stackIDs   map[int]int
	frames     map[int]*engine.Frame
	containers map[int]container
	held       []engine.Handle
}

// An inspection answers a request about a paused program.
type inspection func(*pause, *request)

func inspectionFor(command string) inspection {
	switch command {
	case "stackTrace":
		return func(p *pause, r *request) { answer(r, p.stackTrace) }
	case "scopes":
		return func(p *pause, r *request) { answer(r, p.scopes) }
	case "variables":
		return func(p *pause, r *request) { answer(r, p.variables) }
	case "setVariable":
		return func(p *pause, r *request) {
			answer(r, p.setVariable)
			p.invalidateVariables()
		}
	case "evaluate":
		return func(p *pause, r *request) { answer(r, p.evaluate) }
	case "exceptionInfo":
		return func(p *pause, r *request) { answer(r, p.exceptionInfo) }
	default:
		return nil
	}
}

func (p *pause) carryOut(o order) {
	defer o.survivePanic()
	o.inspect(p, o.request)
}

func (p *pause) newID() int {
	p.lastID++
	return p.lastID
}

// hold keeps track of a value, which an evaluation may move.
func (p *pause) hold(v engine.Value) engine.Handle {
	handle := v.Hold()
	p.held = append(p.held, handle)
	return handle
}

func (p *pause) release() {
	for _, handle := range p.held {
		handle.Release()
	}
}

// A page is the rows that a client asks for. A count of 0 means all the rest.
type page struct{ start, count int }

// within returns the part of the page that exists.
func (p page) within(length int) (start, end int) {
	start = min(max(p.start, 0), length)
	if p.count <= 0 {
		return start, length
	}
	return start, start + min(p.count, length-start)
}

func (p *pause) stackTrace(args dap.StackTraceArguments) (dap.StackTraceResponseBody, error) {
	if p.stack == nil {
		p.stack, p.stackIDs = slices.Collect(p.program.Frames()), map[int]int{}
	}
	body := dap.StackTraceResponseBody{StackFrames: []dap.StackFrame{}, TotalFrames: len(p.stack)}
	program := p.conventions.source(p.armed.Load().path)
	start, end := page{args.StartFrame, args.Levels}.within(len(p.stack))
	for depth := start; depth < min(end, start+mostRows); depth++ {
		frame := p.stack[depth]
		if p.stackIDs[depth] == 0 {
			p.stackIDs[depth] = p.newID()
		}
		row := dap.StackFrame{Id: p.stackIDs[depth], Name: cmp.Or(frame.Function, "(top level)")}
		if frame.File == p.file.Source { // and not a function that the client has defined
			row.Source = program
			row.Line, row.Column = p.conventions.position(frame.Location)
		}
		p.frames[row.Id] = frame
		body.StackFrames = append(body.StackFrames, row)
	}
	return body, nil
}

func (p *pause) frame(id int) (*engine.Frame, error) {
	frame, known := p.frames[id]
	if !known {
		return nil, fmt.Errorf("there is no frame %d in this pause", id)
	}
	return frame, nil
}

func (p *pause) exceptionInfo(dap.ExceptionInfoArguments) (dap.ExceptionInfoResponseBody, error) {
	if p.failure == nil {
		return dap.ExceptionInfoResponseBody{}, errors.New("the program has not stopped on an error")
	}
	code := string(p.failure.Code)
	return dap.ExceptionInfoResponseBody{
		ExceptionId: code,
		Description: p.failure.Message,
		BreakMode:   "unhandled",
		Details:     &dap.ExceptionDetails{Message: p.failure.Message, TypeName: code, StackTrace: diag.Renderer{}.Render(p.failure)},
	}, nil
}
