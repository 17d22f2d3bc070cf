package worksheet

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/transcript"
	"lectern/interp/engine"
)

const (
	// busyAfter is when a run is first looked at. Most have ended by then.
	busyAfter = 50 * time.Millisecond
	// slowAfter is when a run counts as slow, and how often its hints are then renewed.
	slowAfter = 250 * time.Millisecond
)

// Codes of the ends of a run that are not diagnostics.
const (
	exitCode     diag.Code = "exit"
	inputCode    diag.Code = "input"
	internalCode diag.Code = "internal"
)

type runKind uint8

const (
	wholeText  runKind = iota
	wholeItems         // the items without errors, in a text that has some
	selection
	typedCode // from a prompt, so it has no place in the document
)

// A run is one execution of code, and the telling of it.
type run struct {
	Job
	sheet       *Sheet
	interpreter *interpreter
	kind        runKind
	span        source.Span // of a selection
	typed       string
	isProfiled  bool

	recorder recorder
	// profile is nil until a run that is profiled has ended.
	profile *lineProfile
	// notes are told when the run has ended.
	notes []string
	// functions holds the spans of the document's functions by their text. It is made on demand.
	functions map[string][]source.Span
}

func (r *run) isEvaluation() bool { return r.kind == selection || r.kind == typedCode }

// finishedRemark is the hint of an evaluation that has left no other trace on its line.
const finishedRemark = "✓"

// An ending is what a run shows once it is over.
type ending struct {
	value string
	// printedValue means that the program wrote the value itself, as Kaleidoscope's do.
	printedValue bool
	// remark is a hint for the line of remarkAt.
	remark   string
	remarkAt source.Location
	mark     *diag.Diagnostic
	profile  *lineProfile
}

// refuse ends a run that cannot start. It marks nothing: the code is right where
// it stands, or else its error is marked already.
func (r *run) refuse(d *diag.Diagnostic) Report {
	r.Observer.Tell(Started, r.typed)
	if r.isEvaluation() {
		r.show(ending{remark: d.Message, remarkAt: r.selected()})
	}
	r.Observer.Tell(Failed, diag.WithPlace(d))
	return Report{Error: d}
}

// execute runs some of the document's items, then a last file if there is one.
// It reports on that, and gives the interpreter back to the sheet.
func (r *run) execute(ctx context.Context, items []source.Span, last func() *analysis.File) Report {
	r.Observer.Tell(Started, r.typed)
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	printed := transcript.New(nil)
	stream := printed.Writer(func(text string) { r.Observer.Tell(Printed, text) })
	options := engine.RunOptions{Stdin: r.interpreter.input, Stdout: stream, Stderr: stream, OnOutput: r.recorder.record}

	var outcome engine.Outcome
	var end ending
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer r.recoverAs(&outcome.Err) // which loses the interpreter, as it may be damaged
		// The document may have turned extensions on since its interpreter was made.
		// That fails only for lack of memory, which the run will meet too.
		_ = r.interpreter.Enable(r.File.Language.Enabled)
		outcome = r.runItems(ctx, items, options)
		if outcome.Ending == engine.Finished && last != nil {
			file := last()
			outcome = r.runFile(ctx, file, options)
			end = r.valueOf(file, outcome)
		}
		r.sheet.swap(r.interpreter)
	}()
	r.follow(ended, cancel)
	return r.conclude(ctx, outcome, end, printed.Finish())
}

// runItems passes over an item that has a static error for lack of a broken one.
func (r *run) runItems(ctx context.Context, items []source.Span, options engine.RunOptions) engine.Outcome {
	for _, item := range items {
		outcome := r.runFile(ctx, r.analyze(r.Version.excerpt(item)), options)
		if outcome.Ending != engine.Finished && outcome.Ending != engine.StaticError {
			return outcome
		}
	}
	return engine.Outcome{}
}

func (r *run) analyze(text *source.File) *analysis.File {
	return r.interpreter.Analyze(text, lang.ParseOptions{Interactive: true})
}

func (r *run) runFile(ctx context.Context, file *analysis.File, options engine.RunOptions) engine.Outcome {
	if file.Source.Name != typedName {
		r.interpreter.functions.add(file.Tree)
	}
	if engine.CanProfile && r.isProfiled {
		return r.runProfiled(ctx, file, options)
	}
	return r.interpreter.Run(ctx, file, options)
}

func (r *run) recoverAs(err *error) {
	if p := recover(); p != nil {
		r.Log.Error("panic", "value", p, "stack", string(debug.Stack()))
		*err = fmt.Errorf("a bug in lectern: %v", p)
	}
}

