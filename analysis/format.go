package analysis

import (
	"fmt"

	"lectern/analysis/diag"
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
	var first *diag.Diagnostic
	for i := range f.Tree.Diagnostics {
		d := &f.Tree.Diagnostics[i]
		// A bad form is well bracketed, which is all that its layout needs.
		if d.Severity == diag.Error && d.Code != diag.BadForm && (first == nil || d.Span.Start < first.Span.Start) {
			first = d
		}
	}
	if first != nil {
		return "", &FormatError{first}
	}
	return f.Language.Format(f.Tree), nil
}
