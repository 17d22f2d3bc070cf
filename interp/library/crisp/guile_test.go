package crisp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lectern/internal/test/testenv"
	"lectern/interp/engine"
)

// bothOutputs returns the lines that we and Guile print for a program.
func bothOutputs(t *testing.T, path string) (ours, guiles []string) {
	t.Helper()
	guile := exec.CommandContext(t.Context(), testenv.Program(t, "guile-3.0"), "--no-auto-compile", "-s", "../../../bench/crisp/shim.scm", path)
	guile.Stderr = t.Output()
	want, err := guile.Output()
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if _, err := runTo(t.Context(), &got, engine.Options{}, string(text)); err != nil {
		got.WriteString(err.Error())
	}
	return strings.Split(got.String(), "\n"), strings.Split(string(want), "\n")
}

func TestTextbookProgramsPrintWhatGuilePrints(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/crisp/programs/*.crisp")
	if len(paths) < 10 {
		t.Fatalf("found only %d programs", len(paths))
	}
	for _, path := range paths {
		if got, want := bothOutputs(t, path); !slices.Equal(got, want) {
			t.Errorf("%s prints %q, but under Guile %q", path, got, want)
		}
	}
}

func TestGeneratedProgramsPrintWhatGuilePrints(t *testing.T) {
	g := newGenerator(commonShapes)
	lines := make([]string, 400)
	for i := range lines {
		lines[i] = fmt.Sprintf("(define g %d) (print (let ((x 3) (y -7)) (list %s x y g)))", i, g.fill("I", []string{"g", "x", "y"}, 5))
	}
	path := filepath.Join(t.TempDir(), "generated.crisp")
	if err := os.WriteFile(path, []byte(macros+strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	got, want := bothOutputs(t, path)
	for i, line := range lines {
		if got[i] != want[i] {
			t.Fatalf("%s\nprints %s, but under Guile %s", line, got[i], want[i])
		}
	}
}
