// Package repl is the logic of the REPL, on plain streams: where an entry ends,
// what it shows, the commands, completion, and the pause at breakpoint().
//
// It knows nothing of terminals. An [Input] supplies the entries: a [Stream], or
// the command line's line editor.
package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/interp/engine"
	"lectern/interp/llvmir"
)

// An Input is where a session's entries come from.
type Input interface {
	// ReadEntry waits for an entry, until the context is done. At the end of input the error is io.EOF.
	ReadEntry(ctx context.Context, s *Session) (string, error)
	// Stdin returns what a program reads while it runs. It takes no more than it is asked for.
	Stdin(ctx context.Context) io.Reader
}

// Options says what a session is connected to.
type Options struct {
	Input Input
	// Stdout and Stderr also receive what the entries print.
	Stdout, Stderr io.Writer
	Renderer       diag.Renderer
	// Interactive means that a person reads both streams on one screen.
	// Only then does breakpoint() pause.
	Interactive bool
	// Dialect, if set, turns on the user's extensions in the language that :lang names.
	Dialect func(*lang.Language) *lang.Language
	// ShowIR shows the LLVM IR of each item, and the whole module at the end.
	ShowIR bool

	// Locked makes the session a guest of a host that uses the engine too. It calls
	// use while it holds the engine's lock. A guest reaches no file, cannot replace the
	// engine, and leaves the program's input and breakpoint() to the host.
	Locked func(ctx context.Context, use func()) error
	// Host has that input and that hook, for a guest.
	Host engine.RunOptions
}

// A Session is one REPL. It serves one goroutine, apart from [Session.Interrupt].
type Session struct {
	Options
	engine *engine.Engine
	screen screen
	record record
	// module holds the IR of the entries, once that has been needed.
	module *llvmir.Module

	entries   int    // how many have been given a name
	lastEntry string // the last that was code
	// openIf is how the last entry went, if it ended in an `if` that the next may give an `else`.
	openIf openIf
	// depth is that of the paused call that entries see. The innermost has 0.
	depth int

	// interrupt ends the innermost entry, whether that is being read or run.
	interrupt atomic.Pointer[context.CancelFunc]
	// ending is why the session is over, once it is.
	ending error
	// status is the highest exit status of any entry.
	status int
}

// An Exit is the error of a session in which a program has called exit.
type Exit struct{ Status int }

func (e Exit) Error() string { return fmt.Sprintf("an entry exited with status %d", e.Status) }

var (
	// ErrQuit says that the user has asked to leave.
	ErrQuit = errors.New("the user quit")
	// ErrDiscarded is how an [Input] says that the entry was dropped, as by Ctrl-C.
	ErrDiscarded = errors.New("the entry was discarded")

	errLoopOver = errors.New("the loop is over, and a paused program goes on")
)

// New returns a session on an engine. If that is in a paused run, entries see its variables.
func New(e *engine.Engine, options Options) *Session {
	s := &Session{Options: options, engine: e, screen: screen{shared: options.Interactive}}
	s.Renderer.QuoteCalls = true
	s.screen.stdout, s.screen.stderr = outlet{&s.screen, s.Stdout}, outlet{&s.screen, s.Stderr}
	return s
}

// Language returns the language of the next entry.
func (s *Session) Language() *lang.Language { return s.engine.Language }

// Prompts returns the prompt of an entry's first line, and that of the others, which is as wide.
func (s *Session) Prompts() (first, further string) {
	first = cmp.Or(s.Language().Prompt, ">>> ")
	return first, strings.Repeat(" ", max(0, len(first)-len("... "))) + "... "
}

// Status returns the exit status for the entries so far: that of a run-time error
// if any had one, or else that of a static error, or else 0.
func (s *Session) Status() int { return s.status }

// Interrupt drops the entry that is being read, or stops the one that runs. Any goroutine may call it.
func (s *Session) Interrupt() {
	if cancel := s.interrupt.Load(); cancel != nil {
		(*cancel)()
	}
}

// interruptible returns a context that Interrupt ends, until done is called.
func (s *Session) interruptible(ctx context.Context) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	outer := s.interrupt.Swap(&cancel)
	return ctx, func() {
		s.interrupt.Store(outer)
		cancel()
	}
}

// Run reads and evaluates entries until the input ends or the user quits. The
// error is the context's, an [Exit], or that of a stream.
func (s *Session) Run(ctx context.Context) error {
	err := s.loop(ctx)
	if err != nil && !errors.Is(err, ErrQuit) {
		return err
	}
	if s.ShowIR {
		s.say(s.irModule().String())
	}
	return s.screen.flush()
}

// loop returns nil at the end of input, and when a paused program is to go on.
func (s *Session) loop(ctx context.Context) error {
	for s.ending == nil && ctx.Err() == nil {
		err := s.next(ctx)
		if errors.Is(err, errLoopOver) {
			return s.screen.flush()
		}
		s.ending = cmp.Or(s.ending, err)
	}
	return cmp.Or(s.screen.flush(), s.ending, ctx.Err())
}

// next reads one entry and deals with it. An error ends the loop.
func (s *Session) next(ctx context.Context) error {
	ctx, done := s.interruptible(ctx)
	defer done()
	if s.Interactive {
		s.screen.endLine()
	}
	if err := s.screen.flush(); err != nil {
		return err
	}
	entry, err := s.Input.ReadEntry(ctx, s)
	switch d, refused := errors.AsType[*diag.Diagnostic](err); {
	case refused: // the input cannot be cut into entries any more
		s.report(engine.StatusStaticError, *d)
		return errLoopOver
	case errors.Is(err, io.EOF):
		return errLoopOver
	case errors.Is(err, ErrDiscarded), errors.Is(err, context.Canceled):
		return nil
	case err != nil:
		return err
	}
	refusal := s.withLock(ctx, func() { err = s.enter(ctx, entry) })
	return cmp.Or(refusal, err)
}

func (s *Session) isGuest() bool { return s.Locked != nil }

func (s *Session) withLock(ctx context.Context, use func()) error {
	if s.isGuest() {
		return s.Locked(ctx, use)
	}
	use()
	return nil
}

// enter deals with one entry. An error ends the loop.
func (s *Session) enter(ctx context.Context, entry string) error {
	if name, argument, isCommand := splitCommand(entry); isCommand {
		return s.runCommand(ctx, name, argument)
	}
	return s.evaluate(ctx, entry)
}
