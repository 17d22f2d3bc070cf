package dap

import (
	"path/filepath"
	"strings"

	"github.com/google/go-dap"
	"go.lsp.dev/uri"

	"lectern/analysis/source"
)

// conventions are how a client writes places, and what it understands. The zero value is the
// protocol's default: paths, and lines and columns from 1. Columns count UTF-16 units.
type conventions struct {
	linesFromZero, columnsFromZero, uris bool
	// refreshes means that it takes the event that tells it to ask for variables again.
	refreshes bool
}

func conventionsOf(args dap.InitializeRequestArguments) conventions {
	return conventions{!args.LinesStartAt1, !args.ColumnsStartAt1, args.PathFormat == "uri", args.SupportsInvalidatedEvent}
}

func origin(fromZero bool) int {
	if fromZero {
		return 0
	}
	return 1
}

func (c conventions) firstLine() int { return origin(c.linesFromZero) }

func (c conventions) position(at source.Location) (line, column int) {
	p := at.File.Position(int(at.Span.Start), source.UTF16)
	return p.Line + c.firstLine(), p.Column + origin(c.columnsFromZero)
}

func (c conventions) source(path string) *dap.Source {
	s := &dap.Source{Name: filepath.Base(path), Path: path}
	if c.uris {
		s.Path = uri.File(path).String()
	}
	return s
}

// localPath returns the path that a client means by a path or a file URI.
func localPath(written string) string {
	if u, err := uri.Parse(written); err == nil && strings.HasPrefix(written, "file:") {
		return u.FsPath()
	}
	return written
}
