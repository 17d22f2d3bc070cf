package diag

import (
	"cmp"
	"fmt"
	"strings"

	"lectern/analysis/source"
)

// book words a diagnostic as the interpreters of Crafting Interpreters do.
// A run-time error is one that has a call stack, or no place at all.
func book(d *Diagnostic) string {
	if d.File != nil && len(d.Stack) == 0 {
		return fmt.Sprintf("[line %d] %s\n", BookLine(d.Location), HarmlessLines(cmp.Or(d.Book, "Error: "+d.Message)))
	}
	var out strings.Builder
	out.WriteString(HarmlessLines(cmp.Or(d.Book, d.Message)) + "\n")
	for _, frame := range d.Stack {
		function := "script"
		if frame.Function != "" {
			function = Harmless(frame.Function) + "()"
		}
		if frame.File != nil {
			fmt.Fprintf(&out, "[line %d] in %s\n", BookLine(frame.Location), function)
		}
		if frame.Omitted > 0 {
			fmt.Fprintf(&out, "[%s]\n", Plural(frame.Omitted, "more call"))
		}
	}
	return out.String()
}

// BookLine returns the line, from 1, that the book gives for a location: that
// of its end, where the book's scanner stands when it has read a token.
func BookLine(at source.Location) int { return at.File.Line(int(at.Span.End)) + 1 }
