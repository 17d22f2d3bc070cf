package vm

import "slices"

// Some collections also sweep: they drop the code that no closure runs, with its
// data and literals, so that eval in a loop and a long REPL session do not fill
// the memory. Each frame holds its closure, so running code needs no other root.

// minCodeTrigger is how many bytes of code may pile up before a sweep.
const minCodeTrigger = 4 << 20

// isSweepDue does not wait for code with data to pile up, as data can be of any size.
func (c *code) isSweepDue() bool { return c.codeSize > c.codeTrigger || c.hasNewData }

// beginSweep comes before anything is copied.
func (m *Machine) beginSweep() {
	for _, words := range m.literals {
		words[0] &^= reachedFlag
	}
	for _, u := range m.units {
		// Layouts and inline caches refer to a class's code.
		if u.inUse = false; len(u.Classes) > 0 {
			m.keep(u)
		}
	}
}

// keep saves a unit, and what its code refers to, from the sweep.
func (h *heap) keep(u *unit) {
	if !u.inUse {
		u.inUse = true
		h.forwardData(u)
		h.forwardAll(u.literals)
	}
}

func (h *heap) forwardData(u *unit) {
	for i, v := range u.Data {
		u.Data[i] = uint64(h.forward(Value(v)))
	}
}

// finishSweep drops what the collection did not reach.
func (m *Machine) finishSweep() {
	m.unitsWithData = slices.DeleteFunc(m.unitsWithData, func(u *unit) bool { return !u.inUse })
	m.units = slices.DeleteFunc(m.units, func(u *unit) bool {
		if !u.inUse {
			m.codeSize, m.otherMemory, m.dataCount = m.codeSize-u.size, m.otherMemory-u.size, m.dataCount-len(u.Data)
		}
		return !u.inUse
	})
	for text, words := range m.literals {
		if words[0]&reachedFlag == 0 {
			delete(m.literals, text)
			m.codeSize, m.otherMemory = m.codeSize-literalSize(text), m.otherMemory-literalSize(text)
			if checked {
				fill(words, poison)
			}
		}
	}
	m.codeTrigger, m.hasNewData = max(2*m.codeSize, minCodeTrigger), false
}
