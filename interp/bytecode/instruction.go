// Package bytecode defines the instruction set, and verifies and lists code.
//
// The machine has registers. A call's frame is a window onto one stack of them:
//
//	r0      where to return to
//	r1      the running closure
//	r2      the receiver of a method
//	r3...   parameters, then locals and temporaries
//
// A caller builds the callee's frame at the top of its own, so arguments are
// never copied. Globals lie below the first frame and have negative numbers,
// which lets top-level code use them as registers.
package bytecode

// A Register is an offset from the base of a frame.
type Register = int32

// The fixed registers of a frame.
const (
	ReturnAddress Register = iota
	OwnClosure
	Receiver
	FirstArgument
)

// An Instruction is 32 bytes, so that no operand is packed or has a limit that
// a program could meet. The table of opcodes says which fields each uses.
type Instruction struct {
	Op Op
	// Mode picks a variant of the opcode. For Invoke it is the argument count.
	Mode uint8
	// Slot is the word that an inline cache found a member in.
	Slot uint16

	A, B, C Register
	// J is a distance in instructions, or the shape that an inline cache last saw.
	J int32
	// N is a count, an index, or the distance to an intrinsic's fallback.
	N int32
	// K is a constant value, or the rest of an inline cache.
	K uint64
}

// The bits of Mode.
const (
	// IfLess, IfEqual and IfGreater are the orders in which a JumpIfCompare
	// jumps. Other tests with two senses jump on a match if IfEqual is set.
	IfLess uint8 = 1 << iota
	IfEqual
	IfGreater
	// IfUnordered makes a comparison of doubles jump when one is NaN.
	IfUnordered
	// Swapped tells an error message that the source has the operands the other way round.
	Swapped

	// Converts lets an Add join a string with any value, which it writes as Print would.
	Converts uint8 = 1
	// IsStatic makes a Method one of the class itself.
	IsStatic uint8 = 1
)

// Counted says what a Count counts.
type Counted uint8

const (
	// Visits are those to a line from another, or at the start of a call or of a loop's round.
	Visits Counted = iota
	// Calls are those of the function that starts with the instruction.
	Calls
	// Declarations are the visits to a line that only declares something, such as a class.
	Declarations
)
