package lsp

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"go.lsp.dev/uri"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
	"lectern/interp/project"
	"lectern/interp/worksheet"
)

// analysesAtOnce lets the newest text of a document start while an overtaken one
// finishes, and bounds the memory that a flood of edits and requests can take.
const analysesAtOnce = 2

// A document is a buffer that is open in the editor.
type document struct {
	uri      uri.URI
	language *lang.Language
	// settings are those of the nearest lectern.toml. They belong to the read loop.
	settings *project.Settings
	// current is nil once the document is closed. Only the read loop sets it.
	current atomic.Pointer[snapshot]
	// analysing holds a token for each analysis in progress.
	analysing chan struct{}
	// publishing keeps diagnostics from being sent out of order.
	publishing sync.Mutex
	queue      queue
	sheet      worksheet.Sheet
}

func newDocument(name uri.URI, language *lang.Language, settings *project.Settings) *document {
	return &document{uri: name, language: language, settings: settings, analysing: make(chan struct{}, analysesAtOnce)}
}

// input returns the standard input of a run, which a buffer without a file does not have.
func (d *document) input() io.RuneReader {
	name := parseURI(string(d.uri))
	if !name.canonical.IsFile() {
		return nil
	}
	return sourcefile.InputReader(name.canonical.FsPath())
}

// A snapshot is one version of a document. Its text never changes.
type snapshot struct {
	document *document
	version  int32
	source   *source.File
	dialect  *lang.Language
	// fresh ends when an edit overtakes this version.
	fresh    context.Context
	overtake context.CancelFunc

	analysed    atomic.Bool
	analyseOnce func() *analysis.File

	sheet worksheet.Version
	// difference marks where the user's own interpreter went wrong on this version.
	difference atomic.Pointer[diag.Diagnostic]
	// hinted is the results that the client was last sent as hints.
	hinted atomic.Pointer[worksheet.Results]
}

// update makes a text the document's current one.
func (d *document) update(version int32, text *source.File) *snapshot {
	next := &snapshot{document: d, version: version, source: text, dialect: d.settings.Dialect(d.language)}
	next.sheet.Source = text
	next.hinted.Store(next.sheet.Results())
	next.fresh, next.overtake = context.WithCancel(context.Background())
	next.analyseOnce = sync.OnceValue(func() *analysis.File {
		defer next.analysed.Store(true)
		return analysis.Analyze(next.dialect, text, lang.ParseOptions{})
	})
	if previous := d.current.Swap(next); previous != nil {
		previous.overtake()
	}
	return next
}

// analyse returns the snapshot's analysis, unless ctx ends before its turn comes.
func (s *snapshot) analyse(ctx context.Context) (*analysis.File, error) {
	if !s.analysed.Load() {
		select {
		case s.document.analysing <- struct{}{}:
			defer func() { <-s.document.analysing }()
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.analyseOnce(), nil
}
