package bytecode

import "strings"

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
	// SawString means that an Add has joined strings.
	SawString
)

// CalledNative is the K of a call that has run, but has not called a closure.
const CalledNative = 1

// Prologue returns the instruction before a function's first.
func (u *Unit) Prologue(f *Function) *Instruction { return &u.Code[f.Start-1] }

// Has reports whether an opcode's [Effect] has a placeholder, such as 'J' for one that can jump.
func (op Op) Has(placeholder byte) bool {
	return strings.IndexByte(placeholders()[op], placeholder) >= 0
}

// WritesA reports whether an opcode puts a result in register A.
func (op Op) WritesA() bool { return strings.HasPrefix(opcodes[op].effect, "$A =") }

// IsCall reports whether an opcode calls a function, in the frame that starts at register B.
func (op Op) IsCall() bool {
	return Call <= op && op <= TailCallGlobal || op == Invoke || op == CallMethod
}

// IsTailCall reports whether an opcode's callee takes the place of the running function.
func (op Op) IsTailCall() bool { return op == TailCall || op == TailCallGlobal }
