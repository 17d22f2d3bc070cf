// Package cpu hands the processor over to generated code: it gets executable
// memory from the system, and jumps into it.
//
// Generated code never calls Go. It stops, with a [Reason], and Go may have it
// go on from there. All that the two tell each other is in a [Context].
package cpu

// A Context is the words that Go and machine code share, indexed by the constants below.
type Context [ContextWords]uint64

// The words of a Context.
const (
	// Target is the address at which the code is to start.
	Target = iota
	// Position is the line that the code is on, if it is compiled for a profile.
	Position
	// Result is a returned value, or the number of the exit that was taken.
	Result

	// These four are in registers while the code runs. Stack is the pointer into a
	// stack of its own, which holds only return addresses.

	Frame
	Globals
	Fuel
	Stack

	// FrameLimit is the address that no frame may start beyond.
	FrameLimit
	// HeapNext and HeapEnd bound the free memory.
	HeapNext
	HeapEnd
	// Members is the address of the member cache, and MemberMask its length less one.
	Members
	MemberMask
	// Instruction is the address of the bytecode that Go is asked to carry out.
	Instruction
	// SampleDue is not zero when the profiler wants to see the stack.
	SampleDue

	// ExitStub and GoStub hold the addresses of the code that stops for an exit, and for an instruction.
	ExitStub
	GoStub

	// On amd64, the 16 words above have shorter addresses than those below.

	// Why holds the Reason that the code stopped for.
	Why
	// Countdown is for the test mode that fails checks at random.
	Countdown

	// GoStack and GoFrame keep the registers that Go needs back. GoLink is the address in [Enter] that stops go to.
	GoStack
	GoFrame
	GoLink
	// Scratch is for a back end's own use.
	Scratch

	// Registers is where an exit saves the general registers, and FloatRegisters the others.
	Registers
	FloatRegisters = Registers + 32
	// Spills is where the values go that have no register.
	Spills = FloatRegisters + 32

	MaxSpills    = 1024
	ContextWords = Spills + MaxSpills
)

// A Reason is why machine code stopped.
type Reason uint64

// The reasons.
const (
	// Returned means that the function which Go started has returned Result.
	Returned Reason = iota
	// Exited means that the exit in Result was taken. The registers are saved.
	Exited
	// NeedsGo means that Go is to carry out Instruction, and return from it as from a call.
	NeedsGo
	// Uncompiled means that the function which was called has no machine code.
	Uncompiled
)
