package repair

import (
	"strings"

	"github.com/hbollon/go-edlib"

	"lectern/analysis/source"
)

// This file finds candidates inside a word.

// Resembles reports whether a word is one keystroke from a keyword, or differs from it in case.
func Resembles(word, keyword string) bool {
	if len(word) < 2 || len(word) > len(keyword)+1 || len(word) < len(keyword)-1 {
		return false
	}
	return strings.EqualFold(word, keyword) || edlib.OSADamerauLevenshteinDistance(word, keyword) <= 1
}

// Splits returns the repairs that put a `(` inside a word, as in `fibn - 1)`, from its end
// back. Each has three edits: the first part, the `(`, and the second part.
func Splits(file *source.File, word source.Span) (repairs [][]source.Edit) {
	const longestName, digits = 64, "0123456789"
	for cut := min(word.End-1, word.Start+longestName); cut > word.Start; cut-- {
		head, tail := source.Span{Start: word.Start, End: cut}, source.Span{Start: cut, End: word.End}
		text := file.Slice(tail)
		if letters := strings.TrimLeft(text, digits); letters == text || letters == "" { // a name or a number
			repairs = append(repairs, []source.Edit{{Span: head, Text: file.Slice(head)}, source.Insert(cut, "("), {Span: tail, Text: text}})
		}
	}
	return repairs
}

// IsUsedNear reports whether the text of a span is also a whole word somewhere near it.
func IsUsedNear(file *source.File, span source.Span, budget *Budget) bool {
	const reach = 4096
	word, from := file.Slice(span), max(int(span.Start)-reach, 0)
	text := file.Text[:min(int(span.End)+reach, len(file.Text))]
	budget.Spend((len(text) - from) / 32) // a search for bytes is that much quicker than a parse
	for {
		offset := strings.Index(text[from:], word)
		if offset < 0 {
			return false
		}
		start := from + offset
		from = start + len(word)
		if start != int(span.Start) && !joinsWords(text[:start], word) && !joinsWords(word, text[from:]) {
			return true
		}
	}
}
