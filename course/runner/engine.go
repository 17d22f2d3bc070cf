package runner

import (
	"context"
	"fmt"
	"io"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/view"
)

// runHere does with a test what the book's interpreter of its chapter would do.
func runHere(ctx context.Context, t *test, stdout, stderr io.Writer, onOutput outputHook) (got observation) {
	switch t.kind {
	case tokenDump:
		got = dump(t, view.Tokens, stdout)
	case treeDump:
		got = dump(t, view.AST, stdout)
	default:
		got = evaluate(ctx, t, engine.RunOptions{Stdout: stdout, Stderr: stderr, OnOutput: onOutput})
	}
	if ctx.Err() == nil {
		fmt.Fprint(stderr, diag.Renderer{Format: diag.Book}.RenderAll(got.errors))
	}
	return got
}

func dump(t *test, stage view.Stage, stdout io.Writer) observation {
	file := view.Analyze(t.Language, t.Source, diag.Book)
	if err := view.Write(stdout, file, view.View{Stage: stage, Format: diag.Book}); err != nil {
		return observation{cutShort: err.Error()}
	}
	if problems := stage.Errors(file); len(problems) > 0 {
		return observation{status: staticErrorStatus, errors: problems}
	}
	return observation{}
}

func evaluate(ctx context.Context, t *test, options engine.RunOptions) observation {
	file := t.File
	if t.kind == expression && len(file.Errors) == 0 {
		file = analysis.Analyze(t.Language, printing(file), lang.ParseOptions{})
	}
	outcome := engine.New(engine.Options{Language: t.Language, OneFile: true}).Run(ctx, file, options)
	if outcome.Ending == engine.StreamError {
		return observation{cutShort: outcome.Err.Error()}
	}
	return observation{status: outcome.Status, errors: outcome.Errors}
}

// printing turns a lone expression into a program that prints it, on the same lines.
func printing(file *analysis.File) *source.File {
	span := file.Tree.Span(file.Tree.Child(file.Tree.Child(file.Tree.Root, 0), 0))
	edits := []source.Edit{source.Insert(span.Start, "print "), source.Insert(span.End, ";")}
	return source.NewFile(file.Source.Name, source.Apply(file.Source.Text, edits))
}
