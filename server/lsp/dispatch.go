package lsp

import (
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A request is handled in two steps. The function itself runs on the read loop,
// so it sees the state that the messages before it left, and must be quick.
type request func(ctx context.Context, params []byte) (work, error)

// work is the second step of a request, which runs beside later messages.
type work func() (any, error)

// A notification is handled on the read loop.
type notification func(params []byte) error

type routes struct {
	requests      map[string]request
	notifications map[string]notification
}

func (s *server) newRoutes() routes {
	return routes{
		requests: map[string]request{
			protocol.MethodInitialize:              call(s.initialize),
			protocol.MethodShutdown:                call(s.shutdown),
			protocol.MethodWorkspaceExecuteCommand: call(s.executeCommand),
			protocol.MethodWorkspaceSymbol:         call(s.workspaceSymbols),

			protocol.MethodTextDocumentHover:               query(s, hover, "position"),
			protocol.MethodTextDocumentDefinition:          query(s, definition, "position"),
			protocol.MethodTextDocumentImplementation:      query(s, implementations, "position"),
			protocol.MethodTextDocumentReferences:          query(s, references, "position"),
			protocol.MethodTextDocumentDocumentHighlight:   query(s, highlights, "position"),
			protocol.MethodTextDocumentCompletion:          query(s, completion, "position"),
			protocol.MethodTextDocumentSignatureHelp:       query(s, signatureHelp, "position"),
			protocol.MethodTextDocumentPrepareRename:       query(s, prepareRename, "position"),
			protocol.MethodTextDocumentRename:              query(s, rename, "position", "newName"),
			protocol.MethodTextDocumentSemanticTokensFull:  query(s, allSemanticTokens),
			protocol.MethodTextDocumentSemanticTokensRange: query(s, semanticTokensInRange, "range"),
			protocol.MethodTextDocumentInlayHint:           query(s, inlayHints, "range"),
			protocol.MethodTextDocumentDocumentSymbol:      query(s, documentSymbols),
			protocol.MethodTextDocumentFoldingRange:        query(s, foldingRanges),
			protocol.MethodTextDocumentSelectionRange:      query(s, selectionRanges, "positions"),
			protocol.MethodTextDocumentFormatting:          query(s, formatting),
			protocol.MethodTextDocumentCodeLens:            query(s, codeLenses),
			protocol.MethodTextDocumentCodeAction:          query(s, codeActions, "range"),
		},
		notifications: map[string]notification{
			protocol.MethodInitialized:                        on(s.initialized),
			protocol.MethodExit:                               on(s.exit),
			protocol.MethodWorkspaceDidChangeConfiguration:    on(s.didChangeConfiguration),
			protocol.MethodWorkspaceDidChangeWorkspaceFolders: on(s.didChangeFolders),
			protocol.MethodWindowWorkDoneProgressCancel:       on(s.cancelProgress),
			protocol.MethodTextDocumentDidOpen:                on(s.didOpen),
			protocol.MethodTextDocumentDidChange:              on(s.didChange),
			protocol.MethodTextDocumentDidSave:                on(s.didSave),
			protocol.MethodTextDocumentDidClose:               on(s.didClose),
		},
	}
}

// handler stands in for protocol.NewServer, which reorders notifications and
// closes the connection on a panic.
func (s *server) handler() jsonrpc2.Handler {
	route := protocol.CancelHandler(func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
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
	return func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		if req.IsCall() {
			// The library ends this context once the reply is written.
			s.unanswered.Add(1)
			context.AfterFunc(ctx, func() { s.unanswered.Add(-1) })
			return route(ctx, req)
		}
		// An error from a notification would close the connection.
		if _, err := route(ctx, req); err != nil {
			s.Log.Warn("notification ignored", "method", req.Method(), "error", err.Error())
		}
		return nil, nil
	}
}

func (s *server) receive(req *jsonrpc2.Request) (err error) {
	defer s.recoverAs(&err)
	handle := s.routes.notifications[req.Method()]
	if handle == nil || s.phase != serving && req.Method() != protocol.MethodExit {
		return nil
	}
	return handle(req.Params())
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
	return handle(ctx, req.Params())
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

type noParams struct{}

func call[P any](handle func(context.Context, *P) (work, error)) request {
	return func(ctx context.Context, raw []byte) (work, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		return handle(ctx, params)
	}
}

func on[P any](handle func(*P) error) notification {
	return func(raw []byte) error {
		params, err := decode[P](raw)
		if err != nil {
			return err
		}
		return handle(params)
	}
}

// query makes a request of a question about one document, which is answered for
// the text as it stood when the request came. The library's decoder would take a
// missing field for zero, so the required ones are named.
func query[P any](s *server, handle func(*view, *P) (any, error), required ...string) request {
	return func(ctx context.Context, raw []byte) (work, error) {
		fields, err := decode[protocol.LSPObject](raw)
		if err != nil {
			return nil, err
		}
		for _, name := range append(required, "textDocument") {
			if isNull((*fields)[name]) {
				return nil, invalidParams("the field %q is missing", name)
			}
		}
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		subject, err := decode[struct {
			URI documentURI `json:"uri"`
		}]((*fields)["textDocument"])
		if err != nil {
			return nil, err
		}
		look := s.viewOf(subject.URI)
		return func() (any, error) {
			v, err := look(ctx)
			if err != nil {
				return nil, err
			}
			return handle(v, params)
		}, nil
	}
}

func decode[P any](raw []byte) (*P, error) {
	params := new(P)
	if _, unread := any(params).(*noParams); unread {
		return params, nil
	}
	if isNull(raw) {
		return nil, invalidParams("the parameters are missing")
	}
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, invalidParams("%v", err)
	}
	return params, nil
}

func isNull(raw []byte) bool { return len(raw) == 0 || string(raw) == "null" }

// encode returns the JSON of one of our own values, which cannot fail.
func encode(value any) protocol.LSPAny {
	raw, err := protocol.Marshal(value)
	if err != nil {
		panic(err)
	}
	return raw
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, fmt.Sprintf(format, args...))
}

// requestFailed is the error of a well-formed request that cannot be granted.
// Editors show its message.
func requestFailed(reason error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), reason.Error())
}
