package affinity

import (
	"unsafe" //nolint:depguard // package unix has no function for getcpu

	"golang.org/x/sys/unix"
)

// thisThread stands for the caller in the system's calls. If one is refused, the thread stays as it is.
const thisThread = 0

// Current returns the number of the processor that the caller runs on, or [Unknown].
func Current() int {
	var processor uint32
	_, _, failure := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&processor)), 0, 0)
	if failure != 0 {
		return Unknown
	}
	return int(processor)
}

func saveThread() (restore func()) {
	var allowed unix.CPUSet
	_ = unix.SchedGetaffinity(thisThread, &allowed)
	return func() { _ = unix.SchedSetaffinity(thisThread, &allowed) }
}

func moveThread(processor int) {
	var only unix.CPUSet
	only.Set(processor)
	_ = unix.SchedSetaffinity(thisThread, &only)
}
