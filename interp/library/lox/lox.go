// Package lox is the run-time half of Lox: its natives, and how it prints values.
package lox

import (
	"errors"
	"io"
	"math"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/interp/vm"
)

// Library is Lox's library.
var Library = vm.Library{
	Natives: []vm.Native{
		{Name: "clock", Run: clock},
		{Name: "getc", Run: getc},
		{Name: "chr", Run: chr},
		{Name: "exit", Run: exit},
		{Name: "print_error", Run: printError},
		{Name: "breakpoint", Run: vm.Breakpoint},
	},
	Optional: optionalNatives,
	ToString: toString,
	Print:    func(m *vm.Machine, v vm.Value) error { return writeLine(m, m.Stdout, v) },
	Show:     show,
	Describe: describe,
}

func clock(m *vm.Machine, _ []vm.Value) (vm.Value, error) {
	return vm.Float(m.Elapsed().Seconds()), nil
}

func getc(m *vm.Machine, _ []vm.Value) (vm.Value, error) {
	r, err := readRune(m)
	return vm.Float(float64(r)), err
}

const endOfInput = -1

// readRune returns the next code point of the program's input, or endOfInput.
func readRune(m *vm.Machine) (rune, error) {
	r, _, err := m.Stdin.ReadRune()
	switch {
	case errors.Is(err, io.EOF):
		return endOfInput, nil
	case err != nil && m.Stopped() != nil:
		return 0, m.Stopped()
	default:
		return r, err
	}
}

func wrongType(m *vm.Machine, native, wanted string, v vm.Value) error {
	return vm.Errorf(diag.Type, "`%s` needs %s, but this is %s", native, wanted, describe(m, v))
}

// wholeNumber returns a native's argument, which must be a whole number up to most.
func wholeNumber(m *vm.Machine, native string, v vm.Value, most int) (int, error) {
	if !v.IsFloat() {
		return 0, wrongType(m, native, "a number", v)
	}
	if f := v.Float(); f >= 0 && f <= float64(most) && f == math.Trunc(f) {
		return int(f), nil
	}
	return 0, vm.Errorf(diag.Range, "`%s` needs a whole number from 0 to %d, but this is %s", native, most, appendNumber(nil, v.Float()))
}

func chr(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	code, err := wholeNumber(m, "chr", args[0], utf8.MaxRune)
	if err != nil {
		return vm.Void, err
	}
	m.Scratch = utf8.AppendRune(m.Scratch[:0], rune(code))
	return m.NewString(m.Scratch), nil
}

func exit(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	status, err := wholeNumber(m, "exit", args[0], math.MaxUint8)
	if err != nil {
		return vm.Void, err
	}
	return vm.Void, vm.Exit{Status: status, At: m.Location()}
}

func printError(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return vm.Nil, writeLine(m, m.Stderr, args[0])
}
