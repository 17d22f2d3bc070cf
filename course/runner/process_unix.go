//go:build unix

package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"

	"github.com/kballard/go-shellquote"
)

func splitWords(line string) ([]string, error) { return shellquote.Split(line) }

func shellCommand(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "/bin/sh", "-c", line)
}

// startAsGroup starts a process in a group of its own. The function that it
// returns ends what is left of the group, and reports whether anything was.
func startAsGroup(process *exec.Cmd) (end func() bool, err error) {
	watchdog := theWatchdog()
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	if err := process.Start(); err != nil {
		return nil, err
	}
	watchdog.add(process.Process.Pid)
	return func() bool {
		defer watchdog.remove(process.Process.Pid)
		return process.Cancel() == nil
	}, nil
}

// peakMemory returns the most bytes that a process had resident, or 0 if that is not known.
func peakMemory(state *os.ProcessState) int64 {
	child, ok := state.SysUsage().(*syscall.Rusage)
	// Linux starts a child's peak at its parent's, so only one above ours is surely its own.
	var own syscall.Rusage
	if !ok || syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || child.Maxrss <= own.Maxrss {
		return 0
	}
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return unit * int64(child.Maxrss) //nolint:unconvert // it has 32 bits on some systems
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
