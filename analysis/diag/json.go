package diag

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"

	"lectern/analysis/source"
)

// A record is a diagnostic in the JSON format.
type record struct {
	place
	Severity string        `json:"severity"`
	Code     Code          `json:"code"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint,omitempty"`
	Help     string        `json:"help,omitempty"`
	Labels   []labelRecord `json:"labels,omitempty"`
	Fixes    []fixRecord   `json:"fixes,omitempty"`
	Stack    []frameRecord `json:"stack,omitempty"`
	Omitted  int           `json:"omitted,omitempty"`
}

// A place is all zeros for a failure outside any program text.
type place struct {
	File string `json:"file"`
	Extent
}

// An Extent is a span as people and JSON get it. It counts lines and code points
// from 1, and ends just after its text.
type Extent struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

// ExtentOf returns that of a location that has a file.
func ExtentOf(at source.Location) Extent {
	start := at.File.Position(int(at.Span.Start), source.CodePoints)
	end := at.File.Position(int(at.Span.End), source.CodePoints)
	return Extent{start.Line + 1, start.Column + 1, end.Line + 1, end.Column + 1}
}

// Start returns LINE:COLUMN.
func (e Extent) Start() string { return fmt.Sprintf("%d:%d", e.Line, e.Column) }

type labelRecord struct {
	place
	Message string `json:"message"`
}

type fixRecord struct {
	Title string       `json:"title"`
	Safe  bool         `json:"safe"`
	Edits []editRecord `json:"edits"`
}

type editRecord struct {
	place
	Text string `json:"text"`
}

type frameRecord struct {
	place
	Function string `json:"function"`
	Omitted  int    `json:"omitted,omitempty"`
}

func newRecord(d *Diagnostic) record {
	r := record{
		place: newPlace(d.Location), Severity: d.Severity.String(), Code: d.Code,
		Message: d.Message, Hint: d.Hint, Help: d.Help,
	}
	for _, label := range d.Labels {
		r.Labels = append(r.Labels, labelRecord{newPlace(label.Location), label.Message})
	}
	for _, fix := range d.Fixes {
		edits := make([]editRecord, len(fix.Edits))
		for i, edit := range fix.Edits {
			edits[i] = editRecord{newPlace(d.File.At(edit.Span)), edit.Text}
		}
		r.Fixes = append(r.Fixes, fixRecord{fix.Title, fix.Safe, edits})
	}
	for _, frame := range d.Stack {
		r.Stack = append(r.Stack, frameRecord{newPlace(frame.Location), frame.Function, frame.Omitted})
	}
	return r
}

func newPlace(at source.Location) place {
	if at.File == nil {
		return place{}
	}
	return place{at.File.Name, ExtentOf(at)}
}

// JSONLine returns a record of strings, integers and lists as a line of JSON.
// It escapes all that [Harmless] does, where JSON itself stops at U+001F.
func JSONLine(record any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(record); err != nil {
		panic(err)
	}
	isLeftHidden := func(r rune) bool { return r > '~' && isHidden(r) }
	line := out.String()
	if !strings.ContainsFunc(line, isLeftHidden) {
		return line
	}
	out.Reset()
	for _, r := range line {
		if !isLeftHidden(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
