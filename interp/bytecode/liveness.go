package bytecode

// IsLive reports whether the code may still read what a register holds just before
// the instruction at a position. It follows every path until the register is written:
//
//	0001  call-global  r3 = length(r6)    r6 is live here, and r3 is not
//	0002  print        r3                 r3 is live here, and r6 is not
//
// It takes one from the budget for each instruction. If that runs out, the answer is yes.
func (u *Unit) IsLive(at int32, r Register, budget *int) bool {
	visited := map[int32]bool{}
	for pending := []int32{at}; len(pending) > 0; {
		at, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if visited[at] {
			continue
		}
		visited[at] = true
		*budget--
		in := &u.Code[at]
		if *budget < 0 || in.reads(r) {
			return true
		}
		if in.Op.Has('E') { // an intrinsic that falls back has written nothing
			pending = append(pending, at+in.N)
		}
		if in.overwrites(r) {
			continue
		}
		if in.Op.Has('J') {
			pending = append(pending, at+in.J)
		}
		if in.Op.fallsThrough() {
			pending = append(pending, at+1)
		}
	}
	return false
}

// fallsThrough reports whether the next instruction can run after one with this opcode.
func (op Op) fallsThrough() bool {
	return op != Return && op != ReturnK && op != Jump && op != LoadAndJump
}

// isMethodSlot reports whether a register is the closure or the receiver of the frame at B.
func (in *Instruction) isMethodSlot(r Register) bool {
	return r == in.B+OwnClosure || r == in.B+Receiver
}

func (in *Instruction) reads(r Register) bool {
	switch in.Op {
	case Trap: // which hides the real opcode
		return true
	case GetMethod:
		return r == in.C
	case GetSuper:
		return r == in.A || r == in.C
	case Bind:
		return in.isMethodSlot(r)
	}
	argument := int(r - in.B - FirstArgument)
	return r == in.A && in.Op.Has('A') && !in.Op.WritesA() ||
		r == in.B && in.Op.Has('B') ||
		r == in.C && in.Op.Has('C') ||
		in.Op.IsCall() && 0 <= argument && argument < in.Argc() ||
		in.Op == CallMethod && in.isMethodSlot(r)
}

func (in *Instruction) overwrites(r Register) bool {
	switch {
	case in.Op == Closure: // it writes A only after the captures behind it, which may read that
		return false
	case in.Op == GetMethod || in.Op == GetSuper:
		return in.isMethodSlot(r)
	case in.Op.IsCall() && r >= in.B: // the callee's frame
		return true
	default:
		return r == in.A && in.Op.WritesA()
	}
}
