package engine

import (
	"context"
	"slices"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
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

// Analyze returns the query's analysis in a frame.
func (q *Query) Analyze(frame *Frame) *analysis.File { return q.version(frame).file }

func (q *Query) version(frame *Frame) *queryVersion {
	names := frame.names()
	for _, version := range q.versions {
		if slices.Equal(version.file.Environment.Locals, names) {
			return version
		}
	}
	version := &queryVersion{file: q.engine.AnalyzeIn(frame, q.Source)}
	q.versions = append(q.versions, version)
	return version
}

// HasUnknownName reports whether the query names something that a frame cannot see.
func (q *Query) HasUnknownName(frame *Frame) bool {
	file := q.Analyze(frame)
	for id, b := range file.Names.Bindings {
		if _, bound := q.engine.Global(file.Tree.Names[b.Name]); !bound && file.Names.IsUndefined(resolve.BindingID(id)) {
			return true
		}
	}
	return slices.ContainsFunc(file.Errors, func(d diag.Diagnostic) bool { return d.Code == diag.UnknownVariable })
}

// Run is like [Engine.Run], while a run is paused.
func (q *Query) Run(ctx context.Context, options RunOptions) Outcome {
	e, version := q.engine, q.version(options.Frame)
	return e.run(ctx, version.file, options, func(boxes []vm.Value) vm.Value {
		if version.main != nil {
			return e.Machine.Recapture(version.main.Value, boxes)
		}
		quietly := e.compileOptions()
		quietly.Quiet = true
		version.main = e.Machine.Hold(e.load(version.file, quietly, boxes))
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
