package vm

import "lectern/interp/bytecode"

// A register keeps its last value until it is used again, and the collector takes
// every register for a root. After (length (range 0 1000000)) one still refers to
// the list. Telling such dead registers from live ones takes time, so it is done
// only when memory is short.

// livenessBudget bounds the instructions that one collection looks at for that.
const livenessBudget = 1 << 22

// clearDeadRegisters drops the values that the frames of the current run can no longer use.
func (m *Machine) clearDeadRegisters() {
	budget := livenessBudget
	// A recursion has many frames at one instruction, and they share the answers.
	answers := map[Value]map[bytecode.Register]bool{}
	isInnermost := true
	for pc, offset := range m.calls() {
		u, at := m.locate(pc)
		if answers[pc] == nil {
			answers[pc] = u.registersInScope(at)
		}
		end := u.FunctionAt(at).FrameSize
		if !isInnermost || m.spread != noSpread {
			end = instructionAt(pc).B // where the callee's frame starts
		}
		isInnermost = false

		frame, isNeeded := m.frames()[offset:], answers[pc]
		for r := bytecode.Receiver; r < end; r++ {
			if !frame[r].isReference() {
				continue
			}
			if _, known := isNeeded[r]; !known {
				isNeeded[r] = u.IsLive(at, r, &budget)
			}
			if !isNeeded[r] {
				frame[r] = Nil
			}
		}
	}
}

// registersInScope returns those that hold variables, which a debugger may ask for at any time.
func (u *unit) registersInScope(at int32) map[bytecode.Register]bool {
	inScope := map[bytecode.Register]bool{}
	for _, local := range u.LocalsAt(at) {
		inScope[local.Register] = true
	}
	return inScope
}
