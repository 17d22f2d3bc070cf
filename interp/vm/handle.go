package vm

import "slices"

// A Handle keeps a value up to date across collections.
type Handle struct{ Value Value }

// Hold returns a handle that keeps v alive until it is released.
func (m *Machine) Hold(v Value) *Handle {
	h := &Handle{v}
	m.handles[h] = struct{}{}
	return h
}

// HoldWeakly returns a handle on a string for a cache. It holds Nil once nothing else holds the string.
func (m *Machine) HoldWeakly(s Value) *Handle {
	h := &Handle{s}
	m.weakHandles = append(m.weakHandles, h)
	return h
}

// Release ends a handle.
func (m *Machine) Release(h *Handle) {
	delete(m.handles, h)
	m.weakHandles = slices.DeleteFunc(m.weakHandles, func(weak *Handle) bool { return weak == h })
}

// updateWeakHandles comes once all that is alive has been copied.
func (m *Machine) updateWeakHandles(sweeping bool) {
	for _, h := range m.weakHandles {
		if h.Value != Nil {
			h.Value = survivorOf(h.Value, sweeping)
		}
	}
}

// survivorOf is [heap.forward] for a string, but gives Nil instead of copying it.
func survivorOf(s Value, sweeping bool) Value {
	switch first := s.header(); {
	case first.has(forwarded):
		return stringTag | first&payloadMask
	case first&literalFlag != 0 && (!sweeping || first&reachedFlag != 0):
		return s
	case first.has(ropeHeader) && *s.word(rightWord) == Nil:
		return survivorOf(*s.word(leftWord), sweeping)
	default:
		return Nil
	}
}
