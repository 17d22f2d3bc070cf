package native_test

import (
	"fmt"
	"strings"
)

type loxGenerator struct {
	*generator
	// isExtended is for programs that use the extensions: see generate_extensions_test.go.
	isExtended bool
}

const loxClasses = 9

func loxProgram(seed uint64, rounds int) string {
	g := loxGenerator{newGenerator(seed, rounds), seed%3 == 1}
	lines := []string{
		`var limit = 7; var n0 = 1; var n1 = 2.5; var a0 = nil; var a1 = "a"; var s0 = "s"; var s1 = "";`,
		`fun tame(x) { if (x > -1000 and x < 1000) return x; return 3; }`,
		`fun double(x) { return x + x; } fun half(x) { return x / 2; } var c0 = double;`,
		`fun counter(n) { fun next(by) { n = tame(n + by); return n; } return next; }`,
		`fun depth(n, x) { if (n < 1) return x; return depth(n - 1, x) + 1; }`,
		`fun isSmall(x) { return x < 5; } class Empty {}`,
	}
	if g.isExtended {
		lines = append([]string{extendedPrelude}, lines...)
	}
	g.declare(counters, "limit")
	g.declare(numbers, "n0", "n1")
	g.declare(anything, "a0", "a1")
	g.declare(texts, "s0", "s1")
	g.declare(closures, "c0")
	for i := range loxClasses {
		lines = append(lines, g.class(i))
	}
	lines = append(lines, "var fixed = K0(1); var o0 = K0(2); var o1 = K1(3);")
	g.declare(objects, "o0", "o1")
	for ; g.functions < functionCount; g.functions++ {
		g.calls = 3
		lines = append(lines, fmt.Sprintf("fun f%d(p, q) { %s }", g.functions, g.scoped(func() string {
			g.declare(numbers, "p")
			g.declare(objects, "q")
			return g.statements(1+g.IntN(4), 2) + g.expand(" return $n;", 2)
		})))
	}

	g.calls = 6
	main := g.statements(g.IntN(12), 0) + fmt.Sprintf("\nfor (var round = 0; round < %d; round = round + 1) {\n", rounds)
	g.declare(counters, "round")
	main += g.statements(2+g.IntN(5), 2) + "\n"
	for range 1 + g.IntN(5) {
		main += fmt.Sprintf("if (round == %d) %s\n", g.someRound(), g.change())
	}
	main += g.expand("print $N; print $A; print $O.x; }", 0)
	if g.oneIn(2) {
		main = "fun main() {\n" + main + "\n}\nmain();"
	}
	return strings.Join(lines, "\n") + "\n" + main + "\nprint n0; print n1; print s0; print o0.y;\n"
}

// class makes one whose instances have the numbers x and y, and the methods get and step.
func (g loxGenerator) class(i int) string {
	body := g.scoped(func() string {
		g.declare(numbers, "n")
		g.variables[objects] = []string{"this"}
		fields := g.pick("this.x = n; this.y = $n;", "this.y = 1; this.x = n;", "this.z = 0; this.x = n; this.y = n;",
			"this.x = n; if (n > 3) this.big = true; this.y = 2;")
		initializer := g.scoped(func() string {
			g.variables[objects] = nil
			return fill(fields, func(byte) string { return g.variable(numbers) })
		})
		return fmt.Sprintf("init(n) { %s } get() { return this.%s; } step(n) { %s }", initializer, g.pick("x", "y"),
			g.expand(g.pick("return $n;", "this.x = tame($n); return this.y;", "if ($b) return $n; this.y = tame($n); return n;"), 2))
	})
	switch {
	case i == 0 || g.oneIn(3):
		return fmt.Sprintf("class K%d { %s }", i, body)
	case g.oneIn(2):
		return fmt.Sprintf("class K%d < K%d {}", i, g.IntN(i))
	default:
		return fmt.Sprintf("class K%d < K%d { init(n) { super.init(n); this.w = n; } step(n) { %s } }", i, g.IntN(i),
			g.pick("return super.step(n) + 1;", "var s = super.step; return s(this.w);", "return super.get() * this.get();"))
	}
}

func (g loxGenerator) change() string {
	if g.isExtended && g.oneIn(2) {
		return g.extendedChange()
	}
	if g.oneIn(14) { // these lead to an error
		return g.expand(g.pick(`$N = "oops";`, "$O = nil;", "$C = 1;", "$O = Empty();", "$O.x = nil;", "$C = f0;", "tame = Empty;", "$S = 0;", "missing = 1;"), 0)
	}
	return g.expand(g.pick("$A = $a;", "$O = $o;", "$C = $c;", "$O.get = $O.get;", "$O.step = $c;", "$N = 0/0;", "$N = 1/0;", "$N = -0;",
		"half = double;", "limit = 3;", "K0 = K1;", "f1 = f0;", "{ $O.e1 = 1; $O.e2 = 2; $O.e3 = 3; }",
		`$S = "a string that is long enough to become a rope as soon as anything is joined to it, more or less...";`), 1)
}

