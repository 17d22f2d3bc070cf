package dap_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-dap"

	"lectern/internal/test/testenv"
)

// patience is how long a test waits before it calls the adapter hung.
const patience = 60 * time.Second

type object = map[string]any

type message struct {
	dap.Response
	Event string
	Body  json.RawMessage
}

// A client drives the real binary, and fails its test on any breach of the protocol.
type client struct {
	*testing.T
	process  *exec.Cmd
	input    io.WriteCloser
	messages chan message
	seq      int
	// events holds those that have come, and that nothing has waited for yet.
	events []message
	// output holds the text of the output events so far, by category.
	output map[string]string
	path   string
}

func connect(t *testing.T) *client {
	t.Helper()
	c := &client{T: t, process: exec.Command(testenv.Binary(t), "dap"), messages: make(chan message), output: map[string]string{}}
	c.process.Stderr = t.Output()
	c.input, _ = c.process.StdinPipe()
	out, _ := c.process.StdoutPipe()
	c.check(c.process.Start())
	go c.listen(bufio.NewReader(out))
	t.Cleanup(func() {
		if c.process.ProcessState == nil {
			c.check(c.input.Close())
			c.equal(c.status(), 0)
		}
	})
	return c
}

func (c *client) listen(out *bufio.Reader) {
	defer close(c.messages)
	for seq := 1; ; seq++ {
		if _, err := out.Peek(1); errors.Is(err, io.EOF) {
			return
		}
		frame, err := dap.ReadBaseMessage(out)
		if err == nil {
			_, err = dap.DecodeProtocolMessage(frame)
		}
		var m message
		err = errors.Join(err, json.Unmarshal(frame, &m))
		if err != nil || m.Seq != seq {
			c.Errorf("message %d is %q: %v", seq, frame, err)
			return
		}
		c.messages <- m
	}
}

// status waits for the process to end.
func (c *client) status() int {
	defer time.AfterFunc(patience, func() { _ = c.process.Process.Kill() }).Stop()
	for m := range c.messages {
		c.keep(m)
	}
	_ = c.process.Wait()
	return c.process.ProcessState.ExitCode()
}

