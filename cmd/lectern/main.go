// Lectern runs, checks, formats and tests programs in Lox, Kaleidoscope and
// crisp, and serves editors.
//
// This package deals with flags, files, the terminal and the exit status, and
// holds no language logic. Each command has a file of its own.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"lectern/interp/native"
)

func main() { os.Exit(execute(os.Args[1:])) }

// execute runs a command line and returns the exit status.
func execute(args []string) int {
	surviveClosedPipes()
	root := newRootCommand()
	root.SetArgs(args)

	// Apart from I/O, whatever fails before a command starts is a mistake in the command line.
	started := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		_, err := native.ModeFromEnvironment()
		err = cmp.Or(err, command.ValidateFlagGroups())
		started = err == nil
		return err
	}
	command, err := root.ExecuteC()
	if _, isIO := errors.AsType[*fs.PathError](err); err != nil && !started && !isIO {
		err = usageError{err}
	}
	status := report(os.Stderr, err)
	if isUsageError(err) {
		fmt.Fprintf(os.Stderr, "Run `%s --help` for usage.\n", command.CommandPath())
	}
	return status
}
