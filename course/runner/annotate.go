package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// WriteTest returns a text with comments that expect what it did. The observation
// is from [Runner.ObserveOwn].
// The notes, which the test has as comments too, say where jlox or clox will fail it.
func (r Runner) WriteTest(ctx context.Context, file *source.File, got Observation) (text string, notes []string, err error) {
	r.With = nil
	return r.writeTest(ctx, r.newProgram(file, ""), got)
}

func (r Runner) writeTest(ctx context.Context, t *Test, got Observation) (text string, notes []string, err error) {
	if got.Ending != Exited {
		return "", nil, errors.New(got.Reason)
	}
	a := newAnnotator(t)
	isStatic := got.Status == staticErrorStatus && len(got.errors) > 0
	if len(got.errors) > 0 && (!isStatic || got.errors[0].Book == "") {
		a.expectError(got.errors[0], isStatic)
	}
	a.expectOutput(got)
	if t.kind != program && t.want.chapters.isEmpty() {
		a.below = append(a.below, chapterComment(t.needs()))
	}
	notes = r.departures(ctx, t, got)
	for _, note := range notes {
		a.below = append(a.below, "note: "+note)
	}
	if isStatic && got.errors[0].Book != "" {
		r.expectBookErrors(ctx, a, len(got.errors))
	}
	for line := range a.beside {
		if a.inString[line] {
			return "", nil, fmt.Errorf("line %d needs a comment, but it ends inside a string", line)
		}
	}
	return a.text(), notes, nil
}

// An annotator adds comments to a program without moving any of its lines.
type annotator struct {
	test *Test
	// beside holds the comment for the end of a line, by its number from 1.
	beside map[int]string
	below  []string
	// inString holds the lines that end inside a string.
	inString map[int]bool
}

func newAnnotator(t *Test) *annotator {
	a := &annotator{test: t, beside: map[int]string{}, inString: map[int]bool{}}
	file := t.file.Source
	for token := range t.file.Language.Scan(file.Text) {
		isUnclosed := len(t.file.Errors) > 0 && int(token.Span.End) == len(file.Text) // its test has the comment inside it
		if token.Class == syntax.StringToken && !isUnclosed {
			for line := file.Line(int(token.Span.Start)); line < file.Line(int(token.Span.End)); line++ {
				a.inString[line+1] = true
			}
		}
	}
	return a
}

// expectBookErrors comes last. An error at the end of the text moves down with
// each comment, so it first makes room for them all, and then looks again.
func (r Runner) expectBookErrors(ctx context.Context, a *annotator, count int) {
	first := len(a.below)
	a.below = append(a.below, slices.Repeat([]string{""}, count)...)
	longer := r.newProgram(source.NewFile(a.test.Path, a.text()), "")
	longer.Chapter = a.test.Chapter
	longer.become(a.test.kind)
	again := r.observe(ctx, longer).errors
	for i := range min(count, len(again)) {
		a.below[first+i] = strings.TrimSuffix(diag.Renderer{Format: diag.Book}.Render(&again[i]), "\n")
	}
}

// expectError is for a run-time error, or a static one for which the book has no words.
func (a *annotator) expectError(d diag.Diagnostic, isStatic bool) {
	switch {
	case d.File == nil || d.File.Name != a.test.Path: // it is in the language's library
	case isStatic:
		a.beside[d.LineNumber()] = expectErrorCode + string(d.Code)
	case d.Book != "":
		a.beside[diag.BookLine(d.Location)] = expectRuntimeError + d.Book
	default:
		a.beside[d.LineNumber()] = expectRuntimeError + string(d.Code)
	}
}

// expectOutput puts each line of output beside the code that printed it. If that
// would not keep their order, they all go below the program.
func (a *annotator) expectOutput(got Observation) {
	output := splitLines(got.Stdout)
	fits, previous := len(got.printedOn) == len(output), 0
	for _, line := range got.printedOn {
		fits, previous = fits && line > previous && a.beside[line] == "" && !a.inString[line], line
	}
	for i, text := range output {
		comment := expectOutput
		if text != "" {
			comment += " " + text
		}
		if fits {
			a.beside[got.printedOn[i]] = comment
		} else {
			a.below = append(a.below, comment)
		}
	}
}

func (a *annotator) text() string {
	file, mark := a.test.file.Source, a.test.file.Language.LineComment
	var edits []source.Edit
	for line, comment := range a.beside {
		edits = append(edits, source.Insert(file.LineSpan(line-1).End, fmt.Sprintf(" %s %s", mark, comment)))
	}
	var text strings.Builder
	text.WriteString(source.Apply(file.Text, edits))
	newline := source.LineBreak(file.Text)
	if len(a.below) > 0 && file.LineSpan(file.LineCount()-1).Len() > 0 {
		text.WriteString(newline)
	}
	for _, comment := range a.below {
		text.WriteString(mark + " " + comment + newline)
	}
	return text.String()
}
