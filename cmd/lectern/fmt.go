package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/sourcefile"
)

type formatter struct {
	inputFlags
	check, diff bool
}

func newFmtCommand() *cobra.Command {
	var f formatter
	command := &cobra.Command{
		Use:   "fmt PATH...",
		Short: "Rewrite programs in their language's one style",
		Long: `Fmt rewrites programs in place, and changes nothing about a file but its text.
A folder stands for the programs below it, and - filters standard input.
A file with a syntax error is left alone, and the exit status is then 65.`,
		Example:           "  lectern fmt .\n  lectern fmt --diff greet.lox",
		Args:              needsPaths,
		ValidArgsFunction: completePrograms,
		RunE: func(_ *cobra.Command, paths []string) error {
			if !f.check && !f.diff {
				if err := f.refuseOtherLanguages(paths); err != nil {
					return err
				}
			}
			return f.refusal(f.eachProgram(paths, f.formatFile, f.refuse))
		},
	}
	f.add(command)
	command.Flags().BoolVar(&f.check, "check", false, "change nothing; list the files that need formatting, with exit status 1")
	command.Flags().BoolVar(&f.diff, "diff", false, "change nothing; show what would change, with exit status 1")
	return command
}

func (f *formatter) formatFile(path string, stored *sourcefile.File) fileResult {
	file := analysis.Analyze(f.languageOf(path), stored.File, f.parseOptions())
	text, err := file.Format()
	switch {
	case err != nil:
		return f.refuse(diag.OnlyErrors(file.Tree.Diagnostics))
	case path == standardInput && !f.check && !f.diff:
		data, err := stored.Encode(text)
		if err != nil {
			return failed(err)
		}
		return fileResult{stdout: string(data)}
	case text == stored.Text:
		return fileResult{}
	case f.diff:
		return fileResult{stdout: unifiedDiff(stored.Name, stored.Text, text), status: statusFailed}
	case f.check:
		return fileResult{stdout: diag.Harmless(stored.Name) + "\n", status: statusFailed}
	}
	if err := f.mayRewrite(path); err != nil {
		return fileResult{stderr: complaint(err), status: statusUsage}
	}
	return fileResult{rewrite: func() error { return stored.Replace(text) }}
}

// refuse says why a file is left alone.
func (f *formatter) refuse(errors []diag.Diagnostic) fileResult {
	result := fileResult{stderr: f.renderer(os.Stderr).RenderAll(errors), status: statusStatic}
	if f.format == diag.Pretty {
		result.stderr += complaint(fmt.Errorf("%s is not formatted, because of %s", errors[0].File.Name, diag.Plural(len(errors), "error")))
	}
	return result
}

// unifiedDiff returns a patch: exact for a program to apply, harmless on a terminal.
func unifiedDiff(name, before, after string) string {
	patch := udiff.Unified(name, name, before, after)
	if !isTerminal(os.Stdout) {
		return patch
	}
	var out strings.Builder
	colors, tints := colorsFor(os.Stdout), map[byte]color.Attribute{'-': color.FgRed, '+': color.FgGreen, '@': color.FgCyan}
	for line := range strings.Lines(patch) {
		out.WriteString(colors.Paint(diag.HarmlessLines(strings.TrimRight(line, "\r\n")), tints[line[0]]) + "\n")
	}
	return out.String()
}
