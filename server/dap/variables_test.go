package dap_test

import (
	"testing"

	"github.com/google/go-dap"
)

const loxScopes = `class Node {
  init(value) { this.value = value; this.next = this; }
  visit(step) {
    var hidden = "outer";
    fun inner(by) {
      var sum = step + by;
      print sum;
      print this.value;
    }
    { var hidden = "inner"; inner(2); }
    print step;
  }
}
var node = Node("a" + "b");
node.visit(1);
print node.value;
`

func TestScopes(t *testing.T) {
	c := pausedAt(t, "a.lox", loxScopes, 7)
	const node = `Node {value: "ab", next: Node {…}}`
	scopes := c.scopes(0)
	c.equal(c.listing(scopes["Locals"]), "by=2 sum=3")
	c.equal(c.listing(scopes["Captured"]), "step=1 this="+node)
	c.equal(c.listing(scopes["Enclosing"]), `inner=<fn inner> hidden="outer"`)
	c.equal(c.listing(scopes["Globals"]), "Node=Node node="+node)
	c.equal(c.listing(c.scopes(1)["Locals"]), "this="+node+` step=1 inner=<fn inner> hidden="inner"`)
	c.equal(c.listing(c.scopes(2)["Locals"]), "")

	c.do("next", nil)
	c.stopped("step")
	c.refused("variables", object{"variablesReference": scopes["Locals"]}, "no variables reference")
	c.refused("scopes", object{"frameId": 1}, "no frame")
}

func TestSetVariable(t *testing.T) {
	c := pausedAt(t, "a.lox", loxScopes, 7)
	scopes := c.scopes(0)
	set := bodyOf[dap.SetVariableResponseBody](c, c.do("setVariable", assignment(scopes["Locals"], "sum", "by * 10")))
	c.equal(set.Value, "20")
	c.do("setVariable", assignment(scopes["Captured"], "step", `"shared"`))
	c.do("setVariable", assignment(c.evaluate(0, "this").VariablesReference, "value", "true"))
	c.do("setVariable", assignment(scopes["Globals"], "node", "Node(by)"))
	c.refused("setVariable", assignment(scopes["Captured"], "this", "1"), "cannot be assigned")
	c.refused("setVariable", assignment(scopes["Locals"], "ghost", "1"), "no `ghost`")
	c.refused("setVariable", assignment(scopes["Locals"], "sum", "-nil"), "number")
	c.refused("setVariable", assignment(scopes["Locals"], "sum", ""), "no value")
	c.equal(c.finish(), "20\ntrue\nshared\n2\n")
}

func TestAConstantCannotBeSet(t *testing.T) {
	c := pausedAt(t, "a.lox", `// lectern:enable const
const global = 1;
{
  const outer = 2;
  fun f() {
    const local = 3;
    print global + outer + local;
  }
  f();
}
`, 7)
	scopes := c.scopes(0)
	for scope, name := range map[string]string{"Globals": "global", "Captured": "outer", "Locals": "local"} {
		c.refused("setVariable", assignment(scopes[scope], name, "100"), "is a constant")
		c.refused("evaluate", object{"frameId": c.frame(0).Id, "expression": name + " = 100"}, "is a constant")
	}
	c.equal(c.finish(), "6\n")
}

func TestReferencesSurviveCollections(t *testing.T) {
	c := pausedAt(t, "a.lox", loxScopes, 7)
	locals, made := c.scopes(1)["Locals"], c.evaluate(0, `Node("made" + "!")`).VariablesReference
	before := c.listing(locals)
	c.evaluate(0, "for (var i = 0; i < 500000; i = i + 1) Node(i);")
	c.equal(c.listing(locals), before)
	next := c.rows(object{"variablesReference": made})[1]
	c.equal(c.rows(object{"variablesReference": next.VariablesReference})[0].Value, `"made!"`)
}

