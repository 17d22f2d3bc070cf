package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
	"lectern/interp/engine"
)

// inspectedSteps is how many of a program's first steps are inspected.
const inspectedSteps = 100

// behaviour runs a program, and returns its output and its error. If onStep is
// not nil, the program is compiled for a debugger.
func behaviour(t *testing.T, language *lang.Language, file *source.File, onStep func(*engine.Engine, engine.Pause)) string {
	var out strings.Builder
	e := engine.New(engine.Options{Language: language, MaxMemory: 64 << 20})
	options := engine.RunOptions{Stdout: &out, Stderr: &out}
	if onStep != nil {
		options.OnStep = func(pause engine.Pause, _ engine.Step) { onStep(e, pause) }
	}
	outcome := e.Run(t.Context(), e.Analyze(file, lang.ParseOptions{}), options)
	return fmt.Sprint(out.String(), outcome.Err)
}

// TestDebuggingChangesNothing reads every variable and evaluates in the frame,
// wherever a debugger can stop. It finds most with the build tag "checked".
func TestDebuggingChangesNothing(t *testing.T) {
	for _, language := range analysis.Languages {
		for _, file := range testenv.Files(t, "testdata/"+language.Name) {
			steps := 0
			var query *engine.Query
			debugged := behaviour(t, language, file, func(e *engine.Engine, pause engine.Pause) {
				if query == nil {
					query = e.NewQuery("1")
				}
				steps++
				if steps <= inspectedSteps {
					inspect(t, pause.Frame(0), query)
				}
			})
			if plain := behaviour(t, language, file, nil); debugged != plain {
				t.Errorf("%s gives\n%s\nbut under a debugger\n%s", file.Name, plain, debugged)
			}
		}
	}
}

func inspect(t *testing.T, frame *engine.Frame, query *engine.Query) {
	for _, v := range frame.Variables() {
		_ = v.Value().String()
	}
	if err := query.Run(t.Context(), engine.RunOptions{Frame: frame}).Err; err != nil {
		t.Errorf("%s: %v", frame.File.Name, err)
	}
}
