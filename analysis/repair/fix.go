package repair

import (
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// CheckFixes drops those fixes of an error that only trade it for another. It
// parses just the region around the error, which countErrors is given as a text
// of its own. A fix that it cannot check is kept, but not as a safe one.
func CheckFixes(d *diag.Diagnostic, region source.Span, budget *Budget, countErrors func(text string) int) {
	if len(d.Fixes) == 0 {
		return
	}
	count := func(edits []source.Edit) int {
		budget.Spend(region.Len())
		return countErrors(Excerpt(d.File, region, edits))
	}
	before := 0
	if !budget.IsSpent() {
		before = count(nil)
	}
	var kept []diag.Fix
	for _, fix := range d.Fixes {
		if budget.IsSpent() || slices.ContainsFunc(fix.Edits, func(e source.Edit) bool { return !region.Covers(e.Span) }) {
			fix.Safe = false
		} else if count(fix.Edits) >= before {
			continue
		}
		kept = append(kept, fix)
	}
	d.Fixes = kept
}

// Excerpt returns the text of a region, after those of some edits that lie inside it.
func Excerpt(file *source.File, region source.Span, edits []source.Edit) string {
	var inside []source.Edit
	for _, e := range edits {
		if region.Covers(e.Span) {
			e.Span = source.Span{Start: e.Span.Start - region.Start, End: e.Span.End - region.Start}
			inside = append(inside, e)
		}
	}
	return source.Apply(file.Slice(region), inside)
}

// Fix returns the fix that writes a repair into the text, or nil if part of it is Unknown.
func (l Layout) Fix(title string, edits ...source.Edit) []diag.Fix {
	fix := diag.Fix{Title: title}
	for _, e := range edits {
		if e.Text == Unknown {
			return nil
		}
		if e.Span.Len() == 0 {
			e.Text = spaced(l.File.Text[:e.Span.Start], e.Text)
		}
		fix.Edits = append(fix.Edits, l.Rewrite(e.Span, e.Text))
	}
	return []diag.Fix{fix}
}

// spaced returns a token with the space that it takes when it is put after some text.
func spaced(before, token string) string {
	switch {
	case strings.ContainsAny(token, `()[],;.:"`):
		return token
	case before == "" || strings.ContainsAny(before[len(before)-1:], "( \t\r\n"):
		return token + " "
	default:
		return " " + token
	}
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
