package dap

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"runtime/debug"
	"sync"
	"time"

	"github.com/google/go-dap"
)

// mostWaiting bounds the requests that have been read and not yet answered.
const mostWaiting = 4096

// A connection numbers and frames the messages to a client, from any goroutine.
type connection struct {
	log *slog.Logger
	// hangUp ends the session, with an error if that is why.
	hangUp func(reason error)

	mu  sync.Mutex
	out io.Writer
	seq int
}

// A request gets exactly one reply.
type request struct {
	dap.Request
	Arguments json.RawMessage `json:"arguments"`

	from      *connection
	malformed error
}

// read passes on each request until the input ends or its framing breaks.
func (c *connection) read(in io.Reader, requests chan<- *request) error {
	frames := bufio.NewReader(in)
	for {
		frame, err := dap.ReadBaseMessage(frames)
		if err != nil {
			return fmt.Errorf("cannot read a message of the Debug Adapter Protocol: %w", err)
		}
		r := &request{from: c}
		r.malformed = json.Unmarshal(frame, r)
		if r.malformed == nil && r.Type != "request" {
			r.malformed = errors.New("its type is not `request`")
		}
		if r.Type != "response" && r.Type != "event" {
			requests <- r
		}
	}
}

func (c *connection) send(header *dap.ProtocolMessage, kind string, message dap.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seq++
	header.Seq, header.Type = c.seq, kind
	if err := dap.WriteProtocolMessage(c.out, message); err != nil {
		c.hangUp(err)
	}
}

// fallSilent lets the message that is being written end, and drops all later
// ones, so that the process does not exit in the middle of one.
func (c *connection) fallSilent() {
	silent := make(chan struct{})
	go func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.out = io.Discard
		close(silent)
	}()
	select {
	case <-silent:
	case <-time.After(grace): // the client has stopped reading
	}
}

func (c *connection) notify(name string, body any) {
	event := &struct {
		dap.Event
		Body any `json:"body,omitempty"`
	}{dap.Event{Event: name}, body}
	c.send(&event.ProtocolMessage, "event", event)
}

func (r *request) respond(response dap.Response, body any) {
	r.from.log.Info("request", "command", r.Command, "seq", r.Seq, "failure", response.Message)
	response.RequestSeq, response.Command = r.Seq, r.Command
	message := &struct {
		dap.Response
		Body any `json:"body,omitempty"`
	}{response, body}
	r.from.send(&message.ProtocolMessage, "response", message)
}

func (r *request) reply(body any) { r.respond(dap.Response{Success: true}, body) }

func (r *request) fail(err error) {
	r.respond(dap.Response{Message: err.Error()}, dap.ErrorResponseBody{})
}

// decode reads the request's arguments, or else answers it and returns false.
func (r *request) decode(arguments any) bool {
	// A client written in Lua cannot tell an empty object from an empty list.
	if r.Arguments == nil || string(r.Arguments) == "[]" {
		return true
	}
	err := json.Unmarshal(r.Arguments, arguments)
	if err != nil {
		r.fail(explainMismatch(r.Command, err))
	}
	return err == nil
}

// explainMismatch words a decoding error for the person who wrote the launch configuration.
func explainMismatch(command string, err error) error {
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if !isMismatch || mismatch.Field == "" {
		return fmt.Errorf("the arguments of `%s` are malformed", command)
	}
	wanted := "a list or an object"
	switch mismatch.Type.Kind() {
	case reflect.Bool:
		wanted = "true or false"
	case reflect.String:
		wanted = "text in quotes"
	case reflect.Int:
		wanted = "a whole number"
	}
	return fmt.Errorf("`%s` must be %s", mismatch.Field, wanted)
}

// survivePanic, deferred, lets a bug fail one request and not the session.
func (r *request) survivePanic() {
	if p := recover(); p != nil {
		r.fail(r.from.bug(p))
	}
}

func (c *connection) bug(panicked any) error {
	c.log.Error("panic", "value", panicked, "stack", string(debug.Stack()))
	return errors.New("lectern has met a bug of its own: `lectern dap --log FILE` records the details")
}

// answer replies to a request with what a handler makes of its arguments.
func answer[Arguments, Body any](r *request, handler func(Arguments) (Body, error)) {
	var arguments Arguments
	if !r.decode(&arguments) {
		return
	}
	if body, err := handler(arguments); err != nil {
		r.fail(err)
	} else {
		r.reply(body)
	}
}
