package bytecode

import (
	"fmt"
	"slices"
)

// Verify checks that the code keeps to its frames, its functions and the given
// number of globals, so that the machine need not check as it runs.
func (u *Unit) Verify(globals int) error {
	for i := range u.Functions {
		if err := u.verifyFunction(&u.Functions[i], Register(-globals)); err != nil {
			return err
		}
	}
	return nil
}

func (u *Unit) verifyFunction(f *Function, lowestGlobal Register) error {
	if f.Start == 0 || u.Prologue(f).Op != Prologue {
		return fmt.Errorf("function %q has no prologue", f.Name)
	}
	lowest := Register(0)
	if f == u.Main() {
		lowest = lowestGlobal
	}
	for at := f.Start; at < f.End; at++ {
		in := &u.Code[at]
		switch op := in.Op; {
		case op >= OpCount:
			return fmt.Errorf("instruction %d has the unknown opcode %d", at, op)
		case op.Has('A') && outside(in.A, lowest, f.FrameSize):
			return u.badOperand('A', at)
		case op.Has('B') && outside(in.B, lowest, f.FrameSize):
			return u.badOperand('B', at)
		case op.Has('C') && outside(in.C, lowest, f.FrameSize):
			return u.badOperand('C', at)
		case op.Has('G') && outside(in.C, lowestGlobal, 0):
			return u.badOperand('G', at)
		case op.Has('W') && outside(in.B, FirstArgument, f.FrameSize-Receiver-int32(in.Argc())):
			return u.badOperand('W', at)
		case op.Has('J') && outside(at+in.J, f.Start, f.End):
			return u.badOperand('J', at)
		case op.Has('E') && outside(at+in.N, at+1, f.End):
			return u.badOperand('E', at)
		case op.Has('F') && outside(at+in.J, 0, f.Start):
			return u.badOperand('F', at)
		case op.Has('U') && outside(in.N, 0, int32(len(f.Captures))):
			return u.badOperand('U', at)
		case op == GetField && outside(in.B, FirstArgument, f.FrameSize):
			return fmt.Errorf("instruction %d has no frame for a getter", at)
		case op == Closure && !u.isWholeClosure(at, f):
			return fmt.Errorf("instruction %d does not make a whole closure", at)
		}
	}
	if last := &u.Code[f.End-1]; last.Next() != 0 {
		return fmt.Errorf("function %q ends in %v", f.Name, last.Op)
	}
	return nil
}

func outside(value, start, end int32) bool { return value < start || value >= end }

func (u *Unit) badOperand(letter byte, at int32) error {
	return fmt.Errorf("operand %c of instruction %d is out of bounds: %+v", letter, at, u.Code[at])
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
