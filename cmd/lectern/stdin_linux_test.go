package main

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/unix"

	"lectern/internal/test/lsptest"
)

func TestTheServerReadsAnySocketAndLeavesItsModeAsItWas(t *testing.T) {
	for name, c := range map[string]struct {
		mode         int
		isAlsoOutput bool
	}{"blocking": {}, "not blocking": {mode: unix.SOCK_NONBLOCK}, "also the output": {isAlsoOutput: true}} {
		t.Run(name, func(t *testing.T) {
			socketPair := func(mode int) (servers, clients *os.File) {
				fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|mode, 0)
				if err != nil {
					t.Fatal(err)
				}
				servers, clients = os.NewFile(uintptr(fds[0]), ""), os.NewFile(uintptr(fds[1]), "")
				t.Cleanup(func() { _, _ = servers.Close(), clients.Close() })
				return servers, clients
			}
			in, toServer := socketPair(c.mode)
			out, fromServer := in, toServer
			if !c.isAlsoOutput {
				out, fromServer = socketPair(0)
			}
			blocks := func() bool {
				flags, _ := unix.FcntlInt(in.Fd(), unix.F_GETFL, 0)
				return flags&unix.O_NONBLOCK == 0
			}
			server := exec.CommandContext(t.Context(), "lectern", "lsp") // TestMain put it on PATH
			server.Stdin, server.Stdout = in, out
			if err := server.Start(); err != nil {
				t.Fatal(err)
			}
			client := lsptest.Connect(t, fromServer, toServer)
			client.Initialize(nil)
			if blocks() != c.isAlsoOutput {
				t.Errorf("while it serves, blocking is %v", blocks())
			}
			client.Ask("shutdown", nil)
			client.Notify("exit", nil)
			if err := server.Wait(); err != nil || blocks() != (c.mode == 0) {
				t.Errorf("it ended with %v, and blocking is %v", err, blocks())
			}
		})
	}
}
