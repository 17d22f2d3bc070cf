package vm

import "fmt"

// The build tag "checked" finds the machine's own bugs. It collects at every
// allocation, and fills freed chunks and the ends of the stack with poison,
// which the accessors refuse to touch.

// poison has a pattern that the digits of a big integer will not have by chance.
const poison = forwarded | 0xDEAD_C0DE_5EED

// stressBudget is how many words the checked build copies before it goes back to
// collecting at the usual pace. Without it a large heap would take quadratic time.
const stressBudget = 20_000_000

// stressOverhead is what a collection costs that budget besides its words.
const stressOverhead = 200

func checkWord(p *Value) {
	if *p == poison {
		panic(fmt.Sprintf("vm: access to freed or foreign memory at %p", p))
	}
}

func checkAddress(address Value) {
	if address == 0 || address > payloadMask || address%wordSize != 0 {
		panic(fmt.Sprintf("vm: %#x is not an address", uint64(address)))
	}
}

func fill(words []Value, v Value) {
	for i := range words {
		words[i] = v
	}
}