func TestLists(t *testing.T) {
	c := pausedAt(t, "a.crisp", "(define long (range 0 1000000))\n(let ((this '(1 (2 3) . 4)))\n  (print this))", 3)
	long := c.evaluate(0, "long")
	c.equal(long.IndexedVariables, 1_000_000)
	page := object{"variablesReference": long.VariablesReference, "filter": "indexed", "start": 999_998, "count": 5}
	c.equal(listed(c.rows(page)), "999998=999998 999999=999999")
	all := c.rows(object{"variablesReference": long.VariablesReference})
	c.equal([]int{len(all), all[10_000].IndexedVariables}, []int{10_001, 990_000})

	dotted := c.evaluate(0, "this").VariablesReference
	c.equal(c.listing(dotted), "0=1 1=(2 3) tail=4")
	c.equal(listed(c.rows(object{"variablesReference": dotted, "filter": "named"})), "tail=4")
	c.do("setVariable", assignment(dotted, "0", "5"))
	c.equal(c.listing(dotted), "0=5 1=(2 3) tail=4")
	c.refused("setVariable", assignment(dotted, "tail", "5"), "no element")
	c.do("setVariable", assignment(c.scopes(0)["Locals"], "this", "(cadr this)"))
	c.equal(c.finish(), "(2 3)\n")
}

func TestLoxLists(t *testing.T) {
	c := pausedAt(t, "a.lox", `// lectern:enable lists, static
class Shelf {}
Shelf.items = [1, ["a"], []];
var long = [];
for (var i = 0; i < 20000; i = i + 1) append(long, i);
append(Shelf.items, Shelf.items);
print Shelf.items;`, 7)
	shelf := c.rows(object{"variablesReference": c.evaluate(0, "Shelf").VariablesReference})
	c.equal(listed(shelf), `items=[1, ["a"], [], [...]]`)
	c.equal([]any{shelf[0].Type, shelf[0].IndexedVariables}, []any{"a list", 4})
	items := c.rows(object{"variablesReference": shelf[0].VariablesReference})
	c.equal(c.listing(items[1].VariablesReference), `0="a"`)
	c.equal(items[2].VariablesReference, 0)

	page := object{"variablesReference": c.evaluate(0, "long").VariablesReference, "filter": "indexed", "start": 19_998, "count": 5}
	c.equal(listed(c.rows(page)), "19998=19998 19999=19999")
	c.do("setVariable", assignment(shelf[0].VariablesReference, "2", "[len(long)]"))
	c.refused("setVariable", assignment(shelf[0].VariablesReference, "4", "1"), "no element")
	c.equal(c.finish(), "[1, [\"a\"], [20000], [...]]\n")
}

func TestEvaluate(t *testing.T) {
	c := pausedAt(t, "a.lox", loxScopes, 7)
	c.equal(c.evaluate(0, "sum + step").Result, "4")
	c.equal(c.evaluate(1, "hidden + this.value").Result, `"innerab"`)
	c.equal(c.evaluate(0, "node.visit(5)").Result, "nil") // through the breakpoint
	c.equal(c.output["stdout"], "7\nab\n5\n")
	c.evaluate(0, "sum = 8; var kept = 9;")
	c.equal(bodyOf[dap.EvaluateResponseBody](c, c.do("evaluate", object{"expression": "kept"})).Result, "9")

	for expression, reason := range map[string]string{
		"sum": "`sum`", "1 +": "expression", "nil()": "call", "exit(1)": "cannot end", "fun f() { f(); } f()": "stack overflow",
	} {
		c.refused("evaluate", object{"expression": expression}, reason)
	}
	c.equal(c.finish(), "7\nab\n5\n8\nab\n1\nab\n")
}

