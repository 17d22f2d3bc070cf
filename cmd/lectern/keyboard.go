package main

import (
	"context"
	"io"
)

// A keyboard is a program's input. Unlike a plain read, a wait for it ends when
// the run is stopped; what then arrives is kept for the next run.
type keyboard struct {
	from    io.Reader
	pending chan chunk // not nil while a read is under way
	chunk
}

type chunk struct {
	data []byte
	err  error
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(data []byte) (int, error) { return read(data) }

// reader returns the input of one run. It shows the console's output before it waits.
func (k *keyboard) reader(ctx context.Context, c *console) io.Reader {
	return readerFunc(func(into []byte) (int, error) {
		if len(k.data) == 0 && k.err == nil {
			if err := c.flush(); err != nil {
				return 0, err
			}
			if k.pending == nil {
				k.pending = make(chan chunk, 1)
				go readChunk(k.from, k.pending)
			}
			select {
			case <-ctx.Done():
				return 0, ctx.Err()
			case k.chunk = <-k.pending:
				k.pending = nil
			}
		}
		n := copy(into, k.data)
		if k.data = k.data[n:]; n > 0 {
			return n, nil
		}
		err := k.err
		k.err = nil // a terminal can go on after the end of input
		return 0, err
	})
}

func readChunk(from io.Reader, to chan<- chunk) {
	data := make([]byte, 32<<10)
	n, err := from.Read(data)
	to <- chunk{data[:n], err}
}
