package lsp

import (
	"context"
	"errors"
	"io"
	"strings"

	"go.lsp.dev/uri"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/ide"
	"lectern/analysis/source"
	"lectern/interp/worksheet"
)

// A wireReport is a [worksheet.Report] as JSON: the answer to a run or an evaluation.
type wireReport struct {
	Output string     `json:"output"`
	Value  *string    `json:"value"`
	Error  *wireError `json:"error"`
}

type wireError struct {
	Code    diag.Code `json:"code"`
	Message string    `json:"message"`
}

func toWire(report worksheet.Report) wireReport {
	answer := wireReport{Output: report.Output, Value: unlessEmpty(report.Value)}
	if d := report.Error; d != nil {
		answer.Error = &wireError{d.Code, d.Message}
	}
	return answer
}

// runOnSave runs the buffer unless it has a static error.
func (s *server) runOnSave(d *document, name uri.URI) {
	if current, pending := s.configuration.get(); !current.runOnSave && pending == nil {
		return
	}
	o := &order{server: s, snapshot: d.current.Load()}
	d.queue.stop(worksheet.ErrSuperseded)
	folder, path := s.placeOf(name)
	wanted := d.queue.untilStop(s.ctx)
	s.enqueue(s.ctx, &d.queue, func(ctx context.Context) (any, error) {
		if job, err := o.job(ctx); err == nil && !hasVisibleError(job.File) && s.configuration.settled().runOnSave {
			o.compare(wanted, job, d.sheet.Run(ctx, job), folder, path)
		}
		return nil, nil
	})
}

// hasVisibleError is false for an error that lectern.toml hides, so that a save says why nothing runs.
func hasVisibleError(file *analysis.File) bool {
	return len(file.Errors) > 0 && diag.HasErrors(file.Diagnostics())
}

// job returns the worksheet's job for an order, unless ctx ends first.
func (o *order) job(ctx context.Context) (worksheet.Job, error) {
	file, err := o.snapshot.analyse(ctx)
	if err != nil {
		return worksheet.Job{}, err
	}
	limits := o.server.configuration.settled()
	return worksheet.Job{
		Version: &o.snapshot.sheet, File: file, Timeout: limits.timeout, MaxMemory: limits.maxMemory,
		Observer: o, Log: o.server.Log, Input: o.input,
	}, nil
}

// input returns what the command gave as standard input, or else the document's own.
func (o *order) input() io.RuneReader {
	if o.Input != nil {
		return strings.NewReader(*o.Input)
	}
	return o.snapshot.document.input()
}

func (o *order) run(ctx context.Context) (any, error) {
	return o.runWhole(ctx, (*worksheet.Sheet).Run)
}

func (o *order) runWhole(ctx context.Context, run func(*worksheet.Sheet, context.Context, worksheet.Job) worksheet.Report) (any, error) {
	job, err := o.job(ctx)
	if err != nil {
		return toWire(worksheet.Report{Error: worksheet.NeverRan(ctx)}), nil
	}
	return toWire(run(&o.snapshot.document.sheet, ctx, job)), nil
}

func (o *order) evaluate(ctx context.Context) (any, error) {
	if errors.Is(context.Cause(ctx), errWithdrawn) {
		return nil, ctx.Err()
	}
	// One that was stopped while it waited still says so, in its place.
	job, err := o.job(o.server.ctx)
	if err != nil {
		return nil, err
	}
	sheet := &o.snapshot.document.sheet
	if o.Code != nil {
		return toWire(sheet.Evaluate(ctx, job, *o.Code)), nil
	}
	span, err := o.selected()
	if err != nil {
		return nil, err
	}
	return toWire(sheet.EvaluateSpan(ctx, job, span)), nil
}

// selected returns the code in an order's range, or the item around an empty one.
func (o *order) selected() (source.Span, error) {
	v, err := o.server.view(o.server.ctx, o.snapshot)
	if err != nil {
		return source.Span{}, err
	}
	span, err := v.span(*o.Range)
	if err != nil {
		return span, err
	}
	span, found := v.evaluable(span)
	if !found {
		return span, requestFailed(errors.New("there is no code to evaluate here"))
	}
	return span, nil
}

func (v *view) evaluable(span source.Span) (source.Span, bool) {
	if span.Len() == 0 {
		return ide.ItemAt(v.file, int(span.Start))
	}
	// The value belongs beside the last line of code, not after blank ones.
	span.End = span.Start + int32(len(strings.TrimRight(v.source.Slice(span), " \t\r\n")))
	return span, span.Len() > 0
}
