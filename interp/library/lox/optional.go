package lox

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/interp/internal/libm"
	"lectern/interp/vm"
)

// optionalNatives are those of the extensions `lists` (lists.go) and `library`.
var optionalNatives = []vm.Native{
	{Name: "len", Run: length, Intrinsic: vm.IntrinsicLength},
	{Name: "append", Run: appendElement, Intrinsic: vm.IntrinsicAppend},
	{Name: "pop", Run: pop, Intrinsic: vm.IntrinsicPop},
	{Name: "insert", Run: insert},
	{Name: "remove", Run: remove},

	{Name: "str", Run: str},
	{Name: "num", Run: num},
	{Name: "substring", Run: substring},
	{Name: "ord", Run: ord},
	{Name: "type", Run: typeOf},
	{Name: "assert", Run: assert},
	{Name: "input", Run: input},
	{Name: "sqrt", Run: ofOne("sqrt", math.Sqrt), Primitive: vm.PrimitiveSqrt},
	{Name: "floor", Run: ofOne("floor", math.Floor), Primitive: vm.PrimitiveFloatFloor},
	{Name: "ceil", Run: ofOne("ceil", math.Ceil), Primitive: vm.PrimitiveFloatCeil},
	{Name: "abs", Run: ofOne("abs", math.Abs), Primitive: vm.PrimitiveFloatAbs},
	{Name: "pow", Run: ofTwo("pow", libm.Pow)},
	{Name: "min", Run: ofTwo("min", smaller), Primitive: vm.PrimitiveMin},
	{Name: "max", Run: ofTwo("max", larger), Primitive: vm.PrimitiveMax},
	{Name: "random", Run: random},
}

func str(m *vm.Machine, args []vm.Value) (vm.Value, error) { return toString(m, args[0]) }

func num(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if !args[0].IsString() {
		return vm.Void, wrongType(m, "num", "a string", args[0])
	}
	text := strings.TrimSpace(string(m.Bytes(args[0])))
	// Go also reads "inf", "0x1p4" and "1_000", none of which has only these characters.
	isDecimal := strings.Trim(text, "0123456789+-.eE") == ""
	f, err := strconv.ParseFloat(text, 64)
	if !isDecimal || errors.Is(err, strconv.ErrSyntax) {
		return vm.Nil, nil
	}
	return vm.Float(f), nil
}

func substring(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	text := args[0]
	if !text.IsString() {
		return vm.Void, wrongType(m, "substring", "a string", text)
	}
	from, err := m.Boundary(text, args[1], m.CodePoints(text))
	if err != nil {
		return vm.Void, err
	}
	to, err := m.Boundary(text, args[2], m.CodePoints(text))
	switch {
	case err != nil:
		return vm.Void, err
	case to < from:
		d := vm.Errorf(diag.Range, "`substring` cannot end at %d, before it starts at %d", to, from)
		d.Help = "the last argument is an index, and not a length"
		return vm.Void, d
	default:
		return m.Substring(text, from, to), nil
	}
}

func ord(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	switch text := args[0]; {
	case !text.IsString():
		return vm.Void, wrongType(m, "ord", "a string", text)
	case text.Len() == 0:
		return vm.Void, vm.Errorf(diag.Range, "`ord` needs a string that has a character, but this one is empty")
	default:
		first, _ := utf8.DecodeRune(m.Bytes(text))
		return vm.Float(float64(first)), nil
	}
}

var typeNames = [...]string{
	vm.NilKind: "nil", vm.BoolKind: "boolean", vm.FloatKind: "number", vm.StringKind: "string", vm.ArrayKind: "list",
	vm.FunctionKind: "function", vm.ClassKind: "class", vm.InstanceKind: "instance",
}

func typeOf(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return m.Literal(typeNames[args[0].Kind()]), nil
}

func assert(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if !args[0].IsTrue() {
		return vm.Void, vm.Errorf(diag.User, "the assertion failed: its condition is `%s`", appendValue(nil, m, args[0]))
	}
	return vm.Nil, nil
}

// A pendingLine is what input has read and not yet returned. It outlasts the call,
// which is made again if it runs out of memory.
type pendingLine struct {
	text    []byte
	isWhole bool
}

func input(m *vm.Machine, _ []vm.Value) (vm.Value, error) {
	if m.State == nil {
		m.State = new(pendingLine)
	}
	line := m.State.(*pendingLine)
	for !line.isWhole {
		m.Reserve(len(line.text))
		r, err := readRune(m)
		switch {
		case err != nil:
			return vm.Void, err
		case r == endOfInput && len(line.text) == 0:
			return vm.Nil, nil
		case r == endOfInput || r == '\n':
			line.isWhole = true
		default:
			line.text = utf8.AppendRune(line.text, r)
		}
	}
	result := m.NewString(bytes.TrimSuffix(line.text, []byte("\r")))
	*line = pendingLine{}
	return result, nil
}

func ofOne(name string, f func(x float64) float64) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		if !args[0].IsFloat() {
			return vm.Void, wrongType(m, name, "a number", args[0])
		}
		return vm.Float(f(args[0].Float())), nil
	}
}

func ofTwo(name string, f func(x, y float64) float64) vm.NativeFunc {
	return func(m *vm.Machine, args []vm.Value) (vm.Value, error) {
		x, y := args[0], args[1]
		if !x.IsFloat() || !y.IsFloat() {
			return vm.Void, vm.Errorf(diag.Type, "`%s` needs two numbers, but these are %s and %s", name, describe(m, x), describe(m, y))
		}
		return vm.Float(f(x.Float(), y.Float())), nil
	}
}

// smaller returns NaN if either number is, and the first of two that are equal, such as 0 and -0.
func smaller(x, y float64) float64 {
	if x == y {
		return x
	}
	return min(x, y)
}

func larger(x, y float64) float64 { return -smaller(-x, -y) }

func random(*vm.Machine, []vm.Value) (vm.Value, error) { return vm.Float(rand.Float64()), nil }
