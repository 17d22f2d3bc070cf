// Package loxgen makes random Lox programs for differential tests.
//
// A program has no static error and always ends: loops count up to a small bound,
// and a function that makes calls first spends some of a global supply of fuel.
// Every variable and field keeps to one sort of value, so that runs get far. Only
// the lines that [Program.Risks] lists can fail.
package loxgen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Program is one generated program.
type Program struct {
	Text string
	// Portable means the same, but avoids what clox does differently: `<=` and `>=`
	// with NaN, and looking a method up after its arguments. It uses no extension.
	Portable string
	// Risks holds, for each line that may fail (counted from 0), what is printed if it does not.
	Risks map[int]string
}

// Where the two spellings differ, the generator writes both between these marks.
const (
	markOpen    = "\x01"
	markBetween = "\x02"
	markClose   = "\x03"
)

func spelled(text, portable string) string {
	return markOpen + text + markBetween + portable + markClose
}

// withoutMarks returns marked text in one of its spellings.
func withoutMarks(marked string, portable bool) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(marked, markOpen)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		text, rest, _ := strings.Cut(rest, markBetween)
		other, rest, _ := strings.Cut(rest, markClose)
		if portable {
			text = other
		}
		out.WriteString(text)
		marked = rest
	}
}

const prelude = `var fuel;
fun note(x) { print x; return x; }
fun atMost(x, y) { return x < y or x == y; }
fun atLeast(x, y) { return x > y or x == y; }
fun seven() { return 7; }
fun twice(x) { return x * 2; }
fun minus(x, y) { return x - y; }
fun adder(x) { fun add(y) { return x + y; } return add; }`

type generator struct {
	random *rand.Rand
	lines  []string
	risks  map[int]string
	indent int
	// isExtended is for a program that uses the extensions: see extensions.go.
	isExtended bool
	// budget is how many more statements may hold others.
	budget int

	// variables are those in scope, outermost first. The current scope's start at scope.
	variables []variable
	scope     int
	frame
}

// A frame says what the code of the current function may do.
type frame struct {
	// returns is what it yields, or none at top level and in `init`.
	returns           sort
	mayCall           bool
	hasThis, hasSuper bool
	loops             int
}

// Generate returns the program of a seed. Every third uses the extensions.
func Generate(seed uint64) Program { return generate(seed, seed%3 == 0) }

func generate(seed uint64, isExtended bool) Program {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), risks: map[int]string{}, lines: strings.Split(prelude, "\n")}
	g.mayCall, g.isExtended = true, isExtended
	if isExtended {
		g.lines = slices.Concat(extendedPrelude(), g.lines)
	}
	for s, name := range fixedNames {
		if name != "" {
			g.variables = append(g.variables, variable{name: name, sort: sort(s), fixed: true})
		}
	}
	g.class(fixedNames[class], "", false)
	g.line("var %s = %s(1);", fixedNames[object], fixedNames[class])

	g.budget = 6 + g.random.IntN(16)
	count := 5 + g.random.IntN(8)
	lateAt := g.random.IntN(count)
	for i := range count {
		if i == lateAt {
			g.line("var late = 1;")
		}
		g.line("fuel = 25;") // little enough for the 64 nested calls of clox
		g.statement()
	}
	g.printVariables()
	marked := strings.Join(g.lines, "\n") + "\n"
	return Program{Text: withoutMarks(marked, false), Portable: withoutMarks(marked, true), Risks: g.risks}
}

func (g *generator) line(format string, arguments ...any) {
	g.lines = append(g.lines, strings.Repeat("  ", g.indent)+fmt.Sprintf(format, arguments...))
}

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }
