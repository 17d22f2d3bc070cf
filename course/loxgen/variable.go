package loxgen

import (
	"fmt"
	"slices"
)

// A sort is what a variable holds or an expression yields.
type sort int

const (
	none sort = iota // also a variable whose initializer is being written
	number
	text
	truth
	function0 // this and the next two take as many numbers, and return one
	function1
	function2
	maker // takes a number, and returns a function1
	// An object has the methods m0, m1 and m2, which are functions as above, the
	// numbers a, b and tag, the text s, the object link, and, unless tag is 0, a wild extra.
	object
	class // takes a number, and makes an object
	// A wild variable holds any of the above. Another, named with "Tag", says which.
	wild
)

// fixedNames are those of the globals that every program has.
var fixedNames = [...]string{
	function0: "seven", function1: "twice", function2: "minus", maker: "adder", object: "root", class: "Root",
}

// prefixes begin the names of each sort. A global that is declared again keeps
// its sort, since functions look it up late; a local may hide any name.
var prefixes = [...]string{
	number: "n", text: "s", truth: "b", function0: "f", function1: "g", function2: "h",
	maker: "make", object: "o", class: "K", wild: "w",
}

type variable struct {
	name string
	sort sort
	// fixed means that it is never assigned.
	fixed bool
}

func (g *generator) anySort() sort { return number + sort(g.random.IntN(int(class))) }

// declare adds a variable that cannot be used until [generator.define], and returns its name.
func (g *generator) declare(s sort) string {
	isLocal := g.indent > 0
	if isLocal && s != wild && g.oneIn(4) {
		s = g.anySort()
	}
	name := fmt.Sprint(prefixes[s], g.random.IntN(3))
	for isLocal && slices.ContainsFunc(g.variables[g.scope:], func(v variable) bool { return v.name == name }) {
		name += "x"
	}
	g.variables = append(g.variables, variable{name: name})
	return name
}

// define completes the latest declaration.
func (g *generator) define(s sort) { g.variables[len(g.variables)-1].sort = s }

// visible returns the variables that no other hides, innermost first.
func (g *generator) visible() (found []variable) {
	for _, v := range slices.Backward(g.variables) {
		if !slices.ContainsFunc(found, func(inner variable) bool { return inner.name == v.name }) {
			found = append(found, v)
		}
	}
	return found
}

// find returns a variable of a sort, more likely a near one, or "".
func (g *generator) find(s sort, toAssign bool) string {
	found := slices.DeleteFunc(g.visible(), func(v variable) bool { return v.sort != s || toAssign && v.fixed })
	if len(found) == 0 {
		return ""
	}
	return found[min(g.random.IntN(len(found)), g.random.IntN(len(found)))].name
}

// scoped writes what is indented under a line that opens a brace, and closes it.
func (g *generator) scoped(write func()) {
	outer, count := g.scope, len(g.variables)
	g.scope = count
	g.indent++
	write()
	g.indent--
	g.scope, g.variables = outer, g.variables[:count]
	g.line("}")
}

func (g *generator) printVariables() {
	for _, v := range g.visible() {
		if !v.fixed && v.sort != none {
			g.line("print %s;", v.name)
		}
	}
}
