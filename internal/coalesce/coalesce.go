// Package coalesce joins a program's many small writes into a few large ones,
// without holding any back for longer than a set delay.
package coalesce

import (
	"io"
	"sync"
	"time"
)

// capacity is how many bytes may wait.
const capacity = 64 << 10

// A Buffer serves several streams, such as standard output and standard error,
// and keeps the order of their writes. It never cuts a write in two. Any
// goroutine may use it.
type Buffer struct {
	delay time.Duration

	mu      sync.Mutex
	waiting []byte
	// owner is the stream that the waiting bytes are for.
	owner *stream
	// timerSet means that a timer will flush.
	timerSet bool
	err      error
}

// New returns a buffer in which output waits for at most delay.
func New(delay time.Duration) *Buffer { return &Buffer{delay: delay} }

// Writer returns a stream that writes to a target through the buffer.
func (b *Buffer) Writer(target io.Writer) io.Writer { return &stream{b, target} }

type stream struct {
	buffer *Buffer
	target io.Writer
}

func (s *stream) Write(data []byte) (int, error) {
	b := s.buffer
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.owner != s || len(b.waiting)+len(data) > capacity {
		b.writeWaiting()
		b.owner = s
	}
	if len(data) > capacity {
		b.write(data)
	} else if b.err == nil {
		b.waiting = append(b.waiting, data...)
		b.setTimer()
	}
	if b.err != nil {
		return 0, b.err
	}
	return len(data), nil
}

func (b *Buffer) setTimer() {
	if !b.timerSet {
		b.timerSet = true
		time.AfterFunc(b.delay, b.flushOnTimer)
	}
}

func (b *Buffer) flushOnTimer() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.timerSet = false
	b.writeWaiting()
}

// Flush writes what is waiting. It returns the first error that any target has
// given, after which nothing more is written.
func (b *Buffer) Flush() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.writeWaiting()
	return b.err
}

func (b *Buffer) writeWaiting() {
	b.write(b.waiting)
	b.waiting = b.waiting[:0]
}

func (b *Buffer) write(data []byte) {
	if len(data) > 0 && b.err == nil {
		_, b.err = b.owner.target.Write(data)
	}
}
