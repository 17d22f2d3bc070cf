package native_test

import (
	"flag"
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/crisp"
	"lectern/analysis/kaleidoscope"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/native"
	"lectern/interp/native/cpu"
)

var (
	programs  = flag.Uint64("programs", 50, "how many programs to generate in each language")
	onlyEager = flag.Bool("eager", false, "compare only the eager mode with the interpreter, which is quicker")
	firstSeed = flag.Uint64("first", 0, "the seed of the first generated program")
)

var generators = map[*lang.Language]func(seed uint64, rounds int) string{
	lox.Language: loxProgram, crisp.Language: crispProgram, kaleidoscope.Language: kaleidoscopeProgram,
}

func needMachineCode(t *testing.T) {
	t.Helper()
	if !cpu.Supported {
		t.Skip("this system has no machine-code tier")
	}
}

// A behaviour is all that a user can see of a run.
type behaviour struct {
	output string
	// failure is the error, with its place and its stack trace.
	failure string
}

func observe(t *testing.T, e *engine.Engine, file *analysis.File) behaviour {
	t.Helper()
	var output, failure strings.Builder
	outcome := e.Run(t.Context(), file, engine.RunOptions{Stdout: &output, Stderr: &output})
	for _, d := range outcome.Errors {
		fmt.Fprintln(&failure, d.Code, d.Message, d.Help, d.Span)
		for _, call := range d.Stack {
			fmt.Fprintln(&failure, call.Function, call.Span, call.Omitted)
		}
	}
	return behaviour{output.String(), failure.String()}
}

// compare runs a program in the interpreter and in some other modes, and fails on any difference.
func compare(t *testing.T, options engine.Options, text string, modes ...native.Mode) (want behaviour, total native.Statistics) {
	t.Helper()
	file := analysis.Analyze(options.Language, source.NewFile("test", text), lang.ParseOptions{})
	if len(file.Errors) > 0 {
		t.Fatalf("%v in\n%s", &file.Errors[0], text)
	}
	options.JIT = native.Off
	want = observe(t, engine.New(options), file)
	for _, options.JIT = range modes {
		e := engine.New(options)
		got := observe(t, e, file)
		if got != want {
			t.Fatalf("with %s, %s\nin\n%s", options.JIT, firstDifference(got.output+got.failure, want.output+want.failure), text)
		}
		total.Compiled += e.Native.Compiled
		total.Refuels += e.Native.Refuels
		total.Refused += e.Native.Refused
		total.Runs += e.Native.Runs
		total.Failures += e.Native.Failures
		total.Discarded += e.Native.Discarded
		e.Native.Discard() // rather than wait for Go's collector to free the pages
	}
	return want, total
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"\n(the end)", "\n"), strings.Split(want+"\n(the end)", "\n")
	line := 0
	for gotLines[line] == wantLines[line] {
		line++
	}
	return fmt.Sprintf("line %d is %q, but the interpreter has %q", line+1, gotLines[line], wantLines[line])
}

// For a long run: go test ./interp/native -run Generated -programs 100000 -timeout 0
func TestGeneratedPrograms(t *testing.T) {
	needMachineCode(t)
	usual := debug.SetGCPercent(1000) // little stays alive, so Go would collect all the time
	t.Cleanup(func() { debug.SetGCPercent(usual) })
	for language, generate := range generators {
		t.Run(language.Name, func(t *testing.T) {
			t.Parallel()
			var finished uint64
			var failures, discarded, refused int
			for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
				rounds, modes := 16, []native.Mode{native.Eager, native.Stress}
				if *onlyEager {
					modes = modes[:1]
				} else if seed%50 == 49 { // long enough for the default mode
					rounds, modes = 14_000, []native.Mode{native.On, native.Hot}
				}
				text := fmt.Sprintf("%s seed %d\n%s", language.LineComment, seed, generate(seed, rounds))
				want, statistics := compare(t, engine.Options{Language: language}, text, modes...)
				if want.failure == "" {
					finished++
					if statistics.Runs == 0 {
						t.Fatalf("no machine code ran in\n%s", text)
					}
				}
				failures, discarded, refused = failures+statistics.Failures, discarded+statistics.Discarded, refused+statistics.Refused
			}
			t.Logf("%d programs ran to their end; %d checks failed, %d pieces of code were discarded, and %d refused", finished, failures, discarded, refused)
			if *programs >= 20 && (finished < *programs/2 || uint64(refused) > *programs/10 || discarded == 0 && !*onlyEager) {
				t.Error("the programs do not test what they are meant to")
			}
		})
	}
}
