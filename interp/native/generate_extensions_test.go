package native_test

// A third of the Lox programs use the extensions. In their templates, $l is a list of
// at least three numbers, and $i an index of any such list.

const extendedPrelude = `// lectern:enable all
var l0 = [1, 2, 3]; var l1 = [4, 5, 6, 7, 8]; var letters = "letters of ASCII";
class Box { init(n) { this.n = n; } twice { return this.n * 2; } static of(n) { this.made = n; return this(n); } static one { return 1; } }
class Crate < Box { twice { return super.twice + 1; } static one { return super.one + this.made; } static of(n) { return super.of(n + 1); } }
class Plain { init() { this.twice = 5; this.one = 6; this.made = 0; } }
Box.made = 0; Crate.made = 0; var box = Box(1); var maker = Box;
fun wrap(x, n) { x = floor(abs(x)) % n; return x == x ? x : 0; }
fun twiceOf(x) { return x.twice; }`

var extendedExpressions = map[byte][]string{
	'l': {"l0", "l0", "l1", "[$N, 2, $N]"},
	'i': {"0", "2", "wrap($N, 3)", "(len(l0) % 3)"},
	'n': {
		"$l[$i]", "$l[$i]", "len($l)", "len($S)", "($n % $n)", "($n % 3)", "(len($l) % $N)", "($b ? $n : $n)", "($N += $n)", "($l[$i] -= $N)",
		"(append(l1, $n), pop(l1))", "box.twice", "twiceOf(box)", "twiceOf(Crate.of($N))", "maker.one", "maker.made", "Box.of($n).n",
		"min($n, $n)", "max($N, 0)", "sqrt($N)", "fun (a) { return a + $N; }($n)",
	},
	's': {"letters[wrap($N, len(letters))]", `("" + $N)`, `($N + "x")`, `"<${$N}>"`, "type($A)"},
	'a': {"$l", "($N + (limit > 5 ? 1 : letters))", "len(limit > 5 ? l0 : letters)", "(limit > 5 ? l0 : letters)[$i]"},
}

func (g loxGenerator) extendedStatement(block func() string) string {
	switch g.IntN(6) {
	case 0:
		return g.expand("switch ($a) { case 1: ", 1) + block() + g.expand(` case "ab": case $A: `, 1) + block() + " default: " + block() + " }"
	case 1:
		return g.expand("for (var k = 0; k < len(l0) and k < 4; k++) { if ($b) continue; l0[k] = tame(l1[$i] + l0[k]); if ($b) break; ", 1) + block() + " }"
	default:
		return g.expand(g.pick("$l[$i] = $n;", "l0[$i]++;", "$O.x += 1;", "maker.made = tame($n);", "print l0;", "$N *= 0.5;",
			"if (len(l0) < 20) append(l0, $n);", "if (len(l0) > 3) $N = pop(l0);", "insert(l1, $i, remove(l1, $i));"), 2)
	}
}

func (g loxGenerator) extendedChange() string {
	if g.oneIn(10) { // these lead to an error
		return g.pick("l0 = [];", "l1 = nil;", `l0 = "abc";`, "l1[0] = nil;", "maker = Empty;", "box = Empty();", "len = nil;")
	}
	return g.expand(g.pick("l0 = l1;", "l1 = [$n, $n, $n];", "box = Crate($N);", "box = Plain();", "box.twice = $n;", "maker = Crate;", "maker = Plain();",
		"Box.one = 2;", `letters = "größer";`, "letters = letters + $S + $S;", "{ var old = len; len = fun (x) { return old(x); }; }"), 1)
}
