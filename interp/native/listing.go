package native

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"

	"lectern/interp/bytecode"
	"lectern/interp/native/build"
	"lectern/interp/native/codegen"
	"lectern/interp/vm"
)

// inBrowser is a constant, so that the linker leaves the compiler out of the playground.
const inBrowser = runtime.GOARCH == "wasm"

var errInBrowser = errors.New("there is no machine code in a browser")

// A compilation is machine code, with what is needed to run it or to list it.
type compilation struct {
	root  build.Root
	graph *build.Result
	code  *codegen.Code
}

// List writes the machine code of each function in a loaded unit that has not run.
// With nothing seen yet, that code is the general kind.
func List(w io.Writer, m *vm.Machine, unit *bytecode.Unit) error {
	if inBrowser {
		return errInBrowser
	}
	processor := codegen.Host()
	t := newTier(m.Core(), Eager)
	t.program.CountWrites(unit, func(bytecode.Register) {})
	out := bufio.NewWriter(w)
	for i, code := range unit.InSourceOrder() {
		if i > 0 {
			out.WriteByte('\n')
		}
		f, _ := t.program.FunctionOf(unit.Prologue(&code))
		c, err := translate(t.program.Snapshot(build.Root{Function: f, At: f.Start, CompilesUnreached: true}), processor, &t.workspace, 0)
		if err != nil {
			_, _ = fmt.Fprintf(out, "%s: %v\n", unit.Title(&code), err) // Flush reports any failure
			continue
		}
		c.list(out)
	}
	return out.Flush()
}

// list writes the instructions, each under the line of source that it came from.
func (c *compilation) list(out *bufio.Writer) {
	root := c.root.Function
	title := root.Unit.Title(root.Function)
	if c.root.IsLoop {
		title = fmt.Sprintf("loop at line %d of %s", root.Unit.Line(c.root.At)+1, title)
	}
	_, _ = fmt.Fprintf(out, "%s, %d bytes\n", title, c.code.ExitsStart)

	type line struct {
		function *build.Function
		number   int
	}
	var last line
	sources := c.code.Sources
	for offset := 0; offset < c.code.ExitsStart; {
		for len(sources) > 1 && sources[1].Offset <= offset {
			sources = sources[1:]
		}
		source := c.graph.Sources[sources[0].Source]
		unit := source.Function.Unit
		if current := (line{source.Function, unit.Line(source.At)}); current != last {
			last = current
			note := ""
			if source.Function != root {
				note = fmt.Sprintf("    (inlined from %s)", unit.Title(source.Function.Function))
			}
			_, _ = fmt.Fprintf(out, "%4d | %s%s\n", current.number+1, unit.Excerpt(current.number), note)
		}
		in := codegen.Disassemble(c.code.Bytes, offset)
		if comment := c.explain(in.Target); comment != "" {
			in.Text = fmt.Sprintf("%-44s; %s", in.Text, comment)
		}
		_, _ = fmt.Fprintf(out, "       %04x  %s\n", offset, in.Text)
		offset += in.Length
	}
}

// explain says what is at an offset that an instruction refers to, if that is an exit or a constant.
func (c *compilation) explain(offset int) string {
	if offset >= c.code.End {
		word := binary.LittleEndian.Uint64(c.code.Bytes[offset:])
		if f := math.Abs(math.Float64frombits(word)); f == 0 || 1e-100 < f && f < 1e100 {
			return fmt.Sprint(math.Float64frombits(word))
		}
		return fmt.Sprintf("%#x", word)
	}
	if offset >= c.code.ExitsStart {
		for _, exit := range c.code.Exits {
			if exit.Offset == offset {
				return "exit: " + c.graph.Exits[exit.Index].Kind.String()
			}
		}
	}
	return ""
}
