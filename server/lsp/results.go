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
