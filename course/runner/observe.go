package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// An Ending says how a run ended.
type Ending uint8

// The endings.
const (
	Exited  Ending = iota // by itself, with any status
	Crashed               // by a signal or an exception
	Hung                  // it was stopped at the time limit
	Flooded               // it was stopped at the limit on output
	NotRun                // it did not start, or was cancelled
)

// An Observation is what an interpreter did with a text.
type Observation struct {
	// Stdout is the output without what clox's debugging switches print.
	Stdout, Stderr string
	Status         int
	Ending         Ending
	// Reason says in words why the run did not come to its own end, if it did not.
	Reason string
	// Listing is what DEBUG_PRINT_CODE printed, if the interpreter has that on.
	Listing string
	// LeftChildren means that the interpreter exited with processes still running.
	LeftChildren bool

	// hasTrace means that DEBUG_TRACE_EXECUTION is on.
	hasTrace bool
	// path is that of the text, as the interpreter was given it.
	path string
	// memory is the peak of another interpreter's resident memory, in bytes, or 0 if that is not known.
	memory int64
	// The rest is known only of lectern's own VM: the static errors or the run-time
	// error, and for each line of output the line of the program that ended it.
	errors    []diag.Diagnostic
	printedOn []int
}

// HadError reports whether the run ended with an error, in whatever words.
func (o Observation) HadError() bool { return o.Status != 0 || strings.TrimSpace(o.Stderr) != "" }

// Observe runs a text, which need not be on disk, with a standard input. Another
// interpreter gets it in a temporary file. Lectern's own VM does what the book's
// interpreter of the runner's chapter would, and words its errors as that does.
func (r Runner) Observe(ctx context.Context, file *source.File, input string) Observation {
	if r.With != nil { // which needs no analysis
		return r.observe(ctx, &Test{Path: file.Name, file: &analysis.File{Language: r.LanguageFor(file), Source: file}, input: input})
	}
	return r.observe(ctx, r.newProgram(file, input))
}

// ObserveOwn is [Runner.Observe] with lectern as the interpreter.
func (r Runner) ObserveOwn(ctx context.Context, file *source.File, input string) Observation {
	r.With = nil
	return r.Observe(ctx, file, input)
}

// newProgram returns a test that pays no heed to the comments in its text.
func (r Runner) newProgram(file *source.File, input string) *Test {
	t := &Test{Path: file.Name, file: analysis.Analyze(r.LanguageFor(file), file, lang.ParseOptions{Book: true}), input: input}
	t.become(t.kindAfter(r.Chapter))
	return t
}

// How much more than its own size and its input's a text may write to a stream.
// A test with expectations holds all of its output, so its flood can be stopped sooner.
const (
	outputAllowance   = 4 << 20
	expectedAllowance = 64 << 10
)

var errFlooded = errors.New("it wrote far more output than expected, and was stopped")

// A hangError holds the time limit that a run was stopped at.
type hangError time.Duration

func (e hangError) Error() string {
	return fmt.Sprintf("it was still running after %v, and was stopped", time.Duration(e))
}

func withTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, timeout, hangError(timeout))
}

// observe runs a test under the limits on time and output.
func (r Runner) observe(ctx context.Context, t *Test) Observation {
	ctx, cancel := withTimeout(ctx, r.Timeout)
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	size := len(t.file.Source.Text) + len(t.input)
	limit := size + outputAllowance
	stdout, stderr := &capture{head{limit: limit}, stop}, &capture{head{limit: limit}, stop}
	if !t.want.isEmpty() {
		stdout.limit = size + expectedAllowance
	}
	var got Observation
	switch {
	case r.With == nil:
		got = r.runHere(ctx, t, stdout, stderr)
	case t.file.Language.InBook && !mayPrintInstructions(t.file.Source.Text+t.input):
		filter := newListingFilter(stdout, limit)
		got = r.runOther(ctx, t, filter, stderr)
		got.Listing, got.hasTrace = filter.finish(), filter.hasTrace
	default:
		got = r.runOther(ctx, t, stdout, stderr)
	}
	got.Stdout, got.Stderr = stdout.text.String(), stderr.text.String()

	if cause := context.Cause(ctx); cause != nil {
		got.Ending, got.Reason, got.LeftChildren = NotRun, cause.Error(), false
		if errors.Is(cause, errFlooded) {
			got.Ending = Flooded
		} else if errors.As(cause, new(hangError)) {
			got.Ending = Hung
		}
	}
	return got
}

// runOther runs another interpreter on a test's own file if it may, and else on a copy.
func (r Runner) runOther(ctx context.Context, t *Test, stdout, stderr io.Writer) Observation {
	path := t.Path
	if t.stored == nil || r.HideAnswers {
		folder, err := os.MkdirTemp("", "lectern-")
		if err == nil {
			defer os.RemoveAll(folder)
			path, err = r.writeCopy(t, folder)
		}
		if err != nil {
			return Observation{Ending: NotRun, Reason: fmt.Sprintf("cannot write a copy for the interpreter: %v", err)}
		}
	} else if strings.HasPrefix(path, "-") {
		path = "." + string(filepath.Separator) + path // or it would be taken for a flag
	}
	process := exec.CommandContext(ctx, r.With[0], slices.Concat(r.With[1:], []string{path})...)
	if r.Folder != "" {
		process.Dir, process.Env = r.Folder, environmentIn(r.Folder)
	}
	if t.input != "" {
		process.Stdin = strings.NewReader(t.input)
	}
	got := runProcess(process, stdout, stderr)
	got.path = path
	return got
}

// writeCopy writes a test into an empty folder, under a name that says nothing of it.
func (r Runner) writeCopy(t *Test, folder string) (path string, err error) {
	path, err = filepath.Abs(filepath.Join(folder, "test"+t.file.Language.FileExtensions[0]))
	if err != nil {
		return "", err
	}
	if !r.HideAnswers {
		return path, os.WriteFile(path, []byte(t.file.Source.Text), 0o600)
	}
	// A teacher may run the interpreter as another user, which must be able to read the copy.
	err = os.WriteFile(path, []byte(t.want.blanked(t.file.Source.Text)), 0o600)
	return path, errors.Join(err, os.Chmod(path, 0o644), os.Chmod(folder, 0o755))
}

// A head keeps the start of what is written to a stream.
type head struct {
	text  strings.Builder
	limit int
}

func (h *head) Write(data []byte) (int, error) {
	h.text.Write(data[:min(len(data), h.limit-h.text.Len())])
	return len(data), nil
}

// A capture is a head that stops the run at its limit.
type capture struct {
	head
	stop context.CancelCauseFunc
}

func (c *capture) Write(data []byte) (int, error) {
	isFull := c.text.Len()+len(data) > c.limit
	_, _ = c.head.Write(data) // which cannot fail
	if isFull {
		c.stop(errFlooded)
		return 0, errFlooded
	}
	return len(data), nil
}
