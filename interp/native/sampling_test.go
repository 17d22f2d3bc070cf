package native_test

import (
	"maps"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/native"
)

// Code that is sampled or counted does what plain code does, and counts as the interpreter does.
func TestGeneratedProgramsWithProfiles(t *testing.T) {
	needMachineCode(t)
	for language, generate := range generators {
		t.Run(language.Name, func(t *testing.T) {
			for seed := *firstSeed; seed < *firstSeed+*programs/5; seed++ {
				file := analysis.Analyze(language, source.NewFile("test", generate(seed, 100)), lang.ParseOptions{})
				want := observe(t, engine.New(engine.Options{Language: language, JIT: native.Off}), file)
				var wantVisits map[int]uint64
				for _, mode := range []native.Mode{native.Off, native.Eager, native.Stress} {
					options := engine.Options{Language: language, JIT: mode}
					var sampled, counted strings.Builder
					engine.New(options).Profile(t.Context(), file, engine.RunOptions{Stdout: &sampled, Stderr: &sampled})
					_, counts := engine.New(options).Count(t.Context(), file, engine.RunOptions{Stdout: &counted, Stderr: &counted})
					if mode == native.Off {
						wantVisits = counts.Visits
					}
					if sampled.String() != want.output || counted.String() != want.output || !maps.Equal(counts.Visits, wantVisits) {
						t.Fatalf("with %s, the output or the counts differ for seed %d:\n%s", mode, seed, file.Source.Text)
					}
				}
			}
		})
	}
}
