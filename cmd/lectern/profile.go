package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/internal/feed"
	"lectern/internal/sourcefile"
	"lectern/interp/engine"
	"lectern/interp/profile"
)

// profileFlags say whether a run is profiled, and where to.
type profileFlags struct {
	wantsTable bool
	file       reportFile
}

func (p *profileFlags) add(command *cobra.Command) {
	p.file = reportFile{flag: "profile-out", example: "time.pprof"}
	command.Flags().BoolVar(&p.wantsTable, "profile", false, "end with a table of the time by function and by line, on standard error")
	command.Flags().StringVar(&p.file.path, p.file.flag, "", "as --profile, and also write the profile to this `file`, for go tool pprof")
}

// check refuses a file that could not be written after the run, or that is the program under any name.
func (p *profileFlags) check(program string) error {
	if p.file.path == "" {
		return nil
	}
	if err := p.file.checkName(); err != nil {
		return err
	}
	if isProgramFile(p.file.path, program) {
		return p.file.wouldOverwrite()
	}
	return p.file.checkWritable()
}

func isProgramFile(path, program string) bool {
	stored, err := os.Stat(program)
	if program == standardInput {
		stored, err = os.Stdin.Stat()
	}
	if err != nil {
		return false
	}
	other, err := os.Stat(path)
	return err == nil && other.Mode().IsRegular() && os.SameFile(stored, other)
}

// run runs a file. The profile is nil unless one was asked for, and something ran.
func (p *profileFlags) run(ctx context.Context, e *engine.Engine, file *analysis.File, options engine.RunOptions) (engine.Outcome, *profile.Profile) {
	if p.wantsTable || p.file.path != "" {
		return e.Profile(ctx, file, options)
	}
	return e.Run(ctx, file, options), nil
}

// report prints a profile's table, and writes its file.
func (p *profileFlags) report(result *profile.Profile) error {
	fmt.Fprint(os.Stderr, "\n", result.Table(colorsFor(os.Stderr)))
	return p.file.write(func() string { return string(result.Pprof(sourcefile.RealPath(result.File.Name))) })
}

// unprofiled keeps the waits for some input out of an engine's profile.
func unprofiled(e *engine.Engine, input io.Reader) io.Reader {
	return feed.ReaderFunc(func(data []byte) (n int, err error) {
		e.Waiting(func() { n, err = input.Read(data) })
		return n, err
	})
}
