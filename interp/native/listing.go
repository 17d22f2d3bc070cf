package native

import (
	"bufio"
	"fmt"
	"io"

	"lectern/interp/native/build"
	"lectern/interp/native/codegen"
)

// A Listing is machine code that can be shown.
type Listing struct {
	root      build.Root
	graph     *build.Result
	code      *codegen.Code
	processor *codegen.Processor
}

// Write writes the instructions, each under the line of source that it came from.
func (l *Listing) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "== %s at %d loop=%v bytes=%d\n", l.root.Function.Name, l.root.At-l.root.Function.Start, l.root.IsLoop, l.code.End)
	sources := l.code.Sources
	for offset := 0; offset < l.code.ExitsStart; {
		for len(sources) > 0 && sources[0].Offset <= offset {
			s := l.graph.Sources[sources[0].Source]
			fmt.Fprintf(out, "        ; %s line %d %v\n", s.Function.Name, s.Function.Unit.Line(s.At)+1, s.Function.Unit.Code[s.At].Op)
			sources = sources[1:]
		}
		text, length := l.processor.Disassemble(l.code, offset)
		fmt.Fprintf(out, "  %04x  %s\n", offset, text)
		offset += length
	}
	return out.Flush()
}
