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
		if c.equal(b.Verified, b.Message == ""); b.Verified {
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
