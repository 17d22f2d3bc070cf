package crisp_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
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

func TestMathematicsAgreesWithGuile(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	float := func(digits int) string { // positive, with an exponent of ten up to this size
		return fmt.Sprintf("%.15fe%d", 1+9*random.Float64(), random.IntN(2*digits+1)-digits)
	}
	bigInt := func(digits int) string {
		return fmt.Sprintf("(+ 1 (expt %d %d))", 2+random.IntN(9), 60+random.IntN(digits))
	}
	var calls []string
	for range 200 {
		for _, name := range []string{"sqrt", "log", "sin", "cos", "tan", "atan"} {
			calls = append(calls, fmt.Sprintf("(%s %s)", name, float(300)), fmt.Sprintf("(%s %s)", name, float(2)))
		}
		calls = append(calls,
			fmt.Sprintf("(exp %.9f)", 1450*random.Float64()-741),
			fmt.Sprintf("(expt %s %.9f)", float(2), 200*random.Float64()-100),
			fmt.Sprintf("(atan -%s %s)", float(20), float(20)),
			fmt.Sprintf("(log %s)", bigInt(5000)),
			fmt.Sprintf("(sqrt %s)", bigInt(500)),
		)
	}
	path := filepath.Join(t.TempDir(), "mathematics.crisp")
	if err := os.WriteFile(path, []byte("(print (float "+strings.Join(calls, "))\n(print (float ")+"))"), 0o600); err != nil {
		t.Fatal(err)
	}
	ours, guiles := bothOutputs(t, path)
	for i, call := range calls {
		got, ourErr := strconv.ParseFloat(ours[i], 64)
		want, guileErr := strconv.ParseFloat(guiles[i], 64)
		if ourErr != nil || guileErr != nil || math.Nextafter(got, want) != want {
			t.Errorf("%s is %s, but under Guile %s", call, ours[i], guiles[i])
		}
	}
}
