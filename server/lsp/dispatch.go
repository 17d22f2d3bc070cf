package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"lectern/analysis/diag"
)

// handler stands in for protocol.NewServer, which reorders notifications and
// closes the connection on a panic.
func (s *server) handler() jsonrpc2.Handler {
	route, cancel := jsonrpc2.CancelHandler(func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		if !req.IsCall() {
			return nil, s.receive(req)
		}
		finish, err := s.accept(ctx, req)
		// Every request must leave the loop, or its context is recycled while in use.
		jsonrpc2.Async(ctx)
		if err != nil {
			return nil, err
		}
		return s.complete(ctx, finish)
	})
	s.routes.notifications[protocol.MethodCancelRequest] = func(params []byte) error {
		cancel(idIn(params))
		return nil
	}
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		if req.IsCall() {
			// The library ends this context once the reply is written.
			context.AfterFunc(ctx, s.unanswered.add())
			return route(context.WithValue(ctx, untilReplyKey{}, ctx), req)
		}
		// An error from a notification would close the connection.
		if _, err := route(ctx, req); err != nil {
			s.Log.Warn("notification ignored", "method", req.Method(), "error", err.Error())
		}
		return nil, nil
	}
}

type untilReplyKey struct{}

// afterReply calls f once the reply to the request of ctx is written.
func afterReply(ctx context.Context, f func()) {
	context.AfterFunc(ctx.Value(untilReplyKey{}).(context.Context), f)
}

func (s *server) receive(req *jsonrpc2.Request) (err error) {
	defer s.recoverAs(&err)
	handle := s.routes.notifications[req.Method()]
	if handle == nil || s.phase != serving && req.Method() != protocol.MethodExit {
		return nil
	}
	s.onReadLoop(func() { err = handle(req.Params()) })
	return err
}

func (s *server) accept(ctx context.Context, req *jsonrpc2.Request) (finish work, err error) {
	defer s.recoverAs(&err)
	handle, initializing := s.routes.requests[req.Method()], req.Method() == protocol.MethodInitialize
	switch {
	case s.phase == starting && !initializing:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be `initialize`")
	case s.phase == serving && initializing:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case s.phase == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case handle == nil:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "the server does not offer %q", req.Method())
	}
	s.onReadLoop(func() { finish, err = handle(ctx, req.Params()) })
	return finish, err
}

func (s *server) complete(ctx context.Context, finish work) (result any, err error) {
	defer s.recoverAs(&err)
	result, err = finish()
	if ctx.Err() != nil || errors.Is(err, context.Canceled) {
		return nil, protocol.ErrRequestCancelled
	}
	return result, err
}

// answer is the work of a request that has none left to do.
func answer(result any) work {
	return func() (any, error) { return result, nil }
}

// requestFailed is the error of a well-formed request that cannot be granted.
// Editors show its message.
func requestFailed(reason error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), diag.ErrorWithPlace(reason).Error())
}
