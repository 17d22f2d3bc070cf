// Package kaleidoscope is the run-time half of Kaleidoscope: its natives, and
// how it prints numbers. Every value is a double, so nothing here checks a type.
package kaleidoscope

import (
	"math"

	"lectern/interp/internal/libm"
	"lectern/interp/internal/numeral"
	"lectern/interp/vm"
)

// Library is Kaleidoscope's library.
var Library = vm.Library{
	Natives: []vm.Native{
		{Name: "putchard", Run: putchard},
		{Name: "printd", Run: printd},
		{Name: "sin", Run: ofOne(libm.Sin)},
		{Name: "cos", Run: ofOne(libm.Cos)},
		{Name: "tan", Run: ofOne(libm.Tan)},
		{Name: "atan", Run: ofOne(libm.Atan)},
		{Name: "atan2", Run: ofTwo(libm.Atan2)},
		{Name: "exp", Run: ofOne(libm.Exp)},
		{Name: "log", Run: ofOne(libm.Log)},
		{Name: "sqrt", Run: ofOne(math.Sqrt), Primitive: vm.PrimitiveSqrt},
		{Name: "pow", Run: ofTwo(libm.Pow)},
		{Name: "fabs", Run: ofOne(math.Abs), Primitive: vm.PrimitiveFloatAbs},
		{Name: "floor", Run: ofOne(math.Floor), Primitive: vm.PrimitiveFloatFloor},
		{Name: "ceil", Run: ofOne(math.Ceil), Primitive: vm.PrimitiveFloatCeil},
		{Name: "fmod", Run: ofTwo(libm.Mod)},
		{Name: "breakpoint", Run: breakpoint},
	},
	Print:    func(m *vm.Machine, v vm.Value) error { return writeLine(m, "Evaluated to ", v) },
	Show:     func(_ *vm.Machine, v vm.Value, _ int) string { return string(appendNumber(nil, v.Float())) },
	Describe: func(*vm.Machine, vm.Value) string { return "a number" },
	IsTrue:   func(v vm.Value) bool { return math.Abs(v.Float()) > 0 },
}

func ofOne(f func(x float64) float64) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) { return vm.Float(f(args[0].Float())), nil }
}

func ofTwo(f func(x, y float64) float64) vm.NativeFunc {
	return func(_ *vm.Machine, args []vm.Value) (vm.Value, error) {
		return vm.Float(f(args[0].Float(), args[1].Float())), nil
	}
}

func putchard(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	code := libm.Mod(args[0].Float(), 256)
	if math.IsNaN(code) {
		code = 0
	}
	m.Scratch = append(m.Scratch[:0], byte(int(code)))
	return vm.Float(0), m.Write(m.Scratch)
}

func printd(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return vm.Float(0), writeLine(m, "", args[0])
}

func breakpoint(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	_, err := vm.Breakpoint(m, args)
	return vm.Float(0), err
}

func writeLine(m *vm.Machine, label string, v vm.Value) error {
	m.Scratch = append(appendNumber(append(m.Scratch[:0], label...), v.Float()), '\n')
	return m.Write(m.Scratch)
}

// appendNumber appends a number as C's %f does, but never with a sign on NaN.
func appendNumber(text []byte, f float64) []byte { return numeral.Append(text, f, 'f', 6) }
