package vm

import (
	"fmt"

	"lectern/analysis/syntax"
	"lectern/interp/bytecode"
)

// Tracing and stepping replace opcodes with Trap, so the loop tests no flag for them.

func (m *Machine) setTraps(u *unit) {
	if u.Hidden || m.Trace == nil && len(u.Steps) == 0 {
		return
	}
	u.trapped, u.steps = make([]bytecode.Op, len(u.Code)), map[int32]syntax.NodeID{}
	for _, step := range u.Steps {
		u.steps[step.At] = step.Node
	}
	for at := range u.Code {
		op := u.Code[at].Op
		u.trapped[at] = op
		// Captures are operands of the Closure before them, and are never dispatched.
		if _, isStep := u.steps[int32(at)]; (isStep || m.Trace != nil) && op != bytecode.Capture && op != bytecode.Recapture {
			u.Code[at].Op = bytecode.Trap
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

// trap tells the host of the instruction that is about to run.
func (m *Machine) trap() error {
	u, at := m.locate(m.pc)
	if m.Trace != nil {
		in := u.Code[at]
		in.Op = u.trapped[at]
		name := u.FunctionAt(at).Name
		if _, err := fmt.Fprintf(m.Trace, "%4d | %-12s %s\n", u.Line(at)+1, name, u.Describe(at, in, m)); err != nil {
			return err
		}
	}
	if node, isStep := u.steps[at]; isStep && m.OnStep != nil {
		m.OnStep(u.Tree.Location(node))
		return m.Poll()
	}
	return nil
}

// ShowConstant writes a constant for a listing.
func (m *Machine) ShowConstant(bits uint64) string {
	const limit = 40
	if Value(bits).Kind() == VoidKind {
		return "nothing"
	}
	return m.Library.Show(m, Value(bits), limit)
}
