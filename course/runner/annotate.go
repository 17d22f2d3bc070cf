package runner

import (
	"fmt"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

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
func (a *annotator) run(got observation, printedOn []int) {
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
