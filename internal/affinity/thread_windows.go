package affinity

import (
	"sync"
	"time"

	"golang.org/x/sys/windows"
)

type procedures struct{ current, setAffinity, setPriority *windows.LazyProc }

var kernel = sync.OnceValue(func() procedures {
	library := windows.NewLazySystemDLL("kernel32.dll")
	return procedures{library.NewProc("GetCurrentProcessorNumber"), library.NewProc("SetThreadAffinityMask"), library.NewProc("SetThreadPriority")}
})

// Current returns the number of the processor that the caller runs on.
func Current() int {
	processor, _, _ := kernel().current.Call()
	return int(uint32(processor))
}

// saveThread also raises the thread's priority, without which it would wait its turn instead of interrupting.
func saveThread() (restore func()) {
	const normal, highest = 0, 2
	setThread(kernel().setPriority, highest)
	// A mask can only be read by setting another.
	allowed := setThread(kernel().setAffinity, 1<<Current())
	setThread(kernel().setAffinity, allowed)
	return func() {
		setThread(kernel().setAffinity, allowed)
		setThread(kernel().setPriority, normal)
	}
}

func moveThread(processor int) { setThread(kernel().setAffinity, 1<<processor) }

// setThread calls a procedure on the current thread. If that is refused, the thread stays as it is.
func setThread(procedure *windows.LazyProc, value uintptr) (result uintptr) {
	result, _, _ = procedure.Call(uintptr(windows.CurrentThread()), value)
	return result
}

// Sleep is [time.Sleep].
func Sleep(d time.Duration) { time.Sleep(d) }
