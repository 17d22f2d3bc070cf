package vm

import "golang.org/x/sys/unix"

// hugePage is the size of one on amd64, and on most arm64 systems.
const hugePage = 2 << 20

// hugePages remembers the end of the last that were asked for, since many chunks share one.
type hugePages struct{ lastEnd Value }

// askFor has Linux back some new memory, and the rest of its huge pages, with those.
// Many systems use them only when asked. One page fault then does the work of 512,
// and a program that wanders over a large heap misses the TLB far less.
func (h *hugePages) askFor(words []Value) {
	start := addressOfFirst(words) &^ (hugePage - 1)
	end := (addressOfFirst(words) + Value(len(words)*wordSize) + hugePage - 1) &^ (hugePage - 1)
	if end != h.lastEnd {
		h.lastEnd = end
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(start), uintptr(end-start), unix.MADV_HUGEPAGE) // it is only advice
	}
}
