package lineedit

import (
	"os"

	"golang.org/x/sys/windows"
)

// prepareOutput has the console obey escape sequences.
func prepareOutput(t *terminal) (restore func()) {
	console := windows.Handle(t.out.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return func() {}
	}
	_ = windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	return func() { _ = windows.SetConsoleMode(console, mode) }
}

// Windows has no signal for a new size, which the next key finds, and no job control.

func notifyOfResize(chan<- os.Signal) {}

func stopProcess() {}
