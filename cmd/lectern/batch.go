package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/parallel"
	"lectern/internal/sourcefile"
)

// A fileResult is what a command has to say of one file.
type fileResult struct {
	stdout, stderr string
	status         exitStatus
	// rewrite, if any, changes the file. It is called before anything is said.
	rewrite func() error
}

func failed(err error) fileResult { return fileResult{stderr: complaint(err), status: statusIO} }

// eachProgram reads the programs that the paths name and works on them in
// parallel. Their results are printed in order, and one failure does not stop
// the rest. It returns the highest status, or a *diag.Diagnostic for a mistake in the settings.
func (f *inputFlags) eachProgram(paths []string, work func(path string, file *sourcefile.File) fileResult, refuse func([]diag.Diagnostic) fileResult) error {
	ctx := exitOnInterrupt()
	programs, err := f.findPrograms(paths)
	if err != nil {
		return err
	}
	if len(programs) == 0 {
		fmt.Fprintf(os.Stderr, "lectern: there are no programs in %s\n", diag.Harmless(either(paths)))
	}
	results := parallel.Map(ctx, programs, func(_ context.Context, path string) fileResult {
		file, err := f.readProgram(path)
		if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
			return refuse([]diag.Diagnostic{*d})
		}
		if err != nil {
			return failed(err)
		}
		return work(path, file)
	})
	var highest exitStatus
	for result := range results {
		if result.rewrite != nil {
			if err := result.rewrite(); err != nil {
				result = failed(err)
			}
		}
		if err := write(os.Stdout, result.stdout); err != nil {
			return err
		}
		fmt.Fprint(os.Stderr, result.stderr)
		highest = max(highest, result.status)
	}
	if ctx.Err() != nil {
		return statusInterrupted
	}
	return highest.orNil()
}

// mayRewrite returns an error unless --lang or the extension says which language a file is in.
func (f *inputFlags) mayRewrite(path string) error {
	if f.language != "" {
		return nil
	}
	return analysis.MayRewrite(path, sourcefile.RealPath(path))
}

// refuseOtherLanguages keeps --lang from rewriting the programs of another
// language that a folder also holds: most Lox can be read, and ruined, as crisp.
func (f *inputFlags) refuseOtherLanguages(paths []string) error {
	if f.language == "" {
		return nil
	}
	for _, path := range sourcefile.Find(paths, analysis.IsProgram) {
		if own, _ := analysis.LanguageOf(path); own.Name != f.language && !slices.Contains(paths, path) {
			return usageErrorf("%s is %s; leave out --lang, or name the files to rewrite as %s", path, own.Title, analysis.LanguageNamed(f.language).Title)
		}
	}
	return nil
}
