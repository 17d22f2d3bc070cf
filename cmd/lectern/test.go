package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/course/runner"
	"lectern/course/suite"
	"lectern/internal/sourcefile"
)

// failuresShown is how many failures are shown in full. Later ones mostly have the same cause.
const failuresShown = 5

type tester struct {
	runnerFlags
	with, export         string
	watch, failFast, all bool
}

func newTestCommand() *cobra.Command {
	var t tester
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Test your interpreter, or programs against their `expect` comments",
		Long: `Test runs programs and compares what they do with their comments:

  print 1 + 2; // expect: 3
  print -"a";  // expect runtime error: Operand must be a number.

It tests your own interpreter with --with, and otherwise lectern's.
With no path it runs the built-in tests, which follow Crafting Interpreters.`,
		Example:           "  lectern test --with ./clox --chapter 24\n  lectern test --with 'java -jar jlox.jar' --chapter 10 tests\n  lectern test --export tests",
		ValidArgsFunction: completePrograms,
		RunE: func(command *cobra.Command, paths []string) error {
			if t.export == "" {
				return t.run(paths)
			}
			if len(paths) > 0 || command.Flags().NFlag() > 1 {
				return usageErrorf("--export writes all the built-in tests, and takes no path and no other flag")
			}
			return exportSuite(t.export)
		},
	}
	t.addLanguage(command)
	t.addRunner(command)
	flags := command.Flags()
	flags.StringVar(&t.with, "with", "", "test this `command`, to which each test's path is added")
	flags.BoolVar(&t.failFast, "fail-fast", false, "stop at the first failure")
	flags.BoolVar(&t.all, "all", false, fmt.Sprintf("show every failure, and not only the first %d", failuresShown))
	flags.BoolVar(&t.watch, "watch", false, "test again whenever a test or the interpreter changes")
	flags.BoolVar(&t.runner.Update, "update", false, "write the expectations of tests that have none, from lectern's own run")
	flags.StringVar(&t.export, "export", "", "write the built-in tests into this `folder`")
	return command
}

func exportSuite(folder string) error {
	if err := suite.Export(folder); err != nil {
		return err
	}
	return write(os.Stdout, fmt.Sprintf("%d tests are in %s\n", len(suite.Tests()), diag.Harmless(folder)))
}

func (t *tester) run(paths []string) (err error) {
	t.runner.Language, t.runner.Timeout = analysis.LanguageNamed(t.language), time.Duration(t.timeout)
	watched := paths
	switch {
	case slices.Contains(paths, standardInput):
		return usageErrorf("a test is a file, not standard input")
	case t.with != "" && t.runner.Update:
		return usageErrorf("--update records lectern's own run, so it cannot go with --with")
	case len(paths) == 0 && (t.runner.Update || t.watch && t.with == "" || t.runner.Language != nil && !t.runner.Language.InBook):
		return usageErrorf("name a file or a folder, as in `lectern test .`: the built-in tests are of Lox, and never change")
	case len(paths) == 0 && t.enable.set != 0:
		return usageErrorf("the built-in tests are in the book's Lox, so --enable needs a path")
	case t.with != "":
		t.runner.With, err = runner.ParseCommand(t.with)
		if err != nil {
			return usageErrorf("--with: %w", err)
		}
		watched = slices.Concat(paths, filesOf(t.runner.With))
	}
	if t.runner.Update {
		if err := t.refuseOtherLanguages(paths); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if err := sourcefile.Exists(path); err != nil {
			return fmt.Errorf("%w\n%s", err, withoutPath)
		}
	}
	if err := t.junit.prepare(); err != nil {
		return err
	}
	once := func(ctx context.Context) error { return t.runOnce(ctx, paths) }
	if t.watch {
		return watch(watched, once)
	}
	ctx, stop := interruptible()
	defer stop()
	return once(ctx)
}

const withoutPath = "With no path, lectern runs its built-in tests."

