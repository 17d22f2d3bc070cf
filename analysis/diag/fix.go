package diag

import (
	"cmp"
	"slices"

	"lectern/analysis/source"
)

// SafeEdits returns the edits of the first safe fix of each diagnostic, and how
// many fixes they are. A fix that overlaps or touches an earlier one is left out;
// analysing the new text offers it again if it is still needed.
func SafeEdits(list []Diagnostic) (edits []source.Edit, count int) {
	var fixes []Fix
	for i := range list {
		if j := slices.IndexFunc(list[i].Fixes, func(f Fix) bool { return f.Safe && len(f.Edits) > 0 }); j >= 0 {
			fixes = append(fixes, list[i].Fixes[j])
		}
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int { return cmp.Compare(a.extent().Start, b.extent().Start) })
	done := int32(-1)
	for _, fix := range fixes {
		if extent := fix.extent(); extent.Start > done {
			edits, done = append(edits, fix.Edits...), extent.End
			count++
		}
	}
	return edits, count
}

// extent returns the span that covers all of a fix's edits.
func (f Fix) extent() source.Span {
	extent := f.Edits[0].Span
	for _, edit := range f.Edits {
		extent = source.Span{Start: min(extent.Start, edit.Span.Start), End: max(extent.End, edit.Span.End)}
	}
	return extent
}
