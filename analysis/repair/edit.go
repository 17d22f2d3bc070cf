package repair

import (
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// A repair is a list of [source.Edit], each of which spells one token or none. The parser
// sees that token in place of the edit's span. The text itself never changes, so every
// span still points into the author's file, and the same edits make the fix.

// Unknown spells a name or an operand that only the author knows. A repair with one has no fix.
const Unknown = "…"

// Merge returns the edits of two repairs in the order of the text. At one offset, the earlier repair's come first.
func Merge(earlier, later []source.Edit) []source.Edit {
	edits := slices.Concat(earlier, later)
	slices.SortStableFunc(edits, source.CompareEdits)
	return edits
}

// CheckFixes drops those fixes of an error that only trade it for another. It parses just
// the region that they are in, which countErrors is given as a text of its own.
func CheckFixes(d *diag.Diagnostic, region source.Span, budget *Budget, countErrors func(text string) int) {
	if len(d.Fixes) == 0 || budget.IsSpent() {
		return
	}
	budget.Spend(region.Len() * (1 + len(d.Fixes)))
	before := countErrors(d.File.Slice(region))
	d.Fixes = slices.DeleteFunc(d.Fixes, func(fix diag.Fix) bool { return countErrors(Excerpt(d.File, region, fix.Edits)) >= before })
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
	case needsNoSpace(before):
		return token + " "
	default:
		return " " + token
	}
}

// Rewrite returns the text edit that puts other text in a span, with the spaces
// that keep two words apart. If there is no other text, it leaves no double space.
func (l Layout) Rewrite(span source.Span, text string) source.Edit {
	before, after := l.File.Text[:span.Start], l.File.Text[span.End:]
	if text == "" && strings.HasPrefix(after, " ") && needsNoSpace(before) {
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

// needsNoSpace reports whether a word may follow a text directly.
func needsNoSpace(text string) bool {
	return text == "" || strings.ContainsAny(text[len(text)-1:], "( \t\r\n")
}

func joinsWords(left, right string) bool {
	return left != "" && right != "" && source.IsWordByte(left[len(left)-1]) && source.IsWordByte(right[0])
}
