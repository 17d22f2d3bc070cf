package regalloc

import "lectern/interp/native/ir"

// A Kind is a sort of place for a value.
type Kind uint8

// The kinds of place.
const (
	Nowhere       Kind = iota
	Register           // a general register
	FloatRegister      // a floating-point register
	Spilled            // a word in memory, for when there are too few registers
	Immediate          // the value is a constant
)

// A Place is where a value is. N is the register's number in the processor's
// encoding, the index of the spilled word, or the constant's bits.
type Place struct {
	Kind Kind
	N    int64
}

// Registers describes a processor.
type Registers struct {
	// General and Float are the registers to hand out. Their numbers are below 32.
	General, Float []int64
	// Pinned is indexed by [ir.Pin].
	Pinned [3]int64
	// Temporary and FloatTemporary hold a value while others swap places.
	Temporary, FloatTemporary Place
}

// Code is a graph whose values have places.
type Code struct {
	// Blocks is indexed like the graph's.
	Blocks [][]Instruction
	// Spills is how many words it needs for spilled values.
	Spills int
}

// An Instruction is a node with the places of its result and arguments, or else a
// move from A to To. Only a move has a place that is Spilled.
type Instruction struct {
	Node     *ir.Node // nil for a move
	To, A, B Place
	// Exit is set if the node has one.
	Exit *Exit
}

// An Exit says where things are when an exit is taken.
type Exit struct {
	// Values has an element for each of the [ir.Exit]'s.
	Values []Held
	// References is for an exit that collects. It has each place that the collector must update.
	References []Held
}

// A Held value is one in a known place.
type Held struct {
	Place
	Rep ir.Rep
	Tag uint64
}
