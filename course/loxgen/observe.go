package loxgen

import (
	"context"
	"errors"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/interp/engine"
)

// An Observation is all that a run shows.
type Observation struct {
	Output string
	// Error is the book's wording of the failure, if there is one, and Line its line from 0.
	Error string
	Code  diag.Code
	Line  int
}

// Run runs a program in a new engine.
func Run(text string) Observation {
	var output strings.Builder
	e := engine.New(engine.Options{Language: lox.Language})
	file := source.NewFile("generated.lox", text)
	err := e.Run(context.Background(), e.Analyze(file, lang.ParseOptions{}), engine.RunOptions{Stdout: &output}).Err
	observation := Observation{Output: output.String()}
	if d, isDiagnostic := errors.AsType[*diag.Diagnostic](err); isDiagnostic {
		observation.Error, observation.Code, observation.Line = d.Book, d.Code, file.Line(int(d.Span.End))
	} else if err != nil {
		observation.Error = err.Error()
	}
	return observation
}
