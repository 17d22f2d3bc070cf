//go:build (linux || darwin) && (amd64 || arm64)

package cpu

import "golang.org/x/sys/unix"

func mapPages(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
}

func makeExecutable(memory []byte) error { return unix.Mprotect(memory, unix.PROT_READ|unix.PROT_EXEC) }

// unmapPages can fail only by leaving the pages mapped, which does no harm.
func unmapPages(memory []byte) { _ = unix.Munmap(memory) }
