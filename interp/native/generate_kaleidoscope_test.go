package native_test

import (
	"fmt"
	"strings"
)

// Kaleidoscope has one type and no globals. What changes midway is which branches
// are taken, and whether numbers are NaN, infinite or a negative zero.
type kaleidoscopeGenerator struct{ *generator }

func kaleidoscopeProgram(seed uint64, rounds int) string {
	g := kaleidoscopeGenerator{newGenerator(seed, rounds)}
	lines := []string{
		"extern printd(x); extern sqrt(x); extern fabs(x); extern floor(x); extern ceil(x); extern sin(x);",
		"def binary: 1 (a b) b; def unary!(v) if v then 0 else 1; def unary-(v) 0 - v; def binary> 10 (a b) b < a;",
		"def binary| 5 (a b) if a then 1 else !!b; def binary& 6 (a b) if !a then 0 else !!b; def binary~ 9 (a b) !(a < b | a > b);",
		"def tame(x) if x < 1000 & x > -1000 & !(x < x) then x else 3;",
		"def depth(n x) if n < 1 then x else depth(n - 1, x) + 1;",
	}
	for ; g.functions < functionCount; g.functions++ {
		g.calls = 3
		lines = append(lines, fmt.Sprintf("def f%d(p q) %s;", g.functions, g.scoped(func() string {
			g.declare(numbers, "p", "q")
			return g.expand("$n", 1+g.IntN(4))
		})))
	}

	g.calls = 6
	main := "var " + g.bindings(1+g.IntN(20)) + fmt.Sprintf(" in for round = 0, round < %d in\n", rounds)
	g.declare(counters, "round")
	for range 1 + g.IntN(4) {
		change := g.expand(g.pick("$N = 0 / 0", "$N = 1 / 0", "$N = 0 * -1", "$N = 2", "printd($n)"), 2)
		main += fmt.Sprintf("(if round ~ %d then (%s) else 0) :\n", g.someRound(), change)
	}
	main += g.expand("($N = tame($n)) : ($N = $n) : printd($n) : printd($N)", 3)
	return strings.Join(lines, "\n") + "\n" + fmt.Sprintf(g.pick("%s;\n", "def main() %s;\nmain();\n"), main)
}

// bindings declares some variables, and returns them in the form that var takes.
func (g kaleidoscopeGenerator) bindings(count int) string {
	all := make([]string, count)
	for i := range all {
		name := g.newName()
		all[i] = fmt.Sprint(name, " = ", g.IntN(9))
		g.declare(numbers, name)
	}
	return strings.Join(all, ", ")
}

// expand fills a template. $N stands for a variable, and $n for an expression.
func (g kaleidoscopeGenerator) expand(template string, depth int) string {
	return fill(template, func(letter byte) string {
		deeper := func(templates ...string) string { return g.expand(g.pick(templates...), depth-1) }
		switch {
		case letter == 'N':
			return g.variable(numbers)
		case depth <= 0:
			return g.pick(g.variable(numbers, counters), g.variable(numbers, counters), g.pick("0", "1", "2", "0.5", "8"))
		case g.functions > 0 && g.oneIn(4) && g.mayCall():
			return deeper(g.function()+"($n, $n)", g.function()+"($n, $n)", "depth(3, $n)")
		case g.oneIn(6):
			return g.scoped(func() string {
				i := g.newName()
				g.declare(counters, i)
				return deeper(fmt.Sprintf("((for %s = 0, %[1]s < %d in ($N = $n) : ($N = tame($n))) : $N)", i, g.IntN(4)))
			})
		case g.oneIn(8):
			return g.scoped(func() string { return "(var " + g.bindings(1+g.IntN(4)) + deeper(" in $n + $n)") })
		default:
			return deeper("($n + $n)", "($n - $n)", "($n * $n)", "($n / $n)", "($n < $n)", "($n > $n)", "($n | $n)", "($n & $n)", "($n ~ $n)", "(!$n)", "(-$n)",
				"(if $n then $n else $n)", "(if $n < $n then $n else $n)", "($N = $n)", "sqrt($n)", "fabs($n)", "floor($n)", "ceil($n)", "sin($n)")
		}
	})
}
