package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"lectern/course/runner"
	"lectern/course/suite"
)

// runnerFlags are the flags that `test` and `grade` share.
type runnerFlags struct {
	inputFlags
	runner  runner.Runner
	timeout timeLimit
	junit   reportFile
}

func (f *runnerFlags) addRunner(command *cobra.Command) {
	f.timeout, f.junit = timeLimit(10*time.Second), reportFile{flag: "junit", example: "report.xml"}
	flags := command.Flags()
	flags.Var(&f.runner.Chapter, "chapter", "keep the tests that should pass after this chapter: 4, 6 to 13, 17 to 30")
	flags.StringArrayVar(&f.runner.Skip, "skip", nil, "leave out the tests whose path has this text or glob `pattern`; may be repeated")
	flags.BoolVar(&f.runner.Lenient, "lenient", false, "check the output and whether there was an error, but not its words or status")
	flags.Var(&f.timeout, "timeout", "fail a test that takes longer; 0 is no limit")
	flags.StringVar(&f.junit.path, "junit", "", "also write the results to this `file`, as JUnit XML")
}

// load returns the tests that the paths name, or the built-in ones if there are no paths.
func (f *runnerFlags) load(ctx context.Context, paths []string) ([]*runner.Test, error) {
	if len(paths) == 0 {
		return f.runner.LoadTexts(ctx, suite.Tests()), nil
	}
	programs, err := f.findPrograms(paths)
	if err != nil {
		return nil, f.refusal(err)
	}
	f.runner.LanguageOf = f.languageOf
	return f.runner.Load(ctx, programs, paths), nil
}
