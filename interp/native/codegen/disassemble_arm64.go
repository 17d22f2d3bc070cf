package codegen

import (
	"fmt"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
)

// Host returns the processor that this program runs on.
func Host() *Processor { return ARM64() }

// Disassemble decodes the instruction at an offset in code for the [Host].
func Disassemble(code []byte, offset int) Decoded {
	in, err := arm64asm.Decode(code[offset:])
	if err != nil {
		return Decoded{Undecodable, 4, -1}
	}
	d := Decoded{strings.TrimSpace(arm64asm.GNUSyntax(in)), 4, -1}
	for _, arg := range in.Args {
		if distance, isRelative := arg.(arm64asm.PCRel); isRelative {
			d.Target = offset + int(distance)
			d.Text = strings.Replace(d.Text, strings.ToLower(distance.String()), fmt.Sprintf("%04x", d.Target), 1)
		}
	}
	return d
}
