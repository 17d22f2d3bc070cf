package main

import (
	"io/fs"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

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
	fd := in.Fd()
	// Go polls one that does not block already, and cannot do so twice.
	if flags, err := unix.FcntlInt(fd, unix.F_GETFL, 0); err != nil || flags&unix.O_NONBLOCK != 0 {
		return in, func() {}
	}
	_ = unix.SetNonblock(int(fd), true) // if that fails, the file is merely as slow as before
	return os.NewFile(fd, in.Name()), func() { _ = unix.SetNonblock(int(fd), false) }
}
