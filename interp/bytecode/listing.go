package bytecode

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// Names gives the meaning of what a unit leaves to its machine.
type Names interface {
	GlobalName(Register) string
	PropertyName(id int32) string
	ShowConstant(bits uint64) string
}

// A ListingLine is one line of a listing, with the code that it is about.
type ListingLine struct {
	Kind LineKind
	Text string
	Span source.Span
}

// A LineKind says what a line of a listing shows.
type LineKind uint8

// The kinds of line.
const (
	TitleLine LineKind = iota
	SourceLine
	InstructionLine
)

// Listing yields a unit's functions in source order, each instruction under the
// line that it came from.
func (u *Unit) Listing(names Names) iter.Seq[ListingLine] {
	return func(yield func(ListingLine) bool) {
		for _, f := range u.InSourceOrder() {
			if !u.listFunction(&f, names, yield) {
				return
			}
		}
	}
}

// InSourceOrder returns a unit's functions in the order in which their text starts.
func (u *Unit) InSourceOrder() []Function {
	functions := slices.Clone(u.Functions)
	slices.Reverse(functions) // so that top-level code comes before a function at offset 0
	slices.SortStableFunc(functions, func(a, b Function) int {
		return cmp.Compare(u.Tree.Span(a.Node).Start, u.Tree.Span(b.Node).Start)
	})
	return functions
}

func (u *Unit) listFunction(f *Function, names Names, yield func(ListingLine) bool) bool {
	more := yield(ListingLine{TitleLine, fmt.Sprintf("%s, %d registers", u.Title(f), f.FrameSize), u.Tree.Span(f.Node)})
	d := describer{unit: u, function: f, names: names}
	lastLine := -1
	for at := f.Start; more && at < f.End; at++ {
		if line := u.Line(at); line != lastLine {
			lastLine = line
			more = yield(ListingLine{SourceLine, fmt.Sprintf("%4d | %s", line+1, u.Excerpt(line)), u.Tree.File.LineSpan(line)})
		}
		more = more && yield(ListingLine{InstructionLine, d.describe(at), u.Tree.Span(u.Nodes[at])})
	}
	return more
}

// Line returns the source line, from 0, of an instruction.
func (u *Unit) Line(at int32) int {
	span := u.Tree.Span(u.Nodes[at])
	if op := u.Code[at].Op; op == Return || op == ReturnK {
		return u.Tree.File.Line(int(max(span.End-1, span.Start)))
	}
	return u.Tree.File.Line(int(span.Start))
}

// Title returns how a listing names a function.
func (u *Unit) Title(f *Function) string {
	if f.Node == u.Tree.Root {
		return "top level"
	}
	return "function " + diag.HarmlessLines(cmp.Or(f.Name, "(anonymous)"))
}

const longestExcerpt = 100

// Excerpt returns a line of the source, fit for a listing.
func (u *Unit) Excerpt(line int) string {
	text := u.Tree.File.Slice(u.Tree.File.LineSpan(line))
	return diag.HarmlessLines(diag.Truncate(text, longestExcerpt))
}

// Describe returns one line of a listing, for the instruction at a position.
func (u *Unit) Describe(at int32, names Names) string {
	d := describer{unit: u, function: u.FunctionAt(at), names: names}
	return d.describe(at)
}

// A describer describes a function's instructions, which it must be given in order.
type describer struct {
	unit     *Unit
	function *Function
	names    Names

	declared int // how many of the function's locals have been reached
	latest   map[Register]*Local
}

func (d *describer) describe(at int32) string {
	in := d.unit.Code[at]
	var text strings.Builder
	effect := opcodes[in.Op].effect
	if in.Op == AddK && in.Mode&Swapped != 0 { // the order matters to strings
		effect = "$A = $K + $B"
	}
	pieces := strings.Split(effect, "$")
	text.WriteString(pieces[0])
	for _, piece := range pieces[1:] {
		text.WriteString(d.operand(at-d.function.Start, in, piece[0]))
		text.WriteString(piece[1:])
	}
	return fmt.Sprintf("%04d  %-24s%s", at-d.function.Start, in.Op, diag.HarmlessLines(text.String()))
}

func (d *describer) operand(at int32, in Instruction, letter byte) string {
	switch letter {
	case 'A':
		if in.Op.WritesA() {
			at++ // a variable that this instruction initializes is named from the next
		}
		return d.register(at, in.A)
	case 'B':
		return d.register(at, in.B)
	case 'C':
		return d.register(at, in.C)
	case 'G':
		return d.names.GlobalName(in.C)
	case 'K':
		return d.names.ShowConstant(in.K)
	case 'P':
		return d.names.PropertyName(in.N)
	case 'U':
		return "^" + d.function.Captures[in.N].Name
	case 'J':
		return fmt.Sprintf("%04d", at+in.J)
	case 'E':
		return fmt.Sprintf("  (fallback %04d)", at+in.N)
	case 'F':
		return d.unit.Title(d.unit.FunctionAt(d.function.Start + at + in.J))
	case 'M':
		return [...]string{"!=", "<", "==", "<=", ">", "!=", ">="}[in.Mode&(IfLess|IfEqual|IfGreater)]
	case 'W':
		arguments := make([]string, in.Argc())
		for i := range arguments {
			arguments[i] = "r" + strconv.Itoa(int(in.B+FirstArgument)+i)
		}
		return "(" + strings.Join(arguments, ", ") + ")"
	default:
		return strconv.Itoa(int(in.N))
	}
}

func (d *describer) register(at int32, r Register) string {
	if r < 0 {
		return d.names.GlobalName(r)
	}
	if d.latest == nil {
		d.latest = map[Register]*Local{}
	}
	for locals := d.function.Locals; d.declared < len(locals) && locals[d.declared].Start <= at; d.declared++ {
		if locals[d.declared].NoValue {
			continue
		}
		d.latest[locals[d.declared].Register] = &locals[d.declared]
	}
	name := "r" + strconv.Itoa(int(r))
	if local := d.latest[r]; local != nil && local.Start <= at && at < local.End {
		return name + ":" + local.Name
	}
	return name
}