func TestEvaluateInKaleidoscope(t *testing.T) {
	c := pausedAt(t, "a.ks", kaleidoscopeLoop, 3)
	c.equal(len(c.scopes(0)), 1)
	c.equal(c.listing(c.scopes(1)["Locals"]), "n=2.000000 i=1.000000")
	c.equal(c.evaluate(1, "twice(n) + i").Result, "5.000000")
	c.do("evaluate", object{"frameId": c.frame(0).Id, "expression": "x", "context": "hover"})
	c.refused("evaluate", object{"expression": "twice"}, "twice")
	c.equal(c.finish(), "2.000000\n4.000000\nEvaluated to 0.000000\n")
}

func TestHoverHasNoEffects(t *testing.T) {
	c := pausedAt(t, "a.lox", loxScopes, 7)
	hover := func(text string) object {
		return object{"frameId": c.frame(0).Id, "expression": text, "context": "hover"}
	}
	c.equal(bodyOf[dap.EvaluateResponseBody](c, c.do("evaluate", hover("this.next.value"))).Result, `"ab"`)
	for _, text := range []string{"sum = 1", "node.visit(1)", "print 1;", "var node;"} {
		c.refused("evaluate", hover(text), "hover")
	}
}

func TestHoverRunsNoGetter(t *testing.T) {
	c := pausedAt(t, "a.lox", `// lectern:enable getters
class Counter { next { print "ran"; } }
var counter = Counter(); var node = Counter(); node.next = 1;
print "end";`, 4)
	c.refused("evaluate", object{"expression": "counter.next", "context": "hover"}, "hover")
	c.equal(bodyOf[dap.EvaluateResponseBody](c, c.do("evaluate", object{"expression": "node.next", "context": "hover"})).Result, "1")
	c.equal(c.finish(), "end\n")
}

func TestEndlessEvaluation(t *testing.T) {
	t.Parallel()
	c := pausedAt(t, "a.lox", "print 1;", 1)
	c.refused("evaluate", object{"expression": "for (;;) {}"}, "time limit")
	c.equal(c.finish(), "1\n")
}

func TestMacroHidesItsOwnVariables(t *testing.T) {
	c := pausedAt(t, "a.crisp", "(defmacro m (x) `(let ((tmp 99)) ,x))\n(let ((tmp 1))\n  (m\n    (print tmp)))", 4)
	c.equal(c.listing(c.scopes(0)["Locals"]), "tmp=1")
}

