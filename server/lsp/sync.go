package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"lectern/analysis"
	"lectern/analysis/source"
)

// didOpenParams differs from the library's type in keeping the URI's spelling.
type didOpenParams struct {
	TextDocument struct {
		URI        documentURI `json:"uri"`
		LanguageID string      `json:"languageId"`
		Version    int32       `json:"version"`
		Text       *string     `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *didOpenParams) error {
	item := &params.TextDocument
	name := item.URI.canonical
	if name.IsZero() || item.Text == nil {
		return errors.New("a document needs a URI and a text")
	}
	if earlier := s.documents[name]; earlier != nil {
		s.close(earlier)
	}
	language := analysis.LanguageNamed(item.LanguageID)
	if language == nil {
		language, _ = analysis.LanguageOf(name.Path())
	}
	settings, _ := s.settingsIn(folderOf(name))
	d := newDocument(item.URI.spelled, language, settings)
	s.documents[name] = d
	s.publishSoon(d.update(item.Version, source.NewFile(uri.Basename(name), *item.Text)))
	return nil
}

// didChangeParams differs from the library's type in refusing a malformed range,
// which that would take for a change of the whole text.
type didChangeParams struct {
	TextDocument struct {
		URI     documentURI `json:"uri"`
		Version int32       `json:"version"`
	} `json:"textDocument"`
	ContentChanges []change `json:"contentChanges"`
}

// documentParams are those of any message about one document.
type documentParams struct {
	TextDocument named `json:"textDocument"`
}

func (s *server) didChange(params *didChangeParams) error {
	d, err := s.opened(params.TextDocument.URI.canonical)
	if err != nil {
		return err
	}
	text, err := applyChanges(d.current.Load().source, params.ContentChanges, s.client.unit)
	if err != nil {
		return err
	}
	s.replace(d, params.TextDocument.Version, text)
	return nil
}

// replace gives a document a new snapshot, and tells the client what follows from that.
func (s *server) replace(d *document, version int32, text *source.File) {
	before := d.current.Load()
	s.publishSoon(d.update(version, text))
	if len(before.sheet.Results().Hints) > 0 {
		s.refreshHints()
	}
}

func (s *server) didSave(params *documentParams) error {
	d, err := s.opened(params.TextDocument.URI.canonical)
	if err != nil {
		return err
	}
	s.refreshProjects() // they may have been saved together
	s.runOnSave(d, params.TextDocument.URI.canonical)
	s.publishSoon(d.current.Load())
	return nil
}

func (s *server) didClose(params *documentParams) error {
	d, err := s.opened(params.TextDocument.URI.canonical)
	if err != nil {
		return err
	}
	delete(s.documents, params.TextDocument.URI.canonical)
	s.close(d)
	return nil
}

func (s *server) close(d *document) {
	s.enqueue(s.ctx, &d.queue, func(context.Context) (any, error) {
		d.sheet.Reset()
		return nil, nil
	})
	d.queue.stop(nil) // last, since a job's context lives until a stop
	d.current.Swap(nil).overtake()
	d.publishing.Lock()
	defer d.publishing.Unlock()
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: d.uri})
}

func (s *server) opened(name uri.URI) (*document, error) {
	if d := s.documents[name]; d != nil {
		return d, nil
	}
	return nil, invalidParams("the document %q is not open", name)
}
