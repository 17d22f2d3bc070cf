package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A group is a set of programs that are timed against the same peers.
type group struct {
	name     string
	programs func(bench) ([]string, error)
	peers    []peer
	// input is a file for standard input, if any.
	input string
	// printsTimes is set if no two runs print the same, so that only the lines can be counted.
	printsTimes bool
	// isAgainstOff is set if the peer is the interpreter, whatever -peers says.
	isAgainstOff bool
	// leastTime is how long to go on running each program, where a few percent matter.
	leastTime time.Duration
}

var groups = []group{
	{name: "book", programs: matching("../shared/lox-bench/*.lox"), peers: []peer{clox}, printsTimes: true},
	{name: "lox", programs: matching("bench/lox/*.lox"), peers: []peer{clox, luaJIT, node}},
	{name: "lox-applications", programs: matching("bench/lox/applications/*.lox"), peers: []peer{clox, luaJIT, node}},
	{name: "lox-extensions", programs: matching("bench/lox/extensions/*.lox"), peers: []peer{luaJIT, node}},
	{name: "loxlox", programs: matching("$LOXLOX"), peers: []peer{patchedClox}, input: "bench/vm/guest.lox"},
	{name: "start", programs: startUp, peers: []peer{clox}},
	{name: "kaleidoscope", programs: matching("bench/kaleidoscope/*.ks"), peers: []peer{lli}},
	{name: "kaleidoscope-shared", programs: matching("../shared/kaleidoscope-bench/*.ks"), peers: []peer{lli}},
	{name: "crisp", programs: matching("bench/crisp/*.crisp"), peers: []peer{guile}},
	{name: "crisp-applications", programs: matching("bench/crisp/applications/*.crisp"), peers: []peer{guile}},
	{name: "sweep", programs: sweep, isAgainstOff: true, leastTime: 5 * time.Second},
}

func matching(pattern string) func(bench) ([]string, error) {
	return func(bench) ([]string, error) { return filepath.Glob(os.ExpandEnv(pattern)) }
}

func startUp(b bench) ([]string, error) {
	empty, err := b.write("empty.lox", nil)
	if err != nil {
		return nil, err
	}
	large, err := b.write("100000-lines.lox", []byte(largeProgram()))
	return []string{empty, large}, err
}

// largeProgram returns 100,000 lines that are compiled but hardly run. Its
// functions are nested, to stay within clox's 256 constants in each.
func largeProgram() string {
	const function = `  fun step%d(seed, item) {
    var total = seed * %[1]d + 1;
    var label = "step %[1]d";
    for (var i = 0; i < seed; i = i + 1) {
      if (total > 100 and item.name != label) total = total / 2;
      else item.count = item.weigh(total, i) + 1;
    }
    return step%d(total - 1, item);
  }

`
	var text strings.Builder
	for outer := range 100 {
		fmt.Fprintf(&text, "fun part%d() {\n", outer)
		for inner := range 100 {
			fmt.Fprintf(&text, function, inner, max(inner-1, 0))
		}
		text.WriteString("}\n")
	}
	return text.String()
}
