package bytecode

// As the interpreter runs, it leaves notes in fields that instructions do not
// otherwise use. The machine-code tier reads them, to compile the cases that occur.
//
//	a jump              Slot counts the times that it was taken
//	a Prologue          Slot counts the calls of its function
//	a call, not Invoke  K is the entry address of the last closure called, or CalledNative
//	an intrinsic, Add   Mode has the bits below
//
// When a count passes its largest value and becomes zero, the code is hot.

// The notes in Mode.
const (
	// SawFloatB means that operand B of an intrinsic has been a double, and SawFloatC likewise.
	SawFloatB uint8 = Swapped << (iota + 1)
	SawFloatC
	// SawString means that an Add has joined strings, or that a GetIndex or a Length has had one.
	SawString
	// SawRope means that one of its results was too long to copy. It shares a bit, as an Add is no intrinsic.
	SawRope = SawFloatB
)

// CalledNative is the K of a call that has run, but has not called a closure.
const CalledNative = 1

// Prologue returns the instruction before a function's first.
func (u *Unit) Prologue(f *Function) *Instruction { return &u.Code[f.Start-1] }
