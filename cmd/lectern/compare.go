package main

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/course/compare"
	"lectern/course/runner"
	"lectern/internal/sourcefile"
)

// shrinkTime bounds the shrinking, which is slow with an interpreter that hangs or starts slowly.
const shrinkTime = time.Minute

type comparer struct {
	inputFlags
	runner              runner.Runner
	with                string
	searchTime, timeout timeLimit
	seed                uint32
}

func newCompareCommand() *cobra.Command {
	c := comparer{searchTime: timeLimit(10 * time.Second), timeout: timeLimit(10 * time.Second)}
	command := &cobra.Command{
		Use:   "compare --with COMMAND [FILE...]",
		Short: "Find the smallest program on which your interpreter goes wrong",
		Long: `Compare runs programs on your interpreter and on lectern: the files that you name,
or else generated ones. It shrinks the first that they differ on, and prints it as
a test. Standard error says what each did. The exit status is 1 if they differ.`,
		Example:           "  lectern compare --with ./clox --chapter 25\n  lectern compare --with ./clox game.lox > bug.lox",
		ValidArgsFunction: completePrograms,
		RunE: func(command *cobra.Command, paths []string) error {
			flags := command.Flags()
			if len(paths) > 0 && (flags.Changed("seed") || flags.Changed("time")) {
				return usageErrorf("--seed and --time are for generated programs, so they cannot go with files")
			}
			if !flags.Changed("seed") {
				c.seed = rand.Uint32N(1_000_000)
			}
			return c.run(paths)
		},
	}
	c.addLanguage(command)
	flags := command.Flags()
	flags.StringVar(&c.with, "with", "", "your interpreter's `command`, to which each program's path is added")
	flags.Var(&c.runner.Chapter, "chapter", "use only the Lox of this chapter: 4, 6 to 13, 17 to 30")
	flags.Var(&c.searchTime, "time", "how long to try generated programs; 0 is until Ctrl-C")
	flags.Uint32Var(&c.seed, "seed", 0, "generate the programs of this `number`, and not new ones")
	flags.BoolVar(&c.runner.Lenient, "lenient", false, "compare the output and whether there was an error, but not its words or status")
	flags.Var(&c.timeout, "timeout", "take a run that lasts longer for a hang; 0 is no limit")
	return command
}

func (c *comparer) run(paths []string) (err error) {
	c.runner.Language, c.runner.Timeout = analysis.LanguageNamed(c.language), time.Duration(c.timeout)
	switch {
	case c.with == "":
		return usageErrorf("name your interpreter, as in `lectern compare --with ./clox`")
	case len(paths) == 0 && c.runner.Language != nil && !c.runner.Language.InBook:
		return usageErrorf("only Lox is generated: name some files")
	}
	c.runner.With, err = runner.ParseCommand(c.with)
	if err != nil {
		return usageErrorf("--with: %w", err)
	}
	if len(paths) > 0 {
		c.runner.LanguageOf = c.languageOf
	} else if c.enable.set != 0 {
		return usageErrorf("only the book's Lox is generated, so --enable needs some files")
	}
	programs, err := c.readPrograms(paths)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()

	trials := compare.Files(ctx, c.runner, programs)
	if len(paths) == 0 {
		trials = within(time.Duration(c.searchTime), compare.Generated(ctx, c.runner, uint64(c.seed)))
	}
	found, err := c.search(ctx, trials, len(paths) == 0)
	if !found.Differs() {
		return err
	}
	return c.report(ctx, found)
}

func (c *comparer) readPrograms(paths []string) (programs []compare.Program, err error) {
	found, err := c.findPrograms(paths)
	if err != nil {
		return nil, c.refusal(err)
	}
	for _, path := range found {
		stored, err := c.readProgram(path)
		if err != nil {
			return nil, c.refusal(err)
		}
		input, err := sourcefile.Input(path)
		if err != nil {
			return nil, err
		}
		programs = append(programs, compare.Program{File: stored.File, Input: input})
	}
	if len(paths) > 0 && len(programs) == 0 {
		return nil, usageErrorf("there are no programs in %s", paths[0])
	}
	return programs, nil
}

