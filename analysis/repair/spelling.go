package repair

import (
	"strings"

	"github.com/hbollon/go-edlib"

	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// The costs of the mistakes inside a name, on the scale of the languages' tables.
const (
	costMisspeltKeyword = 10
	costLostParenthesis = 22
)

// ProposeKeywords proposes those that are one keystroke from the name at an index, or differ from it in case.
func (s *Search) ProposeKeywords(i, extraCost int) {
	t := s.Tokens[i]
	for _, keyword := range s.Environment.Language.Keywords {
		word := keyword.Word
		if keyword.IsValue || len(t.Text) < 2 || len(t.Text) > len(word)+1 || len(t.Text) < len(word)-1 {
			continue
		}
		if strings.EqualFold(t.Text, word) || edlib.OSADamerauLevenshteinDistance(t.Text, word) <= 1 {
			s.Propose(i, costMisspeltKeyword+extraCost, source.Edit{Span: t.Span, Text: word})
		}
	}
}

// ProposeSplits proposes a `(` inside the name at an index, as in `fibn - 1)`, if its
// line lacks one, and the code around it uses one of its parts and not the whole.
func (s *Search) ProposeSplits(i, extraCost int) {
	const longestName, longestLine = 64, 1024
	t := s.Tokens[i]
	line := s.File.Text[t.End:min(s.LineSpan(t.End).End, t.End+longestLine)]
	if t.Len() > longestName || strings.Count(line, ")") <= strings.Count(line, "(") || s.isUsedNear(t.Span) {
		return
	}
	for cut := t.Len() - 1; cut > 0; cut-- {
		head := source.Edit{Span: source.Span{Start: t.Start, End: t.Start + int32(cut)}, Text: t.Text[:cut]}
		tail := source.Edit{Span: source.Span{Start: head.Span.End, End: t.End}, Text: t.Text[cut:]}
		switch open := source.Insert(head.Span.End, "("); {
		case s.Environment.Language.ClassOf(tail.Text) == syntax.InvalidToken: // such as `2b`
		case s.Environment.Lookup(head.Text) != nil || s.Environment.Language.Keyword(head.Text) != nil || s.isUsedNear(head.Span):
			s.Propose(i, costLostParenthesis+extraCost, head, open, tail)
		case s.isUsedNear(tail.Span): // a parameter, which the body uses
			s.Propose(i, costLostParenthesis+4+extraCost, head, open, tail)
		}
	}
}

// isUsedNear reports whether the text of a span is also a whole word somewhere near it.
func (s *Search) isUsedNear(span source.Span) bool {
	const reach = 4096
	word, from := s.File.Slice(span), max(int(span.Start)-reach, 0)
	text := s.File.Text[:min(int(span.End)+reach, len(s.File.Text))]
	s.Budget.Spend((len(text) - from) / 32) // a search for bytes is that much quicker than a parse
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
