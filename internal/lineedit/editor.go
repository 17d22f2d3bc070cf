// Package lineedit edits entries of several lines on a terminal.
//
// The terminal stays in raw mode from [Open] to [Editor.Close], also while a
// program runs, so what is typed ahead arrives unchanged and is taken from the
// feed only when an entry needs it. The terminal is never asked a question.
//
// An entry is drawn only when no input is waiting, so a paste is drawn once.
package lineedit

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime"

	"lectern/internal/feed"
)

// ErrDiscarded says that the user has pressed Ctrl-C.
var ErrDiscarded = errors.New("the entry was discarded")

// A Prompt says how to read one entry. Its zero value reads one plain line.
type Prompt struct {
	// First and Further stand before the first line and the others. They are ASCII, and equally wide.
	First, Further string
	// History holds earlier entries, oldest first.
	History []string
	Syntax  Syntax
}

// A Syntax is what the editor asks about the text of an entry.
type Syntax interface {
	// Ends reports whether Enter submits the text, which includes that line break.
	// While lines are pasted, the text is that of the last call and more.
	Ends(text []byte, pasted bool) bool
	// Indentation returns the blanks that start a line after the text.
	Indentation(text string) string
	// Complete returns the words that may replace the text from start to the cursor, sorted.
	Complete(text string, cursor int) (start int, words []string)
	// Highlight returns the coloured parts of the text, in order.
	Highlight(text string) []Colored
}

// A Colored is a range of bytes, and the SGR code that it is drawn with.
type Colored struct{ Start, End, Code int }

// An Editor owns a terminal. It serves one goroutine.
type Editor struct {
	terminal
	keys    *feed.Feed
	resized chan os.Signal
	watcher watcher

	// unread is the rest of the last line that was typed for a program.
	unread string
	// killed is the text that Ctrl-Y inserts.
	killed string
	// afterReturn means that the last key was CR, so that an LF would belong to it.
	afterReturn bool
	// ctrlZReadsAsEnd is true on Windows, where Go reports that key as the end of the input.
	ctrlZReadsAsEnd bool
}

// Open takes over a terminal, whose input arrives through keys. Between entries,
// Ctrl-C calls interrupt, on another goroutine.
func Open(in, out *os.File, keys *feed.Feed, interrupt func()) (*Editor, error) {
	e := &Editor{terminal: terminal{in: in, out: out}, keys: keys, resized: make(chan os.Signal, 1)}
	e.ctrlZReadsAsEnd = runtime.GOOS == "windows"
	if err := e.acquire(); err != nil {
		return nil, err
	}
	notifyOfResize(e.resized)
	e.watcher = watcher{editor: e, interrupt: interrupt}
	e.watcher.start()
	return e, nil
}

// Close leaves the terminal as Open found it.
func (e *Editor) Close() {
	e.watcher.stop()
	signal.Stop(e.resized)
	e.release()
}

// Read returns the next entry. The error is [ErrDiscarded], io.EOF, the context's or the terminal's.
func (e *Editor) Read(ctx context.Context, prompt Prompt) (string, error) {
	e.watcher.stop()
	defer e.watcher.start()
	if prompt.Syntax == nil {
		prompt.Syntax = plainLine{}
	}
	n := &entry{Editor: e, Prompt: prompt, ctx: ctx, recall: recall{index: len(prompt.History)}}
	err := n.edit()
	n.drawLast(errors.Is(err, ErrDiscarded))
	if err != nil {
		return "", err
	}
	return string(n.text), nil
}

// An entry is the state of one call of Read.
type entry struct {
	*Editor
	Prompt
	buffer
	recall recall
	search *search
	drawn  drawing
	ctx    context.Context

	// last is the name of the key before this one.
	last string
	// goal is the column that Up and Down aim for.
	goal int
	// menu holds the completions that are listed under the entry.
	menu []string
}

// errSubmit ends editing with an entry.
var errSubmit = errors.New("the entry is complete")

func (n *entry) edit() error {
	for {
		if err := n.await(); err != nil {
			return err
		}
		k, err := n.readKey()
		if err == nil {
			err = n.press(k)
		}
		if errors.Is(err, errSubmit) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// await keeps the entry drawn until there is input.
func (n *entry) await() error {
	for len(n.keys.Buffered()) == 0 && !n.keys.FillPaste(false) {
		n.draw()
		select {
		case <-n.resized:
			continue
		case <-n.ctx.Done():
		case <-n.keys.Ready():
		}
		if err := n.fill(n.ctx, len(n.text) > 0); err != nil {
			return err
		}
	}
	return nil
}

// fill waits for more keys. Windows users end the input with Ctrl-Z, but that
// must not lose an entry or leave a running program unwatched: when busy, it is passed over.
func (e *Editor) fill(ctx context.Context, busy bool) error {
	const mostInARow = 1000 // more than a key repeats; past it the console is gone
	err := e.keys.Fill(ctx)
	for i := 0; i < mostInARow && busy && e.ctrlZReadsAsEnd && errors.Is(err, io.EOF); i++ {
		err = e.keys.Fill(ctx)
	}
	return err
}

// Lines returns a reader of the lines that are typed at an empty prompt, for a
// program's input. Ctrl-C there calls interrupt.
func (e *Editor) Lines(ctx context.Context) io.Reader {
	return feed.ReaderFunc(func(into []byte) (int, error) {
		if e.unread == "" {
			line, err := e.Read(ctx, Prompt{})
			if errors.Is(err, ErrDiscarded) {
				e.watcher.interrupt()
			}
			if err != nil {
				return 0, err
			}
			e.unread = line + "\n"
		}
		n := copy(into[:min(1, len(into))], e.unread) // so that no reader holds more than it uses
		e.unread = e.unread[n:]
		return n, nil
	})
}

type plainLine struct{}

func (plainLine) Ends([]byte, bool) bool                        { return true }
func (plainLine) Indentation(string) string                     { return "" }
func (plainLine) Complete(_ string, cursor int) (int, []string) { return cursor, nil }
func (plainLine) Highlight(string) []Colored                    { return nil }
