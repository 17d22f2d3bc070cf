package repair

import (
	"slices"

	"lectern/analysis/source"
)

// A form is a statement, or a list in crisp. A count blames only the outermost bracket that is left open,
// or the last one of a form that was closed too soon. The mistake is in that form, but where does it end? In
//
//	(defun square (x)       (defun square (x)
//	  (* x x)                 (* x x)
//	(print (square 2))        (print (square 2))
//
// the left text shows it, by coming back to the margin. The right one was indented by an
// editor, which also just counts. Its region takes in all that may belong to the form.

// shortReach is how many bytes of lines at the margin may belong to a form that has no indented line.
const shortReach = 1 << 10

// An Outline is what finding the regions of a text needs to know of it.
type Outline struct {
	Layout
	// Brackets holds the offsets of all those within Bounds, in order.
	Brackets []int32
	Bounds   source.Span
	// StartsForm reports whether a line whose code is at an offset could start a form or a statement.
	StartsForm func(offset int32) bool
	// Reach is how many bytes a region takes in, if the indentation does not show its end.
	Reach int32
}

// Regions returns runs of whole forms that hold the unpaired brackets, and the mistakes that left them so.
func (o Outline) Regions(unpaired []int32) (regions []source.Span) {
	forms := o.forms(unpaired)
	for i, bracket := range unpaired {
		if bracket < forms[0] {
			continue // the last region has it
		}
		next, _ := slices.BinarySearch(forms, bracket+1)
		first, end := next-1, next // its own form
		if Nesting(o.File.Text[bracket]) < 0 {
			first = o.edge(forms, bracket, first, -1, o.Reach)
		} else if i+1 < len(unpaired) && o.BlankLines(bracket, unpaired[i+1]) > 0 {
			// The form of the next one likely has a mistake of its own.
			after, _ := slices.BinarySearch(forms, unpaired[i+1]+1)
			end = o.edge(forms, bracket, end, 1, min(o.Reach, forms[after-1]-bracket-1))
		} else {
			end = o.edge(forms, bracket, end, 1, o.Reach)
		}
		regions, forms = append(regions, source.Span{Start: forms[first], End: forms[end]}), forms[end:]
	}
	return regions
}

// forms returns where forms start outside all paired brackets, so also inside an unpaired one, and both bounds.
func (o Outline) forms(unpaired []int32) []int32 {
	forms, depth, line := []int32{o.Bounds.Start}, 0, o.Bounds.Start
	for _, bracket := range append(o.Brackets, o.Bounds.End) {
		for depth == 0 {
			// Go on to the code of the next line, unless that is past the bracket.
			text := o.File.Text[:bracket]
			end := source.LineEnd(text, int(line))
			if line = int32(source.SkipSpace(text, end)); end == len(text) || line == o.Bounds.End {
				break
			}
			if o.StartsForm(line) {
				forms = append(forms, line)
			}
		}
		if len(unpaired) > 0 && unpaired[0] == bracket {
			unpaired = unpaired[1:]
		} else if bracket < o.Bounds.End {
			depth, line = depth+Nesting(o.File.Text[bracket]), bracket
		}
	}
	return append(forms, o.Bounds.End)
}

// edge goes from the form at an index by some step. It returns the index at which the
// indentation is back at a bracket's margin, or else the first that is out of reach.
func (o Outline) edge(forms []int32, bracket int32, from, step int, reach int32) int {
	margin, indented, farthest := o.Indentation(bracket), false, from
	for i := from; 0 < i && i < len(forms)-1; i += step {
		distance := (forms[i] - bracket) * int32(step)
		switch {
		case o.Indentation(forms[i]) > margin:
			indented = true
		case indented, distance > reach, step > 0 && distance > shortReach:
			return i
		}
		if distance <= reach {
			farthest = i + step
		}
	}
	return farthest
}

// Unpaired returns those of some brackets that have no partner, in order.
func Unpaired(text string, brackets []int32) []int32 {
	unpaired := make([]int32, 0, 16)
	for _, at := range brackets {
		if last := len(unpaired) - 1; Nesting(text[at]) < 0 && last >= 0 && Nesting(text[unpaired[last]]) > 0 {
			unpaired = unpaired[:last]
		} else {
			unpaired = append(unpaired, at)
		}
	}
	return unpaired
}
