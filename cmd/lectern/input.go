package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/parallel"
	"lectern/internal/sourcefile"
)

// standardInput is the path that means standard input.
const standardInput = "-"

func readProgram(path string) (*sourcefile.File, error) {
	if path == standardInput {
		return sourcefile.ReadFrom("<stdin>", os.Stdin)
	}
	return sourcefile.Read(path)
}

// An outcome is what a command has to say of one file.
type outcome struct {
	stdout, stderr string
	status         exitStatus
	// rewrite, if any, changes the file. It is called before anything is said.
	rewrite func() error
}

// eachProgram reads the programs that the paths name and works on them in
// parallel. Their outcomes are printed in order, and one failure does not stop
// the rest. It returns the gravest status.
func eachProgram(paths []string, work func(path string, file *sourcefile.File) outcome, refuse func([]diag.Diagnostic) outcome) error {
	programs := sourcefile.Find(paths)
	if len(programs) == 0 {
		fmt.Fprintf(os.Stderr, "lectern: there are no programs in %s\n", diag.Harmless(either(paths)))
	}
	var gravest exitStatus
	for o := range parallel.Map(context.Background(), programs, func(_ context.Context, path string) outcome {
		file, err := readProgram(path)
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
			return refuse([]diag.Diagnostic{*d})
		} else if err != nil {
			return failed(err)
		}
		return work(path, file)
	}) {
		if o.rewrite != nil {
			if err := uninterrupted(o.rewrite); errors.Is(err, statusInterrupted) {
				return err
			} else if err != nil {
				o = failed(err)
			}
		}
		if err := write(os.Stdout, o.stdout); err != nil {
			return err
		}
		fmt.Fprint(os.Stderr, o.stderr)
		gravest = max(gravest, o.status)
	}
	return gravest.orNil()
}

// refuseOtherLanguages keeps --lang from rewriting the programs of another
// language that a folder also holds: most Lox can be read, and ruined, as crisp.
func (f *inputFlags) refuseOtherLanguages(paths []string) error {
	if f.language == "" {
		return nil
	}
	for _, path := range sourcefile.Find(paths) {
		if own, _ := analysis.LanguageOf(path); own.Name != f.language && !slices.Contains(paths, path) {
			return usageErrorf("%s is %s; leave out --lang, or name the files to rewrite as %s", path, own.Title, f.languageOf(path).Title)
		}
	}
	return nil
}

func failed(err error) outcome { return outcome{stderr: complaint(err), status: statusIO} }

// write writes nothing for empty text, which a full device would refuse too.
func write(w io.Writer, text string) error {
	if text == "" {
		return nil
	}
	_, err := io.WriteString(w, text)
	return err
}

// staticErrors prints the errors that keep a command from its work.
func (f *inputFlags) staticErrors(list []diag.Diagnostic) error {
	fmt.Fprint(os.Stderr, f.renderer(os.Stderr).RenderAll(list))
	return statusStatic
}

// refusal prints an error as a static one if it is a diagnostic, and returns any other.
func (f *inputFlags) refusal(err error) error {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return f.staticErrors([]diag.Diagnostic{*d})
	}
	return err
}

// readProgramUntil is readProgram for a command that has taken over Ctrl-C, which
// must also end a wait for a terminal or a pipe.
func readProgramUntil(ctx context.Context, path string) (*sourcefile.File, error) {
	var file *sourcefile.File
	done := make(chan error, 1)
	go func() {
		var err error
		file, err = readProgram(path)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, statusInterrupted
	case err := <-done:
		return file, err
	}
}
