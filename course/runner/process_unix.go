//go:build unix

package runner

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"github.com/kballard/go-shellquote"
)

func splitWords(line string) ([]string, error) { return shellquote.Split(line) }

// runAsGroup runs a process in a group of its own, and ends all that is left of the group.
func runAsGroup(process *exec.Cmd) error {
	watchdog := theWatchdog()
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	if err := process.Start(); err != nil {
		return err
	}
	watchdog.add(process.Process.Pid)
	defer watchdog.remove(process.Process.Pid)
	defer process.Cancel() //nolint:errcheck // it fails when the group is empty, as it usually is
	return process.Wait()
}

var crashSignals = []syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGABRT, syscall.SIGFPE, syscall.SIGILL}

// crashOf names the way in which a process crashed, or returns "" if it did not.
func crashOf(state *os.ProcessState) string {
	if !state.Exited() {
		return state.String()
	}
	// A shell script passes on its program's signal as 128 plus the signal's number.
	if signal := syscall.Signal(state.ExitCode() - 128); slices.Contains(crashSignals, signal) {
		return fmt.Sprintf("signal: %v, which a shell reports as %v", signal, state)
	}
	return ""
}
