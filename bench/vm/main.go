// Command vm times lectern beside other implementations of its languages, as
// whole processes. Run it from the module's root, on a quiet machine:
//
//	CLOX=/path/to/clox go run ./bench/vm [GROUP...]
//
// It prints Markdown tables, and leaves out a group whose peer it cannot find.
// docs/performance.md has the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

var runs = flag.Int("runs", 5, "how often to run each side; the fastest run counts")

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
	scratch, err := os.MkdirTemp("", "lectern-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	b := bench{scratch, filepath.Join(scratch, "lectern")}
	build := exec.Command("go", "build", "-o", b.lectern, "./cmd/lectern")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building lectern: %w\n%s", err, output)
	}
	for _, g := range groups {
		if len(only) > 0 && !slices.Contains(only, g.name) {
			continue
		}
		peer, err := exec.LookPath(os.ExpandEnv(g.peer))
		if err != nil {
			fmt.Printf("%s: left out, as it needs %s\n\n", g.name, g.peer)
			continue
		}
		races, err := g.races(b, peer)
		if err == nil {
			err = b.report(g, races)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
	}
	return nil
}

// write makes a scratch file.
func (b bench) write(name string, text []byte) (path string, err error) {
	path = filepath.Join(b.scratch, name)
	return path, os.WriteFile(path, text, 0o600)
}