// valueOf returns what an evaluation shows if it has finished.
func (r *run) valueOf(file *analysis.File, outcome engine.Outcome) ending {
	if !r.isEvaluation() || outcome.Ending != engine.Finished {
		return ending{}
	}
	t := file.Tree
	end := ending{value: outcome.Value.String(), remark: finishedRemark, remarkAt: r.selected()}
	if items := t.Children(t.Root); len(items) > 0 {
		end.printedValue = t.Op(items[len(items)-1]) == syntax.Result
	}
	var names []string
	t.Definitions(t.Root, func(n syntax.NodeID) { names = append(names, t.Name(t.Child(n, 0))) })
	if end.value == "" && len(names) > 0 {
		defined := oneLine("defined " + strings.Join(names, ", "))
		end.remark, r.notes = finishedRemark+" "+defined, append(r.notes, defined)
	}
	return end
}

// selected returns the place of a selection, and no place for any other run.
func (r *run) selected() source.Location {
	if r.kind != selection {
		return source.Location{}
	}
	return r.File.Source.At(r.span)
}

// follow shows a run's progress until it ends.
func (r *run) follow(ended <-chan struct{}, cancel func()) {
	lasts := func(d time.Duration) bool {
		select {
		case <-ended:
			return false
		case <-time.After(d):
			return true
		}
	}
	if !lasts(busyAfter) {
		return
	}
	defer r.Observer.Busy()()
	if !lasts(slowAfter - busyAfter) {
		return
	}
	defer r.Observer.Slow(cancel)()
	for running := true; running; running = lasts(slowAfter) {
		r.show(ending{})
	}
}

// conclude shows and tells how a run ended.
func (r *run) conclude(ctx context.Context, outcome engine.Outcome, end ending, output string) Report {
	failure := r.explain(ctx, outcome)
	switch {
	case outcome.Ending == engine.Exited:
		end.remark, end.remarkAt = fmt.Sprintf("exit status %d", outcome.Status), r.placeOrSelection(outcome.ExitAt)
		if failure == nil {
			r.notes = append(r.notes, outcome.Err.Error())
		}
	case failure != nil:
		failure = r.placed(*failure)
		if r.isToBlame(failure, outcome) {
			end.mark = failure
		} else {
			end.remark, end.remarkAt = failure.Message, r.selected()
		}
	}
	end.profile = r.profile
	r.show(end)

	switch {
	case failure != nil:
		r.Observer.Tell(Failed, diag.WithPlace(failure))
	case end.printedValue:
		r.Observer.Tell(Succeeded, "")
	default:
		r.Observer.Tell(Succeeded, end.value)
	}
	for _, note := range r.notes {
		r.Observer.Tell(Note, note)
	}
	return Report{Output: output, Value: end.value, Error: failure}
}

// explain returns what ended a run early, in an editor's terms, or nil.
func (r *run) explain(ctx context.Context, outcome engine.Outcome) *diag.Diagnostic {
	switch {
	case outcome.Ending == engine.Exited && outcome.Status != 0:
		return &diag.Diagnostic{Code: exitCode, Message: outcome.Err.Error()}
	case outcome.Ending == engine.Exited || outcome.Err == nil:
		return nil
	case outcome.Ending == engine.StreamError:
		return &diag.Diagnostic{Code: inputCode, Message: outcome.Err.Error()}
	case len(outcome.Errors) == 0:
		return &diag.Diagnostic{Code: internalCode, Message: outcome.Err.Error()}
	}
	d := outcome.Errors[0]
	switch {
	case d.Code == diag.Timeout:
		d.Message += fmt.Sprintf(" of %v", r.Timeout)
		d.Help += " with the setting `lectern.timeout`"
	case d.Code == diag.OutOfMemory:
		d.Help += " with the setting `lectern.maxMemory`"
	case d.Code == diag.Interrupted && errors.Is(context.Cause(ctx), ErrSuperseded):
		return &diag.Diagnostic{Code: d.Code, Message: ErrSuperseded.Error()}
	}
	return &d
}

// isToBlame reports whether the code at an error's place is wrong where it stands.
// Cut out of the document, right code can fail to parse or lack a name.
func (r *run) isToBlame(failure *diag.Diagnostic, outcome engine.Outcome) bool {
	if failure.File == nil || outcome.Ending == engine.StaticError {
		return false
	}
	if r.kind == wholeText || failure.Code != diag.UnboundName {
		return true
	}
	t, names, undefined := r.File.Tree, r.File.Names, false
	t.Walk(t.Root, func(n syntax.NodeID) bool {
		undefined = undefined || failure.Span.Covers(t.Span(n)) && names.IsUndefined(names.Of[n])
		return t.Span(n).Start < failure.Span.End && failure.Span.Start < t.Span(n).End
	})
	return undefined
}
