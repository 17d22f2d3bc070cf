package loxgen_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lint"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/course/loxgen"
	"lectern/internal/test/testenv"
)

// For a long run: go test ./course/loxgen -timeout 0 -v -programs 100000
var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first program")
	count     = flag.Uint64("programs", 300, "how many programs to try")
)

// programs yields each seed with its program, until the test has failed.
func programs(t *testing.T) iter.Seq2[uint64, loxgen.Program] {
	return func(yield func(uint64, loxgen.Program) bool) {
		for seed := *firstSeed; seed < *firstSeed+*count && yield(seed, loxgen.Generate(seed)); seed++ {
			if t.Failed() {
				t.Fatalf("to see the program: go run ./course/loxgen/replay -seed %d", seed)
			}
		}
	}
}

func difference(got, want loxgen.Observation) string {
	a, b := strings.Split(got.Output, "\n"), strings.Split(want.Output, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return fmt.Sprintf("line %d of the output is %q and %q", i+1, a[i], b[i])
		}
	}
	got.Output, want.Output = fmt.Sprint(len(a), " lines"), fmt.Sprint(len(b), " lines")
	return fmt.Sprintf("%+v and %+v", got, want)
}

func TestCheckedBuildAgrees(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "replay.exe")
	if output, err := exec.Command(testenv.Program(t, "go"), "build", "-tags", "checked", "-o", binary, "./replay").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	checked := exec.CommandContext(t.Context(), binary, "-seed", fmt.Sprint(*firstSeed), "-count", fmt.Sprint(*count))
	checked.Stderr = os.Stderr
	stream, err := checked.StdoutPipe()
	if err == nil {
		err = checked.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = checked.Wait() }) // a failure shows as a missing observation
	observations := json.NewDecoder(stream)
	for _, program := range programs(t) {
		var want loxgen.Observation
		if err := observations.Decode(&want); err != nil {
			t.Errorf("the checked build gave no observation: %v", err)
		} else if got := loxgen.Run(program.Text); got != want {
			t.Errorf("the normal and the checked build differ: %s", difference(got, want))
		}
	}
}

// The two spellings compile to different instructions, so this needs no second interpreter.
func TestSpellingsAgree(t *testing.T) {
	for _, program := range programs(t) {
		if got, want := loxgen.Run(program.Text), loxgen.Run(program.Portable); got != want {
			t.Errorf("the two spellings differ: %s", difference(got, want))
		}
	}
}

// rounded keeps the six digits of each number that clox prints, and drops the sign of NaN.
func rounded(output string) string {
	lines := strings.Split(strings.ReplaceAll(output, "-nan", "nan"), "\n")
	for i, line := range lines {
		if number, err := strconv.ParseFloat(line, 64); err == nil {
			lines[i] = fmt.Sprintf("%.6g", number)
		}
	}
	return strings.Join(lines, "\n")
}

func TestCloxAgrees(t *testing.T) {
	clox := os.Getenv("CLOX")
	if clox == "" {
		t.Skip("needs CLOX, the path of the book's C interpreter")
	}
	path, pastLimits := filepath.Join(t.TempDir(), "program.lox"), uint64(0)
	for _, program := range programs(t) {
		if err := os.WriteFile(path, []byte(program.Portable), 0o600); err != nil {
			t.Fatal(err)
		}
		var stdout, stderr strings.Builder
		command := exec.Command(clox, path)
		command.Stdout, command.Stderr = &stdout, &stderr
		if err := command.Run(); command.ProcessState == nil {
			t.Fatal(err)
		}
		message, stack, _ := strings.Cut(stderr.String(), "\n")
		if strings.Contains(message, "Too many") || message == "Stack overflow." {
			pastLimits++ // clox has room for 256 constants and 64 calls
			continue
		}
		want := loxgen.Observation{Output: rounded(stdout.String()), Error: message}
		if _, err := fmt.Sscanf(stack, "[line %d]", &want.Line); err == nil {
			want.Line--
		}
		got := loxgen.Run(program.Text)
		got.Output, got.Code = rounded(got.Output), ""
		if got != want {
			t.Errorf("lectern and clox differ: %s", difference(got, want))
		}
	}
	t.Logf("%d of %d programs were past clox's limits", pastLimits, *count)
	if *count >= 100 && pastLimits > *count/4 {
		t.Error("too few programs were compared")
	}
}

func TestWarningsAreTrue(t *testing.T) {
	var warnings, failures, predicted int
	for _, program := range programs(t) {
		file := analysis.Analyze(lox.Language, source.NewFile("generated.lox", program.Text), lang.ParseOptions{})
		observation := loxgen.Run(program.Text)
		if observation.Error != "" {
			failures++
			if program.Risks[observation.Line] == "" {
				t.Errorf("line %d should be safe, but: %s", observation.Line+1, observation.Error)
			}
		}
		printed := strings.Split(observation.Output, "\n")
		for _, d := range file.Diagnostics() {
			if !lint.WillFail(d) {
				continue
			}
			warnings++
			line := file.Source.Line(int(d.Span.Start))
			passed, isRisky := program.Risks[line]
			// A call may be blamed for a failure inside its function, which a label points at.
			blamed := slices.ContainsFunc(d.Labels, func(l diag.Label) bool {
				return l.Message == "it fails here" && program.Risks[file.Source.Line(int(l.Span.Start))] != ""
			})
			if !isRisky && !blamed || isRisky && slices.Contains(printed, passed) {
				t.Errorf("line %d does not fail, but has the warning: %s", line+1, d.Message)
			}
			if line == observation.Line && d.Code == observation.Code {
				predicted++
			}
		}
	}
	t.Logf("%d warnings; %d runs failed, %d as a warning said", warnings, failures, predicted)
	if *count >= 100 && predicted == 0 {
		t.Error("no failure had a warning")
	}
}
