// Package lsptest is a client for tests and benchmarks of any language server.
//
// It does its own framing and uses plain JSON, so that it shares no bug with
// the libraries that the server is built on.
package lsptest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"
	"testing"
	"time"
)

// patience is how long any wait may take before it fails the test.
const patience = 60 * time.Second

// An Object is a JSON object.
type Object = map[string]any

// A Message is a request, a reply or a notification from the server.
type Message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *Error
	// Arrived is when its last byte was read.
	Arrived time.Time `json:"-"`
}

// An Error is the reply to a failed request.
type Error struct {
	Code    int
	Message string
}

// A Client talks to one server. It is for one goroutine, and fails its test if
// the server breaks the protocol, answers a request twice or takes too long.
type Client struct {
	t       testing.TB
	writing sync.Mutex
	out     io.WriteCloser
	lastID  int

	mu       sync.Mutex
	news     *sync.Cond
	settings any
	awaited  map[string]bool // the ids of requests that have no reply yet
	replies  map[string]Message
	inbox    []Message // notifications and requests that nobody has taken
	ended    error
}

// Connect starts to read a server's output.
func Connect(t testing.TB, in io.Reader, out io.WriteCloser) *Client {
	c := &Client{t: t, out: out, awaited: map[string]bool{}, replies: map[string]Message{}}
	c.news = sync.NewCond(&c.mu)
	go func() {
		err := c.read(textproto.NewReader(bufio.NewReader(in)))
		c.update(func() { c.ended = err })
	}()
	return c
}

func (c *Client) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.news.Broadcast()
}

func (c *Client) read(in *textproto.Reader) error {
	for {
		header, err := in.ReadMIMEHeader()
		if err != nil {
			return err
		}
		length, err := strconv.Atoi(header.Get("Content-Length"))
		if err != nil {
			return fmt.Errorf("bad header %v", header)
		}
		body := make([]byte, length)
		if _, err := io.ReadFull(in.R, body); err != nil {
			return err
		}
		m := Message{Arrived: time.Now()}
		if err := json.Unmarshal(body, &m); err != nil {
			return err
		}
		if c.update(func() { err = c.receive(m) }); err != nil {
			return err
		}
	}
}

func (c *Client) receive(m Message) error {
	id := string(m.ID)
	if m.Method == "" {
		if !c.awaited[id] {
			return fmt.Errorf("a reply to %s, which awaits none", id)
		}
		delete(c.awaited, id)
		c.replies[id] = m
		return nil
	}
	c.inbox = append(c.inbox, m)
	if m.ID != nil {
		var result any
		if m.Method == "workspace/configuration" {
			result = []any{c.settings}
		}
		go c.send(Object{"id": m.ID, "result": result})
	}
	return nil
}

// SetSettings sets the answer to workspace/configuration.
func (c *Client) SetSettings(section any) { c.update(func() { c.settings = section }) }

func (c *Client) send(message Object) {
	message["jsonrpc"] = "2.0"
	c.write(marshal(message))
}

// write ignores a failure, which the next wait reports as the server's end.
func (c *Client) write(body string) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_, _ = fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func marshal(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) {
	c.send(Object{"method": method, "params": params})
}

// Send sends a request and returns its id.
func (c *Client) Send(method string, params any) int {
	c.lastID++
	c.SendAs(c.lastID, method, params)
	return c.lastID
}

// SendAs sends a request with a given id.
func (c *Client) SendAs(id any, method string, params any) {
	c.SendRaw(id, marshal(Object{"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
}

// SendRaw sends any text as a message, whose reply is to have this id.
func (c *Client) SendRaw(id any, body string) {
	c.update(func() { c.awaited[marshal(id)] = true })
	c.write(body)
}

// Reply waits for the reply to a request.
func (c *Client) Reply(id any) (reply Message) {
	c.t.Helper()
	key := marshal(id)
	c.wait("the reply to "+key, func() (found bool) {
		reply, found = c.replies[key]
		delete(c.replies, key)
		return found
	})
	return reply
}

// Ask sends a request and waits for its reply.
func (c *Client) Ask(method string, params any) Message {
	c.t.Helper()
	return c.Reply(c.Send(method, params))
}

// Await takes the oldest notification or request of a method, waiting if need be.
func (c *Client) Await(method string) (m Message) {
	c.t.Helper()
	c.wait(method, func() bool {
		taken := c.take(method, 1)
		if len(taken) > 0 {
			m = taken[0]
		}
		return len(taken) > 0
	})
	return m
}

// Drain takes all that has come of a method, or of any method if it is empty.
func (c *Client) Drain(method string) (taken []Message) {
	c.update(func() { taken = c.take(method, len(c.inbox)) })
	return taken
}

func (c *Client) take(method string, most int) (taken []Message) {
	var left []Message
	for _, m := range c.inbox {
		if len(taken) < most && (method == "" || m.Method == method) {
			taken = append(taken, m)
		} else {
			left = append(left, m)
		}
	}
	c.inbox = left
	return taken
}

// HangUp closes the server's input, and waits for the end of its output.
func (c *Client) HangUp() {
	c.t.Helper()
	_ = c.out.Close()
	c.AwaitEnd()
}

// AwaitEnd waits until the server closes its output, after a whole message.
func (c *Client) AwaitEnd() {
	c.t.Helper()
	c.wait("the end of the output", func() bool { return errors.Is(c.ended, io.EOF) })
}

func (c *Client) wait(what string, done func() bool) {
	c.t.Helper()
	late := false
	timer := time.AfterFunc(patience, func() { c.update(func() { late = true }) })
	defer timer.Stop()
	c.mu.Lock()
	defer c.mu.Unlock()
	for !done() {
		if c.ended != nil || late {
			c.t.Fatalf("waiting for %s: the output ended with %v, or time ran out", what, c.ended)
		}
		c.news.Wait()
	}
}

// Result decodes a reply, and fails the test if it is an error.
func Result[T any](t testing.TB, reply Message) T {
	t.Helper()
	if reply.Error != nil {
		t.Fatalf("request %s failed: %+v", reply.ID, *reply.Error)
	}
	return Decode[T](t, reply.Result)
}

// Decode decodes JSON, or fails the test.
func Decode[T any](t testing.TB, raw []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Fatalf("decoding %.200s: %v", raw, err)
	}
	return value
}
