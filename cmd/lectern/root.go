package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the linker in a release.
var version string

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "lectern",
		Short: "Tools for Lox, Kaleidoscope and crisp",
		Long: `Lectern runs, checks, formats and tests programs in Lox (.lox),
Kaleidoscope (.ks) and crisp (.crisp), and serves editors.`,
		Version:       buildVersion(),
		Args:          cobra.NoArgs,
		RunE:          func(command *cobra.Command, _ []string) error { return command.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("lectern {{.Version}}\n")
	root.AddCommand(
		// One command a line, in the order of the help text.
		newCheckCommand(),
		newFmtCommand(),
		newShowCommand(),
		newExplainCommand(),
		newLSPCommand(),
	)
	return root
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
