package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A group is a set of programs that are timed against one peer.
type group struct {
	name string
	// peer is a program on PATH, or a variable that names one.
	peer  string
	races func(b bench, peer string) ([]race, error)
}

var groups = []group{
	{"book", "$CLOX", each("../shared/lox-bench/*.lox", asItIs)},
	{"lox", "$CLOX", each("bench/lox/*.lox", asItIs)},
	{"loxlox", "$LOXLOX_CLOX", loxlox},
	{"start", "$CLOX", startUp},
	{"kaleidoscope", "lli-16", each("bench/kaleidoscope/*.ks", asIR)},
	{"kaleidoscope-shared", "lli-16", each("../shared/kaleidoscope-bench/*.ks", asIR)},
	{"crisp", "guile-3.0", each("bench/crisp/*.crisp", asScheme)},
}

// each races the programs that match a pattern. The peer runs what translate makes of them.
func each(pattern string, translate func(bench, string) (string, error)) func(bench, string) ([]race, error) {
	return func(b bench, peer string) ([]race, error) {
		programs, err := filepath.Glob(pattern)
		var races []race
		for _, program := range programs {
			translated, err := translate(b, program)
			if err != nil {
				return nil, err
			}
			races = append(races, b.race(program, peer, translated))
		}
		return races, err
	}
}

func asItIs(_ bench, program string) (string, error) { return program, nil }

func asIR(b bench, program string) (string, error) {
	module, err := exec.Command(b.lectern, "show", "ir", program).Output()
	if err != nil {
		return "", err
	}
	return b.write(filepath.Base(program)+".ll", module)
}

// asScheme makes one file, which Guile compiles on its first run and then finds in its cache.
func asScheme(b bench, program string) (string, error) {
	shim, err := os.ReadFile("bench/crisp/shim.scm")
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	return b.write(filepath.Base(program)+".scm", slices.Concat(shim, text))
}

// loxlox races a Lox interpreter that is written in Lox, and needs a clox with its natives.
func loxlox(b bench, peer string) ([]race, error) {
	r := b.race(os.Getenv("LOXLOX"), peer, os.Getenv("LOXLOX"))
	r.input = "bench/vm/guest.lox"
	return []race{r}, nil
}

func startUp(b bench, peer string) ([]race, error) {
	empty, err := b.write("empty.lox", nil)
	if err != nil {
		return nil, err
	}
	large, err := b.write("100000-lines.lox", []byte(largeProgram()))
	return []race{b.race(empty, peer, empty), b.race(large, peer, large)}, err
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
