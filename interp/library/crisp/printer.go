package crisp

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"lectern/interp/internal/numeral"
	"lectern/interp/vm"
)

const chunkSize = 32 << 10

// A printer writes values into a buffer. A list that shares its parts can have
// more text than memory, so whenever the buffer passes a limit, full deals with it.
type printer struct {
	m     *vm.Machine
	text  []byte
	limit int
	full  func(*printer) error
	// isCutOff means that full ends the printing.
	isCutOff bool
	// err is the first that full returned, after which printing stops.
	err error
}

func (p *printer) bytes(text []byte) {
	for len(text) > 0 && p.err == nil {
		part := text[:min(len(text), chunkSize)]
		p.text, text = append(p.text, part...), text[len(part):]
		p.check()
	}
}

func (p *printer) byte(c byte) { p.text = append(p.text, c) }

func (p *printer) check() {
	if len(p.text) > p.limit && p.err == nil {
		p.err = p.full(p)
		if p.err == nil {
			p.err = p.m.Poll()
		}
	}
}

// value prints the written form of a value, or else its display form.
func (p *printer) value(v vm.Value, written bool) {
	// rests holds what is left of each list that is open.
	rests := make([]vm.Value, 0, 16)
	labels, numbered := p.labelsOf(v), 0
	for p.err == nil {
		for ; v.IsPair() && p.err == nil; v = v.Car() {
			if label, isLabelled := labels[v]; isLabelled && label != unnumbered {
				p.text = fmt.Appendf(p.text, "#%d#", label)
				break
			} else if isLabelled {
				p.text = fmt.Appendf(p.text, "#%d=", numbered)
				labels[v], numbered = numbered, numbered+1
			}
			rests = append(rests, v.Cdr())
			p.byte('(')
			p.check()
		}
		p.atom(v, written)
		for len(rests) > 0 && rests[len(rests)-1] == vm.Nil && p.err == nil {
			rests = rests[:len(rests)-1]
			p.byte(')')
		}
		p.check()
		if len(rests) == 0 {
			return
		}
		p.byte(' ')
		rest := &rests[len(rests)-1]
		if _, isLabelled := labels[*rest]; rest.IsPair() && !isLabelled {
			v, *rest = rest.Car(), rest.Cdr()
		} else {
			p.text = append(p.text, ". "...)
			v, *rest = *rest, vm.Nil
		}
	}
}

func (p *printer) atom(v vm.Value, written bool) {
	switch v.Kind() {
	case vm.NilKind:
		p.text = append(p.text, "()"...)
	case vm.BoolKind:
		p.text = strconv.AppendBool(p.text, v == vm.True)
	case vm.IntKind, vm.FloatKind:
		p.text = appendNumber(p.text, v)
	case vm.SymbolKind:
		p.text = append(p.text, p.m.SymbolName(v)...)
	case vm.StringKind:
		p.string(v, written)
	case vm.FunctionKind:
		p.text = append(p.text, "<function"...)
		if name := p.m.Name(v); name != "" {
			p.text = append(append(p.text, ' '), name...)
		}
		p.byte('>')
	}
}

func (p *printer) string(s vm.Value, written bool) {
	const escaped, letters = "\n\t\r\"\\", `ntr"\`
	if written {
		p.byte('"')
		defer p.byte('"')
	}
	for piece := range s.Pieces() {
		for written && p.err == nil {
			at := bytes.IndexAny(piece, escaped)
			if at < 0 {
				break
			}
			p.bytes(piece[:at])
			p.bytes([]byte{'\\', letters[strings.IndexByte(escaped, piece[at])]})
			piece = piece[at+1:]
		}
		p.bytes(piece)
		if p.err != nil {
			return
		}
	}
}

func appendNumber(text []byte, v vm.Value) []byte {
	switch {
	case v.IsSmallInt():
		return strconv.AppendInt(text, v.SmallInt(), 10)
	case !v.IsFloat():
		return v.BigInt(new(big.Int)).Append(text, 10)
	}
	switch x, size := v.Float(), math.Abs(v.Float()); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return numeral.Append(text, x, 'f', -1)
	case size >= 1e21 || size != 0 && size < 1e-6:
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
		power, _ := strconv.ParseInt(exponent, 10, 64)
		return strconv.AppendInt(append(append(text, digits...), 'e'), power, 10)
	case x == math.Trunc(x):
		return append(strconv.AppendFloat(text, x, 'f', -1, 64), ".0"...)
	default:
		return strconv.AppendFloat(text, x, 'f', -1, 64)
	}
}

var errCutOff = errors.New("cut off")

// cutOff returns a printer that stops soon after a number of bytes.
func cutOff(m *vm.Machine, limit int) *printer {
	return &printer{m: m, limit: limit, isCutOff: true, full: func(*printer) error { return errCutOff }}
}

// shown returns the text of a printer that may have been cut off.
func (p *printer) shown() string {
	if p.err == nil {
		return string(p.text)
	}
	return strings.ToValidUTF8(string(p.text[:p.limit]), "") + "..."
}

func show(m *vm.Machine, v vm.Value, limit int) string {
	p := cutOff(m, limit)
	p.value(v, true)
	return p.shown()
}

// brief returns as much of a value's written form as suits a message.
func brief(m *vm.Machine, v vm.Value) string { return show(m, v, 40) }

// output prints values, and then a line break if it is asked for.
func output(m *vm.Machine, values []vm.Value, written, endLine bool) (vm.Value, error) {
	flush := func(p *printer) error {
		text := p.text
		p.text = text[:0]
		return p.m.Write(text)
	}
	p := &stateOf(m).output
	*p = printer{m: m, text: m.Scratch[:0], limit: chunkSize, full: flush}
	for _, v := range values {
		p.value(v, written)
	}
	if endLine {
		p.byte('\n')
	}
	if p.err == nil && len(p.text) > 0 {
		p.err = flush(p)
	}
	m.Scratch, p.text = p.text, nil
	return vm.False, p.err
}

func printLine(m *vm.Machine, args []vm.Value) (vm.Value, error) { return output(m, args, false, true) }

func display(m *vm.Machine, args []vm.Value) (vm.Value, error) { return output(m, args, false, false) }

func write(m *vm.Machine, args []vm.Value) (vm.Value, error) { return output(m, args, true, false) }
