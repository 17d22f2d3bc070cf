package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"lectern/analysis/diag"
	"lectern/analysis/ide"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	stages "lectern/interp/view"
)

// The commands.
const (
	runCommand   = "lectern.run"
	evalCommand  = "lectern.eval"
	stopCommand  = "lectern.stop"
	resetCommand = "lectern.reset"
	showCommand  = "lectern.show"
)

// An argument is the one that every command takes.
type argument struct {
	URI   documentURI     `json:"uri"`
	Code  *string         `json:"code,omitzero"`
	Range *protocol.Range `json:"range,omitzero"`
	View  stages.Stage    `json:"view,omitzero"`
}

// An order is what a command was given, as things stood when it came.
type order struct {
	argument
	snapshot *snapshot
	// progress is the client's token for reporting on it, if any.
	progress protocol.ProgressToken
}

func (s *server) executeCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (work, error) {
	if len(params.Arguments) != 1 {
		return nil, invalidParams("a command takes one argument, an object with `uri`")
	}
	given, err := decode[argument](params.Arguments[0])
	if err != nil {
		return nil, err
	}
	d, err := s.opened(given.URI.canonical)
	if err != nil {
		return nil, err
	}
	o := order{*given, d.current.Load(), params.WorkDoneToken}

	switch params.Command {
	case runCommand:
		d.runner.stop(errSuperseded)
		return s.enqueue(ctx, &d.runner, func(ctx context.Context) (any, error) { return s.runBuffer(ctx, o), nil }), nil
	case evalCommand:
		if (o.Code == nil) == (o.Range == nil) {
			return nil, invalidParams("%s takes either `code` or `range`", evalCommand)
		}
		return s.enqueue(ctx, &d.runner, func(ctx context.Context) (any, error) { return s.evaluate(ctx, o) }), nil
	case stopCommand:
		d.runner.stop(nil)
		return s.enqueue(ctx, &d.runner, func(context.Context) (any, error) { return nil, nil }), nil
	case resetCommand:
		d.runner.stop(nil)
		return s.enqueue(ctx, &d.runner, func(context.Context) (any, error) {
			d.runner.discard()
			s.show(o.snapshot, nil)
			return nil, nil
		}), nil
	case showCommand:
		return func() (any, error) { return showStage(o.snapshot, o.View) }, nil
	default:
		return nil, invalidParams("there is no command %q", params.Command)
	}
}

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

func showStage(of *snapshot, stage stages.Stage) (any, error) {
	if !slices.Contains(stages.Stages, stage) {
		return nil, invalidParams("`view` must be one of %v", stages.Stages)
	}
	var text strings.Builder
	file := stages.Analyze(of.document.language, of.source, diag.Pretty)
	if err := stages.Write(&text, file, stage, diag.Pretty); err != nil {
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
			err = errors.New(withPlace(d))
		}
		return nil, requestFailed(err)
	}
	return struct {
		Text string `json:"text"`
	}{text.String()}, nil
}

// codeLenses offers Stop at all times, since few editors refresh lenses on request.
func codeLenses(v *view, _ *protocol.CodeLensParams) (any, error) {
	return []protocol.CodeLens{
		{Command: v.command("Run", runCommand, nil)},
		{Command: v.command("Stop", stopCommand, nil)},
	}, nil
}

func (v *view) command(title, name string, on *protocol.Range) protocol.Command {
	given := argument{URI: documentURI{spelled: v.uri()}, Range: on}
	return protocol.Command{Title: title, Command: name, Arguments: []protocol.LSPAny{encode(given)}}
}
