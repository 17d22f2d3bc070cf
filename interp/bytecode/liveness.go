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
		isRead := in.Op == Trap // which hides the real opcode
		u.Reads(at, func(read Register) { isRead = isRead || read == r })
		if *budget < 0 || isRead {
			return true
		}
		if in.Fallback() != 0 {
			pending = append(pending, at+in.Fallback())
		}
		isWritten := in.Op.IsCall() && r >= in.B // the callee's frame
		in.Writes(func(written Register) { isWritten = isWritten || written == r })
		if isWritten {
			continue
		}
		if in.Op.Has('J') {
			pending = append(pending, at+in.J)
		}
		if in.Next() != 0 {
			pending = append(pending, at+in.Next())
		}
	}
	return false
}
