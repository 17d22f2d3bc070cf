package dap_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-dap"
	"go.lsp.dev/uri"
)

func TestBreakpointsMoveToCode(t *testing.T) {
	c := launch(t, "a.lox", "// note\n\nprint 1;\n{\n  print 2;\n}\n", object{"stopOnEntry": true})
	c.stopped("entry")
	var lines []int
	for _, b := range c.setBreakpoints(at(1), at(4), at(5), at(6), at(1<<40), at(-3)) {
		c.equal(b.Verified, b.Message == "")
		if b.Verified {
			lines = append(lines, b.Line)
		}
	}
	c.equal(lines, []int{3, 5, 5})
	c.do("continue", nil)
	c.equal(len(c.stopped("breakpoint").HitBreakpointIds), 2)
}

func TestConditions(t *testing.T) {
	for _, test := range []struct{ file, text, condition, want string }{
		{"body.lox", "for (var i = 0; i < 9; i = i + 1)\n  print i;", "i == 4", "4"},
		{"one line.lox", "\nvar n = 9; for (var i = 0; i < n; i = i + 1) print i;", "i == 0", "0"},
		{"calls.lox", "fun is(i) {\n  return i == 4;\n}\nfor (var i = 0; i < 9; i = i + 1) is(i);", "is(i)", "4"},
		{"zero is false.ks", "\nfor i = 0, i < 5 in 0;", "4 < i", "5.000000"},
		{"lambda.crisp", "\n(map (lambda (i) (* i i)) '(1 2 3))", "(= i 2)", "2"},
	} {
		t.Run(test.file, func(t *testing.T) {
			c := launch(t, test.file, test.text, nil, when(2, test.condition))
			c.stopped("breakpoint")
			c.equal(c.evaluate(0, "i").Result, test.want)
			c.do("continue", nil)
			c.equal(c.exitCode(), 0)
			c.equal(c.output["console"], "")
		})
	}
}

func TestFailingConditionStopsAndSaysWhy(t *testing.T) {
	c := launch(t, "a.lox", "print 1;\nprint 2;", nil, when(1, "1 +"), when(2, "ghost"))
	c.stopped("breakpoint")
	c.contains(c.output["console"], "breakpoint on line 1 failed")
	c.do("continue", nil)
	c.stopped("breakpoint")
	c.contains(c.output["console"], "`ghost`")
	c.equal(c.finish(), "1\n2\n")
}

func TestBreakpointsChangeWhileRunning(t *testing.T) {
	c := launch(t, "a.lox", "var go = true;\nwhile (go) {\n  clock();\n}\nprint 1;", nil)
	c.setBreakpoints(at(3))
	c.stopped("breakpoint")
	c.evaluate(0, "go = false")
	c.setBreakpoints(at(5))
	c.do("continue", nil)
	c.equal(c.whereNext(), "5")
}

func TestBreakpointsBeforeLaunch(t *testing.T) {
	c := connect(t)
	c.do("initialize", nil)
	c.write("other.lox", "\nprint 1;")
	other := c.setBreakpoints(at(1))[0]
	c.equal([]any{other.Verified, other.Line}, []any{true, 2})
	c.write("no extension", "(print 1)\n\n(print 2)")
	c.equal(c.setBreakpoints(at(2))[0].Verified, false)
	c.do("configurationDone", nil)
	c.do("launch", object{"program": filepath.Base(c.path), "cwd": filepath.Dir(c.path), "language": "crisp"})
	for range 2 {
		changed := bodyOf[dap.BreakpointEventBody](c, c.await("breakpoint")).Breakpoint
		c.equal(changed.Verified, changed.Id != other.Id)
	}
	c.equal(c.whereNext(), "3")
}

func TestBreakpointThroughALink(t *testing.T) {
	c := launch(t, "my café #1.lox", "print 1;\nprint 2;", object{"stopOnEntry": true})
	c.stopped("entry")
	c.equal(c.frame(0).Source.Path, c.path)
	link := filepath.Join(t.TempDir(), "lien é")
	if err := os.Symlink(filepath.Dir(c.path), link); err != nil {
		t.Skip(err)
	}
	c.path = filepath.Join(link, filepath.Base(c.path))
	c.setBreakpoints(at(2))
	c.do("continue", nil)
	c.equal(c.whereNext(), "2")
	c.equal(c.frame(0).Source.Path, c.path)
}

func TestPositions(t *testing.T) {
	for first, format := range []string{"uri", "path"} {
		c := connect(t)
		c.write("é b.lox", "\uFEFFprint 1;\nvar s = \"🦉\"; nil();")
		if format == "uri" {
			c.path = uri.File(c.path).String()
		}
		c.do("initialize", object{"linesStartAt1": first == 1, "columnsStartAt1": first == 1, "pathFormat": format})
		c.do("launch", object{"program": c.path})
		set := c.do("setBreakpoints", object{"source": object{"path": c.path}, "lines": []int{first}})
		c.equal(strings.Contains(string(set.Body), `"line":`), true)
		c.do("configurationDone", nil)
		c.stopped("breakpoint")
		frame := c.frame(0)
		c.equal([]any{frame.Line, frame.Column, frame.Source.Path}, []any{first, first, c.path})
		c.do("continue", nil)
		c.stopped("exception")
		c.equal([]int{c.frame(0).Line, c.frame(0).Column}, []int{1 + first, 14 + first})
	}
}

