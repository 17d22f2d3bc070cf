// Package ir is the form that a function has between bytecode and machine code:
// a graph of basic blocks in static single assignment (SSA) form.
//
// Each [Node] computes at most one value, once. Where paths meet, a phi picks the
// value of the path that was taken. The operations are those that both processors
// have; nothing here knows what a closure or a pair is.
//
// For `a + 1` in Lox, where a is the first parameter:
//
//	v1 = Load frame+24
//	     Guard v1 <= the largest double    else exit to the interpreter
//	v2 = BitsToFloat v1
//	v3 = FloatAdd v2, 1.0
package ir

// A Rep is how a value is represented in a register.
type Rep uint8

// The representations.
const (
	// NoValue is for a node that only has an effect.
	NoValue Rep = iota
	// Tagged is a word as the interpreter stores it: a boxed value.
	Tagged
	// Int is a signed integer of 64 bits.
	Int
	// Float is a double, in a floating-point register.
	Float
	// Pointer is the address of an object on the heap, without its tag.
	Pointer
	// Raw is any other word. The collector ignores it.
	Raw
)

// An Op is an operation. The comments call its arguments a and b.
type Op uint8

// The operations.
const (
	// These three stand in no block, and need no register of their own.

	Constant Op = iota // the bits of Imm
	Pinned             // the register that is kept for the [Pin] in Imm
	Recipe             // a value that is computed only if it is asked for; it never reaches a back end

	Phi // the argument for the predecessor that control came from

	Load    // the word at a+Imm
	Load32  // 32 bits at a+Imm, extended with zeros
	Store   // puts b at a+Imm
	Store32 // puts the low half of b at a+Imm

	// With an Exit, the first three take it when the result overflows.

	Add
	Subtract
	Multiply
	MultiplyHigh // the upper word of the signed product
	Divide       // toward zero; b is positive
	Remainder
	And
	ShiftLeft // b is a constant in all three
	ShiftRight
	ShiftRightSigned

	// A NaN that these make has the interpreter's bits by the time that it is stored or boxed.

	FloatAdd
	FloatSubtract
	FloatMultiply
	FloatDivide
	FloatNegate
	FloatAbs
	FloatSqrt
	FloatFloor
	FloatCeil

	IntToFloat
	FloatToInt // toward zero; the result is junk if it does not fit
	FloatToBits
	BitsToFloat
	Copy // a, in another representation with the same bits

	Guard       // takes its exit unless the condition holds
	Allocate    // the address of as many new bytes as a says; takes its exit for more memory
	Poll        // uses up Imm units of fuel; takes its exit for more
	PollSampler // takes its exit if the profiler wants to see the stack

	// The calls move the frame up by Imm bytes while they last. They keep no register.

	Call     // calls the code at a
	CallSelf // calls the start of this graph
	CallGo   // has Go carry out an instruction

	// One of these ends each block.

	Jump
	Branch   // to the first successor if the condition holds, else to the second
	Return   // returns a
	TailCall // jumps to the code at a
	Leave    // takes its exit
)

// IsCall reports whether an operation runs other code.
func (op Op) IsCall() bool { return op >= Call && op <= CallGo }

// A Pin names a register that has the same job in all machine code.
type Pin int64

// The pinned registers.
const (
	Frame   Pin = iota // the base of the function's frame on the interpreter's stack
	Globals            // the address that the globals lie below
	Context            // the words that machine code shares with Go
)

// A Node is an operation, and the value that it gives.
type Node struct {
	Op        Op
	Rep       Rep
	Condition Condition
	// Bits is how many bits an Int needs at most, its sign included.
	Bits uint8
	// ID numbers the nodes of a graph from 0. The register allocator numbers them again.
	ID int32
	// Source says which instruction the node came from. Listings use it.
	Source int32

	Args []*Node
	Imm  int64
	// Tag is what a Pointer lacks to be a Tagged value.
	Tag uint64
	// Origin is the node that has the same value in the representation that it first had.
	Origin *Node
	Exit   *Exit
}

// NeedsRegister reports whether the register allocator must find the node's value a place.
func (n *Node) NeedsRegister() bool { return n.Rep != NoValue && n.Op >= Phi }

// An Exit is a way out of machine code, to Go.
type Exit struct {
	// Values are what Go needs to rebuild the interpreter's frames.
	Values []*Node
	// Collects means that Go may move objects, and then have the node tried again.
	Collects bool
	// Index tells the graph's maker which exit this is.
	Index int
}

// A Comparison is a way to compare two arguments.
type Comparison uint8

// The comparisons. The last two have only the outcome Equal, or its opposite.
const (
	Signed Comparison = iota
	Unsigned
	Floats
	NoCommonBits // a&b is zero
	FitsIn       // a is a signed integer of b bits, where b is a constant over 33
)

// Outcomes is a set of the results that a comparison can have.
type Outcomes uint8

// The outcomes.
const (
	Less Outcomes = 1 << iota
	Equal
	Greater
	Unordered // one of two doubles is NaN

	Ordered = Less | Equal | Greater
)

// A Condition holds if a comparison has one of some outcomes.
type Condition struct {
	Comparison Comparison
	Outcomes   Outcomes
}

// Not returns the opposite condition.
func (c Condition) Not() Condition {
	c.Outcomes ^= Ordered
	if c.Comparison == Floats {
		c.Outcomes ^= Unordered
	}
	return c
}

// Swapped returns the same condition for arguments in the other order.
func (c Condition) Swapped() Condition {
	if sides := c.Outcomes & (Less | Greater); c.Comparison <= Floats && (sides == Less || sides == Greater) {
		c.Outcomes ^= Less | Greater
	}
	return c
}
