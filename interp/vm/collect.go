package vm

import (
	"math"
	"runtime/debug"
)

// The room for new objects after a collection, in words.
const (
	// minHeadroom keeps a program that only makes garbage within the processor's caches.
	minHeadroom = 512 << 10 / wordSize
	// Up to smallHeap, memory is cheaper than time, so the room is more generous.
	smallHeap = 12 << 20 / wordSize
)

// collect copies what the roots reach to new chunks, by Cheney's algorithm.
//
// Say a global holds the list (1 2). Its first pair is copied, and leaves its new
// address behind for anything else that refers to it. A scan of the new chunks then
// comes to that copy, finds a reference to the second pair, and copies that to the
// end. When the scan reaches the end, all that is left in the old chunks is garbage.
//
// The cost depends on the live objects alone, and the rest of the machine needs no
// write barrier. As a last resort it also frees all else that it can.
func (m *Machine) collect(lastResort bool) {
	lastResort = lastResort || m.fullCollections > 0
	if lastResort {
		m.shrinkStack()
		m.discardMachineCode()
	}
	if m.BeforeCollection != nil {
		m.BeforeCollection(lastResort)
	}
	if lastResort || checked && m.stress > 0 {
		m.clearDeadRegisters(math.MaxInt)
	} else {
		m.clearDeadRegisters(m.size / wordsPerInstruction)
	}
	m.releaseDropped()
	m.closeChunk()
	old := m.chunks
	m.chunks, m.size = make([][]Value, 0, len(old)), 0
	m.addChunk(0)

	roots := m.trimStack()
	sweeping := lastResort || m.isSweepDue()
	if sweeping {
		m.beginSweep(roots)
	} else {
		for _, u := range m.unitsWithData {
			m.forwardData(u)
		}
	}
	m.forwardAll(roots)
	for h := range m.handles {
		h.Value = m.forward(h.Value)
	}
	m.scan(sweeping)
	m.updateWeakHandles(sweeping)

	work := m.size + len(roots) + len(m.handles) + m.dataCount
	if sweeping {
		m.finishSweep()
		work += m.sweepable / tableEntrySize
	}
	headroom := max(minHeadroom, min(4*work, smallHeap), work*3/2)
	m.trigger = max(m.size, min(m.size+headroom, m.heapLimit()))
	m.fullCollections++
	if m.size <= m.heapLimit()-m.heapLimit()/16 {
		m.fullCollections = 0
	}
	m.recycle(old, headroom+m.size)
	if checked && m.stress > 0 {
		m.stress -= work - chunkWords + len(m.used(len(m.chunks)-1)) + stressOverhead
		m.end = m.next
	}
}

// CollectIfDue collects if enough has been allocated since the last time. That
// makes every Value stale that is not in a Handle or in the machine.
func (m *Machine) CollectIfDue() {
	if m.size > m.trigger || m.untilSweep < 0 {
		m.collect(false)
	}
}

func (h *heap) forwardAll(values []Value) {
	for i, v := range values {
		if v.isReference() {
			values[i] = h.forward(v)
		}
	}
}

// scan forwards what the copied objects refer to, until it catches up with the copying.
func (m *Machine) scan(sweeping bool) {
	h := &m.heap
	for index := 0; index < len(h.chunks); index++ { //nolint:intrange // the chunks grow meanwhile
		for i := 0; i < len(h.used(index)); {
			for words := h.used(index); i < len(words); i++ {
				switch v := words[i]; {
				case v.isReference():
					words[i] = h.forward(v)
				case holdsRawWords(v):
					i += sizeOf(v) - 1
				case sweeping && v == arrayHeader:
					trimElements(words[i:])
				case sweeping:
					m.markHeapWord(&words[i])
				}
			}
		}
	}
}

// holdsRawWords reports whether v is the header of an object that has no Values in it.
func holdsRawWords(v Value) bool { return v-stringHeader < forwarded-stringHeader }

// forward returns where a value's object is now, and copies it if nothing has yet.
func (h *heap) forward(v Value) Value {
	if !v.isReference() {
		return v
	}
	from := wordAt(v & payloadMask)
	first := *from
	var size int
	switch {
	case first.has(forwarded):
		return v&^payloadMask | first&payloadMask
	case v.has(pairTag):
		return h.copyList(v)
	case first == elementsHeader:
		size = firstElement + int(*at(from, capacityWord))
	case !v.has(stringTag):
		size = int(first & payloadMask >> sizeShift)
	case first&literalFlag != 0:
		*from |= reachedFlag
		return v
	case first.has(ropeHeader) && *at(from, rightWord) == Nil:
		return h.forward(*at(from, leftWord))
	default:
		size = sizeOf(first)
	}

	if !h.hasRoom(size) {
		h.addChunk(size)
	}
	address := h.next
	h.next += Value(size * wordSize)
	if to := wordAt(address); size <= 8 {
		for i := range int32(size) { // faster than a call of copy, for most objects
			*at(to, i) = *at(from, i)
		}
	} else {
		copy(wordsAt(address, size), wordsAt(v&payloadMask, size))
	}
	*from = forwarded | address
	return v&^payloadMask | address
}

// copyList copies a pair, and after it the pairs that its cdrs lead to, so that a list
// lies in order and is quick to walk. The scan will find them copied, and update the cdrs.
func (h *heap) copyList(pair Value) (copied Value) {
	const longest = 256 // so that they are still in the cache by then
	if !h.hasRoom(2) {
		h.addChunk(2)
	}
	next, end := h.next, min(h.end, h.next+longest*2*wordSize)
	copied = pairTag | next
	for pair.has(pairTag) && next+2*wordSize <= end {
		from := wordAt(pair & payloadMask)
		if from.has(forwarded) {
			break
		}
		pair = *at(from, cdrWord)
		*wordAt(next), *at(wordAt(next), cdrWord) = *from, pair
		*from = forwarded | next
		next += 2 * wordSize
	}
	h.next = next
	return copied
}

// releaseDropped returns the old copies of large objects to the system, if with
// them the next collection could take the process past the memory limit. Go would
// keep them for reuse, but the next copy of a growing object fits in none.
func (m *Machine) releaseDropped() {
	const worthReleasing = 16 << 20 / wordSize
	if m.dropped >= worthReleasing && m.size+m.dropped/2 > m.heapLimit() {
		debug.FreeOSMemory()
		m.dropped = 0
	}
}

// recycle keeps as many spare chunks as will be needed, and leaves the rest to Go.
func (h *heap) recycle(chunks [][]Value, neededWords int) {
	for _, chunk := range chunks {
		if checked {
			fill(chunk[:min(cap(chunk), len(chunk)+1)], poison)
		}
		if cap(chunk) == chunkWords {
			h.spare = append(h.spare, chunk[:chunkWords])
		} else {
			h.dropped += cap(chunk)
		}
	}
	// A small heap may halve and double by turns. If it took new chunks each time, the old would pile up until Go collects.
	const fewestSpares = 64
	if keep := max(neededWords/chunkWords+2, fewestSpares); len(h.spare) > keep {
		clear(h.spare[keep:])
		h.spare = h.spare[:keep]
	}
}
