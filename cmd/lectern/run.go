package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/spf13/cobra"

	"lectern/internal/coalesce"
	"lectern/internal/feed"
	"lectern/interp/engine"
	"lectern/interp/native"
	"lectern/interp/repl"
)

// outputDelay is how long a program's output may wait in the buffer: too short to be seen.
const outputDelay = 10 * time.Millisecond

// A program is a file to run and its flags, for `lectern run FILE` and `lectern FILE`.
type program struct {
	replFlags
	timeout      timeLimit
	watch, trace bool
	profiling    profileFlags
	// listsMachineCode is for `lectern show asm --run`.
	listsMachineCode bool

	// keyboard outlasts a run, so that the next one gets what that has not read.
	keyboard *feed.Feed
}

func newRunCommand() *cobra.Command {
	var r program
	command := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a program",
		Long: `Run runs a program; - reads it from standard input. The exit status is 65
after a static error, when nothing has run, and 70 after a run-time error.`,
		Example: "  lectern run greet.lox\n  lectern run --watch --timeout 5s greet.lox\n  lectern run --profile slow.lox",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one file to run, or - for standard input")
			}
			return nil
		},
		ValidArgsFunction: completePrograms,
		RunE:              func(_ *cobra.Command, args []string) error { return r.run(args[0]) },
	}
	r.addFlags(command)
	return command
}

func (r *program) addFlags(command *cobra.Command) {
	r.add(command)
	flags := command.Flags()
	flags.BoolVar(&r.watch, "watch", false, "run again whenever the file is saved")
	flags.Var(&r.timeout, "timeout", "stop the program after this long, such as 5s (default: never)")
	flags.Var(&r.maxMemory, "max-memory", "stop the program if it needs more, such as 256MiB (default 2GiB)")
	flags.BoolVar(&r.trace, "trace", false, "write each instruction to standard error as it runs")
	r.profiling.add(command)
}

// startREPL is `lectern` without a file.
func (r *program) startREPL(command *cobra.Command) error {
	for _, name := range []string{"watch", "timeout", "trace", "profile", "profile-out"} {
		if command.Flags().Changed(name) {
			return usageErrorf("--%s needs a file to run", name)
		}
	}
	return r.start("")
}

func (r *program) run(path string) error {
	prepareHeap(path)
	if err := r.profiling.check(path); err != nil {
		return err
	}
	r.keyboard = feed.New(os.Stdin)
	once := func(ctx context.Context) error { return r.runOnce(ctx, path) }
	if r.watch {
		return watch([]string{path}, once)
	}
	ctx, stop := interruptible()
	defer stop()
	return once(ctx)
}

func (r *program) runOnce(ctx context.Context, path string) error {
	stored, err := r.readProgramUntil(ctx, path)
	if err != nil {
		return r.refusal(err)
	}
	untimed := ctx
	ctx, abort := context.WithCancel(ctx)
	defer abort()
	if r.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(r.timeout))
		defer cancel()
	}
	out := coalesce.New(outputDelay)
	options := engine.RunOptions{Stdout: out.Writer(os.Stdout), Stderr: out.Writer(os.Stderr)}
	settings := engine.Options{Language: r.languageOf(path), MaxMemory: int64(r.maxMemory), OneFile: true}
	if r.trace {
		settings.Trace = options.Stderr
	}
	e := engine.New(settings)
	options.Stdin = bufio.NewReader(unprofiled(e, r.keyboard.Reader(ctx, math.MaxInt, out.Flush)))
	if r.listsMachineCode {
		if e.Native == nil {
			return usageErrorf("nothing is compiled to machine code here: this system has no such tier, or %s is off", native.Variable)
		}
		e.Native.Listing, options.Stdout = options.Stdout, options.Stderr
	}

	var aborted error // by the user, at a breakpoint
	if atTerminal() {
		options.OnBreakpoint = func(engine.Pause) {
			aborted = r.inSession(e, r.keyboard, out, func(session *repl.Session) error { return session.Pause(untimed) })
			if aborted != nil {
				abort()
			}
		}
	}
	outcome, profile := r.profiling.run(ctx, e, e.Analyze(stored.File, r.parseOptions()), options)
	if aborted != nil {
		return sessionEnding(aborted)
	}
	flushError := out.Flush()
	ending := cmp.Or(flushError, r.conclude(ctx, outcome))
	if profile == nil || errors.Is(context.Cause(ctx), errChanged) {
		return ending
	}
	if err := r.profiling.report(profile); err != nil {
		fmt.Fprint(os.Stderr, complaint(err))
		return cmp.Or[error](ending, statusIO)
	}
	return ending
}

// conclude prints the errors of a run, and returns the command's result.
func (r *program) conclude(ctx context.Context, outcome engine.Outcome) error {
	switch {
	case outcome.Ending == engine.StreamError:
		return outcome.Err
	case outcome.Ending == engine.StaticError:
		return r.staticErrors(outcome.Errors)
	case len(outcome.Errors) > 0 && !errors.Is(context.Cause(ctx), errChanged):
		fmt.Fprint(os.Stderr, r.renderer(os.Stderr).Render(&outcome.Errors[0]))
	}
	return exitStatus(outcome.Status).orNil()
}
