package lsp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"lectern/analysis"
	"lectern/analysis/ide"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
	"lectern/interp/project"
)

// maxWorkspaceSymbols bounds an answer. Editors ask again as the query grows.
const maxWorkspaceSymbols = 1000

type didChangeFoldersParams struct {
	Event struct {
		Added   []named `json:"added"`
		Removed []named `json:"removed"`
	} `json:"event"`
}

func (s *server) didChangeFolders(params *didChangeFoldersParams) error {
	removed := each(params.Event.Removed, named.canonical)
	s.folders = slices.DeleteFunc(s.folders, func(folder uri.URI) bool { return slices.Contains(removed, folder) })
	s.folders = append(s.folders, each(params.Event.Added, named.canonical)...)
	return nil
}

// An outline is all that a search keeps of a file.
type outline struct {
	uri      uri.URI
	source   *source.File
	symbols  []ide.Symbol
	modified time.Time
	size     int64
}

func (s *server) workspaceSymbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (work, error) {
	folders, open := slices.Clone(s.folders), make(map[uri.URI]*snapshot, len(s.documents))
	for name, d := range s.documents {
		open[name] = d.current.Load()
	}
	return func() (any, error) {
		var outlines []*outline
		for name, stored := range s.workspace.scan(ctx, folders) {
			if open[name] == nil {
				outlines = append(outlines, stored)
			}
		}
		for _, current := range open {
			file, err := current.analyse(ctx)
			if err != nil {
				return nil, err
			}
			outlines = append(outlines, &outline{uri: current.document.uri, source: file.Source, symbols: ide.Symbols(file)})
		}
		return search(outlines, params.Query, s.client.unit), nil
	}, nil
}

func search(outlines []*outline, query string, unit source.Unit) protocol.SymbolInformationSlice {
	type hit struct {
		ide.Match
		in *outline
	}
	var hits []hit
	slices.SortFunc(outlines, func(a, b *outline) int { return cmp.Compare(a.uri, b.uri) })
	for _, o := range outlines {
		for _, match := range ide.MatchSymbols(o.symbols, query) {
			hits = append(hits, hit{match, o})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.Fit, a.Fit) })
	return each(hits[:min(len(hits), maxWorkspaceSymbols)], func(h hit) protocol.SymbolInformation {
		return symbolInformation(h.Match, h.in.uri, mapper{h.in.source, unit}.rangeOf(h.NameSpan))
	})
}

// A workspaceIndex remembers the outlines of files on disk. Each search checks
// their times and sizes, so it needs no file watcher.
type workspaceIndex struct {
	mu       sync.Mutex
	outlines map[uri.URI]*outline // replaced, never changed
}

// scan returns the outlines of the programs in the folders. It passes over what
// cannot be read.
func (w *workspaceIndex) scan(ctx context.Context, folders []uri.URI) map[uri.URI]*outline {
	w.mu.Lock()
	defer w.mu.Unlock()
	found := map[uri.URI]*outline{}
	for _, path := range sourcefile.Find(localPaths(folders), analysis.IsProgram) {
		name := uri.File(path)
		o := w.outlines[name]
		// Each keystroke of a query cancels a search, and the next one goes on from there.
		if ctx.Err() == nil {
			o = freshOutline(path, o)
		}
		if o != nil {
			found[name] = o
		}
	}
	w.outlines = found
	return found
}

func localPaths(folders []uri.URI) (paths []string) {
	for _, folder := range folders {
		if folder.IsFile() {
			paths = append(paths, folder.FsPath())
		}
	}
	return paths
}

// freshOutline returns the known outline if its file has not changed since.
func freshOutline(path string, known *outline) *outline {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	if known != nil && known.modified.Equal(info.ModTime()) && known.size == info.Size() {
		return known
	}
	text, language, err := readProgram(path)
	if err != nil {
		return nil
	}
	symbols := ide.Symbols(analysis.Analyze(language, text, lang.ParseOptions{}))
	return &outline{uri: uri.File(path), source: text, symbols: symbols, modified: info.ModTime(), size: info.Size()}
}

// readProgram returns the text and the dialect of a file that is not open.
func readProgram(path string) (*source.File, *lang.Language, error) {
	language, known := analysis.LanguageOf(path)
	if !known {
		return nil, nil, fmt.Errorf("there is no program at %s", path)
	}
	stored, err := sourcefile.ReadRegular(path)
	if err != nil {
		return nil, nil, err
	}
	settings, _ := project.Load(filepath.Dir(path)) // a mistake is shown once a document is open
	return stored.File, settings.Dialect(language), nil
}
