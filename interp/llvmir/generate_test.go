package llvmir_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes random programs that end, and use only exact functions.
type generator struct {
	*rand.Rand
	functions []callable
	prefixes  []string
	infixes   []string
	// calls is how many more calls of the program's functions an item may hold, which bounds its time.
	calls int
}

type callable struct {
	name  string
	arity int
}

const exactFunctions = 7

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func generate(seed uint64) string {
	g := &generator{
		Rand:      rand.New(rand.NewPCG(seed, 0)),
		functions: []callable{{"printd", 1}, {"putchard", 1}, {"sqrt", 1}, {"fabs", 1}, {"floor", 1}, {"ceil", 1}, {"fmod", 2}},
		infixes:   []string{"+", "-", "*", "/", "<", ">"},
	}
	var out strings.Builder
	for _, f := range g.functions {
		fmt.Fprintf(&out, "extern %s(%s);\n", f.name, strings.Join([]string{"x", "y"}[:f.arity], " "))
	}
	for _, name := range []string{"main", "f", "printf", "sin", "g", "malloc", "__anon_expr", "exit"} {
		parameters := []string{"a", "entry", "addtmp", "a1"}[:g.IntN(5)]
		fmt.Fprintf(&out, "def %s(%s) %s;\n", name, strings.Join(parameters, " "), g.item(parameters))
		g.functions = append(g.functions, callable{name, len(parameters)})
		for range 8 {
			fmt.Fprintf(&out, "%s;\n", g.item(nil))
		}
		switch char := pick(g, "|", "\"", "\\", "-", "!", ">", "/", ":", "+"); {
		case g.IntN(2) == 0 && !slices.Contains(g.prefixes, char):
			fmt.Fprintf(&out, "def unary%s(a) %s;\n", char, g.plain("a"))
			g.prefixes = append(g.prefixes, char)
		case !strings.Contains(out.String(), "binary"+char):
			fmt.Fprintf(&out, "def binary%s %d (a b) %s;\n", char, 3+g.IntN(60), g.plain("a", "b"))
			g.infixes = append(g.infixes, char)
		}
	}
	return out.String()
}

func (g *generator) item(scope []string) string {
	g.calls = 2
	return g.expression(scope, 4)
}

// plain returns the body of an operator, which is cheap because it is used often.
func (g *generator) plain(scope ...string) string {
	g.calls = 0
	return g.expression(scope, 1)
}

func (g *generator) expression(scope []string, depth int) string {
	if depth == 0 || g.IntN(8) == 0 {
		if len(scope) > 0 && g.IntN(3) > 0 {
			return pick(g, scope...)
		}
		return pick(g, "0", "1", "2", "3", "7", ".5", "0.1", "65", "300.75", "0.0000005", "9007199254740993", "(0-1)", "(0*(0-1))")
	}
	inner := func(scope []string) string { return g.expression(scope, depth-1) }
	name := pick(g, "a", "b", "loop", "then1")
	wider := append(slices.Clone(scope), name)
	switch choice := g.IntN(12); {
	case choice == 0:
		return fmt.Sprintf("if %s then %s else %s", inner(scope), inner(scope), inner(scope))
	case choice == 1:
		return fmt.Sprintf("(if %s < %s then %s else %s)", inner(scope), inner(scope), inner(scope), inner(scope))
	case choice == 2:
		return fmt.Sprintf("(var %s = %s, spare in %s)", name, inner(scope), inner(append(wider, "spare")))
	case choice == 3 && depth > 2:
		// Nothing else names the counter, so the loop ends whatever its variable does.
		step := pick(g, "", ", "+inner(wider))
		return fmt.Sprintf("(var left = 3 in for %s = %s, if %s then (left = left - 1) else 0%s in %s)",
			name, inner(scope), inner(wider), step, inner(wider))
	case choice <= 5 && len(scope) > 0:
		return fmt.Sprintf("(%s = %s)", pick(g, scope...), inner(scope))
	case choice == 6 && len(g.prefixes) > 0:
		return pick(g, g.prefixes...) + inner(scope)
	case choice <= 8:
		callee := pick(g, g.functions[:exactFunctions]...)
		g.calls--
		if g.calls >= 0 {
			callee = pick(g, g.functions...)
		}
		arguments := make([]string, callee.arity)
		for i := range arguments {
			arguments[i] = inner(scope)
		}
		return fmt.Sprintf("%s(%s)", callee.name, strings.Join(arguments, ", "))
	}
	return fmt.Sprintf("%s %s %s", inner(scope), pick(g, g.infixes...), inner(scope))
}
