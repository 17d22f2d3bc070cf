package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
	"lectern/interp/project"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a lectern.toml with the extensions of Lox that a folder's programs use",
		Long: `Init reads the Lox programs in a folder, and writes a lectern.toml there with the
extensions and the natives that they use. It says what it still does not
understand, and never overwrites a lectern.toml.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, args []string) error { return initFolder(cmp.Or(cmp.Or(args...), ".")) },
	}
}

func initFolder(folder string) error {
	if err := sourcefile.Exists(folder); err != nil {
		return err
	}
	path := filepath.Join(folder, project.FileName)
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return usageErrorf("%s is not a folder", folder)
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		fmt.Fprint(os.Stderr, complaint(fmt.Errorf("%s is there already, and is left as it is; remove it to start again", path)))
		return statusFailed
	}
	ctx := exitOnInterrupt()
	programs := loxProgramsIn(folder)
	count := len(programs)
	programs = slices.DeleteFunc(programs, project.TestsAnError)
	text := project.Propose(ctx, programs)
	settings, err := project.Parse(source.NewFile(path, text))
	if ctx.Err() != nil {
		return statusInterrupted
	}
	if err != nil {
		return err
	}
	if err := sourcefile.Write(path, text); err != nil {
		return err
	}
	wrote := fmt.Sprintf("Read %s, and wrote %s:\n\n%s\n", diag.Plural(count, "Lox program"), path, text)
	return write(os.Stdout, diag.HarmlessLines(wrote+whatIsLeft(settings.Dialect(lox.Language), programs)))
}

// loxProgramsIn leaves out those in a folder below that has settings of its own.
func loxProgramsIn(folder string) (programs []*source.File) {
	outer := project.Find(folder)
	for _, path := range sourcefile.Find([]string{folder}, analysis.IsProgram) {
		if language, _ := analysis.LanguageOf(path); language != lox.Language || project.Find(filepath.Dir(path)) != outer {
			continue
		}
		stored, err := sourcefile.Read(path)
		if err != nil {
			fmt.Fprint(os.Stderr, complaint(err))
			continue
		}
		programs = append(programs, stored.File)
	}
	return programs
}

// whatIsLeft lists the commonest first syntax errors of some programs, with an example of each.
func whatIsLeft(dialect *lang.Language, programs []*source.File) string {
	byMessage, count := map[string][]*diag.Diagnostic{}, 0
	for _, program := range programs {
		found := analysis.Analyze(dialect, program, lang.ParseOptions{}).Tree.Diagnostics
		if i := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.IsSyntaxError() }); i >= 0 {
			message, _, _ := strings.Cut(found[i].Message, " (")
			byMessage[message], count = append(byMessage[message], &found[i]), count+1
		}
	}
	if count == 0 {
		return "All of their syntax is understood.\n"
	}
	messages := slices.SortedFunc(maps.Keys(byMessage), func(a, b string) int {
		return cmp.Or(len(byMessage[b])-len(byMessage[a]), strings.Compare(a, b))
	})
	text := fmt.Sprintf("Still not understood, in %s:\n", diag.Plural(count, "program"))
	const most = 10
	for _, message := range messages[:min(len(messages), most)] {
		first := byMessage[message][0]
		text += fmt.Sprintf("%5d  %s (as at %s:%d)\n", len(byMessage[message]), message, first.File.Name, first.LineNumber())
	}
	return text + "`lectern check` shows them all. To hide syntax that no extension has, add `ignore = [\"foreign-syntax\"]` under `[check]`.\n"
}
