package main

import (
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

const (
	// heapPerByte is enough memory to compile each byte of most programs. What is not used costs nothing.
	heapPerByte = 32
	// A smaller heap gains too little, and a larger one is too much to take on a guess.
	smallestPreparedHeap, largestPreparedHeap = 8 << 20, 128 << 20
)

// prepareHeap makes room in Go's heap for compiling the file at a path, if that is large.
// Otherwise a third of the time for 100,000 lines goes to page faults, and to collections
// that free next to nothing.
func prepareHeap(path string) {
	info, err := os.Stat(path)
	if err != nil || info.Size()*heapPerByte < smallestPreparedHeap {
		return
	}
	size := min(info.Size()*heapPerByte, largestPreparedHeap)
	// Neither slice is written, so neither takes any memory.
	room, ballast := make([]byte, size), make([]byte, size)
	// The advice stays with the addresses, which Go hands out again once room is collected.
	// A system without huge pages refuses it, and is merely slower.
	_ = unix.Madvise(room, unix.MADV_HUGEPAGE)
	// The collection after this one comes when as much has been allocated as survives it.
	runtime.GC()
	runtime.KeepAlive(ballast)
}
