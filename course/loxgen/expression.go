package loxgen

import (
	"cmp"
	"fmt"
	"strings"
)

// expression returns an expression of a sort, at most this deep, that is fit to be an operand.
func (g *generator) expression(s sort, depth int) string {
	if depth <= 0 || g.oneIn(6) {
		return g.simple(s)
	}
	depth--
	if g.isExtended && g.oneIn(3) {
		return g.extendedExpression(s, depth)
	}
	switch g.random.IntN(12) {
	case 0, 1:
		if target := g.target(s, depth); target != "" {
			return fmt.Sprintf("(%s = %s)", target, g.expression(s, depth))
		}
	case 2:
		if g.mayCall {
			return fmt.Sprintf("note(%s)", g.expression(s, depth))
		}
	case 3:
		return fmt.Sprintf("(%s and %s or %s)", g.expression(truth, depth), g.expression(s, depth), g.expression(s, depth))
	}
	switch s {
	case number:
		return g.number(depth)
	case text:
		// One side is a literal, so that no loop doubles a string.
		return fmt.Sprintf(pick(g, "(%s + %s)", "(%[2]s + %[1]s)"), g.expression(text, depth), g.textLiteral())
	case truth:
		return g.condition(depth)
	case function0, function1, function2:
		if s == function1 && g.mayCall && g.oneIn(2) {
			return g.call(g.expression(maker, depth), 1, depth)
		}
		return g.method(int(s-function0), depth)
	case object:
		if g.mayCall && g.oneIn(2) {
			return g.call(g.expression(class, depth), 1, depth)
		}
		return g.expression(object, depth) + ".link"
	default:
		return g.simple(s)
	}
}

func (g *generator) simple(s sort) string {
	name := g.find(s, false)
	switch {
	case s == object && g.hasThis && !g.oneIn(3):
		return "this"
	case s > truth || name != "" && !g.oneIn(4):
		return name
	case s == text:
		return g.textLiteral()
	case s == truth:
		return pick(g, "true", "false", "nil")
	case g.oneIn(25):
		return pick(g, "(0 / 0)", "(1 / 0)", "(-0)", "9007199254740993", "0.0000001")
	default:
		return pick(g, "0", "1", "1", "2", "3", "5", "0.5", "10", "255", "70000")
	}
}

func (g *generator) textLiteral() string {
	return pick(g, `""`, `"x"`, `"y"`, `"xy"`, `"é"`, `"some words that are too many for a short string"`)
}

// target returns something of a sort that can be assigned, or "".
func (g *generator) target(s sort, depth int) string {
	var field string
	switch s {
	case number:
		field = pick(g, "a", "b")
	case text:
		field = "s"
	case object:
		field = "link"
	case function0, function1, function2:
		field = fmt.Sprint("m", int(s-function0)) // it hides the method
	default:
	}
	if field != "" && g.oneIn(3) {
		return g.expression(object, depth) + "." + field
	}
	return g.find(s, true)
}

func (g *generator) number(depth int) string {
	switch choice := g.random.IntN(10); {
	case choice == 0:
		return fmt.Sprintf("(-%s)", g.expression(number, depth))
	case choice < 3:
		return g.expression(object, depth) + pick(g, ".a", ".b")
	case choice < 6 && g.mayCall:
		return g.numberCall(depth)
	default:
		return fmt.Sprintf("(%s %s %s)", g.expression(number, depth), pick(g, "+", "+", "+", "-", "-", "*", "*", "/"), g.expression(number, depth))
	}
}

func (g *generator) numberCall(depth int) string {
	count := g.random.IntN(3)
	if g.oneIn(2) {
		return g.call(g.method(count, depth), count, depth)
	}
	return g.call(g.expression(function0+sort(count), depth), count, depth)
}

func (g *generator) method(parameters, depth int) string {
	if g.hasSuper && g.oneIn(2) {
		return fmt.Sprint("super.m", parameters)
	}
	return fmt.Sprint(g.expression(object, depth), ".m", parameters)
}

func (g *generator) call(callee string, count, depth int) string {
	arguments := make([]string, count)
	for i := range arguments {
		arguments[i] = g.expression(number, depth)
	}
	// In parentheses, a method is looked up before its arguments in clox too.
	return fmt.Sprintf("%s%s%s(%s)", spelled("", "("), callee, spelled("", ")"), strings.Join(arguments, ", "))
}

func (g *generator) condition(depth int) string {
	switch g.random.IntN(8) {
	case 0:
		return fmt.Sprintf("(!%s)", g.expression(pick(g, truth, truth, g.anySort()), depth))
	case 1:
		return fmt.Sprintf("(%s %s %s)", g.expression(truth, depth), pick(g, "and", "or"), g.expression(truth, depth))
	case 2:
		s := g.anySort()
		other := cmp.Or(pick(g, g.find(wild, false), "", ""), g.expression(pick(g, s, s, g.anySort()), depth))
		return fmt.Sprintf("(%s %s %s)", g.expression(s, depth), pick(g, "==", "!="), other)
	case 3:
		return fmt.Sprintf("(%s + %s == %s)", g.expression(text, depth), g.expression(text, depth), g.expression(text, depth))
	case 4, 5:
		operator := pick(g, [2]string{" <=", "atMost"}, [2]string{" >=", "atLeast"})
		return fmt.Sprintf("%s(%s%s %s)", spelled("", operator[1]), g.expression(number, depth), spelled(operator[0], ","), g.expression(number, depth))
	default:
		return fmt.Sprintf("(%s %s %s)", g.expression(number, depth), pick(g, "<", ">", "==", "!="), g.expression(number, depth))
	}
}
