package runner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/view"
)

// runHere does with a test what the book's interpreter of its chapter would do.
func (r Runner) runHere(ctx context.Context, t *Test, stdout, stderr io.Writer) (got Observation) {
	switch {
	case t.kind == tokenDump:
		got = dump(t.file, view.Tokens, stdout)
	case t.kind != program && len(t.file.Errors) > 0:
		got = Observation{Status: staticErrorStatus, errors: expressionErrors(t.file, interpreterOf(cmp.Or(r.Chapter, t.Chapter)))}
	case t.kind == treeDump:
		got = dump(t.file, view.AST, stdout)
	default:
		got = evaluate(ctx, t, engine.RunOptions{Stdout: stdout, Stderr: stderr})
	}
	if ctx.Err() == nil {
		fmt.Fprint(stderr, diag.Renderer{Format: diag.Book}.RenderAll(got.errors))
	}
	got.path = t.Path
	return got
}

func dump(file *analysis.File, stage view.Stage, stdout io.Writer) Observation {
	if err := view.Write(stdout, file, view.View{Stage: stage, Format: diag.Book}); err != nil {
		return Observation{Ending: NotRun, Reason: err.Error()}
	}
	if problems := stage.Errors(file); len(problems) > 0 {
		return Observation{Status: staticErrorStatus, errors: problems}
	}
	return Observation{}
}

// endOfExpression is clox's error for text after a lone expression, which jlox passes over.
const endOfExpression = "Expect end of expression."

// expressionErrors turns the errors that a lone expression has as a program into
// those of an interpreter with no statements, which has nowhere to recover.
// clox reports one error. jlox reports those of its scanner, and one of its parser.
func expressionErrors(file *analysis.File, tested interpreter) (errors []diag.Diagnostic) {
	const noSemicolon = "Expect ';' after expression."
	hasParserStopped := false
	for _, e := range file.Errors {
		isScanners := strings.HasPrefix(e.Book, "Error: ")
		if isScanners || !hasParserStopped && e.Book != "Error at end: "+noSemicolon {
			e.Book = strings.Replace(e.Book, noSemicolon, endOfExpression, 1)
			errors = append(errors, e)
		}
		hasParserStopped = hasParserStopped || !isScanners
	}
	if tested == cInterpreter {
		return errors[:min(len(errors), 1)]
	}
	return errors
}

func evaluate(ctx context.Context, t *Test, options engine.RunOptions) (got Observation) {
	file := t.asProgram()
	options.Stdin = strings.NewReader(t.input)
	options.OnOutput = func(at source.Location, text []byte) {
		line := -1
		if at.File == file.Source {
			line = diag.BookLine(at)
		}
		got.printedOn = append(got.printedOn, slices.Repeat([]int{line}, bytes.Count(text, []byte("\n")))...)
	}
	outcome := engine.New(engine.Options{Language: file.Language, OneFile: true}).Run(ctx, file, options)
	if outcome.Ending == engine.StreamError {
		return Observation{Ending: NotRun, Reason: outcome.Err.Error()}
	}
	got.Status, got.errors = outcome.Status, outcome.Errors
	return got
}

// asProgram returns a test's file, in which a lone expression has become a statement that prints it.
func (t *Test) asProgram() *analysis.File {
	file := t.file
	if t.kind != expression || len(file.Tree.Children(file.Tree.Root)) == 0 {
		return file
	}
	span := file.Tree.Span(file.Tree.Child(file.Tree.Child(file.Tree.Root, 0), 0))
	edits := []source.Edit{source.Insert(span.Start, "print "), source.Insert(span.End, ";")}
	return analysis.Analyze(file.Language, source.NewFile(file.Source.Name, source.Apply(file.Source.Text, edits)), lang.ParseOptions{})
}
