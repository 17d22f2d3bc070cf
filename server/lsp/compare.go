package lsp

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/uri"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/sourcefile"
	"lectern/interp/worksheet"
)

// A Comparer runs a command on a file, in a folder, and returns a diagnostic for
// the first place where it differs from lectern, or nil.
type Comparer func(ctx context.Context, command, folder, path string, file *analysis.File, timeout time.Duration) (*diag.Diagnostic, error)

// compare runs the user's own interpreter after a run on save, if the settings name
// one. It holds up no evaluation, and the next edit, save or stop ends it.
func (o *order) compare(wanted context.Context, job worksheet.Job, report worksheet.Report, folder, path string) {
	s, command := o.server, o.server.configuration.settled().compareWith
	cutShort := []diag.Code{diag.Timeout, diag.OutOfMemory, diag.Interrupted}
	if command == "" || len(job.File.Errors) > 0 || s.Compare == nil || report.Error != nil && slices.Contains(cutShort, report.Error.Code) {
		return
	}
	s.spawn(func() {
		ctx, cancel := context.WithCancel(wanted)
		defer cancel()
		defer context.AfterFunc(o.snapshot.fresh, cancel)()
		difference, err := s.Compare(ctx, command, folder, path, job.File, job.Timeout)
		switch {
		case ctx.Err() != nil:
		case err != nil:
			s.warn(fmt.Sprintf("The setting %s.compareWith does not work: %v.", section, err))
		case o.snapshot.difference.Swap(difference) != difference:
			s.publish(o.snapshot)
		}
	})
}

// placeOf returns a document's path, if it has one, and the workspace folder around
// it, or else its own. It belongs to the read loop.
func (s *server) placeOf(name uri.URI) (folder, path string) {
	folders := localPaths(s.folders)
	if !name.IsFile() {
		return cmp.Or(folders...), ""
	}
	path = name.FsPath()
	for _, folder := range folders {
		if _, isBelow := sourcefile.Below(folder, path); isBelow {
			return folder, path
		}
	}
	return filepath.Dir(path), path
}
