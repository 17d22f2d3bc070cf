package main

import (
	"errors"

	"github.com/spf13/cobra"

	"lectern/server/lsp"
)

func newLSPCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor with the Language Server Protocol",
		Long: `Serve an editor with the Language Server Protocol, on standard input and output.
Editors start this themselves.`,
	}
	return asServer(command, func(c connection) error {
		err := lsp.Serve(command.Context(), c.in, c.out, lsp.Options{Version: buildVersion(), Log: c.log})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return statusFailed
		}
		return err
	})
}