// filesOf returns the program of a command, and the files among its arguments.
func filesOf(command []string) (files []string) {
	if program, err := exec.LookPath(command[0]); err == nil {
		files = append(files, program)
	}
	for _, argument := range command[1:] {
		if info, err := os.Stat(argument); err == nil && info.Mode().IsRegular() {
			files = append(files, argument)
		}
	}
	return files
}

func (t *tester) runOnce(ctx context.Context, paths []string) error {
	tests, err := t.load(ctx, paths)
	if err != nil {
		return err
	}
	results, tally, err := t.runAndShow(ctx, tests)
	if ctx.Err() != nil {
		return statusInterrupted
	}
	if err != nil {
		return err
	}
	writeReport := func() error {
		return t.junit.write(func() string {
			var report runner.JUnit
			report.Add("", results)
			return report.Text()
		})
	}
	if len(tests) == 0 {
		fmt.Fprintf(os.Stderr, "lectern: no tests found in %s\n%s\n", diag.Harmless(strings.Join(paths, ", ")), withoutPath)
		return cmp.Or(writeReport(), error(statusFailed))
	}
	if err := write(os.Stdout, t.advice(&tally, len(paths) == 0)+tally.Text(colorsFor(os.Stdout))); err != nil {
		return err
	}
	if err := writeReport(); err != nil {
		return err
	}
	if tally.Passed+tally.Failed == 0 {
		fmt.Fprintln(os.Stderr, "lectern: no test was run, since all were skipped")
	}
	if tally.Failed > 0 || tally.Passed == 0 {
		return statusFailed
	}
	return nil
}

// runAndShow runs tests, and shows the first failures as they come.
func (t *tester) runAndShow(ctx context.Context, tests []*runner.Test) (results []runner.Result, tally runner.Tally, err error) {
	toRun := 0
	for _, test := range tests {
		if test.Skipped == "" {
			toRun++
		}
	}
	colors, bar := colorsFor(os.Stdout), newProgressBar(toRun)
	defer bar.Clear() //nolint:errcheck // see newProgressBar
	for result := range t.runner.Run(ctx, tests) {
		results = append(results, result)
		tally.Add(result)
		if result.Updated || result.Failed() && !t.hasUnshown(&tally) {
			_ = bar.Clear()
			if err := write(os.Stdout, result.Text(colors)); err != nil {
				return nil, tally, err
			}
		}
		if result.Failed() && t.failFast {
			break
		}
		bar.Describe(tally.Score())
		_ = bar.Set(tally.Passed + tally.Failed)
	}
	return results, tally, nil
}

// hasUnshown reports whether there are more failures than are shown. Those of
// --update are all shown, since each has a cause of its own.
func (t *tester) hasUnshown(tally *runner.Tally) bool {
	return tally.Failed > failuresShown && !t.all && !t.runner.Update
}

// advice returns what comes between the failures and the score.
func (t *tester) advice(tally *runner.Tally, isBuiltIn bool) string {
	var text strings.Builder
	if t.hasUnshown(tally) {
		fmt.Fprintf(&text, "%s, which --all shows. In all:\n%s\n", diag.Plural(tally.Failed-failuresShown, "more failure"), tally.ByChapter())
	}
	if tally.Failed > 0 && tally.OnlyWording == tally.Failed {
		text.WriteString("Only the errors' words, lines or statuses differ. If yours are not meant to be the book's, add --lenient.\n")
	}
	switch {
	case !isBuiltIn:
	case t.with == "":
		text.WriteString("This ran the built-in tests on lectern itself. Name your interpreter with --with, or your tests with a path.\n")
	case t.runner.Chapter == 0:
		text.WriteString("These are the tests that the finished jlox and clox share. Add --chapter N for the one that you are writing.\n")
	case tally.Failed > 0:
		text.WriteString("`lectern test --export FOLDER` writes these tests as files.\n")
	}
	return text.String()
}
