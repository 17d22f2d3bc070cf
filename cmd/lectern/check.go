package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
)

type checker struct {
	inputFlags
	fix bool

	mutex            sync.Mutex
	errors, warnings int
	fixable          int
}

func newCheckCommand() *cobra.Command {
	var c checker
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report errors and warnings without running anything",
		Long: `Check reports the errors and warnings of programs, on standard output.
A folder stands for the programs below it, and - for standard input.
The exit status is 65 if there is an error, and 0 if there are only warnings.`,
		Example:           "  lectern check .\n  lectern check --fix greet.lox",
		Args:              needsPaths,
		ValidArgsFunction: completePrograms,
		RunE:              func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	c.add(command)
	command.Flags().BoolVar(&c.fix, "fix", false, "apply the fixes that are safe, and report what is left")
	return command
}

func (c *checker) run(paths []string) error {
	if c.fix && slices.Contains(paths, standardInput) {
		return usageErrorf("--fix rewrites files, so it cannot take standard input")
	}
	if c.fix {
		if err := c.refuseOtherLanguages(paths); err != nil {
			return err
		}
	}
	err := c.eachProgram(paths, c.check, c.describe)
	if mistake, ok := errors.AsType[*diag.Diagnostic](err); ok {
		result := c.describe([]diag.Diagnostic{*mistake})
		err = cmp.Or[error](write(os.Stdout, result.stdout), result.status)
	}
	if c.format == diag.Pretty && c.errors+c.warnings > 0 {
		if err := write(os.Stdout, c.summary()); err != nil {
			return err
		}
	}
	return err
}

func (c *checker) check(path string, stored *sourcefile.File) fileResult {
	language, fixed, fixes := c.languageOf(path), stored.File, 0
	if c.fix {
		fixed, fixes = analysis.Fix(language, stored.File)
	}
	resultOf := func(file *source.File) fileResult {
		return c.describe(analysis.Analyze(language, file, c.parseOptions()).VerifiedDiagnostics())
	}
	if fixes == 0 {
		return resultOf(stored.File)
	}
	if err := c.mayRewrite(path); err != nil {
		result := resultOf(stored.File)
		result.stderr, result.status = complaint(err), max(result.status, statusUsage)
		return result
	}
	result := resultOf(fixed)
	result.rewrite = func() error { return stored.Replace(fixed.Text) }
	result.stderr = fmt.Sprintf("%s: fixed %s\n", diag.Harmless(path), diag.Plural(fixes, "problem"))
	return result
}

// describe renders and counts the diagnostics of one file.
func (c *checker) describe(list []diag.Diagnostic) fileResult {
	result := fileResult{stdout: c.renderer(os.Stdout).RenderAll(list)}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i := range list {
		if list[i].Severity == diag.Error {
			c.errors++
			result.status = statusStatic
		} else {
			c.warnings++
		}
		if _, found := list[i].SafeFix(); found {
			c.fixable++
		}
	}
	return result
}

func (c *checker) summary() string {
	text := fmt.Sprintf("%s, %s.", diag.Plural(c.errors, "error"), diag.Plural(c.warnings, "warning"))
	if c.fixable > 0 && !c.fix {
		text += fmt.Sprintf(" `lectern check --fix` repairs %d.", c.fixable)
	}
	return text + " `lectern explain CODE` says more.\n"
}
