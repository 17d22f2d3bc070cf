package main

import (
	"errors"
	"runtime"
	"sync"

	"github.com/spf13/cobra"

	"lectern/course/compare"
	"lectern/server/lsp"
)

// ballast is the size of an allocation that is never touched, and only puts off
// Go's collections. Without it, each keystroke in 10,000 lines starts one.
const ballast = 8 << 20

func newLSPCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor with the Language Server Protocol",
		Long: `Serve an editor with the Language Server Protocol, on standard input and output.
Editors start this themselves.`,
	}
	return asServer(command, func(c connection) error {
		defer runtime.KeepAlive(make([]byte, ballast))
		err := lsp.Serve(command.Context(), c.in, c.out, lsp.Options{Version: buildVersion(), Log: c.log, Compare: compare.Mark, OnLongRun: addProcessor})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return statusFailed
		}
		return err
	})
}

// processors guards changes to the number of threads that run Go code.
var processors sync.Mutex

// addProcessor gives Go one more thread, until remove is called. A busy run keeps
// one to itself, and a request that finds none free waits tens of milliseconds
// for Go's scheduler. The system's scheduler lets it in at once.
func addProcessor() (remove func()) {
	add := func(count int) {
		processors.Lock()
		defer processors.Unlock()
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + count)
	}
	add(1)
	return func() { add(-1) }
}
