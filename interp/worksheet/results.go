package worksheet

import (
	"cmp"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

// Results are what runs have shown about one version. They never change.
type Results struct {
	// Hints holds the text to show at the end of a line, by the line's number from 0.
	Hints map[int]string
	// Failure is the run-time error to mark, if any.
	Failure *diag.Diagnostic
	// NeverRan holds the code to dim after a profile.
	NeverRan []source.Span
	// fromEvaluation means that the failure is not that of the document's own run.
	fromEvaluation bool
}

// AddFailure adds the failure to a file's diagnostics, in place of any warning that it would happen.
func (r *Results) AddFailure(found []diag.Diagnostic) []diag.Diagnostic {
	failure := r.Failure
	if failure == nil {
		return found
	}
	others := slices.DeleteFunc(slices.Clone(found), func(d diag.Diagnostic) bool {
		return d.Code == failure.Code && (d.Span.Covers(failure.Span) || failure.Span.Covers(d.Span))
	})
	return slices.Insert(others, 0, *failure)
}

func lastLine(at source.Location) int { return at.File.LastLine(at.Span) }

// show stores what a run has printed so far, and how it ended if it has.
func (r *run) show(end ending) {
	hints := r.printedByLine()
	add := func(at source.Location, hint string) {
		hints[lastLine(at)] = strings.TrimLeft(hints[lastLine(at)]+"  "+oneLine(hint), " ")
	}
	switch {
	case r.kind == selection && end.value != "" && !end.printedValue:
		add(r.selected(), "⇒ "+end.value)
	case end.remarkAt.File != nil && (!strings.HasPrefix(end.remark, finishedRemark) || hints[lastLine(end.remarkAt)] == ""):
		add(end.remarkAt, end.remark)
	}
	next := &Results{Hints: hints, Failure: end.mark, fromEvaluation: r.isEvaluation()}
	if engine.CanProfile && end.profile != nil {
		end.profile.addHints(hints)
		next.NeverRan = end.profile.neverRan(r.File.Source)
	}
	if r.isEvaluation() {
		r.keepEarlier(next, r.Version.Results())
	}
	r.Version.store(next, r.Observer)
}

// keepEarlier adds the results that an evaluation does not replace. It replaces the
// error of any other evaluation, and that of the document's run if it redoes a line of that.
func (r *run) keepEarlier(next, earlier *Results) {
	text := r.File.Source
	redone := func(line int) bool {
		return r.kind == selection && text.Line(int(r.span.Start)) <= line && line <= text.LastLine(r.span)
	}
	for line, hint := range earlier.Hints {
		if next.Hints[line] == "" && !redone(line) {
			next.Hints[line] = hint
		}
	}
	next.NeverRan = earlier.NeverRan
	failure := earlier.Failure
	if next.Failure != nil || failure == nil || earlier.fromEvaluation || redone(lastLine(failure.Location)) {
		return
	}
	if !slices.ContainsFunc(failure.Stack, func(f diag.Frame) bool { return f.File != nil && redone(lastLine(f.Location)) }) {
		next.Failure, next.fromEvaluation = failure, false
	}
}

// sitesPerLine bounds a hint on a line that has many places that print.
const sitesPerLine = 8

func (r *run) printedByLine() map[int]string {
	var placed []printed
	for _, p := range r.recorder.printed() {
		if at := r.placeOrSelection(p.at); at.File != nil {
			placed = append(placed, printed{at, p.label})
		}
	}
	slices.SortFunc(placed, func(a, b printed) int {
		return cmp.Or(cmp.Compare(a.at.Span.End, b.at.Span.End), cmp.Compare(a.at.Span.Start, b.at.Span.Start), cmp.Compare(a.label, b.label))
	})
	labels := map[int][]string{}
	for _, p := range placed {
		line := lastLine(p.at)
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