func (c *client) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *client) equal(got, want any) {
	c.Helper()
	if !reflect.DeepEqual(got, want) {
		c.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func (c *client) contains(text, part string) {
	c.Helper()
	if !strings.Contains(text, part) {
		c.Fatalf("%q lacks %q", text, part)
	}
}

func (c *client) receive() message {
	c.Helper()
	select {
	case m, open := <-c.messages:
		if !open {
			c.Fatal("the adapter has gone")
		}
		c.keep(m)
		return m
	case <-time.After(patience):
		c.Fatal("the adapter is silent")
		return message{}
	}
}

func (c *client) keep(m message) {
	if m.Event == "output" {
		output := bodyOf[dap.OutputEventBody](c, m)
		c.output[output.Category] += output.Output
	} else if m.Event != "" {
		c.events = append(c.events, m)
	}
}

func bodyOf[Body any](c *client, m message) (body Body) {
	c.Helper()
	if m.Body != nil {
		c.check(json.Unmarshal(m.Body, &body))
	}
	return body
}

func (c *client) send(command string, arguments object) {
	c.seq++
	frame, _ := json.Marshal(object{"seq": c.seq, "type": "request", "command": command, "arguments": arguments})
	c.check(dap.WriteBaseMessage(c.input, frame))
}

func (c *client) response() message {
	c.Helper()
	for {
		if m := c.receive(); m.Type == "response" {
			return m
		}
	}
}

func (c *client) try(command string, arguments object) message {
	c.Helper()
	c.send(command, arguments)
	m := c.response()
	c.equal([]any{m.Command, m.RequestSeq}, []any{command, c.seq})
	return m
}

func (c *client) do(command string, arguments object) message {
	c.Helper()
	m := c.try(command, arguments)
	if !m.Success {
		c.Fatalf("%s %v: %s", command, arguments, m.Message)
	}
	return m
}

// refused checks that a request fails, and why.
func (c *client) refused(command string, arguments object, reason string) {
	c.Helper()
	m := c.try(command, arguments)
	c.equal(m.Success, false)
	c.contains(m.Message, reason)
}

// await returns the oldest event of one of these names.
func (c *client) await(names ...string) message {
	c.Helper()
	for {
		if i := slices.IndexFunc(c.events, func(m message) bool { return slices.Contains(names, m.Event) }); i >= 0 {
			m := c.events[i]
			c.events = slices.Delete(c.events, i, i+1)
			return m
		}
		c.receive()
	}
}

func (c *client) write(name, text string) {
	c.path = filepath.Join(c.TempDir(), name)
	c.check(os.WriteFile(c.path, []byte(text), 0o666))
}

// launch starts a program, in the order that VS Code does.
func launch(t *testing.T, name, text string, options object, breakpoints ...dap.SourceBreakpoint) *client {
	t.Helper()
	c := connect(t)
	c.write(name, text)
	c.do("initialize", object{"adapterID": "lectern", "supportsInvalidatedEvent": true})
	arguments := object{"program": c.path}
	for key, value := range options {
		arguments[key] = value
	}
	c.do("launch", arguments)
	c.await("initialized")
	c.setBreakpoints(breakpoints...)
	c.do("configurationDone", nil)
	return c
}

// pausedAt launches a program, and waits until it reaches a line.
func pausedAt(t *testing.T, name, text string, line int) *client {
	t.Helper()
	c := launch(t, name, text, nil, at(line))
	c.stopped("breakpoint")
	return c
}

func at(line int) dap.SourceBreakpoint { return dap.SourceBreakpoint{Line: line} }

func when(line int, condition string) dap.SourceBreakpoint {
	return dap.SourceBreakpoint{Line: line, Condition: condition}
}

func (c *client) setBreakpoints(breakpoints ...dap.SourceBreakpoint) []dap.Breakpoint {
	c.Helper()
	m := c.do("setBreakpoints", object{"source": object{"path": c.path}, "breakpoints": breakpoints})
	return bodyOf[dap.SetBreakpointsResponseBody](c, m).Breakpoints
}

func (c *client) stopped(reason string) dap.StoppedEventBody {
	c.Helper()
	body := bodyOf[dap.StoppedEventBody](c, c.await("stopped", "exited"))
	c.equal(body.Reason, reason)
	return body
}

func (c *client) exitCode() int {
	c.Helper()
	m := c.await("stopped", "exited")
	c.equal(m.Event, "exited")
	c.await("terminated")
	return bodyOf[dap.ExitedEventBody](c, m).ExitCode
}

// finish lets a paused program run to a good end, and returns all its output.
func (c *client) finish() string {
	c.Helper()
	c.setBreakpoints()
	c.do("continue", nil)
	c.equal(c.exitCode(), 0)
	return c.output["stdout"]
}

func (c *client) stack(start, count int) dap.StackTraceResponseBody {
	c.Helper()
	return bodyOf[dap.StackTraceResponseBody](c, c.do("stackTrace", object{"threadId": 1, "startFrame": start, "levels": count}))
}

func (c *client) frame(depth int) dap.StackFrame { return c.stack(depth, 1).StackFrames[0] }

// whereNext waits for a stop, and returns the line of each frame, outermost first, or "end".
func (c *client) whereNext() string {
	c.Helper()
	if c.await("stopped", "exited").Event == "exited" {
		return "end"
	}
	var lines []string
	for _, frame := range slices.Backward(c.stack(0, 0).StackFrames) {
		lines = append(lines, fmt.Sprint(frame.Line))
	}
	return strings.Join(lines, ">")
}

// scopes returns the reference of each of a frame's scopes.
func (c *client) scopes(depth int) map[string]int {
	c.Helper()
	references := map[string]int{}
	for _, scope := range bodyOf[dap.ScopesResponseBody](c, c.do("scopes", object{"frameId": c.frame(depth).Id})).Scopes {
		references[scope.Name] = scope.VariablesReference
	}
	return references
}

func (c *client) rows(arguments object) []dap.Variable {
	c.Helper()
	return bodyOf[dap.VariablesResponseBody](c, c.do("variables", arguments)).Variables
}

func (c *client) listing(reference int) string {
	c.Helper()
	return listed(c.rows(object{"variablesReference": reference}))
}

func listed(rows []dap.Variable) string {
	var shown []string
	for _, row := range rows {
		shown = append(shown, row.Name+"="+row.Value)
	}
	return strings.Join(shown, " ")
}

func (c *client) evaluate(depth int, expression string) dap.EvaluateResponseBody {
	c.Helper()
	return bodyOf[dap.EvaluateResponseBody](c, c.do("evaluate", object{"frameId": c.frame(depth).Id, "expression": expression}))
}

func assignment(reference int, name, value string) object {
	return object{"variablesReference": reference, "name": name, "value": value}
}
