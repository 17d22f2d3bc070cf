package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/course/runner"
	"lectern/internal/sourcefile"
)

const whereTheSuiteIs = `The tests of Crafting Interpreters are in its repository:
  git clone --depth 1 https://github.com/munificent/craftinginterpreters
  lectern test craftinginterpreters/test`

type tester struct {
	inputFlags
	runner      runner.Runner
	with, junit string
	timeout     timeLimit
	watch       bool
}

func newTestCommand() *cobra.Command {
	t := tester{timeout: timeLimit(10 * time.Second)}
	command := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run programs against their `expect` comments",
		Long: `Test runs programs and compares what they do with their comments:

  print 1 + 2; // expect: 3
  print -"a";  // expect runtime error: Operand must be a number.

It tests lectern itself, or your own interpreter with --with.

` + whereTheSuiteIs,
		Example:           "  lectern test tests\n  lectern test --with ./clox --chapter 24 craftinginterpreters/test",
		Args:              needsPaths,
		ValidArgsFunction: completePrograms,
		RunE:              func(_ *cobra.Command, paths []string) error { return t.run(paths) },
	}
	t.addLanguage(command)
	flags := command.Flags()
	flags.StringVar(&t.with, "with", "", "test this `command`, to which each test's path is added")
	flags.Var(&t.runner.Chapter, "chapter", "keep the tests that should pass after this chapter: 4, 6 to 13, 17 to 30")
	flags.StringArrayVar(&t.runner.Skip, "skip", nil, "leave out the tests whose path has this text or glob `pattern`; may be repeated")
	flags.Var(&t.timeout, "timeout", "fail a test that takes longer; 0 is no limit")
	flags.BoolVar(&t.watch, "watch", false, "test again whenever a test or the interpreter changes")
	flags.StringVar(&t.junit, "junit", "", "also write the results to this `file`, as JUnit XML")
	flags.BoolVar(&t.runner.Update, "update", false, "write the expectations of tests that have none, from lectern's own run")
	return command
}

func (t *tester) run(paths []string) (err error) {
	t.runner.Language, t.runner.Timeout = analysis.LanguageNamed(t.language), time.Duration(t.timeout)
	watched := paths
	switch {
	case slices.Contains(paths, standardInput):
		return usageErrorf("a test is a file, not standard input")
	case analysis.IsProgram(t.junit): // as in `--junit *.lox`
		return usageErrorf("--junit would write over %s; name a file for the report, as in `--junit report.xml`", t.junit)
	case t.with != "" && t.runner.Update:
		return usageErrorf("--update records lectern's own run, so it cannot go with --with")
	case t.with != "":
		if t.runner.With, err = runner.ParseCommand(t.with); err != nil {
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
			return fmt.Errorf("%w\n%s", err, whereTheSuiteIs)
		}
	}
	if err := t.prepareReport(); err != nil {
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
	count, results := t.runner.Run(ctx, paths)
	if count == 0 {
		fmt.Fprintf(os.Stderr, "lectern: no tests found in %s\n%s\n", diag.Harmless(strings.Join(paths, ", ")), whereTheSuiteIs)
		return cmp.Or(t.writeReport(nil), error(statusFailed))
	}
	var tally runner.Tally
	var all []runner.Result
	colors, bar := colorsFor(os.Stdout), newProgressBar(count)
	for result := range results {
		all = append(all, result)
		tally.Add(result)
		if text := result.Text(colors); text != "" {
			_ = bar.Clear()
			if err := write(os.Stdout, text); err != nil {
				return err
			}
		}
		bar.Describe(tally.Score())
		_ = bar.Add(1)
	}
	_ = bar.Clear()
	if ctx.Err() != nil {
		return statusInterrupted
	}
	if err := write(os.Stdout, tally.Text(colors)); err != nil {
		return err
	}
	if err := t.writeReport(all); err != nil {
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

// prepareReport makes the folder of --junit, so that a path that cannot work fails before the tests run.
func (t *tester) prepareReport() error {
	if t.junit == "" {
		return nil
	}
	if info, err := os.Stat(t.junit); err == nil && info.IsDir() || os.IsPathSeparator(t.junit[len(t.junit)-1]) {
		return usageErrorf("%s is a folder; name a file for the report, as in `--junit %s`", t.junit, filepath.Join(t.junit, "report.xml"))
	}
	return os.MkdirAll(filepath.Dir(t.junit), 0o777)
}

func (t *tester) writeReport(results []runner.Result) error {
	if t.junit == "" {
		return nil
	}
	report, err := runner.JUnit(results)
	if err != nil {
		return err
	}
	// With --watch, a `make clean` may have removed the folder since.
	if err := t.prepareReport(); err != nil {
		return err
	}
	return os.WriteFile(t.junit, report, 0o666)
}

// newProgressBar returns a bar that draws on standard error, if that is a
// terminal. A failure to draw is of no consequence.
func newProgressBar(total int) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionThrottle(30*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}
