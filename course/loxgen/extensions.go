package loxgen

import (
	"fmt"
	"strings"
)

// Each use of an extension has a portable spelling in the book's Lox, on the same line.
// So clox can check a program that it cannot read.

func extendedPrelude() []string {
	return []string{
		spelled("// lectern:enable all", ""),
		spelled("var cells = [1, 2, 3];", "var cell0 = 1; var cell1 = 2; var cell2 = 3;"),
		spelled("var pile = [];", "class Link {} var pile; var height = 0;"),
		spelled("/* append, /* len */ and pop */", "fun push(x) { var l = Link(); l.x = x; l.next = pile; pile = l; return height = height + 1; }"),
		spelled("", "fun take() { if (height == 0) return 0; var x = pile.x; pile = pile.next; height = height - 1; return x; }"),
		spelled("class Tally { static add(n) { return this.sum += n; } static half { return this.sum / 2; } }",
			"class Tallies { add(n) { return this.sum = this.sum + n; } half() { return this.sum / 2; } } var Tally = Tallies();"),
		"Tally.sum = 0;",
		spelled("", `fun second(x, y) { return y; } fun first(x, y) { return x; } fun spell(b) { return b == nil and "nil" or b and "true" or "false"; }`),
		spelled("", "fun larger(x, y) { if (y != y or y > x) return y; return x; }"),
		spelled("", "fun fmod(x, y) { if (x - x != 0) return 0 / 0; if (x < 0) return -fmod(-x, y); var d = y; while (d * 2 < x or d * 2 == x) d = d * 2;"+
			" while (d > y / 2) { if (x > d or x == d) x = x - d; d = d / 2; } return x; }"),
	}
}

// weave puts operands between the pieces of two templates, in which each `_` stands for one.
func weave(extended, portable string, operands ...string) string {
	var out strings.Builder
	others := strings.Split(portable, "_")
	for i, piece := range strings.Split(extended, "_") {
		out.WriteString(spelled(piece, others[i]))
		if i < len(operands) {
			out.WriteString(operands[i])
		}
	}
	return out.String()
}

func (g *generator) extendedExpression(s sort, depth int) string {
	operand := func(s sort) string { return g.expression(s, depth) }
	switch choice := g.random.IntN(10); {
	case choice == 0:
		return weave("(_, _)", "second(_, _)", operand(g.anySort()), operand(s))
	case choice == 1 && s != truth:
		return weave("(_ ? _ : _)", "(_ and _ or _)", operand(truth), operand(s), operand(s))
	case choice == 2:
		return weave("fun () { return _; }()", "(_)", operand(s))
	case s == number:
		return g.extendedNumber(depth)
	case s == text && choice < 6:
		return weave(`"<${_}\\${_}>"`, `("<" + _ + "\" + spell(_) + ">")`, operand(text), operand(truth))
	case s == text:
		return weave(`(_ + "")`, "spell(_)", operand(truth))
	default:
		return weave("[_, _][0]", "first(_, _)", operand(s), operand(g.anySort()))
	}
}

func (g *generator) extendedNumber(depth int) string {
	operand, cell := g.expression(number, depth), g.random.IntN(3)
	place, portablePlace := fmt.Sprintf("cells[%d %s]", cell, pick(g, "", "+ 0")), fmt.Sprint("cell", cell)
	if g.oneIn(2) {
		place = pick(g, g.find(number, true), g.simple(object)+".a")
		portablePlace = place
	}
	switch choice := g.random.IntN(10); {
	case choice < 3 && place != "":
		operator := pick(g, "+", "-", "*", "/")
		return weave(fmt.Sprintf("(%s %s= _)", place, operator), fmt.Sprintf("(%s = %[1]s %s _)", portablePlace, operator), operand)
	case choice == 3:
		divisor := pick(g, "2", "7", "0.5")
		return weave("(_ % "+divisor+")", "fmod(_, "+divisor+")", operand)
	case choice == 4:
		return weave("(append(pile, _), len(pile))", "push(_)", operand)
	case choice == 5:
		return spelled("(len(pile) > 0 ? pop(pile) : 0)", "take()")
	case choice == 6:
		return weave("(Tally.add(_) - Tally.half)", "(Tally.add(_) - Tally.half())", operand)
	case choice == 7:
		return weave("max(_, _)", "larger(_, _)", operand, g.expression(number, depth))
	default:
		return g.expression(object, depth) + spelled(".twin", ".twin()")
	}
}

// getter gives a class the getter twin, unless it inherits one.
func (g *generator) getter(class frame) {
	switch head := spelled("twin", "twin()"); {
	case !class.hasSuper:
		g.line("%s { this.b = this.b + 1; return this.a * 2; }", head)
	case g.oneIn(2):
		g.line("%s { return super.%[1]s + 1; }", head)
	}
}

func (g *generator) switchStatement() {
	s := pick(g, number, number, text, truth)
	g.line("%s", weave("switch (_) {", "{ var subject = _; if (false) {}", g.value(s)))
	body := func() { g.statements(2) }
	g.scoped(func() {
		for range g.random.IntN(4) {
			g.line("%s {", weave("case _:", "else if (subject == _)", g.expression(s, g.random.IntN(2))))
			g.scoped(body)
		}
		if g.oneIn(2) {
			g.line("%s {", spelled("default:", "else"))
			g.scoped(body)
		}
	})
}

func (g *generator) loopWithJump() {
	if g.loops == 2 {
		return
	}
	g.loops++
	jump := pick(g, "break", "continue")
	portable := "if (_) {} else"
	if jump == "break" {
		portable = "if (_) round = 2; else"
	}
	g.line("for (var round = 0; round < 2; %s) {", spelled("round++", "round = round + 1"))
	g.scoped(func() {
		g.statements(2)
		g.line("%s {", weave("if (_) "+jump+";", portable, g.value(truth)))
		g.scoped(func() { g.statements(2) })
	})
	g.loops--
}

func (g *generator) constant() {
	s, name := g.commonSort(), fmt.Sprint("constant", len(g.lines))
	g.line("%s %s = %s;", spelled("const", "var"), name, g.value(s))
	g.variables = append(g.variables, variable{name: name, sort: s, fixed: true})
}
