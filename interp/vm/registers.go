package vm

import "lectern/interp/bytecode"

// A register keeps its last value until it is used again, and the collector takes
// every register for a root. After (length (range 0 1000000)) one still refers to
// the list. Machine code leaves more such values behind, since it skips most stores.
// If one is the head of a stream, it keeps all that the program goes on to compute.
//
// Telling dead registers from live ones takes time. So a collection spends only a small
// part of its own on that, unless memory is short. The more is kept, the further it gets.

// To clear a frame, or to analyse an instruction, is worth it if a collection copies this many words.
const wordsPerFrame, wordsPerInstruction = 32, 256

// clearDeadRegisters drops the values that the frames of the current run can no longer use.
// It goes from the innermost as far as is worth it, for a collection that copies some words.
func (m *Machine) clearDeadRegisters(words int) {
	analysed := map[*bytecode.Function]*bytecode.Liveness{}
	isInnermost := true
	for pc, offset := range m.calls() {
		u, at := m.locate(pc)
		f := u.FunctionAt(at)
		words -= wordsPerFrame
		if analysed[f] == nil {
			words -= wordsPerInstruction * int(f.End-f.Start)
		}
		if words < 0 {
			return
		}
		if analysed[f] == nil {
			analysed[f] = u.Liveness(f)
		}
		end := f.FrameSize
		if !isInnermost || m.laidOut != notLaidOut {
			end = instructionAt(pc).B // where the callee's frame starts
		}
		isInnermost = false

		frame, liveness := m.frames()[offset:], analysed[f]
		for r := bytecode.Receiver; r < end; r++ {
			if frame[r].isReference() && !liveness.IsLive(at, r) {
				frame[r] = Nil
			}
		}
	}
}
