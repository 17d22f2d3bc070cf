package repair

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// mostRivals is how many other repairs an error offers as fixes.
const mostRivals = 4

// Explain returns the error for the first candidate of a ranking from [Search].
// If it has rivals, it is a guess: no fix is safe, and the rivals' fixes follow
// its own. If one of them is on another line, the help says so.
func Explain[R any](ranking []Candidate[R], explain func(R) diag.Diagnostic) diag.Diagnostic {
	d := explain(ranking[0].Repair)
	var otherLines []int
	for _, candidate := range ranking[1:min(len(ranking), 1+mostRivals)] {
		rival := explain(candidate.Repair)
		if len(rival.Fixes) == 0 {
			continue
		}
		fix := rival.Fixes[0]
		if line := rival.LineNumber(); line != d.LineNumber() {
			fix.Title += fmt.Sprint(" at line ", line)
			otherLines = append(otherLines, line)
		}
		// Two fixes with one title could not be told apart in a menu.
		if !slices.ContainsFunc(d.Fixes, func(f diag.Fix) bool { return f.Title == fix.Title }) {
			d.Fixes = append(d.Fixes, fix)
		}
	}
	for i := range d.Fixes {
		d.Fixes[i].Safe = d.Fixes[i].Safe && len(ranking) == 1
	}
	if len(otherLines) > 0 {
		d.Help = "this place is a guess: the mistake could also be at line " + listOf(otherLines)
	}
	return d
}

// listOf writes lines in order, as in "2, 4 or 7".
func listOf(lines []int) string {
	slices.Sort(lines)
	lines = slices.Compact(lines)
	list := fmt.Sprint(lines[0])
	for i, line := range lines[1:] {
		separator := ", "
		if i == len(lines)-2 {
			separator = " or "
		}
		list += fmt.Sprint(separator, line)
	}
	return list
}

// CheckFixes drops those fixes of an error that only trade it for another. It
// parses just the region around the error, which countErrors is given as a text
// of its own. A fix that it cannot check is kept, but not as a safe one.
func CheckFixes(d *diag.Diagnostic, region source.Span, budget *Budget, countErrors func(text string) int) {
	if len(d.Fixes) == 0 {
		return
	}
	count := func(text string) int {
		budget.Spend(len(text))
		return countErrors(text)
	}
	text, before := d.File.Slice(region), 0
	if !budget.IsSpent() {
		before = count(text)
	}
	var kept []diag.Fix
	for _, fix := range d.Fixes {
		edits, inside := relativeTo(region, fix.Edits)
		if !inside || budget.IsSpent() {
			fix.Safe = false
		} else if count(source.Apply(text, edits)) >= before {
			continue
		}
		kept = append(kept, fix)
	}
	d.Fixes = kept
}

// relativeTo returns edits with offsets from the start of a region, if they all lie inside it.
func relativeTo(region source.Span, edits []source.Edit) (moved []source.Edit, inside bool) {
	for _, edit := range edits {
		if !region.Covers(edit.Span) {
			return nil, false
		}
		edit.Span = source.Span{Start: edit.Span.Start - region.Start, End: edit.Span.End - region.Start}
		moved = append(moved, edit)
	}
	return moved, true
}

// Rewrite returns the text edit that puts other text in a span, with the spaces
// that keep two words apart. If there is no other text, it leaves no double space.
func (l Layout) Rewrite(span source.Span, text string) source.Edit {
	before, after := l.File.Text[:span.Start], l.File.Text[span.End:]
	if text == "" && strings.HasPrefix(after, " ") && (before == "" || strings.ContainsAny(before[len(before)-1:], "( \t\r\n")) {
		span.End++
	}
	if joinsWords(before, text+after[:min(len(after), 1)]) {
		text = " " + text
	}
	if joinsWords(text, after) {
		text += " "
	}
	return source.Edit{Span: span, Text: text}
}

func joinsWords(left, right string) bool {
	return left != "" && right != "" && source.IsWordByte(left[len(left)-1]) && source.IsWordByte(right[0])
}
