package engine_test

import (
	"context"
	"errors"
	"io"
	"testing"

	"lectern/analysis/diag"
	"lectern/interp/engine"
)

func TestOutcomes(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	for _, c := range []struct {
		ctx     context.Context
		program string
		ending  engine.Ending
		status  int
		code    diag.Code
		value   string
	}{
		{t.Context(), "1 + 2", engine.Finished, 0, "", "3"},
		{t.Context(), "var a;", engine.Finished, 0, "", ""},
		{t.Context(), "exit(0);", engine.Exited, 0, "", ""},
		{t.Context(), "exit(65);", engine.Exited, 65, "", ""},
		{t.Context(), "1 +;", engine.StaticError, 65, diag.Syntax, ""},
		{t.Context(), "nil();", engine.RuntimeError, 70, diag.NotCallable, ""},
		{late, "for (;;) {}", engine.RuntimeError, 70, diag.Timeout, ""},
		{cancelled, "for (;;) {}", engine.Interrupted, 130, diag.Interrupted, ""},
	} {
		got := newSession("lox", engine.Options{}).run(c.ctx, c.program)
		if got.Ending != c.ending || got.Status != c.status || got.Code() != c.code || got.Value.String() != c.value ||
			(got.Err == nil) != (c.ending == engine.Finished) {
			t.Errorf("%s gives %+v", c.program, got)
		}
	}
}

func TestFailedStream(t *testing.T) {
	s := newSession("lox", engine.Options{})
	reader, writer := io.Pipe()
	reader.Close()
	s.options.Stdout = writer
	if got := s.run(t.Context(), "print 1;"); got.Ending != engine.StreamError || got.Status != 74 || !errors.Is(got.Err, io.ErrClosedPipe) {
		t.Errorf("got %+v", got)
	}
}
