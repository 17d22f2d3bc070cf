package dap_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-dap"
)

func TestOutputTravelsInEvents(t *testing.T) {
	c := launch(t, "a.lox", `print "Content-Length: 2"; print_error("é"); print getc(); exit(3);`, nil)
	c.equal(c.exitCode(), 3)
	c.equal(c.output, map[string]string{"stdout": "Content-Length: 2\n-1\n", "stderr": "é\n"})

	c = launch(t, "a.ks", "extern putchard(c); putchard(13) + putchard(10) + putchard(195) + putchard(169);", nil)
	c.equal(c.exitCode(), 0)
	c.equal(c.output["stdout"], "\r\néEvaluated to 0.000000\n")
}

func TestEndlessOutputIsBounded(t *testing.T) {
	c := launch(t, "a.lox", "for (var i = 0; ; i = i + 1) {\n  print i;\n  if (i == 400000) breakpoint();\n}", nil)
	c.equal(bodyOf[dap.ThreadEventBody](c, c.await("thread")), dap.ThreadEventBody{Reason: "started", ThreadId: 1})
	c.stopped("breakpoint")
	text := c.output["stdout"]
	if !strings.HasPrefix(text, "0\n1\n") || !strings.HasSuffix(text, "\n400000\n") || len(text) > 1<<20+100 {
		t.Fatalf("got %d bytes", len(text))
	}
	c.contains(text, "were cut")
	c.do("continue", nil)
	c.do("terminate", nil)
	c.equal(c.exitCode(), 130)
	clear(c.output)
	c.do("disconnect", nil)
	c.equal([]int{c.status(), len(c.output), len(c.events)}, []int{0, 0, 0})
}

func TestNoDebug(t *testing.T) {
	c := launch(t, "a.lox", "breakpoint();\nprint 1;\nnil();", object{"noDebug": true, "stopOnEntry": true}, at(2))
	c.equal(c.exitCode(), 70)
	c.equal(c.output["stdout"], "1\n")
	c.contains(c.output["stderr"], "a.lox:3")
}

func TestFailedLaunches(t *testing.T) {
	c := connect(t)
	c.do("initialize", nil)
	c.write("a.lox", "print 1;\nprint 2\nprint 3;\nprint;")
	c.refused("launch", nil, "needs a `program`")
	c.refused("launch", object{"program": c.path + "x"}, "cannot read")
	c.refused("launch", object{"program": t.TempDir()}, "not a regular file")
	c.refused("launch", object{"program": c.path, "language": "cobol"}, "no language `cobol`")
	c.refused("launch", object{"program": c.path}, "2 errors, so it cannot run: "+c.path+":2:8: error[missing-semicolon]")
	c.contains(c.output["stderr"], "4 | print;")
	c.contains(string(c.try("launch", object{"program": c.path}).Body), `"showUser":false`)
	c.write("a.scm", "(define (square x) (* x x))")
	c.refused("launch", object{"program": c.path}, "looks like crisp, not Lox: set `language` to `crisp`")
}

func TestBadRequestsAreAnswered(t *testing.T) {
	c := connect(t)
	c.refused("stackTrace", nil, "no program")
	c.refused("dance", nil, "not supported")
	c.refused("stepBack", nil, "not supported")
	c.refused("attach", nil, "cannot attach")
	c.refused("launch", object{"program": 7}, "`program` must be text in quotes")
	c.refused("launch", object{"stopOnEntry": "yes"}, "`stopOnEntry` must be true or false")
	for frame, seq := range map[string]int{`{"seq":`: 0, `[]`: 0, `{"seq":8}`: 8, `{"seq":9,"type":"request","command":5}`: 9} {
		c.check(dap.WriteBaseMessage(c.input, []byte(frame)))
		m := c.response()
		c.equal([]any{m.Success, m.RequestSeq}, []any{false, seq})
	}
	c.do("initialize", nil)
	c.refused("initialize", nil, "once")

	_, err := io.WriteString(c.input, "Not-A-Header\r\n\r\n")
	c.check(err)
	c.equal(c.status(), 74)
}

func TestEveryEndEndsTheProcess(t *testing.T) {
	states := map[string]func(*testing.T) *client{
		"new":      connect,
		"running":  func(t *testing.T) *client { return launch(t, "a.lox", "for (;;) print 1;", nil) },
		"no debug": func(t *testing.T) *client { return launch(t, "a.lox", "for (;;) {}", object{"noDebug": true}) },
		"paused":   func(t *testing.T) *client { return pausedAt(t, "a.lox", "for (;;) {}", 1) },
		"in a condition": func(t *testing.T) *client {
			return launch(t, "a.lox", "fun spin() { for (;;) {} }\nprint 1;", nil, when(2, "spin()"))
		},
		"evaluating": func(t *testing.T) *client {
			c := pausedAt(t, "a.lox", "print 1;", 1)
			c.send("evaluate", object{"expression": "for (;;) {}"})
			return c
		},
	}
	for state, reach := range states {
		t.Run(state, func(t *testing.T) {
			c := reach(t)
			c.send("terminate", nil)
			c.await("terminated")
			c.do("disconnect", nil)
			c.equal(c.status(), 0)

			c = reach(t)
			c.send("disconnect", nil)
			c.equal(c.status(), 0)

			c = reach(t)
			c.check(c.input.Close())
			c.equal(c.status(), 0)
		})
	}
}

func TestInputLiesBesideTheProgram(t *testing.T) {
	c := pausedAt(t, "a.lox", "var first = 0;\nfirst = getc();\nprint first;\nprint getc();\nprint getc();", 2)
	c.check(os.WriteFile(filepath.Join(filepath.Dir(c.path), "a.in"), []byte("abc"), 0o666))
	c.equal(c.evaluate(0, "getc()").Result, "97")
	c.equal(c.finish(), "98\n99\n-1\n")
}
