package crisp

import (
	"bytes"
	"strconv"

	"lectern/analysis/crisp"
	"lectern/analysis/diag"
	"lectern/interp/vm"
)

func stringAppend(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	if len(args) == 0 {
		return m.NewString(nil), nil
	}
	joined := args[0]
	for _, s := range args[1:] {
		joined = m.Concat(joined, s)
	}
	m.NoteJoin(joined, args...)
	return joined, nil
}

func stringLength(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return vm.SmallInt(int64(m.CodePoints(args[0]))), nil
}

func substring(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	s, start, end := args[0], args[1], args[2]
	count := m.CodePoints(s)
	if !start.IsSmallInt() || !end.IsSmallInt() || start.SmallInt() < 0 || start.SmallInt() > end.SmallInt() || end.SmallInt() > int64(count) {
		return vm.Void, vm.Errorf(diag.Range, "cannot take the part from %s to %s of a string of length %d", brief(m, start), brief(m, end), count)
	}
	return m.Substring(s, int(start.SmallInt()), int(end.SmallInt())), nil
}

// stringLess compares bytes, which UTF-8 keeps in the order of their code points.
func stringLess(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return vm.Bool(bytes.Compare(m.Bytes(args[0]), m.Bytes(args[1])) < 0), nil
}

func numberToString(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	m.Scratch = appendNumber(m.Scratch[:0], args[0])
	return m.NewString(m.Scratch), nil
}

func stringToNumber(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	text := string(m.Bytes(args[0]))
	switch kind, isNumber := crisp.NumberKind(text); {
	case !isNumber:
		return vm.False, nil
	case kind == crisp.Float:
		return vm.Float(crisp.ParseFloat(text)), nil
	}
	if n := crisp.ParseInt(text); n != nil {
		return bigResult(m, n)
	}
	return vm.Void, tooLarge()
}

func symbolToString(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return m.NewString([]byte(m.SymbolName(args[0]))), nil
}

func stringToSymbol(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	return m.Symbol(string(m.Bytes(args[0]))), nil
}

func format(m *vm.Machine, args []vm.Value) (vm.Value, error) {
	p := printer{m: m, limit: chunkSize, full: func(p *printer) error {
		p.m.Reserve(2 * len(p.text)) // the buffer, and then the string
		p.limit = len(p.text) + chunkSize
		return nil
	}}
	values := args[1:]
	for rest := m.Bytes(args[0]); len(rest) > 0 && p.err == nil; {
		plain, digits, after := cutPlaceholder(rest)
		p.bytes(plain)
		if digits == nil {
			break
		}
		index, err := strconv.Atoi(string(digits))
		if err != nil || index >= len(values) {
			d := vm.Errorf(diag.Range, "this template has `{%.20s}`, but is given %s", digits, diag.Plural(len(values), "value"))
			d.Help = "the first value is `{0}`"
			return vm.Void, d
		}
		p.value(values[index], false)
		rest = after
	}
	if p.err != nil {
		return vm.Void, p.err
	}
	return m.NewString(p.text), nil
}

// cutPlaceholder splits a template around its first `{n}`. Without one, digits is nil.
func cutPlaceholder(template []byte) (before, digits, after []byte) {
	for at, c := range template {
		if c != '{' {
			continue
		}
		inside := template[at+1:]
		rest := bytes.TrimLeft(inside, "0123456789")
		if len(rest) < len(inside) && bytes.HasPrefix(rest, []byte("}")) {
			return template[:at], inside[:len(inside)-len(rest)], rest[1:]
		}
	}
	return template, nil, nil
}
