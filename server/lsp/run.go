package lsp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/internal/transcript"
	"lectern/interp/engine"
)

const (
	// outputInterval is how often a run is looked at.
	outputInterval = 50 * time.Millisecond
	// longRun is after how many intervals a run gets a progress report, and how
	// often its hints are then renewed.
	longRun = 5
)

type runKind uint8

const (
	wholeBuffer runKind = iota
	selection
	typedCode // from a prompt, so it has no place in the document
)

// A run is one execution of code, and the telling of it.
type run struct {
	order
	server   *server
	settings settings
	kind     runKind
	span     source.Span // of a selection
	recorder recorder
}

func (s *server) newRun(o order, kind runKind, span source.Span) *run {
	return &run{
		order: o, server: s, settings: s.configuration.settled(), kind: kind, span: span,
		recorder: recorder{sites: map[source.Location]*site{}},
	}
}

// An outcome is the answer to a run or an evaluation.
type outcome struct {
	Output string   `json:"output"`
	Value  *string  `json:"value"`
	Error  *problem `json:"error"`
}

type problem struct {
	Code    diag.Code `json:"code"`
	Message string    `json:"message"`
}

// Codes of the ends of a run that are not diagnostics.
const (
	exitCode     diag.Code = "exit"
	internalCode diag.Code = "internal"
)

func neverRan(ctx context.Context) outcome {
	message := "it was stopped before it ran"
	if errors.Is(context.Cause(ctx), errSuperseded) {
		message = errSuperseded.Error()
	}
	return outcome{Error: &problem{diag.Interrupted, message}}
}

// refuse ends a run for a static error, which the editor shows already.
func (r *run) refuse(d *diag.Diagnostic) outcome {
	r.tell(started, "")
	r.tell(failed, withPlace(d))
	return outcome{Error: &problem{d.Code, d.Message}}
}

// execute runs a file and reports on it, and leaves the interpreter with the document.
func (r *run) execute(ctx context.Context, in *interpreter, file *analysis.File) outcome {
	r.tell(started, "")
	ctx, cancel := context.WithTimeout(ctx, r.settings.timeout)
	defer cancel()

	printed := transcript.New(nil)
	stream := printed.Writer(func(text string) { r.tell(printedOutput, text) })
	options := engine.RunOptions{Stdout: stream, Stderr: stream, OnOutput: r.recorder.record}

	var result engine.Outcome
	var value string
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer r.server.recoverAs(&result.Err) // which loses the interpreter, as it may be damaged
		result = in.Run(ctx, file, options)
		if r.kind != wholeBuffer {
			value = result.Value.String()
		}
		r.snapshot.document.runner.swap(in)
	}()
	r.follow(ended, cancel)

	output := printed.Finish()
	failure := r.explain(ctx, result)
	if failure == nil {
		r.server.show(r.snapshot, r.results(value, nil))
		r.tell(succeeded, value)
		return outcome{Output: output, Value: unlessEmpty(value)}
	}
	placed := r.placed(*failure)
	r.server.show(r.snapshot, r.results("", placed))
	if placed != nil {
		r.tell(failed, withPlace(placed))
	} else {
		r.tell(failed, failure.Message)
	}
	return outcome{Output: output, Error: &problem{failure.Code, failure.Message}}
}

// follow shows a run's progress until it ends. Most runs end before there is
// anything to do.
func (r *run) follow(ended <-chan struct{}, cancel func()) {
	ticker := time.NewTicker(outputInterval)
	defer ticker.Stop()
	for ticks := 1; ; ticks++ {
		select {
		case <-ended:
			return
		case <-ticker.C:
		}
		if ticks == 1 && r.server.OnLongRun != nil {
			defer r.server.OnLongRun()()
		}
		if ticks == longRun {
			defer r.server.reportProgress(r.progress, "Running "+r.snapshot.source.Name, cancel)()
		}
		if ticks%longRun == 0 {
			r.server.show(r.snapshot, r.results("", nil))
		}
	}
}

// explain returns what ended a run early, in an editor's terms, or nil.
func (r *run) explain(ctx context.Context, result engine.Outcome) *diag.Diagnostic {
	switch {
	case result.Ending == engine.Exited && result.Status != 0:
		return &diag.Diagnostic{Code: exitCode, Message: result.Err.Error()}
	case result.Ending == engine.Exited || result.Err == nil:
		return nil
	case len(result.Errors) == 0:
		return &diag.Diagnostic{Code: internalCode, Message: result.Err.Error()}
	}
	d := result.Errors[0]
	switch {
	case d.Code == diag.Timeout:
		d.Message += fmt.Sprintf(" of %v", r.settings.timeout)
		d.Help += " with the setting `lectern.timeout`"
	case d.Code == diag.OutOfMemory:
		d.Help += " with the setting `lectern.maxMemory`"
	case d.Code == diag.Interrupted && errors.Is(context.Cause(ctx), errSuperseded):
		return &diag.Diagnostic{Code: d.Code, Message: errSuperseded.Error()}
	}
	return &d
}

func withPlace(d *diag.Diagnostic) string {
	if d.File == nil {
		return d.Message
	}
	at := d.File.Position(int(d.Span.Start), source.CodePoints)
	return fmt.Sprintf("%s:%d:%d: %s", d.File.Name, at.Line+1, at.Column+1, d.Message)
}
