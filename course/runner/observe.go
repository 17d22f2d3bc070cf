package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// An observation is what an interpreter did with a test.
type observation struct {
	// path is that of the test, as the interpreter was given it.
	path           string
	stdout, stderr string
	status         int
	// errors are the static errors or the run-time error, from lectern's own VM only.
	errors []diag.Diagnostic
	// cutShort says why the run did not come to its own end, if it did not.
	cutShort string
}

// An outputHook is told of each piece of output, with the code that wrote it.
type outputHook func(at source.Location, text []byte)

// outputAllowance is how much more than its own size a test may write to a stream.
const outputAllowance = 4 << 20

// observe runs a test under the limits on time and output.
func (r Runner) observe(ctx context.Context, t *test, onOutput outputHook) observation {
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.Timeout, fmt.Errorf("it was still running after %v, and was stopped", r.Timeout))
		defer cancel()
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	limit := len(t.Source.Text) + outputAllowance
	stdout, stderr := &capture{limit: limit, stop: stop}, &capture{limit: limit, stop: stop}
	var got observation
	if r.With != nil {
		got = runProcess(ctx, r.With, t.Source.Name, stdout, stderr)
	} else {
		got = runHere(ctx, t, stdout, stderr, onOutput)
	}
	got.path, got.stdout, got.stderr = t.Source.Name, stdout.text.String(), stderr.text.String()
	if ctx.Err() != nil {
		got.cutShort = context.Cause(ctx).Error()
	}
	return got
}

// A capture keeps what is written to a stream, and stops the run at a limit.
type capture struct {
	text  strings.Builder
	limit int
	stop  context.CancelCauseFunc
}

func (c *capture) Write(data []byte) (int, error) {
	if c.text.Len()+len(data) > c.limit {
		err := errors.New("it wrote far more output than expected, and was stopped")
		c.stop(err)
		return 0, err
	}
	return c.text.Write(data)
}
