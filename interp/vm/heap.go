package vm

// chunkWords is the size of a chunk: 64 KiB. A larger object has one to itself.
const chunkWords = 8 << 10

// largeHeap is the size in words from which the heap is worth huge pages. In a virtual machine
// that gives free memory back to its host, the first use of one can take milliseconds.
const largeHeap = 8 << 20 / wordSize

// A heap hands out words from a list of chunks by bumping an address.
type heap struct {
	// next and end bound the free part of the last chunk.
	next, end Value
	// chunks are in the order of their use. Each but the last is cut to its used part.
	chunks [][]Value
	spare  [][]Value

	size      int // of the chunks, in words
	trigger   int // the size past which a collection is due
	dropped   int // the words of large chunks that have been left to Go
	made      int // the words of all chunks so far
	hugePages hugePages
	// stress is what is left of the checked build's stressBudget.
	stress int
}

// outOfMemory is the panic of an allocation that would pass the limit. The run
// catches it, collects, and tries the instruction once more.
type outOfMemory struct{}

// allocate returns the address of new words, all zero. It never collects, so
// its callers have nothing to root; the collection follows their instruction.
func (m *Machine) allocate(words int) Value {
	if !m.hasRoom(words) {
		m.grow(words)
	}
	address := m.next
	m.next += Value(words * wordSize)
	if checked && m.stress > 0 {
		m.trigger = 0
	}
	return address
}

func (h *heap) hasRoom(words int) bool { return h.next+Value(words*wordSize) <= h.end }

// grow is addChunk within the memory limit.
func (m *Machine) grow(words int) {
	m.Reserve(max(words, chunkWords) * wordSize)
	m.addChunk(words)
}

// Reserve ends the run with out-of-memory unless the heap has room for this
// many more bytes. A native calls it to refuse a huge result before making any of it.
func (m *Machine) Reserve(bytes int) {
	if bytes/wordSize > m.heapLimit()-m.size {
		panic(outOfMemory{})
	}
}

// heapLimit returns how many words the heap may have. It is half of what the
// stack, the code and the tables leave, since a collection copies to the other half.
// A run must leave a little, or nothing could be compiled after it had run out.
func (m *Machine) heapLimit() int {
	limit := (m.maxMemory - m.otherMemory) / 2 / wordSize
	if m.IsRunning() {
		limit -= min(chunkWords+limit/64, limit/4)
	}
	return limit
}

// account counts bytes that the machine is about to hold outside its heap, or to give up.
func (m *Machine) account(bytes int) {
	if bytes > 0 {
		m.Reserve(bytes / 2)
	}
	m.otherMemory += bytes
}

// addChunk starts a chunk that has room for an object of this many words.
func (h *heap) addChunk(words int) {
	h.closeChunk()
	var chunk []Value
	if last := len(h.spare) - 1; last >= 0 && words <= chunkWords {
		chunk, h.spare = h.spare[last], h.spare[:last]
		clear(chunk)
	} else {
		chunk = make([]Value, max(words, chunkWords))
		h.made += len(chunk)
		if h.made > largeHeap {
			h.hugePages.askFor(chunk)
		}
	}
	h.chunks, h.size = append(h.chunks, chunk), h.size+len(chunk)
	h.next = addressOf(&chunk[0])
	h.end = h.next + Value(len(chunk)*wordSize)
}

func (h *heap) closeChunk() {
	if last := len(h.chunks) - 1; last >= 0 {
		h.chunks[last] = h.used(last)
	}
}

// used returns the part of a chunk that holds objects.
func (h *heap) used(index int) []Value {
	chunk := h.chunks[index]
	if index < len(h.chunks)-1 {
		return chunk
	}
	return chunk[:(h.next-addressOf(&chunk[:1][0]))/wordSize]
}

// refill makes room for an object that the dispatch loop could not allocate.
func (m *Machine) refill(words int) {
	if m.size+max(words, chunkWords) > m.trigger {
		m.collect(false)
	}
	if !m.hasRoom(words) {
		m.grow(words)
	}
	if checked && m.stress > 0 {
		m.end, m.trigger = m.next+Value(words*wordSize), 0
	}
}
