//go:build amd64 || arm64

package cpu

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An Interrupter finds out which instruction a thread is at, by sending it a signal.
// Go's own handlers would not tell, so this signal has one in assembly. That only
// copies the address from the registers that the system has saved to interruptedAt.
type Interrupter struct {
	process, thread int
	slot            uint8
}

// interruptSignal is one that Go has no use for.
const interruptSignal = unix.SIGVTALRM

var (
	// interruptedAt has a slot for each interrupter. The signal names it, by a number and
	// not an address, so that one from outside can do no harm.
	interruptedAt [1 << 8]uint64
	lastSlot      atomic.Uint32
)

// handlerAddresses returns those of the handler, and of the code that it returns to.
func handlerAddresses() (handler, restorer uintptr)

var installHandler = sync.OnceValue(func() (installed bool) {
	const withInfo, hasRestorer, onSignalStack, restartsCalls = 4, 0x04000000, 0x08000000, 0x10000000
	action := struct{ handler, flags, restorer, blocked uintptr }{
		flags: withInfo | hasRestorer | onSignalStack | restartsCalls, blocked: ^uintptr(0),
	}
	action.handler, action.restorer = handlerAddresses()
	_, _, failure := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(interruptSignal), uintptr(unsafe.Pointer(&action)), 0, unsafe.Sizeof(action.blocked), 0, 0)
	return failure == 0
})

// NewInterrupter ties the calling goroutine to its thread, until it calls
// [Interrupter.Release]. It returns nil if the system cannot interrupt that.
func NewInterrupter() *Interrupter {
	if !installHandler() {
		return nil
	}
	runtime.LockOSThread()
	i := &Interrupter{unix.Getpid(), unix.Gettid(), uint8(lastSlot.Add(1))}
	i.Interrupt() // a thread handles its own signal at once, unless that is blocked or refused
	if i.Address() == 0 {
		i.Release()
		return nil
	}
	return i
}

// Interrupt may be called by any goroutine.
func (i *Interrupter) Interrupt() {
	const queued = -1 // the code of a signal that carries a value
	info := struct {
		signal, errno, code, _, process, user int32
		value                                 uint64
		_                                     [96]byte
	}{signal: int32(interruptSignal), code: queued, value: uint64(i.slot)}
	atomic.StoreUint64(&interruptedAt[i.slot], 0)
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_TGSIGQUEUEINFO, uintptr(i.process), uintptr(i.thread), uintptr(interruptSignal), uintptr(unsafe.Pointer(&info)), 0, 0)
}

// Address returns that of the instruction before which the thread was last interrupted, or 0.
func (i *Interrupter) Address() uintptr { return uintptr(atomic.LoadUint64(&interruptedAt[i.slot])) }

// Release unties the goroutine.
func (i *Interrupter) Release() { runtime.UnlockOSThread() }
