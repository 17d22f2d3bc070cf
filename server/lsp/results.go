package lsp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// results are what runs have shown about one snapshot. They belong to it, so an
// edit drops them. They never change once they are stored.
type results struct {
	hints   map[int]string // by line
	failure *diag.Diagnostic
}

func lastLine(text *source.File, span source.Span) int {
	return text.Line(int(max(span.Start, span.End-1)))
}

// results returns what a run shows so far, laid over the earlier results.
func (r *run) results(value string, failure *diag.Diagnostic) *results {
	text := r.snapshot.source
	hints := r.printedByLine()
	first, last := text.Line(int(r.span.Start)), lastLine(text, r.span)
	// A language may have printed the value itself.
	if r.kind == selection && value != "" && !strings.HasSuffix(hints[last], " "+value) {
		hints[last] = strings.TrimLeft(hints[last]+"  ⇒ "+oneLine(value), " ")
	}
	if r.kind == wholeBuffer {
		return &results{hints, failure}
	}

	earlier := orZero(r.snapshot.results.Load())
	redone := func(line int) bool { return r.kind == selection && first <= line && line <= last }
	for line, hint := range earlier.hints {
		if hints[line] == "" && !redone(line) {
			hints[line] = hint
		}
	}
	if failure == nil && earlier.failure != nil && !redone(lastLine(text, earlier.failure.Span)) {
		failure = earlier.failure
	}
	return &results{hints, failure}
}

// sitesPerLine bounds a hint on a line that has many places that print.
const sitesPerLine = 8

func (r *run) printedByLine() map[int]string {
	var placed []printed
	for _, p := range r.recorder.printed() {
		at, found := r.snapshot.locate(p.at)
		if !found && r.kind == selection {
			at, found = r.snapshot.source.At(r.span), true
		}
		if found {
			placed = append(placed, printed{at, p.label})
		}
	}
	slices.SortFunc(placed, func(a, b printed) int {
		return cmp.Or(cmp.Compare(a.at.Span.End, b.at.Span.End), cmp.Compare(a.at.Span.Start, b.at.Span.Start), cmp.Compare(a.label, b.label))
	})
	labels := map[int][]string{}
	for _, p := range placed {
		line := lastLine(p.at.File, p.at.Span)
		labels[line] = append(labels[line], p.label)
	}
	hints := make(map[int]string, len(labels))
	for line, list := range labels {
		if len(list) > sitesPerLine {
			list = append([]string{"…"}, list[len(list)-sitesPerLine:]...)
		}
		hints[line] = strings.Join(list, ", ")
	}
	return hints
}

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

// withFailure adds a run's error to the diagnostics, in place of any that foresaw it.
func withFailure(found []diag.Diagnostic, failure *diag.Diagnostic) []diag.Diagnostic {
	if failure == nil {
		return found
	}
	others := slices.DeleteFunc(slices.Clone(found), func(d diag.Diagnostic) bool {
		return d.Code == failure.Code && (d.Span.Covers(failure.Span) || failure.Span.Covers(d.Span))
	})
	return slices.Insert(others, 0, *failure)
}

// show stores a snapshot's results and tells the client what has changed.
func (s *server) show(of *snapshot, next *results) {
	before, after := orZero(of.results.Swap(next)), orZero(next)
	if before.failure != after.failure {
		s.publish(of)
	}
	if of.fresh.Err() == nil && !maps.Equal(before.hints, after.hints) {
		s.refreshHints()
	}
}
