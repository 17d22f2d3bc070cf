package runner

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
)

// update writes what a test does into it as expectations, provided that it then passes.
func (r Runner) update(ctx context.Context, t *test, stored *sourcefile.File) Result {
	if r.Language == nil {
		if err := analysis.MayRewrite(stored.Name, sourcefile.RealPath(stored.Name)); err != nil {
			return Result{Path: stored.Name, Problems: []string{err.Error()}}
		}
	}
	if d := analysis.Refusal(t.Language, t.Source); d != nil {
		return Result{Path: stored.Name, Problems: []string{"nothing was written: " + d.Message}}
	}
	var printedOn []int // for each line of output, the line of the program that ended it
	got := r.observe(ctx, t, func(at source.Location, text []byte) {
		line := -1
		if at.File == t.Source {
			line = diag.BookLine(at)
		}
		printedOn = append(printedOn, slices.Repeat([]int{line}, bytes.Count(text, []byte("\n")))...)
	})
	if got.cutShort != "" {
		return Result{Path: stored.Name, Problems: []string{"nothing was written: " + got.cutShort}}
	}
	notes := newAnnotator(t)
	if len(t.Errors) > 0 {
		notes.staticErrors()
	} else {
		notes.run(got, printedOn)
	}
	for line := range notes.beside {
		if notes.inString[line] {
			problem := fmt.Sprintf("nothing was written: line %d needs a comment, but it ends inside a string", line)
			return Result{Path: stored.Name, Problems: []string{problem}}
		}
	}
	text := notes.text()

	result := r.run(ctx, r.newTest(source.NewFile(stored.Name, text)))
	if result.Failed() {
		result.Problems = slices.Insert(result.Problems, 0, "nothing was written, since a second run does not pass what the first one gave")
	} else if text != stored.Text {
		if err := stored.Replace(text); err != nil {
			result.Problems = []string{err.Error()}
		}
		result.Updated = !result.Failed()
	}
	return result
}
