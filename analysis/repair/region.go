package repair

import (
	"iter"
	"slices"

	"lectern/analysis/source"
)

// A count blames only the outermost bracket that is left open, or the last one of a form that
// was closed too soon. The mistake is within that form, but where does the form end? In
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

	// unpaired holds the brackets that do not count toward the depth.
	unpaired []int32
}

// Regions returns runs of whole forms that hold the unpaired brackets, and the mistakes that left them so.
func (o Outline) Regions(unpaired []int32) (regions []source.Span) {
	o.unpaired = unpaired
	for i, bracket := range unpaired {
		reach := o.Reach
		var region source.Span
		switch {
		case bracket < o.Bounds.Start:
			continue // the last region has it
		case Nesting(o.File.Text[bracket]) < 0:
			region = source.Span{Start: o.edge(bracket, up, reach), End: o.nearestForm(bracket, down)}
		default:
			if i+1 < len(unpaired) && o.BlankLines(bracket, unpaired[i+1]) > 0 {
				reach = min(reach, o.nearestForm(unpaired[i+1], up)-bracket-1) // that form likely has a mistake of its own
			}
			region = source.Span{Start: o.nearestForm(bracket, up), End: o.edge(bracket, down, reach)}
		}
		regions, o.Bounds.Start = append(regions, region), region.End
	}
	return regions
}

// The directions in a text.
const up, down = -1, 1

func (o Outline) bound(direction int) int32 {
	if direction == up {
		return o.Bounds.Start
	}
	return o.Bounds.End
}

func (o Outline) nearestForm(from int32, direction int) int32 {
	for form := range o.forms(from, direction) {
		return form
	}
	return o.bound(direction)
}

// edge returns the form at which the indentation is back at a bracket's margin, or else the first that is out of reach.
func (o Outline) edge(bracket int32, direction int, reach int32) int32 {
	margin, indented, outOfReach := o.Indentation(bracket), false, o.bound(direction)
	for form := range o.forms(bracket, direction) {
		distance := (form - bracket) * int32(direction)
		switch {
		case o.Indentation(form) > margin:
			indented = true
		case indented, distance > reach, direction == down && distance > shortReach:
			return form
		}
		if distance > reach && outOfReach == o.bound(direction) {
			outOfReach = form
		}
	}
	return outOfReach
}

// forms yields the starts of the forms that are at the depth of an offset, from the nearest on.
func (o Outline) forms(from int32, direction int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		next, _ := slices.BinarySearch(o.Brackets, from)
		next, depth := next+min(direction, 0), 0
		for line := o.Line(from) + max(direction, 0); 0 <= line && line < o.File.LineCount(); line += direction {
			span := o.File.LineSpan(line)
			code := span.Start + int32(len(source.LeadingSpace(o.File.Slice(span))))
			if code < o.Bounds.Start || code >= o.Bounds.End {
				return
			}
			// Pass the brackets between the last line's code and this one's.
			for ; 0 <= next && next < len(o.Brackets) && (o.Brackets[next] < code) == (direction == down); next += direction {
				if _, isUnpaired := slices.BinarySearch(o.unpaired, o.Brackets[next]); !isUnpaired {
					depth += Nesting(o.File.Text[o.Brackets[next]])
				}
			}
			if depth == 0 && code < span.End && o.StartsForm(code) && !yield(code) {
				return
			}
		}
	}
}

// Unpaired returns those of some brackets that have no partner, in order.
func Unpaired(text string, brackets []int32) (unpaired []int32) {
	for _, at := range brackets {
		if last := len(unpaired) - 1; Nesting(text[at]) < 0 && last >= 0 && Nesting(text[unpaired[last]]) > 0 {
			unpaired = unpaired[:last]
		} else {
			unpaired = append(unpaired, at)
		}
	}
	return unpaired
}
