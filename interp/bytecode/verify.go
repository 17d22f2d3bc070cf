package bytecode

import (
	"fmt"
	"slices"
)

// Verify checks that the code keeps to its frames, its functions and the given
// number of globals, so that the machine need not check as it runs.
func (u *Unit) Verify(globals int) error {
	letters := placeholders()
	for i := range u.Functions {
		f := &u.Functions[i]
		if f.Start == 0 || u.Prologue(f).Op != Prologue {
			return fmt.Errorf("function %q has no prologue", f.Name)
		}
		lowest := Register(0)
		if f == u.Main() {
			lowest = Register(-globals)
		}
		for at := f.Start; at < f.End; at++ {
			in := &u.Code[at]
			if in.Op >= OpCount {
				return fmt.Errorf("instruction %d has the unknown opcode %d", at, in.Op)
			}
			for _, letter := range []byte(letters[in.Op]) {
				var value, low, high int32
				switch letter {
				case 'A':
					value, low, high = in.A, lowest, f.FrameSize
				case 'B':
					value, low, high = in.B, lowest, f.FrameSize
				case 'C':
					value, low, high = in.C, lowest, f.FrameSize
				case 'G':
					value, low, high = in.C, int32(-globals), 0
				case 'W':
					value, low, high = in.B, FirstArgument, f.FrameSize-Receiver-int32(in.Argc())
				case 'J':
					value, low, high = at+in.J, f.Start, f.End
				case 'E':
					value, low, high = at+in.N, at+1, f.End
				case 'F':
					value, low, high = at+in.J, 0, f.Start
				case 'U':
					value, low, high = in.N, 0, int32(len(f.Captures))
				default:
					continue
				}
				if value < low || value >= high {
					return fmt.Errorf("operand %c of instruction %d (%v) is %d, outside [%d, %d)", letter, at, in.Op, value, low, high)
				}
			}
			if in.Op == GetField && (in.B < FirstArgument || in.B >= f.FrameSize) {
				return fmt.Errorf("instruction %d has no frame for a getter", at)
			}
			if in.Op == Closure && !u.isWholeClosure(at, f) {
				return fmt.Errorf("instruction %d does not make a whole closure", at)
			}
		}
		if last := &u.Code[f.End-1]; last.Next() != 0 {
			return fmt.Errorf("function %q ends in %v", f.Name, last.Op)
		}
	}
	return nil
}

// isWholeClosure reports whether a Closure in a function names the start of
// another, and is followed by one capture for each variable of that one.
func (u *Unit) isWholeClosure(at int32, in *Function) bool {
	closure := &u.Code[at]
	made := u.FunctionAt(at + closure.J)
	if made.Start != at+closure.J || int(closure.N) != len(made.Captures) || at+closure.N >= in.End {
		return false
	}
	return !slices.ContainsFunc(u.Code[at+1:][:closure.N], func(next Instruction) bool {
		return next.Op != Capture && next.Op != Recapture
	})
}
