// Package diag describes what is wrong with a program, as data.
//
// Static errors, warnings and run-time errors are all a [Diagnostic]. The
// terminal, JSON, the book's format and LSP are renderings of it.
package diag

import (
	"cmp"
	"errors"
	"slices"

	"lectern/analysis/source"
)

// Severity says whether a diagnostic keeps the program from running.
type Severity uint8

// The severities. The zero value is Error.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string {
	if s == Warning {
		return "warning"
	}
	return "error"
}

// A Diagnostic is one error or warning. Its texts are plain, with code between
// backticks, and may hold any of the user's text: renderers escape them.
type Diagnostic struct {
	Code     Code
	Severity Severity
	// Location has no file only for a failure outside any program text.
	source.Location

	Message string // what is wrong: lower case, no full stop
	Hint    string // a few words to show under the span
	Help    string // what to do about it
	Labels  []Label
	Fixes   []Fix

	// Extension names the extension of the language that would remove it, if one that is off would.
	Extension string

	// Unnecessary marks code that could be removed, which editors fade.
	Unnecessary bool

	// Book is the wording of Crafting Interpreters, where it has one. For a
	// static error it is all that follows "[line N] ". The line is that of the
	// span's end.
	Book string

	// Stack holds the calls that led to a run-time error, innermost first.
	Stack []Frame
}

// Error returns the message, so that a failed run can be a Go error.
func (d *Diagnostic) Error() string { return d.Message }

// A Label points at a further place that explains a diagnostic.
type Label struct {
	source.Location
	Message string
}

// A Fix is a change to the diagnostic's file that removes it.
type Fix struct {
	Title string
	Edits []source.Edit
	// Safe claims that it is surely what the author meant. It is made unseen only
	// if it also passes the checks of analysis/repair/safe.go.
	Safe bool
}

// SafeFix returns the first of a diagnostic's fixes that is marked as safe.
func (d *Diagnostic) SafeFix() (fix Fix, found bool) {
	i := slices.IndexFunc(d.Fixes, func(fix Fix) bool { return fix.Safe })
	if i < 0 {
		return Fix{}, false
	}
	return d.Fixes[i], true
}

// IsSyntaxError reports whether one of a parser's diagnostics means that it had to
// guess how to read the text. A bad form does not: its brackets pair up.
func (d *Diagnostic) IsSyntaxError() bool { return d.Severity == Error && d.Code != BadForm }

// A Frame is a call in progress, or a macro use that the failing code came from.
type Frame struct {
	Function string // empty for top-level code
	source.Location
	// Omitted counts the calls left out after this one, which repeat those shown.
	Omitted int
}

// HasErrors reports whether any of the diagnostics is an error.
func HasErrors(list []Diagnostic) bool {
	return slices.ContainsFunc(list, func(d Diagnostic) bool { return d.Severity == Error })
}

// Sort orders the diagnostics of one file by position.
func Sort(list []Diagnostic) {
	slices.SortStableFunc(list, func(a, b Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

// MaxShown is how many diagnostics are shown for one file.
const MaxShown = 200

// Shown returns the diagnostics to show, in order of position, and how many
// were left out. Errors have the first claim.
func Shown(list []Diagnostic) (shown []Diagnostic, omitted int) {
	for _, severity := range []Severity{Error, Warning} {
		for i := 0; i < len(list) && len(shown) < MaxShown; i++ {
			if list[i].Severity == severity {
				shown = append(shown, list[i])
			}
		}
	}
	Sort(shown)
	return shown, len(list) - len(shown)
}

// WithPlace returns a message after "FILE:LINE:COLUMN: ", if it has a place.
func WithPlace(d *Diagnostic) string {
	if d.File == nil {
		return d.Message
	}
	return d.File.Name + ":" + ExtentOf(d.Location).Start() + ": " + d.Message
}

// ErrorWithPlace words an error by [WithPlace] if it is a diagnostic, and returns any other as it is.
func ErrorWithPlace(err error) error {
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return errors.New(WithPlace(d))
	}
	return err
}