func (g loxGenerator) statements(count, depth int) string {
	return repeat(count, func() string { return g.statement(depth) })
}

func (g loxGenerator) statement(depth int) string {
	if depth == 0 || g.oneIn(4) {
		sorts := []sort{numbers, numbers, numbers, anything, objects, closures, texts}
		s, name := sorts[g.IntN(len(sorts))], g.newName()
		text := fmt.Sprintf("var %s = %s;", name, g.expand("$"+string("n aocs"[s]), 1))
		g.declare(s, name)
		return text
	}
	block := func() string {
		return "{ " + g.scoped(func() string { return g.statements(1+g.IntN(3), depth-1+g.IntN(2)*g.IntN(2)) }) + " }"
	}
	if g.isExtended && g.oneIn(3) {
		return g.extendedStatement(block)
	}
	switch g.IntN(12) {
	case 0, 1:
		return g.expand("if ($b) ", 2) + block() + g.pick("", " else "+block())
	case 2, 3:
		return g.scoped(func() string {
			i := g.newName()
			head := fmt.Sprintf("for (var %s = 0; %[1]s < %d%s; %[1]s = %[1]s + 1) ", i, 1+g.IntN(4), g.expand(g.pick("", "", " and ($b)"), 1))
			g.declare(counters, i)
			return head + "{ " + g.statements(1+g.IntN(3), depth-1) + " }"
		})
	case 4:
		name := g.newName()
		text := g.scoped(func() string {
			g.declare(numbers, "x")
			calls := g.calls
			g.calls = 0 // so that closures cannot call each other without end
			defer func() { g.calls = calls }()
			return g.expand("fun "+name+"(x) { $N = tame($n); return $n; }", 1)
		})
		g.declare(closures, name)
		return text
	default:
		return g.expand(g.pick("$N = tame($n);", "$N = $n;", "$N = $N + 1;", "$O.x = $n;", "$O.y = tame($n);", "$O.other = $a;", "$A = $a;",
			"$O = $o;", "$C = $c;", "$S = $s;", "print $a;", "$n;", "{ var t = $N; $N = $N; $N = t; }"), 2)
	}
}

// expand fills a template. A capital letter stands for a variable, and a small one for an expression.
func (g loxGenerator) expand(template string, depth int) string {
	return fill(template, func(letter byte) string {
		deeper := func(templates ...string) string { return g.expand(g.pick(templates...), depth-1) }
		switch {
		case letter == '{': // of an interpolation
			return "${"
		case letter < 'a':
			return g.variable(map[byte]sort{'N': numbers, 'A': anything, 'O': objects, 'C': closures, 'S': texts}[letter])
		case g.isExtended && extendedExpressions[letter] != nil && (letter == 'l' || letter == 'i' || depth > 0 && g.oneIn(3)):
			return deeper(extendedExpressions[letter]...)
		case letter == 'k':
			return fmt.Sprint("K", g.IntN(1+g.IntN(loxClasses)))
		case letter == 'n' && depth <= 0:
			return g.pick(g.variable(numbers, counters), g.variable(numbers, counters), g.pick("0", "1", "2", "0.5", "4", "-3"), deeper("$O.x", "$O.y"))
		case letter == 'n' && g.oneIn(3) && g.mayCall():
			if g.functions > 0 && g.oneIn(2) {
				return deeper(g.function() + "($n, $o)")
			}
			return deeper("$C($n)", "$O.get()", "$O.step($n)", "$o.step($n)", "fixed.step($N)", "depth(3, $n)")
		case letter == 'n':
			return deeper("($n + $n)", "($n - $n)", "($n * $n)", "($n / $n)", "(-$N)", "($N = $n)", "half($n)", "($b and $n or $n)", "$n")
		case letter == 'b' && depth > 0:
			return deeper("($b and $b)", "($b or $b)", "!($b)", "isSmall($n)", "$b", "$b")
		case letter == 'b':
			return deeper("$n < $n", "$n <= $n", "$n > $n", "$n >= 2", "$n == $n", "$n != 0", "$n == 1", "$a == $a", "$A != nil", "$A", "$s == $s", `$A == "ab"`)
		case letter == 'o':
			return deeper("$O", "$O", "$k($N)", "fixed")
		case letter == 'c':
			return deeper("$C", "double", "half", "counter($N)", "fixed.step")
		case letter == 's':
			return deeper("$S", `"ab"`, `("a" + "b")`, `($S + "b")`, `"more than eight bytes"`, `("more than " + "eight bytes")`, "chr(97)")
		default:
			return deeper("$A", "$n", "$s", "$o", "nil", "true", "($N < $N)", "!$A", "Empty()")
		}
	})
}
