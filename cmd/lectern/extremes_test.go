package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// TestExtremes runs programs of the kinds that overrun the stacks of other interpreters.
func TestExtremes(t *testing.T) {
	const deep = 500_000
	var locals strings.Builder
	for i := range 300 {
		fmt.Fprintf(&locals, "var v%d = %[1]d;", i)
	}
	signs, blocks := "print 0; print "+strings.Repeat("-(", deep)+"7", strings.Repeat("{", deep)+"print "+strings.Repeat("!", deep)+"nil;"

	for name, c := range map[string]struct{ program, output, refusal string }{
		"closed brackets":   {signs + strings.Repeat(")", deep) + ";", "", "1000 levels"},
		"open brackets":     {signs, "", "1000 levels"},
		"closed blocks":     {blocks + strings.Repeat("}", deep), "", "1000 levels"},
		"open blocks":       {blocks, "", "1000 levels"},
		"100,000 terms":     {"print 1" + strings.Repeat("+1", 99_999) + ";", "100000\n", ""},
		"ten million terms": {"print 1" + strings.Repeat("+1", 9_999_999) + ";", "", "200000 levels"},
		"deep calls from a large frame": {`
			fun descend(n, note) {
				if (n == 0) { note(); return 0; }
				var a = 1; var b = 2; var c = 3;
				return a + (b + (c + descend(n - 1, note))) - 5;
			}
			fun start() {` + locals.String() + `
				var reached = false;
				fun note() { reached = true; }
				print descend(99997, note); print reached; print v299;
			}
			start();`, "99997\ntrue\n299\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var stderr strings.Builder
			command := exec.Command("lectern", "run", "--format", "short", "-") // TestMain put it on PATH
			command.Stdin, command.Stderr = strings.NewReader(c.program), &stderr
			output, err := command.Output()
			status := 0
			if c.refusal != "" {
				status = int(statusStatic)
			}
			if command.ProcessState.ExitCode() != status || string(output) != c.output || !strings.Contains(stderr.String(), c.refusal) {
				t.Errorf("got %v, output %.100q and errors %.300q", err, output, &stderr)
			}
		})
	}
}
