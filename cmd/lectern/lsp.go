package main

import (
	"errors"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"lectern/course/compare"
	"lectern/internal/parallel"
	"lectern/server/lsp"
)

// ballast is the size of an allocation that is never touched, and only puts off
// Go's collections. Without it, each keystroke in 10,000 lines starts one.
const ballast = 32 << 20

func newLSPCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor with the Language Server Protocol",
		Long: `Serve an editor with the Language Server Protocol, on standard input and output.
Editors start this themselves.`,
	}
	return asServer(command, func(c connection) error {
		defer runtime.KeepAlive(make([]byte, ballast))
		in, restore := withoutBlocking(c.in, c.out, os.Stderr)
		defer restore()
		// A busy run keeps one of Go's processors to itself, so it gets another for the requests.
		err := lsp.Serve(command.Context(), in, c.out, lsp.Options{Version: buildVersion(), Log: c.log, Compare: compare.Mark, OnLongRun: parallel.AddProcessor})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return statusFailed
		}
		return err
	})
}