// Each program stops on line 2. There the text's name is read and assigned, and the output shows which variable changed.
func TestNamesMeanWhatTheyDoInTheText(t *testing.T) {
	for _, test := range []struct{ file, text, name, value, assignment, output string }{
		{
			"enclosing.lox", "var tag = \"global\"; fun outer() { var tag = \"local\"; fun inner() {\nprint 1;\n} inner(); print tag; } outer(); print tag;",
			"tag", `"local"`, "tag = 2", "1\n2\nglobal\n",
		},
		{
			"after its function has returned.lox", "var a = 0; var get; fun f(a) { fun g() { return a; } get = g; fun h() { fun i() {\nprint 1;\n} return i; } return h; } f(5)()(); print get(); print a;",
			"a", "5", "a = 6", "1\n6\n0\n",
		},
		{
			"declared further down.lox", "var a = 0; { fun f() {\nprint 1;\n} var a = 5; f(); print a; } print a;",
			"a", "0", "a = 6", "1\n5\n6\n",
		},
		{
			"among the values of a let.crisp", "(define x 0) (let ((x 1) (y\n(list 2)))\n(print x)) (print x)",
			"x", "0", "(set! x 6)", "1\n6\n",
		},
		{
			"among the values of a let-star.crisp", "(define x 0) (let* ((x 1) (y\n(list 2)))\n(print x)) (print x)",
			"x", "1", "(set! x 6)", "6\n0\n",
		},
		{
			"at the brace after an inner return.lox", "var a = 0; fun f() { { var a = 1; if (a > 0) return a; print a; }\n}\nprint f(); print a;",
			"a", "0", "a = 6", "1\n6\n",
		},
		{
			"this.lox", "class A { m() { this.x = 3; fun f() {\nprint 1;\n} f(); print this.x; } } A().m();",
			"this.x", "3", "this.x = 4", "1\n4\n",
		},
		{
			"inner this.lox", "class A { m() { this.x = 3; class B { n() {\nprint 1;\n} } var b = B(); b.x = 7; b.n(); print this.x; print b.x; } } A().m();",
			"this.x", "7", "this.x = 4", "1\n3\n4\n",
		},
		{
			"super.lox", "class A { m() { return 1; } } class B < A { m() {\nreturn this.x;\n} } print B().m();",
			"super.m()", "1", "this.x = super.m() + 1", "2\n",
		},
		{
			"a closure from the console.lox", "var set; fun f(x) {\nset(8);\nprint x; } f(1);",
			"x", "1", "fun store(v) { x = v; } set = store;", "8\n",
		},
		{
			"enclosing.crisp", "(define tag 0) (define (outer tag) ((lambda ()\n(print 1)\n)) (print tag)) (outer 5) (print tag)",
			"tag", "5", "(set! tag 6)", "1\n6\n0\n",
		},
		{
			"defined further down.crisp", "(define tag 0) (define (outer) (define (inner)\n(print 1)\n) (define tag 5) (inner) (print tag)) (outer) (print tag)",
			"tag", "5", "(set! tag 6)", "1\n6\n0\n",
		},
		{
			"initializer of a named let.crisp", "(define go 5) (let go ((i\n(abs 1)\n)) (list go)) (print go)",
			"go", "5", "(set! go 6)", "6\n",
		},
		{
			"counter.ks", "extern printd(x); def i(x) 0; def f(i) for i = 1, i < 3 in\nprintd(i);\nf(9);",
			"i", "1.000000", "i = 3", "3.000000\nEvaluated to 0.000000\n",
		},
	} {
		t.Run(test.file, func(t *testing.T) {
			t.Parallel()
			c := pausedAt(t, test.file, test.text, 2)
			c.equal(c.evaluate(0, test.name).Result, test.value)
			c.evaluate(0, test.assignment)
			c.equal(c.finish(), test.output)
		})
	}
}

func TestNamesWithoutAValueStillHideGlobals(t *testing.T) {
	for _, test := range []struct{ file, text, expression, reason string }{
		{"a.crisp", "(define x 0) (define (f)\n(print 1)\n(define x 2) x) (f)", "x", "before its definition"},
		{"b.crisp", "(define x 0) (define (f)\n(print 1)\n(define x 2) x) (f)", "(set! x 1)", "before its definition"},
		{"c.crisp", "(define go 0) (let go ((i 0))\n(when (< i 1) (go 1)))", "go", "loop"},
		{"b.lox", "var x = 0; fun f() { if (x == 0) return; var x = 1;\n}\nf();", "x", "before its definition"},
		{"a.lox", "class A {} class B < A { m() { class C { n() {\nprint 1;\n} } C().n(); } } B().m();", "super.m", "super"},
	} {
		t.Run(test.file, func(t *testing.T) {
			t.Parallel()
			c := pausedAt(t, test.file, test.text, 2)
			c.refused("evaluate", object{"frameId": c.frame(0).Id, "expression": test.expression}, test.reason)
		})
	}
}

func TestSettingAFieldRenewsTheRows(t *testing.T) {
	c := pausedAt(t, "a.lox", "class P {} var p = P(); p.x = 1;\nprint p.x;", 2)
	c.do("setVariable", assignment(c.evaluate(0, "p").VariablesReference, "x", "2"))
	c.equal(bodyOf[dap.InvalidatedEventBody](c, c.await("invalidated")).Areas, []dap.InvalidatedAreas{"variables"})
	c.equal(c.listing(c.scopes(0)["Globals"]), "P=P p=P {x: 2}")
}