func TestABreakpointNeverLeavesItsFunction(t *testing.T) {
	for _, test := range []struct {
		file, text string
		// lands holds the line that a breakpoint on each line lands on, or 0.
		lands []int
	}{
		{
			"a.lox", "// f\nfun f(x) {\n  if (x) {\n    return 1;\n  }\n\n}\nfun g() {}\nclass A {\n  m() {\n  }\n}\nfun h() {\n  print 1;\n}\nf(1);",
			[]int{3, 3, 3, 4, 7, 7, 7, 8, 16, 11, 11, 16, 14, 14, 15, 16},
		},
		{"a.crisp", "(define (f x)\n  (+ x\n     1)\n)\n(define (g)\n  2)", []int{2, 2, 2, 2, 6, 6}},
		{"a.ks", "def f(x)\n  x +\n  1;\ndef g()\n  2;", []int{2, 2, 2, 5, 5}},
	} {
		t.Run(test.file, func(t *testing.T) {
			c := connect(t)
			c.write(test.file, test.text)
			var lands []int
			for line := range test.lands {
				b := c.setBreakpoints(at(line + 1))[0]
				c.equal(b.Verified, true)
				lands = append(lands, b.Line)
			}
			c.equal(lands, test.lands)
		})
	}
}

func TestBreakpointOnAClosingBrace(t *testing.T) {
	c := launch(t, "a.lox", "fun f(x) {\n  var y = 2 * x;\n  if (x == 1) return y;\n  print y;\n}\nprint f(1);\nf(2);", nil, at(5))
	c.equal(c.whereNext(), "6>5")
	c.equal(c.listing(c.scopes(0)["Locals"]), "x=1 y=2")
	c.evaluate(0, "y = 9") // too late for the result
	c.do("continue", nil)
	c.equal(c.whereNext(), "7>5")
	c.equal(c.output["stdout"], "2\n4\n")
	c.do("next", nil)
	c.equal(c.whereNext(), "7")
}

const countToNine = "for (var i = 1; i < 10; i = i + 1) {\n  var twice = 2 * i;\n}"

func TestHitCounts(t *testing.T) {
	for _, test := range []struct{ hits, condition, want string }{
		{"3", "", "3"}, {"== 3", "", "3"}, {">7", "", "8 9"}, {">= 8", "", "8 9"}, {"< 3", "", "1 2"}, {"<=1", "", "1"},
		{"% 4", "", "4 8"}, {"!= 2", "i < 4", "1 3"}, {"2", "i > 5", "7"},
	} {
		t.Run(test.hits, func(t *testing.T) {
			t.Parallel()
			b := dap.SourceBreakpoint{Line: 2, HitCondition: test.hits, Condition: test.condition}
			c := launch(t, "a.lox", countToNine, nil, b)
			var seen []string
			for c.whereNext() != "end" {
				seen = append(seen, c.evaluate(0, "i").Result)
				c.setBreakpoints(b) // which must not start the count again
				c.do("continue", nil)
			}
			c.equal(strings.Join(seen, " "), test.want)
		})
	}
}

func TestBadHitCountIsRefused(t *testing.T) {
	c := pausedAt(t, "a.lox", countToNine, 2)
	for _, hits := range []string{"often", "% 0", "-1", "=> 2", ">", "1.5"} {
		b := c.setBreakpoints(dap.SourceBreakpoint{Line: 2, HitCondition: hits})[0]
		c.equal(b.Verified, false)
		c.contains(b.Message, "is not a hit count")
	}
}

func TestLogPoints(t *testing.T) {
	for _, test := range []struct {
		file, text string
		point      dap.SourceBreakpoint
		want       string
	}{
		{"values.lox", countToNine, dap.SourceBreakpoint{LogMessage: `{i} and {"}" + "!"}`, Condition: "i < 3"}, "1 and }!\n2 and }!\n"},
		{"braces.lox", countToNine, dap.SourceBreakpoint{LogMessage: `\{i\} {} { {i} {`, HitCondition: "9"}, "{i} {} { 9 {\n"},
		{"error.lox", countToNine, dap.SourceBreakpoint{LogMessage: "{ghost} {i}", HitCondition: "1"}, "<`ghost` is not defined> 1\n"},
		{"scopes.crisp", "\n(map (lambda (x) x) '(1 (2)))", dap.SourceBreakpoint{LogMessage: "x={x}"}, "x=1\nx=(2)\n"},
		{"a.ks", "def f(x)\n  x;\nf(2);", dap.SourceBreakpoint{LogMessage: "{x * x}"}, "4.000000\n"},
	} {
		t.Run(test.file, func(t *testing.T) {
			t.Parallel()
			test.point.Line = 2
			c := launch(t, test.file, test.text, nil, test.point)
			c.equal(c.exitCode(), 0)
			c.equal(c.output["console"], test.want)
		})
	}
}
