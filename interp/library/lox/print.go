package lox

import (
	"bytes"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"lectern/analysis/diag"
	"lectern/interp/internal/numeral"
	"lectern/interp/vm"
)

// longestBuffered bounds what the scratch buffer takes, which the memory limit does not count.
const longestBuffered = 64 << 10

// writeLine writes a value as `print` does.
func writeLine(m *vm.Machine, stream io.Writer, v vm.Value) error {
	m.Scratch = m.Scratch[:0]
	switch {
	case v.IsArray():
		w := listWriter{m: m, text: m.Scratch, flush: func(text []byte) error { return m.WriteStream(stream, text) }}
		if err := w.write(v); err != nil {
			return err
		}
		m.Scratch = w.text
	case !v.IsString():
		m.Scratch = appendValue(m.Scratch, m, v)
	case v.Len() <= longestBuffered:
		m.Scratch = append(m.Scratch, m.Bytes(v)...)
	default:
		if err := m.WriteStream(stream, m.Bytes(v)); err != nil {
			return err
		}
	}
	m.Scratch = append(m.Scratch, '\n')
	return m.WriteStream(stream, m.Scratch)
}

// toString returns what `print` would write.
func toString(m *vm.Machine, v vm.Value) (vm.Value, error) {
	if v.IsString() {
		return v, nil
	} else if !v.IsArray() {
		m.Scratch = appendValue(m.Scratch[:0], m, v)
		return m.NewString(m.Scratch), nil
	}
	whole := m.Literal("")
	w := listWriter{m: m, text: m.Scratch[:0], flush: func(text []byte) error {
		whole = m.Concat(whole, m.NewString(text))
		return nil
	}}
	if err := w.write(v); err != nil {
		return vm.Void, err
	}
	return m.Concat(whole, m.NewString(w.text)), nil
}

// appendValue appends anything but a string or a list, as `print` writes it.
func appendValue(text []byte, m *vm.Machine, v vm.Value) []byte {
	switch kind := v.Kind(); {
	case kind == vm.FloatKind:
		return appendNumber(text, v.Float())
	case kind == vm.BoolKind:
		return strconv.AppendBool(text, v == vm.True)
	case kind == vm.ClassKind:
		return append(text, m.Name(v)...)
	case kind == vm.InstanceKind:
		return append(append(text, m.Name(v)...), " instance"...)
	case v.IsNative():
		return append(text, "<native fn>"...)
	case kind == vm.FunctionKind && m.Name(v) == "":
		return append(text, "<fn>"...)
	case kind == vm.FunctionKind:
		return append(append(append(text, "<fn "...), m.Name(v)...), '>')
	default:
		return append(text, "nil"...)
	}
}

// appendNumber appends the fewest digits that read back equal, as JavaScript does.
func appendNumber(text []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size >= 1 && size < 1<<53 && f == math.Trunc(f):
		return strconv.AppendInt(text, int64(f), 10)
	case f == 0 || size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(text, f, 'f', -1, 64)
	default:
		// Go pads an exponent to two digits.
		return append(text, bytes.Replace(numeral.Append(nil, f, 'e', -1), []byte("e-0"), []byte("e-"), 1)...)
	}
}

// These are how many levels of instances show their fields, and of lists their elements.
const deepestShown, deepestListShown = 3, 32

func show(m *vm.Machine, v vm.Value, limit int) string {
	return string(appendShown(nil, m, v, limit, nil))
}

// appendShown appends a value for people. The instances and lists around it are in outer.
func appendShown(text []byte, m *vm.Machine, v vm.Value, limit int, outer []vm.Value) []byte {
	if v.IsString() {
		room := max(limit-len(text), 1)
		prefix := diag.Truncate(string(v.Prefix(room+1)), room)
		// Plain Lox has no escapes, but a value must stay on its line.
		return append(text, strings.ReplaceAll(strconv.Quote(prefix), `\\`, `\`)...)
	}
	if v.IsArray() {
		return appendShownList(text, m, v, limit, outer)
	}
	if v.Kind() != vm.InstanceKind {
		return appendValue(text, m, v)
	}
	text = append(append(text, m.Name(v)...), " {"...)
	separator := ""
	for name, field := range m.Fields(v) {
		text = append(text, separator...)
		if len(text) >= limit || instancesIn(outer) >= deepestShown || slices.Contains(outer, v) {
			text = append(text, "…"...)
			break
		}
		text = append(append(text, name...), ": "...)
		text, separator = appendShown(text, m, field, limit, append(outer, v)), ", "
	}
	return append(text, '}')
}

func instancesIn(values []vm.Value) (count int) {
	for _, v := range values {
		if !v.IsArray() {
			count++
		}
	}
	return count
}

func appendShownList(text []byte, m *vm.Machine, list vm.Value, limit int, outer []vm.Value) []byte {
	if slices.Contains(outer, list) {
		return append(text, "[...]"...)
	}
	text = append(text, '[')
	for i, element := range list.Elements() {
		if i > 0 {
			text = append(text, ", "...)
		}
		if len(text) >= limit || len(outer) >= deepestListShown {
			text = append(text, "…"...)
			break
		}
		text = appendShown(text, m, element, limit, append(outer, list))
	}
	return append(text, ']')
}

func describe(m *vm.Machine, v vm.Value) string {
	switch v.Kind() {
	case vm.FloatKind:
		return "a number"
	case vm.BoolKind:
		return "a boolean"
	case vm.StringKind:
		return "a string"
	case vm.ArrayKind:
		return "a list"
	case vm.FunctionKind:
		return "a function"
	case vm.ClassKind:
		return "the class `" + m.Name(v) + "`"
	case vm.InstanceKind:
		return "an instance of `" + m.Name(v) + "`"
	default:
		return "nil"
	}
}
