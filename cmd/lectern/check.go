package main

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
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
	err := eachProgram(paths, c.check, c.tell)
	if c.format == diag.Pretty && c.errors+c.warnings > 0 {
		if err := write(os.Stdout, c.summary()); err != nil {
			return err
		}
	}
	return err
}

func (c *checker) check(path string, stored *sourcefile.File) outcome {
	language, text, fixes := c.languageOf(path), stored.File, 0
	if c.fix {
		text, fixes = analysis.Fix(language, text)
	}
	file := analysis.Analyze(language, text, c.parseOptions())
	// As in `--fix *`: the fixes would take C or JavaScript for Lox with slips.
	if _, known := analysis.LanguageOf(path); fixes > 0 && !known && c.language == "" && len(file.Errors) > 0 {
		o := c.tell(analysis.Analyze(language, stored.File, c.parseOptions()).Diagnostics())
		o.stderr = complaint(fmt.Errorf("%s may not be %s, so it is fixed only with `--lang %s`", path, language.Title, language.Name))
		return o
	}
	o := c.tell(file.VerifiedDiagnostics())
	if fixes > 0 {
		o.rewrite = func() error { return stored.Replace(text.Text) }
		o.stderr = fmt.Sprintf("%s: fixed %s\n", diag.Harmless(path), diag.Plural(fixes, "problem"))
	}
	return o
}

// tell renders and counts the diagnostics of one file.
func (c *checker) tell(list []diag.Diagnostic) outcome {
	o := outcome{stdout: c.renderer(os.Stdout).RenderAll(list)}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for i := range list {
		if list[i].Severity == diag.Error {
			c.errors++
			o.status = statusStatic
		} else {
			c.warnings++
		}
		if slices.ContainsFunc(list[i].Fixes, func(fix diag.Fix) bool { return fix.Safe }) {
			c.fixable++
		}
	}
	return o
}

func (c *checker) summary() string {
	text := fmt.Sprintf("%s, %s.", diag.Plural(c.errors, "error"), diag.Plural(c.warnings, "warning"))
	if c.fixable > 0 && !c.fix {
		text += fmt.Sprintf(" `lectern check --fix` repairs %d.", c.fixable)
	}
	return text + " `lectern explain CODE` says more.\n"
}
