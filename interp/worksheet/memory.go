package worksheet

import (
	"runtime/debug"
	"runtime/metrics"
)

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
