// Package lsp is the language server. It translates, schedules and cancels, and
// holds no language logic.
//
// Messages are read in order, on one loop. A notification changes the server's
// state there. A request takes there the snapshot that it is about, and is then
// answered on a goroutine of its own. Nothing on the loop analyses, runs a
// program or waits for the client.
package lsp

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// ErrNoShutdown means that the client said `exit` without `shutdown`, for which
// the protocol asks for exit status 1.
var ErrNoShutdown = errors.New("the client exited without a shutdown request")

// Options configure a server.
type Options struct {
	Version string
	Log     *slog.Logger
	// Compare, if set, serves the setting `compareWith`.
	Compare Comparer
	// OnLongRun, if set, is called when a run has kept a processor busy for a
	// while. What it returns is called when that run ends.
	OnLongRun func() (ended func())
}

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

type server struct {
	Options
	conn   jsonrpc2.Conn
	routes routes
	// ctx ends with the session, and end gives the reason.
	ctx context.Context
	end context.CancelCauseFunc

	// client is set by `initialize`, before any other work starts.
	client clientFeatures

	// These belong to the read loop, which holds state while it handles a message.
	state     sync.Mutex
	projects  map[string]*projectFile // by path
	phase     phase
	documents map[uri.URI]*document // by canonical URI
	folders   []uri.URI

	configuration configuration
	workspace     workspaceIndex
	cancellers    sync.Map // from a progress token to the function that stops its run
	progressCount atomic.Int64
	unanswered    unanswered
}

// Serve talks to one client until that exits or goes away. It reads nothing after
// `exit`, but any other end may leave a goroutine behind that waits for input.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := newServer(ctx, options)
	return s.serve(in, out)
}

func newServer(ctx context.Context, options Options) *server {
	s := &server{Options: options, documents: map[uri.URI]*document{}, projects: map[string]*projectFile{}}
	s.ctx, s.end = context.WithCancelCause(ctx)
	s.routes = s.newRoutes()
	return s
}

func (s *server) serve(in io.Reader, out io.Writer) error {
	stream := newStream(s.ctx, in, out, s.Log, func(reason error) {
		s.end(reason)
		s.unanswered.wait()
	})
	s.conn = jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
	// Replies are written under this context, and must outlast the session's.
	s.conn.Go(context.WithoutCancel(s.ctx), s.handler())
	<-s.ctx.Done()
	s.unanswered.wait()

	err := context.Cause(s.ctx)
	if errors.Is(err, context.Canceled) || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *server) shutdown(context.Context, *noParams) (work, error) {
	s.phase = shutDown
	for _, d := range s.documents {
		d.queue.stop(nil)
	}
	return answer(nil), nil
}

func (s *server) exit(*noParams) error {
	if s.phase == shutDown {
		s.end(nil)
	} else {
		s.end(ErrNoShutdown)
	}
	return nil
}

// watchEditor ends the session when the editor's process does, in case another
// process holds our input open. An id that means nothing here, as in a
// container, is not watched.
func (s *server) watchEditor(id int) {
	editor, err := os.FindProcess(id)
	if err != nil {
		return
	}
	gone := func() bool { return errors.Is(editor.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if gone() {
		return
	}
	s.spawn(func() {
		for tick := time.Tick(time.Second); !gone(); {
			select {
			case <-tick:
			case <-s.ctx.Done():
				return
			}
		}
		s.Log.Info("the editor is gone", "process", id)
		s.end(nil)
	})
}

// onReadLoop calls f between two messages, with the rights of the read loop.
func (s *server) onReadLoop(f func()) {
	s.state.Lock()
	defer s.state.Unlock()
	f()
}

// spawn starts a goroutine whose panic is a log line and no more.
func (s *server) spawn(f func()) {
	go func() {
		defer s.recoverAs(new(error))
		f()
	}()
}

// recoverAs, when deferred, logs a panic and turns it into an error.
func (s *server) recoverAs(err *error) {
	if p := recover(); p != nil {
		s.Log.Error("panic", "value", p, "stack", string(debug.Stack()))
		*err = jsonrpc2.Errorf(jsonrpc2.InternalError, "a bug in lectern: %v", p)
	}
}

// notify sends a notification. Only a broken stream can fail, which ends the session.
func (s *server) notify(method string, params any) {
	if err := s.conn.Notify(s.ctx, method, params); err != nil && s.ctx.Err() == nil {
		s.Log.Warn("cannot notify the client", "method", method, "error", err)
	}
}

// clientPatience is how long the client has to answer a request.
const clientPatience = 30 * time.Second

// ask sends a request and waits for its answer, so the read loop must not call it.
func (s *server) ask(ctx context.Context, method string, params, result any) bool {
	patient, cancel := context.WithTimeout(ctx, clientPatience)
	defer cancel()
	_, err := s.conn.Call(patient, method, params, result)
	if err != nil && ctx.Err() == nil {
		s.Log.Warn("the client did not answer", "method", method, "error", err)
	}
	return err == nil
}
