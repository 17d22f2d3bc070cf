package lsp

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"lectern/analysis/ide"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// runOnSave runs the buffer unless it has a static error.
func (s *server) runOnSave(d *document) {
	if current, pending := s.configuration.get(); !current.runOnSave && pending == nil {
		return
	}
	o := order{snapshot: d.current.Load()}
	d.runner.stop(errSuperseded)
	s.enqueue(s.ctx, &d.runner, func(ctx context.Context) (any, error) {
		if file, err := o.snapshot.analyse(ctx); err == nil && len(file.Errors) == 0 && s.configuration.settled().runOnSave {
			s.runBuffer(ctx, o)
		}
		return nil, nil
	})
}

// runBuffer runs the whole text in a new interpreter. After a static error the
// old one stays, since nothing has run.
func (s *server) runBuffer(ctx context.Context, o order) outcome {
	file, err := o.snapshot.analyse(ctx)
	if err != nil {
		return neverRan(ctx)
	}
	r := s.newRun(o, wholeBuffer, source.Span{})
	if len(file.Errors) > 0 {
		return r.refuse(&file.Errors[0])
	}
	o.snapshot.document.runner.discard()
	fresh := newInterpreter(o.snapshot.document, r.settings)
	fresh.ranBuffer = true
	return r.execute(ctx, fresh, file)
}

// evaluate runs the buffer first if it has not run. It goes on if that fails,
// so that a half-written file can still be explored.
func (s *server) evaluate(ctx context.Context, o order) (any, error) {
	if ctx.Err() != nil {
		return neverRan(ctx), nil
	}
	r := s.newRun(o, typedCode, source.Span{})
	if o.Range != nil {
		span, err := s.selected(o)
		if err != nil {
			return nil, err
		}
		r = s.newRun(o, selection, span)
	}

	runner := &o.snapshot.document.runner
	if !runner.ranBuffer() {
		first := o
		first.progress = nil // a token serves once
		if stopped := s.runBuffer(ctx, first); ctx.Err() != nil {
			stopped.Error = cmp.Or(stopped.Error, neverRan(ctx).Error)
			return stopped, nil
		}
	}
	i := runner.swap(nil)
	if i == nil {
		i = newInterpreter(o.snapshot.document, r.settings)
	}
	text := source.NewFile("(evaluation)", orZero(o.Code))
	if r.kind == selection {
		text = o.snapshot.excerpt(r.span)
	}
	return r.execute(ctx, i, i.Analyze(text, lang.ParseOptions{Interactive: true})), nil
}

// selected returns the code in an order's range, or the item around an empty one.
func (s *server) selected(o order) (source.Span, error) {
	v, err := s.view(s.ctx, o.snapshot)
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
