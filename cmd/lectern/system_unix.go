//go:build !windows

package main

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"
)

// isClosedPipe reports whether a write failed because its reader has gone.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// expandPatterns has nothing to do, since the shell has expanded them.
func expandPatterns(args []string) ([]string, error) { return args, nil }

// withoutBlocking returns a pipe or socket as a file that Go waits for with its poller. A plain read keeps
// one of Go's processors for some milliseconds, so on two cores a parser's helper could not start.
// The mode holds for all who share the file, so one that is also among the outputs stays as it is.
func withoutBlocking(in *os.File, outputs ...*os.File) (polled *os.File, restore func()) {
	info, err := in.Stat()
	isShared := func(out *os.File) bool {
		other, err := out.Stat()
		return err == nil && os.SameFile(info, other)
	}
	if err != nil || info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) == 0 || slices.ContainsFunc(outputs, isShared) {
		return in, func() {}
	}
	fd := int(in.Fd())
	_ = syscall.SetNonblock(fd, true) // if that fails, the file is merely as slow as before
	return os.NewFile(uintptr(fd), in.Name()), func() { _ = syscall.SetNonblock(fd, false) }
}
