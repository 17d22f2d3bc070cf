package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// version is set by the linker in a release.
var version string

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	var r program
	root := &cobra.Command{
		Use:   "lectern [FILE]",
		Short: "Tools for Lox, Kaleidoscope and crisp",
		Long: `Lectern runs, checks, formats and tests programs in Lox (.lox),
Kaleidoscope (.ks, .kal) and crisp (.crisp), and serves editors.
Given a file and no command, it runs the file. Given neither, it starts the REPL.`,
		Version: buildVersion(),
		Args:    fileOrNothing,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return r.startREPL(command)
			}
			if r.ir {
				return usageErrorf("--ir is for the REPL; `lectern show ir %s` shows that of a file", args[0])
			}
			return r.run(args[0])
		},
		ValidArgsFunction:          completePrograms,
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	r.addFlags(root)
	addIRFlag(root, &r.ir)
	root.SetVersionTemplate("lectern {{.Version}}\n")
	root.AddCommand(
		// One command a line, in the order of the help text.
		newRunCommand(),
		newREPLCommand(),
		newCheckCommand(),
		newFmtCommand(),
		newInitCommand(),
		newTestCommand(),
		newCompareCommand(),
		newGradeCommand(),
		newShowCommand(),
		newExplainCommand(),
		newLSPCommand(),
		newDAPCommand(),
	)
	checkArguments(root)
	return root
}

// fileOrNothing tells a misspelt command from a file to run.
func fileOrNothing(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	word := args[0]
	if _, err := os.Stat(word); err != nil && word != standardInput && !strings.ContainsAny(word, `./\`) {
		if near := root.SuggestionsFor(word); len(near) > 0 {
			return fmt.Errorf("there is no command or file `%s`; did you mean `%s`?", word, near[0])
		}
		return fmt.Errorf("there is no command or file `%s`", word)
	}
	if len(args) > 1 {
		return errors.New("name one file to run")
	}
	return nil
}

// buildVersion returns the release's version, or else what Go recorded of the module.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
