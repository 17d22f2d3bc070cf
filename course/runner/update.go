package runner

import (
	"context"
	"slices"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
)

// update writes what a test does into it as expectations, provided that it then passes.
func (r Runner) update(ctx context.Context, t *Test) Result {
	if r.Language == nil {
		if err := analysis.MayRewrite(t.Path, sourcefile.RealPath(t.Path)); err != nil {
			return failure(t, err.Error())
		}
	}
	if d := analysis.Refusal(t.file.Language, t.file.Source); d != nil {
		return failure(t, "nothing was written: "+d.Message)
	}
	text, notes, err := r.writeTest(ctx, t, r.observe(ctx, t))
	if err != nil {
		return failure(t, "nothing was written: "+err.Error())
	}
	written := r.newTest(source.NewFile(t.Path, text))
	written.input = t.input
	if second := r.run(ctx, written); second.Failed() {
		return failure(t, slices.Insert(second.Problems, 0, "nothing was written, since a second run does not pass what the first one gave")...)
	}
	if text == t.stored.Text {
		return Result{Test: t}
	}
	if err := t.stored.Replace(text); err != nil {
		return failure(t, err.Error())
	}
	if t.kind == program && t.isLoneExpression() {
		notes = append(notes, "this now tests the missing `;`; to test a lone expression, update it with --chapter 6, 7 or 17 to 20")
	}
	return Result{Test: t, Updated: true, Notes: notes}
}
