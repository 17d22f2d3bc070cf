package loxgen

import (
	"fmt"
	"strings"
)

func (g *generator) value(s sort) string { return g.expression(s, g.random.IntN(4)) }

func (g *generator) commonSort() sort {
	return pick(g, number, number, object, g.anySort(), g.anySort())
}

func (g *generator) statement() {
	if g.budget > 0 && g.indent < 6 && g.random.IntN(5) < 2 {
		g.budget--
		if g.isExtended && g.oneIn(3) {
			pick(g, g.switchStatement, g.loopWithJump, g.constant)()
			return
		}
		pick(g, g.conditional, g.loop, g.block, g.declareFunction, g.declareFunction, g.declareClass)()
		return
	}
	switch g.random.IntN(12) {
	case 0, 1, 2:
		s := g.commonSort()
		g.line("var %s = %s;", g.declare(s), g.value(s))
		g.define(s)
	case 3, 4, 5:
		g.assignment()
	case 6:
		if g.mayCall {
			g.line("%s;", g.numberCall(2))
		}
	case 7:
		pick(g, g.declareWild, g.assignWild, g.assignWild)()
	case 8:
		g.risk()
	default:
		g.line("print %s;", g.value(g.commonSort()))
	}
}

func (g *generator) statements(most int) {
	for range 1 + g.random.IntN(most) {
		g.statement()
	}
}

func (g *generator) assignment() {
	s := g.commonSort()
	switch target := g.target(s, 1); {
	case target == "":
	case s == number && g.oneIn(2) && !strings.ContainsAny(target, "()"):
		g.line("%s = %[1]s %s %s;", target, pick(g, "+", "-", "*"), g.value(number))
	default:
		g.line("%s = %s;", target, g.value(s))
	}
}

func (g *generator) block() {
	g.line("{")
	g.scoped(func() {
		g.statements(6)
		if g.oneIn(3) {
			g.printVariables()
		}
	})
}

func (g *generator) conditional() {
	branch := func() {
		g.statements(3)
		if g.returns != none && g.oneIn(3) {
			g.line("return %s;", g.value(g.returns))
		}
	}
	g.line("if (%s) {", g.value(truth))
	g.scoped(branch)
	if g.oneIn(2) {
		g.line("else {")
		g.scoped(branch)
	}
}

func (g *generator) loop() {
	if g.loops == 2 {
		return
	}
	g.loops++
	counter := fmt.Sprint("i", len(g.lines))
	g.variables = append(g.variables, variable{name: counter, sort: number, fixed: true})
	test := fmt.Sprint(counter, pick(g, " < ", " <= ", " != "), g.random.IntN(4))
	if g.oneIn(3) {
		test += " and " + g.value(truth)
	}
	if g.oneIn(3) {
		g.line("var %s = 0;", counter)
		g.line("while (%s) {", test)
		g.scoped(func() {
			g.statements(4)
			g.line("%s = %[1]s + 1;", counter)
		})
	} else {
		g.line("for (var %s = 0; %s; %[1]s = %[1]s + 1) {", counter, test)
		g.scoped(func() { g.statements(4) })
		g.variables = g.variables[:len(g.variables)-1]
	}
	g.loops--
}
