package lsp

import (
	"context"
	"math"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"lectern/analysis"
	"lectern/analysis/source"
)

// A view is what a request sees: one analysed version of a document, in the
// terms of one client.
type view struct {
	mapper
	snapshot *snapshot
	file     *analysis.File
	client   *clientFeatures
	settings settings
	// afterReply defers a call until a query's reply is written.
	afterReply func(func())
}

// unversioned is the version of a file that is not open.
const unversioned = math.MinInt32

// viewOf fixes, on the read loop, the text that a request is about. A file that
// is not open is read from disk.
func (s *server) viewOf(name documentURI) func(context.Context) (*view, error) {
	d, notOpen := s.opened(name.canonical)
	if notOpen == nil {
		current := d.current.Load()
		return func(ctx context.Context) (*view, error) { return s.view(ctx, current) }
	}
	return func(ctx context.Context) (*view, error) {
		if !name.canonical.IsFile() {
			return nil, notOpen
		}
		text, language, err := readProgram(name.canonical.FsPath())
		if err != nil {
			return nil, invalidParams("%v: %v", notOpen, err)
		}
		return s.view(ctx, newDocument(name.spelled, language, &noSettings).update(unversioned, text))
	}
}

func (s *server) view(ctx context.Context, of *snapshot) (*view, error) {
	file, err := of.analyse(ctx)
	if err != nil {
		return nil, err
	}
	current, _ := s.configuration.get()
	return &view{mapper: mapper{of.source, s.client.unit}, snapshot: of, file: file, client: &s.client, settings: current}, nil
}

func (v *view) uri() uri.URI { return v.snapshot.document.uri }

func (v *view) location(span source.Span) protocol.Location {
	return protocol.Location{URI: v.uri(), Range: v.rangeOf(span)}
}

// workspaceEdit names the version that the edits are for, if the client checks that.
func (v *view) workspaceEdit(edits []source.Edit) *protocol.WorkspaceEdit {
	changes := v.textEdits(edits)
	if !v.client.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{v.uri(): changes}}
	}
	change := &protocol.TextDocumentEdit{
		Edits: each(changes, func(edit protocol.TextEdit) protocol.TextDocumentEditElement { return &edit }),
	}
	change.TextDocument.URI = v.uri()
	if v.snapshot.version != unversioned {
		change.TextDocument.Version = &v.snapshot.version
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}
