package engine_test

import (
	"context"
	"errors"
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
	"lectern/interp/vm"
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
		// The rest of the index picks the ways of running that change the code.
		if mode := int(index) / len(analysis.Languages) % 4; mode == 2 {
			options.OnStep = func(vm.StepKind, int) {}
		} else if mode == 3 {
			options.Trace = io.Discard
		}
		e := engine.New(options)
		file := e.Analyze(source.NewFile("fuzz", text), lang.ParseOptions{})
		ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
		defer cancel()
		v, err := e.Run(ctx, file)
		e.Show(v)

		var d *diag.Diagnostic
		switch {
		case err == nil || errors.As(err, new(vm.Exit)):
		case !errors.As(err, &d):
			t.Fatalf("an error that is no diagnostic: %v", err)
		case d.File == nil && !slices.Contains([]diag.Code{diag.Timeout, diag.OutOfMemory}, d.Code):
			t.Fatalf("an error with no place: %v", err)
		}
	})
}