// within stops after the trial that passes a time limit, so that a hang is still found.
func within(limit time.Duration, trials iter.Seq[compare.Trial]) iter.Seq[compare.Trial] {
	return func(yield func(compare.Trial) bool) {
		start := time.Now()
		for trial := range trials {
			if !yield(trial) || limit > 0 && time.Since(start) > limit {
				return
			}
		}
	}
}

// search returns the first trial that differs. If there is none, it says so.
func (c *comparer) search(ctx context.Context, trials iter.Seq[compare.Trial], areGenerated bool) (compare.Trial, error) {
	bar, compared, leftChildren := newProgressBar(-1), 0, false
	bar.Describe("comparing programs")
	defer bar.Clear() //nolint:errcheck // see newProgressBar
	say := func(format string, args ...any) {
		_ = bar.Clear()
		fmt.Fprintln(os.Stderr, diag.Harmless(fmt.Sprintf(format, args...)))
	}
	seed := ""
	if areGenerated {
		seed = fmt.Sprintf(" (--seed %d)", c.seed)
	}
	for trial := range trials {
		if trial.Theirs.LeftChildren && !leftChildren {
			leftChildren = true
			say("The interpreter left processes running, which were ended.")
		}
		switch {
		case ctx.Err() != nil:
		case trial.Differs():
			say("The interpreters differ on %s%s.", trial.File.Name, seed)
			return trial, nil
		case trial.Theirs.Ending == runner.NotRun:
			return trial, fmt.Errorf("--with: %s", trial.Theirs.Reason)
		case trial.Open == "":
			compared++
			_ = bar.Add(1)
		case !areGenerated:
			say("%s is not compared: %s.", trial.File.Name, trial.Open)
		}
	}
	say("No difference in %s%s.", diag.Plural(compared, "program"), seed)
	if ctx.Err() != nil {
		return compare.Trial{}, statusInterrupted
	}
	return compare.Trial{}, nil
}

// report shrinks a difference and shows it. Ctrl-C ends only the shrinking.
func (c *comparer) report(ctx context.Context, found compare.Trial) error {
	shrinking, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	bar := newProgressBar(-1)
	bar.Describe("shrinking")
	smallest := compare.Shrink(shrinking, c.runner, found, func(tokens int) {
		bar.Describe("shrinking: " + diag.Plural(tokens, "token") + " left")
		_ = bar.Add(1)
	})
	_ = bar.Clear()

	test, _, err := c.runner.WriteTest(context.WithoutCancel(ctx), smallest.File, smallest.Ours)
	if err != nil {
		test = smallest.File.Text // which is still of use without its expectations
	}
	if isTerminal(os.Stdout) {
		test = "\n" + diag.HarmlessLines(test)
	}
	if err := write(os.Stdout, test); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "\n%s%s\nOn this program, %s.\n", smallest.Ours.Describe("lectern:"), smallest.Theirs.Describe(diag.Harmless(c.with)+":"), smallest.Difference)
	if smallest.Input != "" {
		fmt.Fprintf(os.Stderr, "Both read the input of %s. Keep a copy of that beside the test, as NAME.in for NAME%s.\n", diag.Harmless(found.File.Name), filepath.Ext(found.File.Name))
	}
	if !c.runner.Lenient && smallest.Ours.HadError() && smallest.Theirs.HadError() && smallest.Theirs.Ending == runner.Exited && smallest.Ours.Stdout == smallest.Theirs.Stdout {
		fmt.Fprintln(os.Stderr, "Only the error differs. If yours are not meant to be the book's, add --lenient.")
	}
	if ctx.Err() != nil {
		return statusInterrupted
	}
	return statusFailed
}
