// Package feed reads a stream that may keep its reader waiting, such as a pipe
// or a terminal. Unlike a plain read, a wait can be given up, and what then
// arrives is kept. So several readers can share one stream in turn, and each can
// look ahead without taking what is meant for the next.
package feed

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"strings"
	"time"
)

const chunkSize = 64 << 10

// A Feed is a stream, and what has arrived from it. It serves one goroutine at a time.
type Feed struct {
	from    io.Reader
	stored  bool
	data    []byte
	err     error // what follows the data
	pending *read
	scratch []byte
	// lastSize is that of the last read.
	lastSize int
	inPaste  bool
}

// A read is one that is under way. Its results are set when done is closed.
type read struct {
	done chan struct{}
	size int
	err  error
}

// New returns a feed that has read nothing yet.
func New(from io.Reader) *Feed {
	f := &Feed{from: from}
	switch from := from.(type) {
	case fs.File:
		info, err := from.Stat()
		f.stored = err == nil && info.Mode().IsRegular()
	case *strings.Reader, *bytes.Reader, *bytes.Buffer:
		f.stored = true
	}
	return f
}

// Buffered returns what has arrived and has not been taken.
func (f *Feed) Buffered() []byte { return f.data }

// Take removes the first bytes of what is buffered, and returns them.
func (f *Feed) Take(n int) []byte {
	taken := f.data[:n:n]
	f.data = f.data[n:]
	return taken
}

// IsStored reports whether the stream is a file or in memory, so that it keeps no reader waiting.
func (f *Feed) IsStored() bool { return f.stored }

// Ready returns a channel that is closed when [Feed.Fill] would not wait.
func (f *Feed) Ready() <-chan struct{} {
	if f.pending != nil {
		return f.pending.done
	}
	r := &read{done: make(chan struct{}), err: f.err}
	f.pending, f.err = r, nil
	if r.err != nil {
		close(r.done)
		return r.done
	}
	if f.scratch == nil {
		f.scratch = make([]byte, chunkSize)
	}
	go func() {
		defer close(r.done)
		for r.size == 0 && r.err == nil {
			r.size, r.err = f.from.Read(f.scratch)
		}
	}()
	return r.done
}

// Fill waits until more is buffered. It returns each error of the stream once,
// since a terminal can go on after the end of input.
func (f *Feed) Fill(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-f.Ready():
	}
	r := f.pending
	f.pending = nil
	if r.size == 0 {
		return r.err
	}
	f.data, f.err, f.lastSize = append(f.data, f.scratch[:r.size]...), r.err, r.size
	return nil
}

// TryFill reports whether more was buffered before the context ended. An error
// of the stream is left for [Feed.Fill].
func (f *Feed) TryFill(ctx context.Context) bool {
	select {
	case <-f.Ready():
	case <-ctx.Done():
	}
	select {
	case <-f.Ready(): // first, if both are
		return f.pending.size > 0 && f.Fill(context.Background()) == nil
	default:
		return false
	}
}

// FillWithin is [Feed.TryFill] with a time limit.
func (f *Feed) FillWithin(limit time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return f.TryFill(ctx)
}

// Reader returns a reader whose waits end with a context. It takes at most
// limit bytes a call, and calls beforeWait before it waits.
func (f *Feed) Reader(ctx context.Context, limit int, beforeWait func() error) io.Reader {
	return ReaderFunc(func(into []byte) (int, error) {
		if len(f.data) == 0 {
			if err := beforeWait(); err != nil {
				return 0, err
			}
			if err := f.Fill(ctx); err != nil {
				return 0, err
			}
		}
		return copy(into, f.Take(min(limit, len(into), len(f.data)))), nil
	})
}

// A ReaderFunc is a function that serves as an [io.Reader].
type ReaderFunc func([]byte) (int, error)

func (read ReaderFunc) Read(data []byte) (int, error) { return read(data) }
