package suite

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/sourcefile"
)

// update writes what a test does into it as expectations, provided that it then passes.
func (r Runner) update(ctx context.Context, t *test, stored *sourcefile.File) Result {
	var printedOn []int // for each line of output, the line of the program that ended it
	got := r.execute(ctx, t, func(at source.Location, text []byte) {
		line := -1
		if at.File == t.Source {
			line = diag.BookLine(at)
		}
		printedOn = append(printedOn, slices.Repeat([]int{line}, bytes.Count(text, []byte("\n")))...)
	})
	if got.cutShort != "" {
		return Result{Path: stored.Name, Problems: []string{"nothing was written: " + got.cutShort}}
	}
	notes := newAnnotator(t)
	if len(t.Errors) > 0 {
		notes.staticErrors()
	} else {
		notes.run(got, printedOn)
	}
	for line := range notes.beside {
		if notes.inString[line] {
			problem := fmt.Sprintf("nothing was written: line %d needs a comment, but it ends inside a string", line)
			return Result{Path: stored.Name, Problems: []string{problem}}
		}
	}
	text := notes.text()

	result := r.run(ctx, r.newTest(source.NewFile(stored.Name, text)))
	if result.Failed() {
		result.Problems = slices.Insert(result.Problems, 0, "nothing was written, since a second run does not pass what the first one gave")
	} else if text != stored.Text {
		if err := stored.Replace(text); err != nil {
			result.Problems = []string{err.Error()}
		}
		result.Updated = !result.Failed()
	}
	return result
}

// An annotator adds comments to a program without moving any of its lines.
type annotator struct {
	*test
	// beside holds the comment for the end of a line, by its number from 1.
	beside map[int]string
	below  []string
	// inString holds the lines that end inside a string.
	inString map[int]bool
}

func newAnnotator(t *test) *annotator {
	a := &annotator{test: t, beside: map[int]string{}, inString: map[int]bool{}}
	for token := range t.Language.Scan(t.Source.Text) {
		isUnclosed := len(t.Errors) > 0 && int(token.Span.End) == len(t.Source.Text) // its test has the comment inside it
		if token.Class == syntax.StringToken && !isUnclosed {
			for line := t.Source.Line(int(token.Span.Start)); line < t.Source.Line(int(token.Span.End)); line++ {
				a.inString[line+1] = true
			}
		}
	}
	return a
}

func (a *annotator) staticErrors() {
	if first := a.Errors[0]; first.Book == "" {
		a.beside[first.LineNumber()] = expectErrorCode + string(first.Code)
		return
	}
	// An error at the end of the text moves down with each comment, so make room first.
	a.below = make([]string, len(a.Errors))
	longer := analysis.Analyze(a.Language, source.NewFile(a.Source.Name, a.text()), lang.ParseOptions{Book: true})
	for i := range min(len(a.below), len(longer.Errors)) {
		a.below[i] = strings.TrimSuffix(diag.Renderer{Format: diag.Book}.Render(&longer.Errors[i]), "\n")
	}
}

// run puts each line of output beside the code that printed it. If that would
// not keep their order, they all go below the program.
func (a *annotator) run(got outcome, printedOn []int) {
	if len(got.errors) > 0 && got.errors[0].File == a.Source {
		if d := got.errors[0]; d.Book != "" {
			a.beside[diag.BookLine(d.Location)] = expectRuntimeError + d.Book
		} else {
			a.beside[d.LineNumber()] = expectRuntimeError + string(d.Code)
		}
	}
	output := splitLines(got.stdout)
	fits, previous := len(printedOn) == len(output), 0
	for _, line := range printedOn {
		fits, previous = fits && line > previous && a.beside[line] == "" && !a.inString[line], line
	}
	for i, text := range output {
		comment := expectOutput
		if text != "" {
			comment += " " + text
		}
		if fits {
			a.beside[printedOn[i]] = comment
		} else {
			a.below = append(a.below, comment)
		}
	}
}

func (a *annotator) text() string {
	file, mark := a.Source, a.Language.LineComment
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
