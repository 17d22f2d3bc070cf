package dap

import (
	"io"
	"sync"

	"github.com/google/go-dap"

	"lectern/internal/transcript"
)

// The categories of output.
const (
	stdout  = "stdout"
	stderr  = "stderr"
	remarks = "console" // the debugger's own
)

// A console passes a program's output to the client. Of what is written between
// two stops it sends the start as it comes, and the end at the second stop.
type console struct {
	client     *connection
	transcript *transcript.Transcript
	// The program writes to the first two, and its log points to the third.
	stdout, stderr, remarks io.Writer

	mu     sync.Mutex
	closed bool
}

func newConsole(client *connection) *console {
	c := &console{client: client}
	c.transcript = transcript.New(func() {
		c.send(remarks, "\n[… there is much output: its end will follow when the program stops …]\n")
	})
	c.stdout, c.stderr, c.remarks = c.stream(stdout), c.stream(stderr), c.stream(remarks)
	return c
}

func (c *console) stream(category string) io.Writer {
	return c.transcript.Writer(func(text string) { c.send(category, text) })
}

// say sends all output so far, and then a text of the debugger's.
func (c *console) say(category, text string) {
	c.flush()
	c.send(category, text)
}

func (c *console) flush() { c.transcript.Finish() }

// close sends all output so far, and drops any that follows.
func (c *console) close() {
	c.flush()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
}

func (c *console) send(category, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.client.notify("output", dap.OutputEventBody{Category: category, Output: text})
	}
}
