package vm

import (
	"lectern/interp/bytecode"
	"lectern/interp/internal/bitset"
)

// A register keeps its last value until it is used again, and the collector takes
// every register for a root. After (length (range 0 1000000)) one still refers to
// the list. Machine code leaves more such values behind, since it skips most stores.
// If one is the head of a stream, it keeps all that the program goes on to compute.
// So a collection first clears the dead registers of all frames.

// wordsPerInstruction spares a small heap the analysis of a huge function. Unless memory
// is short, a collection analyses at most one instruction for so many words of the heap.
const wordsPerInstruction = 32

// clearDeadRegisters drops the values that the frames of the current run can no longer use.
// It leaves out the frames whose functions it cannot analyse within a budget of instructions.
func (m *Machine) clearDeadRegisters(budget int) {
	// A deep stack has the same few calls again and again, so this cache saves most look-ups.
	var recent [64]struct {
		pc   Value
		live bitset.Set
	}
	frames, end := m.frames(), m.top()
	isCalling := m.laidOut != notLaidOut
	for pc, offset := range m.calls() {
		if isCalling {
			end = offset + int(instructionAt(pc).B) // where the callee's frame starts
		}
		isCalling = true

		known := &recent[pc/Value(instructionSize)%Value(len(recent))]
		if known.pc != pc {
			known.pc, known.live = pc, m.liveRegisters(pc, &budget)
		}
		if known.live == nil {
			continue
		}
		frame := frames[offset:end]
		for r := bytecode.Receiver; int(r) < len(frame); r++ {
			if frame[r].isReference() && !known.live.Has(r) {
				frame[r] = Nil
			}
		}
	}
}

// liveRegisters returns those that matter before an instruction, or nil if they are not known.
// A function is analysed only once. The result covers the fallbacks, so it holds after an intrinsic is patched.
func (m *Machine) liveRegisters(pc Value, budget *int) bitset.Set {
	u, at := m.locate(pc)
	f := u.FunctionAt(at)
	if u.analysed[f] == nil {
		size := int(f.End - f.Start)
		if size > *budget || !f.IsAnalysable() {
			return nil
		}
		*budget -= size
		if u.analysed == nil {
			u.analysed = map[*bytecode.Function]*bytecode.Liveness{}
		}
		u.analysed[f] = u.Liveness(f)
	}
	return u.analysed[f].Before(at)
}
