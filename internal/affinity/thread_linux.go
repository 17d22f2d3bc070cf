package affinity

import (
	"time"
	"unsafe" //nolint:depguard // package unix has no function for these two calls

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

// Sleep is [time.Sleep] for a pinned goroutine. It keeps Go's scheduler out, which would wake
// several other threads each time. When that needs the goroutine, its signal ends the sleep early.
func Sleep(d time.Duration) {
	wait := unix.NsecToTimespec(int64(d))
	_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&wait)), 0, 0)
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
