package loxgen

import "fmt"

// This file writes the code whose types are hard to tell, and the code that may fail.

// wildValue returns a sort, which is also its tag, and a value of it.
func (g *generator) wildValue() (sort, string) {
	s := g.anySort()
	return s, g.value(s)
}

func (g *generator) declareWild() {
	name := g.declare(wild)
	s, value := g.wildValue()
	g.line("var %s = %s; var %[1]sTag = %[3]d;", name, value, s)
	g.define(wild)
}

// wildPlace returns a wild variable or field, and what holds its tag.
func (g *generator) wildPlace() (place, tag string) {
	if name := g.find(wild, true); name != "" && !g.oneIn(3) {
		return name, name + "Tag"
	}
	owner := g.simple(object)
	return owner + ".extra", owner + ".tag"
}

func (g *generator) assignWild() {
	place, tag := g.wildPlace()
	s := g.anySort()
	// The value has no effects, which could part the place from its tag.
	g.line("%s = %s; %s = %d;", place, g.simple(s), tag, s)
	if g.oneIn(2) {
		g.statement()
		place, tag = g.wildPlace()
		g.useWild(place, tag, s)
	}
}

// useWild uses a wild value in a way that suits only one sort, if its tag is that sort.
func (g *generator) useWild(place, tag string, s sort) {
	g.line("if (%s == %d) {", tag, s)
	g.scoped(func() { g.risky(g.useAs(place, s)) })
}

func (g *generator) useAs(value string, s sort) string {
	switch {
	case s == number:
		return fmt.Sprintf(pick(g, "print -%s;", "print %s + 1;", "print 2 * %s;", "print %s < 3;"), value)
	case s == text:
		return fmt.Sprintf(`print %s + "!";`, value)
	case s == object:
		return fmt.Sprintf(pick(g, "print %s.a;", "%s.b = 4;", "print %s.m1;"), value)
	case s == truth || !g.mayCall:
		return fmt.Sprintf("print !%s;", value)
	case s == class && g.oneIn(2):
		return fmt.Sprintf("{ var Base = %s; class Risky < Base {} }", value)
	case s == maker || s == class:
		return fmt.Sprintf("print %s;", g.call(value, 1, 0))
	default:
		return fmt.Sprintf("print %s;", g.call(value, int(s-function0), 0))
	}
}

func (g *generator) risk() {
	place, tag := g.wildPlace()
	if g.isExtended || !g.oneIn(5) { // the extensions allow some of what follows
		g.useWild(place, tag, g.anySort())
		return
	}
	switch g.random.IntN(6) {
	case 0:
		g.risky(g.useAs(place, g.anySort()))
	case 1:
		g.risky(pick(g, "print late;", "late = 2;", "print late;", "print nowhere;"))
	case 2:
		g.risky(fmt.Sprintf("print %s.%s;", g.simple(object), pick(g, "extra", "missing")))
	default:
		g.risky(g.useAs(g.simple(g.anySort()), g.anySort()))
	}
}

// risky writes a statement that may fail, and a line that shows that it did not.
func (g *generator) risky(statement string) {
	line := len(g.lines)
	g.risks[line] = fmt.Sprintf("passed line %d", line+1)
	g.line("%s", statement)
	g.line("print %q;", g.risks[line])
}
