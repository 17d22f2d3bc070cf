package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"lectern/analysis/ide"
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
			protocol.MethodInitialize:              s.initialize,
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
			protocol.MethodTextDocumentInlayHint:           query(s, s.inlayHints, "range"),
			protocol.MethodTextDocumentDocumentSymbol:      query(s, documentSymbols),
			protocol.MethodTextDocumentFoldingRange:        query(s, foldingRanges),
			protocol.MethodTextDocumentSelectionRange:      query(s, selectionRanges, "positions"),
			protocol.MethodTextDocumentFormatting:          query(s, formatting),
			protocol.MethodTextDocumentRangeFormatting:     query(s, rangeFormatting, "range"),
			protocol.MethodTextDocumentOnTypeFormatting:    query(s, onTypeFormatting, "position", "ch"),
			rowsMethod:                             query(s, viewRows, "view"),
			dialectMethod:                          query(s, dialect),
			enableMethod:                           query(s, enable, "extensions"),
			indentationMethod:                      query(s, indentation, "position"),
			protocol.MethodTextDocumentCodeLens:    query(s, codeLenses),
			protocol.MethodTextDocumentCodeAction:  query(s, codeActions, "range"),
			protocol.MethodTextDocumentInlineValue: query(s, inlineValues, "range", "context"),

			protocol.MethodTextDocumentPrepareCallHierarchy: query(s, itemsAt(ide.Callables), "position"),
			protocol.MethodCallHierarchyIncomingCalls:       aboutItem(s, incomingCalls),
			protocol.MethodCallHierarchyOutgoingCalls:       aboutItem(s, outgoingCalls),
			protocol.MethodTextDocumentPrepareTypeHierarchy: query(s, itemsAt(ide.Classes), "position"),
			protocol.MethodTypeHierarchySupertypes:          aboutItem(s, supertypes),
			protocol.MethodTypeHierarchySubtypes:            aboutItem(s, subtypes),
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
// the text as it stood when the request came.
func query[P any](s *server, handle func(*view, *P) (any, error), required ...string) request {
	return func(ctx context.Context, raw []byte) (work, error) {
		fields, err := decode[protocol.LSPObject](raw)
		if err != nil {
			return nil, err
		}
		if err := require(*fields, append(required, "textDocument")...); err != nil {
			return nil, err
		}
		subject, err := decode[named]((*fields)["textDocument"])
		if err != nil {
			return nil, err
		}
		// The library's types refuse some URIs that a documentURI takes.
		delete(*fields, "textDocument")
		params, err := decode[P](encode(*fields))
		if err != nil {
			return nil, err
		}
		look := s.viewOf(subject.URI)
		return func() (any, error) {
			v, err := look(ctx)
			if err != nil {
				return nil, err
			}
			v.afterReply = func(f func()) { afterReply(ctx, f) }
			return handle(v, params)
		}, nil
	}
}
