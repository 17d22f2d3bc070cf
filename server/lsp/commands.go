package lsp

import (
	"context"
	"errors"
	"strings"

	"go.lsp.dev/protocol"

	"lectern/interp/engine"
	stages "lectern/interp/view"
	"lectern/interp/worksheet"
)

// The commands.
const (
	runCommand     = "lectern.run"
	profileCommand = "lectern.profile"
	evalCommand    = "lectern.eval"
	stopCommand    = "lectern.stop"
	resetCommand   = "lectern.reset"
	showCommand    = "lectern.show"
	enableCommand  = "lectern.enable"
)

// An argument is the one that every command takes.
type argument struct {
	URI       documentURI     `json:"uri"`
	Code      *string         `json:"code,omitzero"`
	Range     *protocol.Range `json:"range,omitzero"`
	Input     *string         `json:"input,omitzero"`
	Extension string          `json:"extension,omitzero"`
	viewParams
}

// An order is what a command was given, as things stood when it came.
type order struct {
	argument
	server   *server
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
	o := &order{*given, s, d.current.Load(), params.WorkDoneToken}

	switch params.Command {
	case runCommand:
		d.queue.stop(worksheet.ErrSuperseded)
		return s.enqueue(ctx, &d.queue, o.run), nil
	case profileCommand:
		if !engine.CanProfile {
			return nil, requestFailed(errors.New("a program cannot be profiled in a browser"))
		}
		d.queue.stop(worksheet.ErrSuperseded)
		return s.enqueue(ctx, &d.queue, o.profile), nil
	case evalCommand:
		if (o.Code == nil) == (o.Range == nil) {
			return nil, invalidParams("%s takes either `code` or `range`", evalCommand)
		}
		return s.enqueue(ctx, &d.queue, o.evaluate), nil
	case stopCommand:
		wasIdle := d.queue.isIdle()
		d.queue.stop(nil)
		return s.enqueue(ctx, &d.queue, func(context.Context) (any, error) {
			if wasIdle {
				o.Tell(worksheet.Note, "nothing is running")
			}
			return nil, nil
		}), nil
	case resetCommand:
		d.queue.stop(nil)
		return s.enqueue(ctx, &d.queue, func(context.Context) (any, error) {
			d.sheet.Reset()
			o.snapshot.sheet.Clear(o)
			o.Tell(worksheet.Note, "the interpreter is reset")
			return nil, nil
		}), nil
	case enableCommand:
		return o.enable, nil
	case showCommand:
		return func() (any, error) { return o.show() }, nil
	default:
		return nil, invalidParams("there is no command %q", params.Command)
	}
}

func (o *order) show() (any, error) {
	wanted, file, err := o.prepare(o.snapshot)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := stages.Write(&text, file, wanted); err != nil {
		return nil, requestFailed(err)
	}
	return struct {
		Text string `json:"text"`
	}{text.String()}, nil
}
