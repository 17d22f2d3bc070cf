package loxgen

import (
	"fmt"
	"strings"

	"lectern/analysis/book"
)

// This file writes expressions with no more parentheses than they need, so that
// their values depend on precedence and grouping. Each function is one level of
// the grammar, and keeps to operands that its operators take.

// run returns operands with operators between them.
func (s *small) run(operand func() string, operators ...string) string {
	text := operand()
	for s.budget > 0 && s.oneIn(2) {
		s.budget--
		text += " " + pick(&s.generator, operators...) + " " + operand()
	}
	return text
}

func (s *small) operators() string {
	s.budget = 1 + s.random.IntN(7)
	switch {
	case s.chapter.Has(book.ControlFlow) && s.oneIn(2):
		return s.run(func() string { return s.run(s.equality, "and") }, "or")
	case s.chapter.Has(book.OtherValues) && !s.oneIn(3):
		return s.equality()
	default:
		return s.term()
	}
}

func (s *small) equality() string {
	return s.run(func() string {
		switch choice := s.random.IntN(8); {
		case choice < 3:
			return s.term() + pick(&s.generator, " < ", " <= ", " > ", " >= ") + s.term()
		case choice == 3:
			return s.term()
		case choice == 4 && s.chapter.Has(book.Strings):
			return s.run(s.stringLiteral, "+")
		default:
			return pick(&s.generator, "", "", "!", "!!") + s.anyLiteral()
		}
	}, "==", "!=")
}

func (s *small) term() string {
	return s.run(func() string { return s.run(s.unary, "*", "/") }, "+", "-")
}

func (s *small) unary() string {
	switch {
	case s.oneIn(6):
		return "-" + s.unary()
	case s.budget > 0 && s.oneIn(8):
		return "(" + s.term() + ")"
	case s.oneIn(12):
		// These round, which shows how sums and products are grouped.
		return pick(&s.generator, "100000000000000000", "0.1", "49")
	default:
		return pick(&s.generator, "1", "2", "2", "3", "5", "8", "0", "1.5")
	}
}

func (s *small) stringLiteral() string { return pick(&s.generator, `""`, `"a"`, `"b"`, `"ab"`) }

func (s *small) anyLiteral() string {
	switch {
	case s.chapter.Has(book.Strings) && s.oneIn(6):
		return s.stringLiteral()
	case s.chapter.Has(book.OtherValues) && !s.oneIn(4):
		return pick(&s.generator, "true", "false", "true", "false", "nil")
	default:
		return pick(&s.generator, "0", "1", "2")
	}
}

// anyOperators pays no heed to types, so most of its expressions fail.
func (s *small) anyOperators() string {
	s.budget = 1 + s.random.IntN(4)
	binary, prefixes := "+ - * /", []string{"", "", "", "-"}
	if s.chapter.Has(book.OtherValues) {
		binary, prefixes = binary+" == != < <= > >=", append(prefixes, "!")
	}
	if s.chapter.Has(book.ControlFlow) {
		binary += " and or"
	}
	operand := func() string { return pick(&s.generator, prefixes...) + pick(&s.generator, s.anyLiteral, s.unary)() }
	return operand() + " " + pick(&s.generator, strings.Fields(binary)...) + " " + s.run(operand, strings.Fields(binary)...)
}

// printedOperators tries many expressions in one run. Only the last may fail.
func (s *small) printedOperators() string {
	s.line("var a = 1; var b = 2;")
	for range 30 {
		s.line("print %s%s;", pick(&s.generator, "", "", "", "", "a = ", "a = b = "), s.operators())
		if s.oneIn(8) {
			s.line("print a; print b;")
		}
	}
	last := s.anyOperators()
	if s.oneIn(3) { // which is an error, unless an operator lets its operand be assigned
		last = fmt.Sprintf("%s%s a = 3", pick(&s.generator, "", "b "), pick(&s.generator, "-", "!", "*", "+", "<", "==", "and", "or"))
	}
	s.line("print %s;", last)
	return strings.Join(s.lines, "\n")
}
