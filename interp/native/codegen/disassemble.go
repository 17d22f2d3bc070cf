package codegen

// Listings use Go's decoders. Only the one for [Host] is linked in, as each adds to every start of the program.

// A Decoded instruction is one that can be shown.
type Decoded struct {
	Text   string
	Length int
	// Target is the offset in the code that it jumps to or loads from, or -1.
	Target int
}

// Undecodable is the text for bytes that are no instruction.
const Undecodable = "(no instruction)"
