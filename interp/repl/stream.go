package repl

import (
	"bytes"
	"context"
	"errors"
	"io"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/internal/feed"
)

// A Stream is an [Input] that cuts plain text into entries.
type Stream struct {
	Feed *feed.Feed
	// Prompts, if not nil, is where a person at a terminal without a line editor sees them.
	Prompts io.Writer
	// Flush, if not nil, is called before each wait.
	Flush func() error

	// afterReturn means that the last line ended in CR, so that an LF would belong to it.
	afterReturn bool
	ended       bool
}

// ReadEntry returns lines up to the end of an entry. The error for one that is too large is a *diag.Diagnostic.
func (in *Stream) ReadEntry(ctx context.Context, s *Session) (string, error) {
	if in.ended {
		in.ended = false
		return "", io.EOF
	}
	prompt, further := s.Prompts()
	splitter := s.Splitter(in.Feed)
	for entry := []byte(nil); ; prompt = further {
		in.show(prompt)
		var err error
		if entry, err = in.appendLine(ctx, entry); err != nil {
			in.show("\n")
			if in.ended = errors.Is(err, io.EOF) && len(entry) > 0; !in.ended {
				return "", err
			}
		}
		if in.ended || splitter.Ends(ctx, entry) || in.Prompts != nil && splitter.GivesUp(entry) {
			return string(bytes.TrimSuffix(entry, []byte("\n"))), nil
		}
	}
}

func (in *Stream) show(prompt string) {
	if in.Prompts != nil {
		_, _ = io.WriteString(in.Prompts, prompt) // the session meets any error when it writes
	}
}

// appendLine appends a line, with LF for whatever ends it.
func (in *Stream) appendLine(ctx context.Context, entry []byte) ([]byte, error) {
	for {
		in.finishLineBreak()
		data := in.Feed.Buffered()
		end := bytes.IndexAny(data, "\r\n")
		if end >= 0 {
			entry = append(append(entry, in.Feed.Take(end)...), '\n')
			in.afterReturn = in.Feed.Take(1)[0] == '\r'
			in.finishLineBreak()
		} else {
			entry = append(entry, in.Feed.Take(len(data))...)
		}
		switch {
		case len(entry) > source.MaxSize+len("\n"):
			return nil, diag.FileTooLarge(source.NewFile("<entry>", ""))
		case end >= 0:
			return entry, nil
		}
		if err := in.flush(); err != nil {
			return entry, err
		}
		if err := in.Feed.Fill(ctx); err != nil {
			return entry, err
		}
	}
}

func (in *Stream) finishLineBreak() {
	if data := in.Feed.Buffered(); in.afterReturn && len(data) > 0 {
		if in.afterReturn = false; data[0] == '\n' {
			in.Feed.Take(1)
		}
	}
}

func (in *Stream) flush() error {
	if in.Flush == nil {
		return nil
	}
	return in.Flush()
}

// Stdin returns the text after the entry that is running.
func (in *Stream) Stdin(ctx context.Context) io.Reader { return in.Feed.Reader(ctx, 1, in.flush) }
