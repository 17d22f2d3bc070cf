package native_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes a random program that always ends. The program has a main
// loop, and in some of its rounds it changes a type, a shape or a global that
// compiled code may rely on. Some programs end in a run-time error.
type generator struct {
	*rand.Rand
	// rounds is the length of the main loop.
	rounds int
	// variables holds those in scope, by the sort of value that they have.
	variables map[sort][]string
	names     int
	// functions is how many of f0, f1... may be called. Each calls only earlier ones.
	functions int
	// calls is how many more calls the current function may have.
	calls int
}

type sort uint8

const (
	numbers sort = iota
	// counters are numbers that must not be assigned.
	counters
	anything
	objects
	closures // of one number, to a number
	texts
)

const functionCount = 5

func newGenerator(seed uint64, rounds int) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 0)), rounds: rounds, variables: map[sort][]string{}}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// variable returns one that is in scope. There is a global or a parameter of each sort that is asked for.
func (g *generator) variable(sorts ...sort) string {
	var all []string
	for _, s := range sorts {
		all = append(all, g.variables[s]...)
	}
	return g.pick(all...)
}

func (g *generator) newName() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) declare(s sort, names ...string) {
	g.variables[s] = slices.Concat(g.variables[s], names)
}

// scoped returns the text that write makes, and then forgets what it has declared.
func (g *generator) scoped(write func() string) string {
	outer := map[sort][]string{}
	for s, names := range g.variables {
		outer[s] = names
	}
	text := write()
	g.variables = outer
	return text
}

func (g *generator) mayCall() bool {
	g.calls--
	return g.calls >= 0
}

func (g *generator) function() string { return fmt.Sprint("f", g.IntN(g.functions)) }

// someRound is one in which to change something. Most are late, when the loop has been compiled.
func (g *generator) someRound() int { return g.rounds - 1 - g.IntN(g.rounds*3/4)/(1+g.IntN(3)) }

func repeat(count int, write func() string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = write()
	}
	return strings.Join(parts, " ")
}

// fill replaces each letter after a $ in a template, by what a function makes of it.
func fill(template string, write func(letter byte) string) string {
	pieces := strings.Split(template, "$")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = write(pieces[i][0]) + pieces[i][1:]
	}
	return strings.Join(pieces, "")
}
