package repl

import (
	"bytes"
	"context"
	"errors"
	"io"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/internal/feed"
	"lectern/interp/engine"
)

// A Stream is an [Input] that cuts plain text into entries. Unless a person types
// it, the cuts depend on the text alone, and not on when its pieces arrive.
type Stream struct {
	Feed *feed.Feed
	// Prompts, if not nil, is where a person at a terminal without a line editor sees them.
	Prompts io.Writer
	// Flush, if not nil, is called before each wait.
	Flush func() error

	// afterReturn means that the last line ended in CR, so that an LF would belong to it.
	afterReturn bool
	ended       bool
	// previous found the end of the last entry, and is kept until a line comes that is not part of that entry.
	previous *Splitter
}

// ReadEntry returns lines up to the end of an entry. The error for one that is too large is a *diag.Diagnostic.
func (in *Stream) ReadEntry(ctx context.Context, s *Session) (string, error) {
	if in.ended {
		in.ended = false
		return "", io.EOF
	}
	atTerminal := in.Prompts != nil
	splitter := s.splitter(in.Feed, atTerminal)
	prompt, further := s.Prompts()
	var entry []byte
	for {
		in.show(prompt)
		prompt = further
		start := len(entry)
		var err error
		entry, err = in.appendLine(ctx, entry)
		if err != nil {
			in.show("\n")
			in.ended = errors.Is(err, io.EOF) && len(entry) > 0
			if !in.ended {
				return "", err
			}
		}
		if atTerminal {
			in.Feed.NoteLineBreak()
		} else if in.dropLatePart(ctx, s, entry[start:]) {
			return "", ErrDiscarded
		}

		splitter.afterReturn = in.afterReturn
		if in.ended || splitter.Ends(ctx, entry) || atTerminal && splitter.GivesUp(ctx, entry) {
			if splitter.code != "" {
				in.previous = splitter
			}
			return string(bytes.TrimSuffix(entry, []byte("\n"))), ctx.Err() // which may have cut a wait short
		}
	}
}

// dropLatePart deals with a line of a pipe that belongs to the last entry, which
// has had its answer without waiting for it. Such a line must not run by itself.
func (in *Stream) dropLatePart(ctx context.Context, s *Session, text []byte) (dropped bool) {
	previous := in.previous
	if previous == nil {
		return false
	}
	line := string(text)
	token, found := firstToken(s.Language(), line)
	switch {
	case !found:
		return false
	case previous.state == wrong:
		dropped = previous.looksLikePart(line)
	case s.openIf != noOpenIf && startsWithElse(s.Language(), line):
	case previous.state == whole && previous.continues(ctx, line):
		s.entries++
		s.report(engine.StatusStaticError, diag.Diagnostic{
			Code:     diag.Syntax,
			Location: source.NewFile(entryName(s.entries), line).At(token.Span),
			Message:  "this would continue the entry above, which has run already",
			Help:     "move it to the end of the line above, or put the whole expression in parentheses",
		})
		previous.state, dropped = wrong, true
	}
	if !dropped {
		in.previous = nil
	}
	return dropped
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
		in.afterReturn = false
		if data[0] == '\n' {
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
func (in *Stream) Stdin(ctx context.Context) io.Reader {
	text := in.Feed.Reader(ctx, 1, in.flush)
	return feed.ReaderFunc(func(into []byte) (int, error) {
		n, err := text.Read(into)
		if in.afterReturn && n > 0 {
			in.afterReturn = false
			if into[0] == '\n' { // the rest of the entry's own line break
				return text.Read(into)
			}
		}
		return n, err
	})
}
