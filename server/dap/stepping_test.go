package dap_test

import (
	"strings"
	"testing"
)

const loxCalls = `fun fib(n) {
  if (n < 2) return n;
  return fib(n - 1) + fib(n - 2);
}
fun same(x) { return x; }
var a = fib(3);
print same(same(a));
print "done";
`

const loxExtensions = `// lectern:enable all
class Box {
  size {
    return 1;
  }
}

var sizeOf = fun (box) {
  return box.size;
};
var box = Box();
print sizeOf(box);
for (var i = 0; i < 9; i++) {
  switch (i) {
    case 0: print "zero";
    case 1:
      continue;
    default:
      if (i > 1) break;
  }
}
print box.size;
`

const crispTailCalls = `(define (count n)
  (if (= n 0)
      (last n)
      (count (- n 1))))
(define (last n)
  (+ n 1))
(print (count 2))
(print "done")
`

const kaleidoscopeLoop = `extern printd(x);
def twice(x)
  x * 2;
def upto(n)
  for i = 1, i < n in
    printd(twice(i));
upto(2);
`

// A walk starts at a breakpoint, or with none at the entry. Its script has the
// first stop, and then each request with the stop that follows, as whereNext
// writes them. Only `continue` keeps the breakpoint.
func TestWalks(t *testing.T) {
	for _, walk := range []struct {
		file, text string
		breakpoint int
		script     string
	}{
		{"over.lox", loxCalls, 0, "1 next 5 next 6 next 7 next 8 next end"},
		{"over recursion.lox", loxCalls, 3, "6>3 next 6 next 7"},
		{"into recursion.lox", loxCalls, 3, "6>3 stepIn 6>3>2 stepIn 6>3>3 stepIn 6>3>3>2 stepIn 6>3>3 stepIn 6>3>3>2"},
		{"out of recursion.lox", loxCalls, 3, "6>3 stepIn 6>3>2 stepOut 6>3 stepOut 6 stepOut end"},
		{"over never enters a call.lox", loxCalls, 7, "7 stepIn 7>5 next 7 next 8"},
		{"a function's head stops its calls.lox", loxCalls, 1, "6>2 continue 6>3>2"},
		{"a function on one line.lox", loxCalls, 5, "7>5 continue 7>5 continue end"},
		{"for.lox", "for (var i = 0; i < 2; i = i + 1) {\n  print i;\n}\nprint 0;", 0, "1 next 2 next 1 next 2 next 1 next 4"},
		{"loop on one line.lox", "var i = 0;\nwhile (i < 2) i = i + 1;\nprint i;", 0, "1 next 2 next 2 next 2 next 3"},
		{"endless.lox", "for (;;) {}", 0, "1 next 1 stepIn 1"},
		{"branches.lox", "if (false)\n  print 1; else print 2;\nprint 3; print 4;\nprint 5;", 2, "2 next 3 next 4"},
		{"short circuit.lox", "if (true or\n  clock()) print 1;\nprint 2;", 2, "2 next 3"},
		{"methods.lox", "class A {\n  init() {\n    this.x = 1;\n  }\n}\nvar a = A();\nprint a;", 6, "6 stepIn 6>3 stepIn 6 stepIn 7"},
		{"lambda.lox", loxExtensions, 12, "12 stepIn 12>9 stepIn 12>9>4 stepOut 12>9 stepOut 12 next 13"},
		{"a lambda's head stops its calls.lox", loxExtensions, 8, "12>9 continue end"},
		{"in a getter.lox", loxExtensions, 3, "12>9>4 continue 22>4 continue end"},
		{"over a getter.lox", loxExtensions, 22, "22 next end"},
		{"switch.lox", loxExtensions, 13, "13 next 14 next 15 next 13 next 14 next 17 next 13 next 14 next 19 next 22"},
		{"a case stops only if it is chosen.lox", loxExtensions, 15, "15 continue end"},
		{"a case's head.lox", loxExtensions, 16, "17 continue end"},
		{"line ends.lox", "#!lectern\r\nprint 1;\r\rprint 2;", 0, "2 next 4"},

		{"into tail calls.crisp", crispTailCalls, 7, "7 stepIn 7>2 stepIn 7>4 stepIn 7>2 stepIn 7>4 stepIn 7>2 stepIn 7>3 stepIn 7>6 stepIn 7"},
		{"over a tail call.crisp", crispTailCalls, 4, "7>4 next 7 next 8"},
		{"out through tail calls.crisp", crispTailCalls, 2, "7>2 stepOut 7"},
		{"named let.crisp", "(let go ((i 0))\n  (when (< i 1)\n    (go (+ i 1))))\n(print 1)", 0, "1 next 2 next 3 next 2 next 4"},
		{"endless.crisp", "(let go () (go))", 0, "1 next 1 next 1"},
		{"callbacks.crisp", "(define (f x)\n  (* x x))\n(map f '(1 2 3))\n(print 1)", 3, "3 stepIn 3>2 next 3>2 stepOut 3 next 4"},
		{"promise.crisp", "(define s (cons-stream 1\n  (list 2)))\n(stream-cdr s)\n(stream-cdr s)", 2, "3>2 continue end"},
		{"operands.crisp", "(define (f n)\n  (* n\n     (abs n)))\n(f 2)", 3, "4>3 next 4"},
		{"macro.crisp", "(defmacro twice (x)\n  `(begin ,x ,x))\n(twice\n  (print 1))\n(print 2)", 3, "3 next 4 next 5"},

		{"loop.ks", kaleidoscopeLoop, 7, "7 stepIn 7>5 next 7>6 stepIn 7>6>3 stepOut 7>6 next 7>5 next 7>6 next 7>5 next 7 next end"},
		{"loop on one line.ks", "for i = 1, i < 2 in i;\n3;", 0, "1 next 1 next 1 next 2"},
	} {
		t.Run(walk.file, func(t *testing.T) {
			t.Parallel()
			c := launch(t, walk.file, walk.text, object{"stopOnEntry": walk.breakpoint == 0}, at(walk.breakpoint))
			seen := []string{c.whereNext()}
			for _, word := range strings.Fields(walk.script) {
				if !strings.Contains("next stepIn stepOut continue", word) || seen[len(seen)-1] == "end" {
					continue
				}
				if word != "continue" {
					c.setBreakpoints()
				}
				c.do(word, object{"threadId": 1})
				seen = append(seen, word, c.whereNext())
			}
			c.equal(strings.Join(seen, " "), walk.script)
		})
	}
}

