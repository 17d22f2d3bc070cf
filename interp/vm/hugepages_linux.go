package vm

import "golang.org/x/sys/unix"

// hugePage is the size of one on amd64, and on most arm64 systems.
const hugePage = 2 << 20

// askForHugePages has Linux back some new memory, and the rest of its huge pages, with those.
// Many systems use them only when asked. One page fault then does the work of 512,
// and a program that wanders over a large heap misses the TLB far less.
func (h *heap) askForHugePages(words []Value) {
	start := addressOfFirst(words) &^ (hugePage - 1)
	end := (addressOfFirst(words) + Value(len(words)*wordSize) + hugePage - 1) &^ (hugePage - 1)
	if end != h.lastAdvised {
		h.lastAdvised = end
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(start), uintptr(end-start), unix.MADV_HUGEPAGE) // it is only advice
	}
}
