package main

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// flushDelay is how long output may wait in the buffer: too short to be seen.
const flushDelay = 10 * time.Millisecond

// A console holds the streams of a running program. Output is buffered, yet
// appears promptly, and in order with standard error and with requests for input.
type console struct {
	mutex  sync.Mutex
	buffer *bufio.Writer
	// target is the stream that the buffer's text is for.
	target io.Writer
	armed  bool // a timer will flush
	err    error
}

func newConsole() *console { return &console{buffer: bufio.NewWriterSize(nil, 64<<10)} }

// A stream writes to its target through the console's buffer.
type stream struct {
	*console
	to io.Writer
}

func (s *stream) Write(data []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.target != s.to {
		s.flushLocked()
		s.buffer.Reset(s.to)
		s.target = s.to
	}
	if s.err != nil {
		return 0, s.err
	}
	if !s.armed {
		s.armed = true
		time.AfterFunc(flushDelay, func() { _ = s.flush() }) // the error is kept
	}
	return s.buffer.Write(data)
}

func (c *console) writer(to io.Writer) io.Writer { return &stream{c, to} }

// flush writes what is waiting, and returns the first error of any write.
func (c *console) flush() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.armed = false
	c.flushLocked()
	return c.err
}

func (c *console) flushLocked() {
	if c.err == nil {
		c.err = c.buffer.Flush()
	}
}
