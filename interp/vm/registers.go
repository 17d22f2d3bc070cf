package vm

import "lectern/interp/bytecode"

// A register keeps its last value until it is used again, and the collector takes
// every register for a root. After (length (range 0 1000000)) one still refers to
// the list. Telling such dead registers from live ones takes time, so it is done
// only when memory is short.

// clearDeadRegisters drops the values that the frames of the current run can no longer use.
func (m *Machine) clearDeadRegisters() {
	analysed := map[*bytecode.Function]*bytecode.Liveness{}
	isInnermost := true
	for pc, offset := range m.calls() {
		u, at := m.locate(pc)
		f := u.FunctionAt(at)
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
