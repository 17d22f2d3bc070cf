package runner

import (
	"errors"
	"os/exec"

	"golang.org/x/sys/windows"
)

func splitWords(line string) ([]string, error) { return windows.DecomposeCommandLine(line) }

// runAsGroup runs a process in a job of its own, and ends all that is left of the job.
func runAsGroup(process *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(job)           //nolint:errcheck // the handle is valid
	defer windows.TerminateJobObject(job, 1) //nolint:errcheck // there is nothing more to try
	process.Cancel = func() error { return errors.Join(windows.TerminateJobObject(job, 1), process.Process.Kill()) }
	if err := process.Start(); err != nil {
		return err
	}
	// This fails for a process that has ended already, which then needs no job.
	_ = process.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return process.Wait()
}
