//go:build unix

package runner

import (
	"os/exec"
	"syscall"

	"github.com/kballard/go-shellquote"
)

func splitWords(line string) ([]string, error) { return shellquote.Split(line) }

// runAsGroup runs a process in a group of its own, and ends all that is left of the group.
func runAsGroup(process *exec.Cmd) error {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	if err := process.Start(); err != nil {
		return err
	}
	defer process.Cancel() //nolint:errcheck // it fails when the group is empty, as it usually is
	return process.Wait()
}
