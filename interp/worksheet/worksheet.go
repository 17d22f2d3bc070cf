// Package worksheet runs the text of an open document, and works out what to show
// beside each of its lines. It knows no editor and no protocol.
//
// A [Sheet] has the document's interpreter, which lasts from one run to the next.
// A [Version] is the text between two edits, with its results. So an edit drops
// the results and keeps the interpreter.
package worksheet

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

// A Sheet does one job at a time. [Sheet.Global] may be called meanwhile.
type Sheet struct {
	mu   sync.Mutex
	idle *interpreter // nil if there is none, or a job has it
}

// An interpreter is the state that runs have left.
type interpreter struct {
	*engine.Engine
	// ranWhole is false if static errors have kept the document from running.
	ranWhole  bool
	functions functionSpans
	// input is shared by a run and the evaluations after it, as the globals are.
	input io.RuneReader
}

// A Job is what a run or an evaluation works on, and who follows it.
type Job struct {
	Version *Version
	// File is the analysis of the version's text.
	File      *analysis.File
	Timeout   time.Duration
	MaxMemory int64 // bytes
	Observer  Observer
	Log       *slog.Logger
	// Input, if set, opens the standard input for each interpreter that the job makes.
	Input func() io.RuneReader
}

func (j *Job) newInput() io.RuneReader {
	if j.Input == nil {
		return nil
	}
	return j.Input()
}

// An Observer follows a job. It may be called from several goroutines.
type Observer interface {
	// Tell gives news. Each Started is followed by one Succeeded or Failed.
	Tell(event Event, text string)
	// ResultsChanged says that the version has new results.
	ResultsChanged(before, after *Results)
	// Busy is called when a run does not end at once, and Slow when it has lasted
	// long enough for a person to wonder. What they return is called at its end.
	Busy() (ended func())
	Slow(cancel func()) (ended func())
}

// An Event is a kind of news.
type Event string

// The events, with the text that each comes with.
const (
	Started   Event = "start"  // the code, if it was typed at a prompt
	Printed   Event = "output" // what was printed since the last one
	Succeeded Event = "result" // the value, unless there is none or the program has printed it
	Failed    Event = "error"  // the message, after its place if it has one
	Note      Event = "note"   // anything else that the user should hear
)

// A Report says how a job ended.
type Report struct {
	Output string
	Value  string // as it is shown, or "" if there is none
	Error  *diag.Diagnostic
}

// ErrSuperseded is the cause to cancel a run with when nobody wants its end marked.
var ErrSuperseded = errors.New("a newer run took its place")

// Run runs the whole text in a new interpreter. After a static error the old one
// stays, since nothing has run.
func (s *Sheet) Run(ctx context.Context, job Job) Report {
	return s.runWhole(ctx, &run{Job: job, sheet: s, kind: wholeText})
}

func (s *Sheet) runWhole(ctx context.Context, r *run) Report {
	if len(r.File.Errors) > 0 {
		return r.refuse(&r.File.Errors[0])
	}
	s.Reset()
	r.interpreter = newInterpreter(r.Job)
	r.interpreter.ranWhole = true
	return r.execute(ctx, nil, func() *analysis.File { return r.File })
}

// typedName is the file name of code that was typed at a prompt.
const typedName = "(evaluation)"

// Evaluate runs code that was typed at a prompt.
func (s *Sheet) Evaluate(ctx context.Context, job Job, code string) Report {
	r := &run{Job: job, sheet: s, kind: typedCode, typed: code}
	return r.evaluate(ctx, source.NewFile(typedName, code))
}

// EvaluateSpan runs a part of the text.
func (s *Sheet) EvaluateSpan(ctx context.Context, job Job, span source.Span) Report {
	r := &run{Job: job, sheet: s, kind: selection, span: span}
	if refusal := localOutside(job.File, span); refusal != nil {
		return r.refuse(refusal)
	}
	return r.evaluate(ctx, job.Version.excerpt(span))
}

// Reset drops the interpreter.
func (s *Sheet) Reset() {
	if s.swap(nil) != nil {
		releaseMemory()
	}
}

// Global shows the value of a global, unless a run is in progress.
func (s *Sheet) Global(name string) (shown string, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.idle == nil {
		return "", false
	}
	value, found := s.idle.Global(name)
	return value.String(), found
}

func newInterpreter(job Job) *interpreter {
	return &interpreter{Engine: engine.New(engine.Options{Language: job.File.Language, MaxMemory: job.MaxMemory}), input: job.newInput()}
}

// swap replaces the idle interpreter. A job takes it out while it runs, so that
// no request waits for it.
func (s *Sheet) swap(next *interpreter) (previous *interpreter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	previous, s.idle = s.idle, next
	return previous
}

func (s *Sheet) peek() *interpreter {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.idle
}
