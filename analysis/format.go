package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"lectern/analysis/diag"
	"lectern/analysis/layout"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A FormatError says why a file cannot be formatted.
type FormatError struct {
	// Cause is the file's first syntax error.
	Cause *diag.Diagnostic
}

func (e *FormatError) Error() string {
	return fmt.Sprintf("not formatted, because of a syntax error on line %d: %s", e.Cause.LineNumber(), e.Cause.Message)
}

// Unwrap returns the syntax error.
func (e *FormatError) Unwrap() error { return e.Cause }

// Format returns the text in its language's one style, with the same line ends
// and byte order mark. For a file with syntax errors it returns a [*FormatError].
func (f *File) Format() (string, error) {
	if cause := firstSyntaxError(f.Tree); cause != nil {
		return "", &FormatError{cause}
	}
	printer := layout.New(f.Source.Text, f.Language.Scan(f.Source.Text))
	printer.Pin(f.linesThatCommentsName())
	return printer.Format(func() { f.Language.Layout(f.Tree, printer) }), nil
}

// firstSyntaxError returns the first error that keeps a tree from being laid out, or nil.
func firstSyntaxError(tree *syntax.Tree) (first *diag.Diagnostic) {
	for i := range tree.Diagnostics {
		d := &tree.Diagnostics[i]
		// A bad form is well bracketed, which is all that its layout needs.
		if d.Severity == diag.Error && d.Code != diag.BadForm && (first == nil || d.Span.Start < first.Span.Start) {
			first = d
		}
	}
	return first
}

// aboutALine matches a comment that silences a line's warning, or that expects a
// test's error on a line. Its group is the line's number, if the comment gives one.
var aboutALine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`lectern:ignore| expect (?:runtime )?error: | \[(?:java |c )?line (\d+)\] (?:Error|in )| Error(?::| at )`)
})

// linesThatCommentsName returns the lines that must keep their tokens, or a comment
// would come to mean something else. A line's number depends on all that is above it.
func (f *File) linesThatCommentsName() (lines []source.Span) {
	text := f.Source
	var numbered source.Span
	for _, comment := range f.Tree.Comments {
		match := aboutALine().FindStringSubmatch(text.Slice(comment))
		if match == nil {
			continue
		}
		line := text.Line(int(comment.Start))
		if number, err := strconv.Atoi(match[1]); err == nil {
			numbered.End = max(numbered.End, text.LineSpan(min(max(number, 1), text.LineCount())-1).End)
			continue
		}
		if text.StartsLine(comment.Start) {
			line = min(line+1, text.LineCount()-1)
		}
		lines = append(lines, text.LineSpan(line))
	}
	if numbered.End > 0 {
		lines = slices.Insert(lines, 0, numbered)
	}
	return lines
}
