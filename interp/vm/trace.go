package vm

import (
	"fmt"

	"lectern/interp/bytecode"
)

// Tracing replaces every opcode with Trap, so the loop tests no flag for it. A
// trap puts its own opcode back, and the next trap sets it again.

func (m *Machine) setTraps(u *unit) {
	if u.Hidden || m.Trace == nil {
		return
	}
	u.trapped = make([]bytecode.Op, len(u.Code))
	for at := range u.Code {
		// Captures are operands of the Closure before them, and are never dispatched.
		if op := u.Code[at].Op; op != bytecode.Capture && op != bytecode.Recapture {
			u.trapped[at], u.Code[at].Op = op, bytecode.Trap
		}
	}
}

// patch replaces an instruction, and keeps any trap on it.
func (u *unit) patch(at int32, in instruction) {
	if u.Code[at].Op == bytecode.Trap {
		u.trapped[at], in.Op = in.Op, bytecode.Trap
	}
	u.Code[at] = in
}

// opOf returns the opcode that an instruction has, under any trap.
func (m *Machine) opOf(pc *instruction) bytecode.Op {
	if pc.Op != bytecode.Trap {
		return pc.Op
	}
	u, at := m.locate(codeAddress(pc))
	return u.trapped[at]
}

// traceStep reports the instruction that is about to run.
func (m *Machine) traceStep() error {
	if last := m.untrapped; last != nil {
		if u, at := m.locate(codeAddress(last)); u != nil {
			u.trapped[at], last.Op = last.Op, bytecode.Trap
		}
	}
	u, at := m.locate(m.pc)
	m.untrapped = &u.Code[at]
	m.untrapped.Op = u.trapped[at]
	_, err := fmt.Fprintf(m.Trace, "%4d | %-12s %s\n", u.Line(at)+1, u.FunctionAt(at).Name, u.Describe(at, m))
	return err
}

// ShowConstant writes a constant for a listing.
func (m *Machine) ShowConstant(bits uint64) string {
	const limit = 40
	if Value(bits).Kind() == VoidKind {
		return "nothing"
	}
	return m.Library.Show(m, Value(bits), limit)
}
