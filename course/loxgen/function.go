package loxgen

import (
	"fmt"
	"strings"
)

func (g *generator) declareFunction() {
	s := pick(g, function0, function1, function2, maker)
	name := g.declare(s)
	g.define(s)
	inner := g.frame
	inner.returns = number
	parameters := int(s - function0)
	if s == maker {
		inner.returns, parameters = function1, 1
	}
	g.function("fun "+name, parameters, inner, func() {
		g.spendFuel()
		g.statements(5)
		if s == maker {
			g.closure()
		}
		g.line("return %s;", g.value(inner.returns))
	})
	// Use it, and perhaps let it outlive its scope.
	if target := g.target(s, 0); target != "" && g.oneIn(2) {
		g.line("%s = %s;", target, name)
	}
	if g.mayCall {
		g.line("print %s;", g.call(name, parameters, 1))
	}
}

// closure declares the function that a maker is likely to return.
func (g *generator) closure() {
	name := g.declare(function1)
	g.define(function1)
	inner := g.frame
	inner.returns = number
	g.function("fun "+name, 1, inner, g.methodBody)
}

// function writes a function or a method. Some make no calls, and so need no fuel.
func (g *generator) function(head string, parameters int, inner frame, body func()) {
	outer, at := g.frame, len(g.lines)
	g.frame = inner
	g.mayCall, g.loops = !g.oneIn(3), 0
	g.line("%s", head)
	g.scoped(func() {
		names := make([]string, parameters)
		for i := range names {
			names[i] = g.declare(number)
			g.define(number)
		}
		g.lines[at] += "(" + strings.Join(names, ", ") + ") {"
		body()
	})
	g.frame = outer
}

func (g *generator) spendFuel() {
	if g.mayCall {
		g.line("if ((fuel = fuel - 1) < 0) return %s;", [...]string{number: "1", function1: fixedNames[function1]}[g.returns])
	}
}

func (g *generator) methodBody() {
	g.spendFuel()
	if g.oneIn(2) {
		g.statements(3)
	}
	g.line("return %s;", g.value(number))
}

func (g *generator) declareClass() {
	name, superclass := g.declare(class), ""
	if !g.oneIn(4) {
		superclass = g.find(class, false)
	}
	g.define(class)
	g.class(name, superclass, true)
	if g.mayCall {
		instance := g.declare(object)
		if instance == name {
			// A local may not read the class that it hides.
			g.variables = g.variables[:len(g.variables)-1]
			return
		}
		g.line("var %s = %s;", instance, g.call(name, 1, 1))
		g.define(object)
		count := g.random.IntN(3)
		g.line("print %s;", g.call(fmt.Sprint(instance, ".m", count), count, 1))
	}
}

// class writes a class. Unless mayWork, its `init` only sets the fields.
func (g *generator) class(name, superclass string, mayWork bool) {
	inner := frame{hasThis: true, hasSuper: superclass != ""}
	if inner.hasSuper {
		name += " < " + superclass
	}
	g.line("class %s {", name)
	g.scoped(func() {
		if !inner.hasSuper || g.oneIn(2) {
			g.function("init", 1, inner, func() { g.initializer(mayWork) })
		}
		if g.isExtended {
			g.getter(inner)
		}
		inner.returns = number
		for parameters := range 3 {
			if !inner.hasSuper || g.oneIn(2) {
				g.function(fmt.Sprint("m", parameters), parameters, inner, g.methodBody)
			}
		}
	})
}

func (g *generator) initializer(mayWork bool) {
	if g.hasSuper {
		g.line("super.init(%s);", g.simple(number))
	}
	// Classes set their fields in different orders, so their instances are laid out differently.
	fields := [][2]string{{"a", g.simple(number)}, {"b", g.simple(number)}, {"tag", "0"}, {"s", g.simple(text)}, {"link", "this"}}
	for _, i := range g.random.Perm(len(fields)) {
		if !g.hasSuper || g.oneIn(3) {
			g.line("this.%s = %s;", fields[i][0], fields[i][1])
		}
	}
	if mayWork && g.oneIn(2) {
		g.spendFuel()
		g.statements(3)
	}
}
