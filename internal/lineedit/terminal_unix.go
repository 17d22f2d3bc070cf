//go:build unix

package lineedit

import (
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// prepareOutput undoes one part of raw mode, so that a program's line feed still starts a line.
func prepareOutput(t *terminal) (restore func()) {
	if modes, err := unix.IoctlGetTermios(int(t.in.Fd()), getModes); err == nil {
		modes.Oflag |= unix.OPOST
		_ = unix.IoctlSetTermios(int(t.in.Fd()), setModes, modes)
	}
	return func() {} // the input's modes include it
}

func notifyOfResize(to chan<- os.Signal) { signal.Notify(to, unix.SIGWINCH) }

// stopProcess does what Ctrl-Z would. The signal takes effect a little later, or
// never if no shell could continue the process.
func stopProcess() {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	if unix.Kill(0, unix.SIGTSTP) == nil {
		select {
		case <-continued:
		case <-time.After(time.Second / 4):
		}
	}
}
