//go:build !arm64

package codegen

import (
	"fmt"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Host returns the processor that this program runs on, or amd64 if that has no back end.
func Host() *Processor { return AMD64() }

// Disassemble decodes the instruction at an offset in code for the [Host].
func Disassemble(code []byte, offset int) Decoded {
	in, err := x86asm.Decode(code[offset:], 64)
	if err != nil {
		return Decoded{Undecodable, 1, -1}
	}
	d := Decoded{strings.NewReplacer("qword ptr ", "", "ptr ", "").Replace(x86asm.IntelSyntax(in, 0, nil)), in.Len, -1}
	for _, arg := range in.Args {
		switch arg := arg.(type) {
		case x86asm.Rel:
			d.Target = offset + in.Len + int(arg)
			d.Text = fmt.Sprintf("%s %04x", strings.ToLower(in.Op.String()), d.Target)
		case x86asm.Mem:
			if arg.Base == x86asm.RIP {
				d.Target = offset + in.Len + int(int32(arg.Disp))
			}
		}
	}
	return d
}
