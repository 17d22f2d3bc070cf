// Package typingtest makes large programs, and the keystrokes that type a function
// into the middle of one, for the benchmarks of the analysis and of the server.
package typingtest

import (
	"fmt"
	"strings"
)

// A Sample is the parts of a program that can have any length. It prints 20, and has no warning.
type Sample struct {
	// Name tells the samples apart, and Language is an id of LSP.
	Name, Language, File string

	// The unit is repeated between first and last. In the unit and in last, #N stands
	// for the unit's number, and #P for that of the one before, which it calls.
	first, unit, last string
	// open and close make one function of the whole. They are empty if functions do not nest.
	open, close string
	// typed is the function that is typed into the middle.
	typed string
}

// A Program is a text, with a function that is yet to be typed into it.
type Program struct {
	Text string
	// Line is the empty line in the middle, from 0, and Offset is its start.
	Line, Offset int
	// Callee is the function above that line. The code below calls it once.
	Callee string

	typed string
}

// Nests reports whether a sample's program can stand inside one function.
func (s Sample) Nests() bool { return s.open != "" }

// Program returns a program of about this many lines. A nested one is all in one function.
func (s Sample) Program(lines int, nested bool) Program {
	units := lines / strings.Count(s.unit, "\n")
	var above, below strings.Builder
	above.WriteString(s.first)
	for n := 1; n <= units/2; n++ {
		above.WriteString(numbered(s.unit, n))
	}
	for n := units/2 + 1; n <= units; n++ {
		below.WriteString(numbered(s.unit, n))
	}
	below.WriteString(numbered(s.last, units))

	before, typed, after := above.String(), numbered(s.typed, units/2), below.String()
	if nested {
		before, typed, after = s.open+indented(before), indented(typed), indented(after)+s.close
	}
	return Program{
		Text: before + "\n\n" + after, Line: strings.Count(before, "\n"), Offset: len(before),
		Callee: fmt.Sprint("stock", units/2), typed: typed,
	}
}

func numbered(text string, n int) string {
	return strings.NewReplacer("#N", fmt.Sprint(n), "#P", fmt.Sprint(n-1)).Replace(text)
}

func indented(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString("  ")
		}
		out.WriteString(line)
	}
	return out.String()
}
