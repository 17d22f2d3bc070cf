package dap

import (
	"io"
	"sync"
	"time"

	"github.com/google/go-dap"

	"lectern/server/internal/transcript"
)

// The categories of output.
const (
	stdout  = "stdout"
	stderr  = "stderr"
	remarks = "console" // the debugger's own
)

// outputDelay is how long output waits for more to share its event.
const outputDelay = 25 * time.Millisecond

// A console passes a program's output to the client. Of what is written between
// two stops it sends the start as it comes, and the end at the second stop.
type console struct {
	client *connection

	mu         sync.Mutex
	transcript transcript.Transcript
	// category is that of the output which has not been sent.
	category string
	// due means that a timer will send it.
	due, closed bool
}

type stream struct {
	console  *console
	category string
}

func (c *console) stream(category string) io.Writer { return stream{c, category} }

func (s stream) Write(text []byte) (int, error) {
	c := s.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.transcript.HoldsBack() {
		c.transcript.Add(text)
		return len(text), nil
	}
	if c.category != s.category {
		c.send(c.category, c.transcript.Take())
		c.category = s.category
	}
	c.transcript.Add(text)
	if c.transcript.HoldsBack() {
		c.send(c.category, c.transcript.Take())
		c.send(remarks, "\n[… there is much output: its end will follow when the program stops …]\n")
	} else if !c.due {
		c.due = true
		time.AfterFunc(outputDelay, c.sendDue)
	}
	return len(text), nil
}

func (c *console) sendDue() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.due = false
	c.send(c.category, c.transcript.Take())
}

// say sends all output so far, and then a text of the debugger's.
func (c *console) say(category, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, rest := c.transcript.Finish()
	c.transcript = transcript.Transcript{}
	c.send(c.category, rest)
	c.send(category, text)
}

func (c *console) flush() { c.say(remarks, "") }

func (c *console) close() {
	c.flush()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
}

func (c *console) send(category, text string) {
	if text != "" && !c.closed {
		c.client.notify("output", dap.OutputEventBody{Category: category, Output: text})
	}
}
