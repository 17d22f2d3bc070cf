package engine_test

import (
	"context"
	"io"
	"slices"
	"testing"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
	"lectern/interp/engine"
)

// FuzzRun checks that any text is refused or runs to a proper end. It finds most
// with the build tag "checked".
func FuzzRun(f *testing.F) {
	for index, language := range analysis.Languages {
		for _, text := range testenv.Texts(f, "testdata/"+language.Name) {
			f.Add(uint8(index), text)
		}
	}
	f.Fuzz(func(t *testing.T, index uint8, text string) {
		options := engine.Options{Language: analysis.Languages[int(index)%len(analysis.Languages)], MaxMemory: 8 << 20}
		var run engine.RunOptions
		// The rest of the index picks the ways of running that change the code.
		if mode := int(index) / len(analysis.Languages) % 4; mode == 2 {
			run.OnStep = func(engine.Pause, engine.Step) {}
		} else if mode == 3 {
			options.Trace = io.Discard
		}
		e := engine.New(options)
		file := e.Analyze(source.NewFile("fuzz", text), lang.ParseOptions{})
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
		defer cancel()
		outcome := e.Run(ctx, file, run)
		_ = outcome.Value.String()

		switch {
		case outcome.Ending == engine.StreamError:
			t.Fatalf("an error that is no diagnostic: %v", outcome.Err)
		case len(outcome.Errors) == 0:
		case outcome.Errors[0].File == nil && !slices.Contains([]diag.Code{diag.Timeout, diag.OutOfMemory}, outcome.Code()):
			t.Fatalf("an error with no place: %v", outcome.Err)
		}
	})
}
