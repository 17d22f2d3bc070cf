package diag

import (
	"fmt"
	"strings"

	"lectern/analysis/source"
)

// A Format is a way to write diagnostics, by its name on the command line.
type Format string

// The formats.
const (
	Pretty Format = "pretty" // for people: with the source, help and fixes
	Short  Format = "short"  // one line each
	JSON   Format = "json"   // one object a line
	Book   Format = "book"   // as Crafting Interpreters, which has no warnings
)

// A Renderer turns diagnostics into text. The zero value is Pretty without colour.
type Renderer struct {
	Format Format
	Colors Colors
	// QuoteCalls has Pretty show the line of each outer call, for code that is in no file, such as a REPL entry.
	QuoteCalls bool
}

// Render returns a diagnostic as whole lines.
func (r Renderer) Render(d *Diagnostic) string {
	switch r.Format {
	case Short:
		return short(d)
	case JSON:
		return JSONLine(newRecord(d))
	case Book:
		return book(d)
	default:
		return pretty(d, r)
	}
}

// RenderAll returns the diagnostics of one file: those that [Shown] picks, then
// a count of the rest. In Pretty, a blank line follows each.
func (r Renderer) RenderAll(list []Diagnostic) string {
	var gap string
	switch r.Format {
	case Short, JSON:
	case Book:
		list = OnlyErrors(list)
	default:
		gap = "\n"
	}
	var out strings.Builder
	shown, omitted := Shown(list)
	for i := range shown {
		out.WriteString(r.Render(&shown[i]) + gap)
	}
	if omitted > 0 {
		out.WriteString(r.rest(shown[len(shown)-1].Location, omitted) + gap)
	}
	return out.String()
}

// OnlyErrors returns a copy of the list without its warnings.
func OnlyErrors(list []Diagnostic) (errors []Diagnostic) {
	for i := range list {
		if list[i].Severity == Error {
			errors = append(errors, list[i])
		}
	}
	return errors
}

// rest counts the diagnostics that are left out after the last one shown.
func (r Renderer) rest(last source.Location, omitted int) string {
	message := Plural(omitted, "more problem") + " not shown"
	if r.Format == JSON {
		return JSONLine(record{place: newPlace(last), Severity: "note", Code: "omitted", Message: message, Omitted: omitted})
	}
	return fmt.Sprintf("%s: note: %s\n", Harmless(last.File.Name), message)
}

func short(d *Diagnostic) string {
	line := fmt.Sprintf("%s[%s]: %s\n", d.Severity, d.Code, prose(d.Message))
	if d.File == nil {
		return line
	}
	return Where(d.Location) + ": " + line
}

// Quote returns the line that a location starts on, without its indentation, and abridged if it is long.
func Quote(at source.Location) string {
	const longest = 120
	line := at.File.Slice(at.File.LineSpan(at.File.Line(int(at.Span.Start))))
	return Harmless(Abridge(strings.ReplaceAll(strings.TrimSpace(line), "\t", " "), longest))
}

// Where returns the start of a location as FILE:LINE:COLUMN, counting lines and
// code points from 1.
func Where(at source.Location) string { return Harmless(at.File.Name) + ":" + ExtentOf(at).Start() }
