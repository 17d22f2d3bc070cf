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
	"lectern/interp/vm"
)

// inspectedSteps is how many of a program's first steps are inspected.
const inspectedSteps = 100

// outcome runs a program, and returns its output and its error. If onStep is
// not nil, the program is compiled for a debugger.
func outcome(t *testing.T, language *lang.Language, file *source.File, onStep func(*engine.Engine)) string {
	var out strings.Builder
	var e *engine.Engine
	options := engine.Options{Language: language, Stdout: &out, Stderr: &out, MaxMemory: 64 << 20}
	if onStep != nil {
		options.OnStep = func(vm.StepKind, int) { onStep(e) }
	}
	e = engine.New(options)
	_, err := e.Run(t.Context(), e.Analyze(file, lang.ParseOptions{}))
	return fmt.Sprint(out.String(), err)
}

// TestDebuggingChangesNothing reads every variable and evaluates in the frame,
// wherever a debugger can stop. It finds most with the build tag "checked".
func TestDebuggingChangesNothing(t *testing.T) {
	for _, language := range analysis.Languages {
		for _, file := range testenv.Files(t, "testdata/"+language.Name) {
			steps := 0
			var query *engine.Query
			debugged := outcome(t, language, file, func(e *engine.Engine) {
				if query == nil {
					query = e.NewQuery("1")
				}
				if steps++; steps <= inspectedSteps {
					inspect(t, e, query)
				}
			})
			if plain := outcome(t, language, file, nil); debugged != plain {
				t.Errorf("%s gives\n%s\nbut under a debugger\n%s", file.Name, plain, debugged)
			}
		}
	}
}

func inspect(t *testing.T, e *engine.Engine, query *engine.Query) {
	for frame := range e.Machine.Frames() {
		variables := e.Machine.Variables(frame)
		for _, v := range variables {
			e.Show(e.Machine.Get(v))
		}
		if _, err := query.Run(t.Context(), variables); err != nil {
			t.Errorf("%s: %v", frame.File.Name, err)
		}
		break
	}
}
