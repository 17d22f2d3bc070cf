package main

import (
	"github.com/spf13/cobra"

	"lectern/server/dap"
)

func newDAPCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "dap",
		Short: "Serve an editor with the Debug Adapter Protocol",
		Long: `Debug one program for an editor, with the Debug Adapter Protocol on standard
input and output. Editors start this themselves.`,
	}
	return asServer(command, func(c connection) error {
		return dap.Serve(command.Context(), c.in, c.out, c.log)
	})
}
