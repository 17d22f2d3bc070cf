package lsp

import (
	"cmp"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// excerpt returns a part of the text as a file of its own, for an evaluation.
// Compiled code keeps its file alive, and should not keep all of a large one.
func (s *snapshot) excerpt(span source.Span) *source.File {
	file := source.NewFile(s.source.Name, strings.Clone(s.source.Slice(span)))
	if s.excerpts == nil {
		s.excerpts = map[*source.File]int32{}
	}
	s.excerpts[file] = span.Start
	return file
}

// locate finds running code in this text. It fails for code that is from an
// older version, a prompt or the library.
func (s *snapshot) locate(at source.Location) (source.Location, bool) {
	start, found := s.excerpts[at.File]
	if !found && at.File != s.source {
		return source.Location{}, false
	}
	return s.source.At(source.Span{Start: start + at.Span.Start, End: start + at.Span.End}), true
}

// placed returns a run's error with its places in the snapshot. If the failing
// code is not there, the nearest call that is takes the blame, or else nothing.
func (r *run) placed(failure diag.Diagnostic) *diag.Diagnostic {
	failure.Fixes = nil
	failure.Location, _ = r.snapshot.locate(failure.Location)
	failure.Labels = each(failure.Labels, func(label diag.Label) diag.Label {
		label.Location, _ = r.snapshot.locate(label.Location)
		return label
	})
	failure.Stack = each(failure.Stack, func(frame diag.Frame) diag.Frame {
		frame.Location, _ = r.snapshot.locate(frame.Location)
		failure.Location = cmp.Or(failure.Location, frame.Location)
		return frame
	})
	if failure.File == nil {
		return nil
	}
	return &failure
}
