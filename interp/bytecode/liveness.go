package bytecode

import "lectern/interp/internal/bitset"

// A Liveness says which registers of a function matter before each of its instructions.
// A register is live if some path from there reads it before writing it:
//
//	0001  call-global  r3 = length(r6)    r6 is live here, and r3 is not
//	0002  print        r3                 r3 is live here, and r6 is not
//
// So is each variable that is in scope, since an error message or a debugger may ask for it.
type Liveness struct {
	function *Function
	// live has a set for each instruction. It is empty if the function is too large.
	live bitset.Table
}

// largestAnalysis bounds a function's instructions times its registers.
const largestAnalysis = 1 << 24

// IsAnalysable reports whether a function is small enough to find its liveness.
func (f *Function) IsAnalysable() bool {
	return int64(f.End-f.Start)*int64(f.FrameSize) <= largestAnalysis
}

// IsLive reports whether a register matters before an instruction. In a function that is too large, all do.
func (l *Liveness) IsLive(at int32, r Register) bool {
	return l.live.IsEmpty() || l.Before(at).Has(r)
}

// Before returns the registers that matter before an instruction, in a function that is not too large.
func (l *Liveness) Before(at int32) bitset.Set { return l.live.Row(int(at - l.function.Start)) }

// Liveness analyses a function. It goes backward through the code until nothing changes.
func (u *Unit) Liveness(f *Function) *Liveness {
	l := &Liveness{function: f}
	if !f.IsAnalysable() {
		return l
	}
	l.live.Reset(int(f.End-f.Start), int(f.FrameSize))
	for _, local := range f.Locals {
		for at := f.Start + local.Start; at < f.Start+local.End; at++ {
			l.Before(at).Add(local.Register)
		}
	}
	for at := f.Start; at < f.End; at++ {
		l.Before(at).AddAll(l.Before(u.InlinePosition(at)))
	}
	live := bitset.New(int(f.FrameSize))
	for changed := true; changed; {
		changed = false
		for at := f.End - 1; at >= f.Start; at-- {
			l.stepBack(u, at, live)
			changed = l.Before(at).AddAll(live) || changed
		}
	}
	return l
}

// stepBack sets live to what an instruction reads, and what is live after it but for what it writes.
func (l *Liveness) stepBack(u *Unit, at int32, live bitset.Set) {
	add := func(r Register) {
		if r >= 0 {
			live.Add(r)
		}
	}
	in := &u.Code[at]
	clear(live)
	if in.Op == Trap { // which hides the real opcode
		for r := range l.function.FrameSize {
			add(r)
		}
		return
	}
	if in.Op.Has('J') {
		live.AddAll(l.Before(at + in.J))
	}
	if in.Next() != 0 {
		live.AddAll(l.Before(at + in.Next()))
	}
	in.Writes(func(r Register) {
		if r >= 0 {
			live.Remove(r)
		}
	})
	if in.Fallback() != 0 {
		live.AddAll(l.Before(at + in.Fallback()))
	}
	u.Reads(at, add)
	add(ReturnAddress)
	add(OwnClosure)
}
