package lsp

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// processors guards changes to the number of threads that run Go code.
var processors sync.Mutex

// addProcessor gives Go one more thread, until remove is called. A busy run keeps
// one to itself, and a request that finds none free waits tens of milliseconds
// for Go's scheduler. The system's scheduler lets it in at once.
func addProcessor() (remove func()) {
	add := func(count int) {
		processors.Lock()
		defer processors.Unlock()
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + count)
	}
	add(1)
	return func() { add(-1) }
}

// largeHeap is the size from which a dropped interpreter is worth a collection.
const largeHeap = 128 << 20

// releaseMemory returns a large dropped heap to the system. Left alone, Go would
// keep it until the next run had grown as large.
func releaseMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	if heap[0].Value.Uint64() >= largeHeap {
		debug.FreeOSMemory()
	}
}
