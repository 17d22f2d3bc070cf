package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"lectern/course/grade"
	"lectern/course/runner"
	"lectern/internal/sourcefile"
)

type grading struct {
	runnerFlags
	grader          grade.Grader
	tests           []string
	buildTimeout    timeLimit
	csv, gradescope reportFile
}

func newGradeCommand() *cobra.Command {
	g := grading{
		buildTimeout: timeLimit(2 * time.Minute),
		csv:          reportFile{flag: "csv", example: "marks.csv"},
		gradescope:   reportFile{flag: "gradescope", example: "results.json"},
	}
	command := &cobra.Command{
		Use:   "grade --with COMMAND DIR...",
		Short: "Mark the interpreters of a class",
		Long: `Grade runs a command in each submission's folder, on the built-in tests or your
own, and prints the points by chapter. The interpreter gets each test without
its expectations.

Students' code runs with your rights: it can read, change and send whatever
you can. Use a container, or a user account that has nothing to lose.`,
		Example: "  lectern grade --build make --with ./clox --chapter 24 --csv marks.csv submissions/*",
		Args: func(_ *cobra.Command, folders []string) error {
			if len(folders) == 0 {
				return errors.New("name the submissions' folders, as in `lectern grade --with ./clox submissions/*`")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, folders []string) error { return g.run(folders) },
	}
	g.addRunner(command)
	flags := command.Flags()
	flags.StringVar(&g.grader.With, "with", "", "run this `command` in each folder, with each test's path added")
	flags.StringVar(&g.grader.Build, "build", "", "first have the shell run this `command` in each folder")
	flags.Var(&g.buildTimeout, "build-timeout", "fail a build that takes longer; 0 is no limit")
	flags.StringArrayVar(&g.tests, "tests", nil, "use the tests at this `path`, not the built-in ones; may be repeated")
	flags.StringVar(&g.csv.path, "csv", "", "also write the marks to this `file`, for a spreadsheet")
	flags.StringVar(&g.gradescope.path, "gradescope", "", "also write one submission's results to this `file`, for Gradescope")
	return command
}

func (g *grading) run(folders []string) error {
	if err := g.checkFlags(folders); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	rubric, err := g.loadRubric(ctx, folders)
	if err != nil {
		return err
	}
	bar := newProgressBar(len(folders) * len(rubric.Tests))
	g.grader.Rubric, g.grader.Runner, g.grader.BuildTimeout = rubric, g.runner, time.Duration(g.buildTimeout)
	g.grader.Progress = func(tests int) { _ = bar.Add(tests) }
	marks := slices.Collect(g.grader.Grade(ctx, folders))
	_ = bar.Clear()
	if ctx.Err() != nil {
		return statusInterrupted
	}
	// The marks took long to get, so one of these that fails does not keep back the others.
	return errors.Join(
		g.csv.write(func() string { return rubric.CSV(marks) }),
		g.gradescope.write(func() string { return rubric.Gradescope(marks[0], len(g.tests) == 0) }),
		g.junit.write(func() string { return junitOf(marks) }),
		write(os.Stdout, rubric.Table(marks, colorsFor(os.Stdout))),
	)
}

func (g *grading) checkFlags(folders []string) (err error) {
	switch {
	case g.grader.With == "":
		return usageErrorf("name the interpreter's command, as in `--with ./clox`")
	case g.gradescope.path != "" && len(folders) > 1:
		return usageErrorf("--gradescope writes the results of one submission, and %d are named", len(folders))
	case slices.Contains(g.tests, standardInput):
		return usageErrorf("a test is a file, not standard input")
	}
	g.runner.With, err = runner.SplitCommand(g.grader.With)
	if err != nil {
		return usageErrorf("--with: %w", err)
	}
	g.runner.Timeout = time.Duration(g.timeout)
	for _, path := range g.tests {
		if err := sourcefile.Exists(path); err != nil {
			return err
		}
	}
	seen := map[string]bool{}
	for _, report := range []reportFile{g.csv, g.gradescope, g.junit} {
		if path := filepath.Clean(report.path); report.path != "" && seen[path] {
			return usageErrorf("two reports would be written to %s", report.path)
		}
		seen[filepath.Clean(report.path)] = true
	}
	return cmp.Or(g.csv.prepare(), g.gradescope.prepare(), g.junit.prepare())
}

// loadRubric reads all the tests before any submission has had a chance to change them.
// Their settings are those above the tests, so never a student's.
func (g *grading) loadRubric(ctx context.Context, folders []string) (*grade.Rubric, error) {
	tests, err := g.load(ctx, g.tests)
	if err != nil {
		return nil, err
	}
	rubric, err := grade.NewRubric(tests)
	if ctx.Err() != nil {
		return nil, statusInterrupted
	}
	if err == nil && len(g.tests) > 0 {
		err = grade.CheckHidden(rubric.Tests, folders)
	}
	if err != nil {
		return nil, usageError{err}
	}
	return rubric, nil
}

func junitOf(marks []grade.Mark) string {
	var report runner.JUnit
	for _, mark := range marks {
		report.Add(mark.Submission+": ", mark.Results)
	}
	return report.Text()
}
