// Command vm times lectern beside other implementations of its languages, as
// whole processes. Run it from the module's root, on a quiet machine:
//
//	CLOX=/path/to/clox go run ./bench/vm [FLAG...] [GROUP...]
//
// It prints Markdown tables, and leaves out a peer that it cannot find. It fails
// if a peer does not print what lectern does. docs/performance.md has the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	runs      = flag.Int("runs", 3, "how often to run each side, at least")
	peerNames = flag.String("peers", "clox,LuaJIT,Node,lli,Guile",
		"the peers to run; there are also off (LECTERN_JIT=off), profile (--profile) and baseline (the lectern that $BASELINE names)")
	match  = flag.String("match", "", "run only the programs whose names contain this")
	useCPU = flag.Bool("cpu", false, "measure user and system time, for a busy machine")
	binary = flag.String("lectern", "", "the lectern to time, in place of a new build")
)

// A bench knows where the binary and the generated files are.
type bench struct{ scratch, lectern string }

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(only []string) error {
	for _, name := range only {
		if !slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
			return fmt.Errorf("there is no group %q: see bench/vm/groups.go", name)
		}
	}
	scratch, err := os.MkdirTemp("", "lectern-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := bench{scratch, *binary}
	if b.lectern == "" {
		b.lectern = filepath.Join(scratch, "lectern")
		build := exec.Command("go", "build", "-o", b.lectern, "./cmd/lectern")
		build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building lectern: %w\n%s", err, output)
		}
	}
	var summary []string
	for _, g := range groups {
		if len(only) > 0 && !slices.Contains(only, g.name) {
			continue
		}
		rows, err := b.report(g)
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		summary = append(summary, rows...)
	}
	fmt.Print(summaryHead, strings.Join(summary, ""))
	return nil
}

// write makes a scratch file.
func (b bench) write(name string, text []byte) (path string, err error) {
	path = filepath.Join(b.scratch, name)
	return path, os.WriteFile(path, text, 0o600)
}