func TestBreakpointInterruptsAStep(t *testing.T) {
	c := pausedAt(t, "a.lox", loxCalls, 6)
	set := c.setBreakpoints(at(3))
	c.do("next", nil)
	c.equal(c.stopped("breakpoint").HitBreakpointIds, []int{set[0].Id})
	c.equal(c.frame(0).Name, "fib")
}

func TestPauseStopsAnyLoop(t *testing.T) {
	for file, text := range map[string]string{
		"a.lox":      "print 1; while (true) {}",
		"a.ks":       "1; for i = 0, 1 in 0;",
		"let.crisp":  "(print 1) (let go () (go))",
		"tail.crisp": "(define (f) (f)) (print 1) (f)",
		"eval.crisp": "(print 1) (eval '(let go () (go)))",
	} {
		t.Run(file, func(t *testing.T) {
			c := launch(t, file, text, nil)
			for c.output["stdout"] == "" {
				c.receive()
			}
			for range 2 {
				c.refused("stackTrace", nil, "not paused")
				c.do("pause", object{"threadId": 1})
				c.stopped("pause")
				c.equal(c.frame(0).Line, 1)
				c.do("continue", nil)
			}
		})
	}
}

func TestCallOfBreakpoint(t *testing.T) {
	for file, text := range map[string]string{
		"a.lox":   "fun f(x) {\n  breakpoint();\n  return x;\n}\nprint f(1);",
		"a.ks":    "extern breakpoint(); def f(x)\n  breakpoint() + x;\nf(1);",
		"a.crisp": "(define (f x)\n  (breakpoint)\n  x)\n(print (f 1))",
	} {
		t.Run(file, func(t *testing.T) {
			c := launch(t, file, text, nil)
			c.stopped("breakpoint")
			c.equal(c.frame(0).Line, 2)
			c.do("setVariable", assignment(c.scopes(0)["Locals"], "x", "42"))
			c.contains(c.finish(), "42")
		})
	}
}

func TestStopOnError(t *testing.T) {
	c := launch(t, "a.lox", "fun f(x) {\n  return -x;\n}\nprint 1;\nf(\"s\");", nil)
	message := c.stopped("exception").Text
	c.contains(message, "number")
	c.equal(c.frame(0).Line, 2)
	c.equal(c.listing(c.scopes(0)["Locals"]), `x="s"`)
	c.equal(c.evaluate(0, `x + "!"`).Result, `"s!"`)
	info := bodyOf[object](c, c.do("exceptionInfo", object{"threadId": 1}))
	c.equal([]any{info["exceptionId"], info["description"]}, []any{"type", message})
	c.do("next", nil)
	c.equal(c.exitCode(), 70)
	c.equal(c.output["stdout"], "1\n")
	c.equal(strings.Count(c.output["stderr"], "error[type]"), 1)
}

func TestDeepestStack(t *testing.T) {
	c := launch(t, "a.lox", "fun down(n) {\n  return 1 + down(n + 1);\n}\ndown(0);", nil)
	c.stopped("exception")
	stack := c.stack(0, 20)
	if len(stack.StackFrames) != 20 || stack.TotalFrames < 250_000 {
		t.Fatalf("got %d frames of %d", len(stack.StackFrames), stack.TotalFrames)
	}
	last := stack.TotalFrames - 1
	c.equal(c.frame(last).Name, "(top level)")
	c.equal(c.evaluate(last-8, "n").Result, "7")
	c.equal(len(c.stack(last, 20).StackFrames), 1)
	c.equal(len(c.stack(last+5, 20).StackFrames), 0)
	c.equal(len(c.stack(0, 0).StackFrames), 10_000)
}
