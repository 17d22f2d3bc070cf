package engine

import (
	"context"
	"slices"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/interp/compile"
	"lectern/interp/vm"
)

// A Query is code whose value a debugger wants in a paused call, perhaps very
// often, as with a breakpoint's condition. It is compiled once for each list of
// variables that it meets. The host shows the value, so the language does not.
type Query struct {
	Source *source.File

	engine   *Engine
	versions []*queryVersion
}

type queryVersion struct {
	file *analysis.File
	main *vm.Handle // nil until it is compiled
}

// NewQuery returns a query, which holds code until it is closed.
func (e *Engine) NewQuery(text string) *Query {
	return &Query{Source: source.NewFile("(evaluation)", text), engine: e}
}

// Analyze returns the query's analysis among some variables.
func (q *Query) Analyze(variables []vm.Variable) *analysis.File { return q.version(variables).file }

func (q *Query) version(variables []vm.Variable) *queryVersion {
	for _, version := range q.versions {
		if slices.EqualFunc(version.file.Environment.Locals, variables, func(name string, v vm.Variable) bool { return name == v.Name }) {
			return version
		}
	}
	version := &queryVersion{file: q.engine.AnalyzeIn(q.Source, variables)}
	q.versions = append(q.versions, version)
	return version
}

// Run is like [Engine.RunIn], while a run is paused.
func (q *Query) Run(ctx context.Context, variables []vm.Variable) (vm.Value, error) {
	e, version := q.engine, q.version(variables)
	if len(version.file.Errors) > 0 {
		return vm.Void, &version.file.Errors[0]
	}
	return e.runWith(ctx, variables, func(boxes []vm.Value) vm.Value {
		if version.main != nil {
			return e.Machine.Recapture(version.main.Value, boxes)
		}
		version.main = e.Machine.Hold(e.load(version.file, compile.Options{Quiet: true}, boxes))
		return version.main.Value
	})
}

// Close lets the query's code be collected.
func (q *Query) Close() {
	for _, version := range q.versions {
		q.engine.Machine.Release(version.main)
	}
	q.versions = nil
}
