package lox

import (
	"slices"
	"strings"

	"lectern/analysis/source"
)

// proposeQuotes proposes places for the closing quote of the string at an index,
// if it has none or may have taken the opening quote of the next string.
func (s *search) proposeQuotes(i int) {
	const longestString, mostLines = 4096, 4
	t := s.tokens[i]
	cost, line := costLongString, source.Span{Start: t.start, End: s.LineSpan(t.start).End}
	if t.kind != openString && t.end <= line.End {
		if t.kind == stringTail || line.Len() > longestString || strings.Count(s.text[line.Start:line.End], `"`)%2 == 0 {
			return
		}
		cost = costString
	}
	if s.followsLongString(i) {
		cost += costLayout // that earlier string is the likelier one to lack its quote
	}
	content := s.text[t.start:min(t.end, t.start+longestString)]
	for lines, at := 0, 0; lines < mostLines && at < len(content); lines++ {
		end := source.LineEnd(content, at)
		code, _, _ := strings.Cut(content[at:end], " //")
		lineCost := cost + min(lines, 1)*2*costSecondMistake
		// The longest string is the likeliest, but not one that takes in a comment.
		s.proposeStringEnds(i, at, at+len(strings.TrimRight(code, " \t")), lineCost)
		s.proposeStringEnds(i, at+len(code)+1, end, lineCost+margin)
		at = end + 1
	}
}

// followsLongString reports whether a string of several lines stands before the token at an index.
func (s *search) followsLongString(i int) bool {
	return slices.ContainsFunc(s.tokens[1:i], func(t token) bool { return t.kind == stringLiteral && s.Line(t.start) < s.Line(t.end) })
}

// proposeStringEnds proposes likely ends for the string at an index, of a length from shortest to longest.
func (s *search) proposeStringEnds(i, shortest, longest, cost int) {
	t, closed := s.tokens[i], aString
	if s.text[t.start] == '}' {
		closed = aStringTail
	}
	for length, count := longest, 0; length >= max(shortest, 1) && count < horizon; length-- {
		span := source.Span{Start: t.start, End: t.start + int32(length)}
		if length < longest && !strings.ContainsRune(";), ]:", rune(s.text[span.End])) || span.End >= t.end && t.kind != openString {
			continue
		}
		count++
		s.propose(i, cost+codeLikeness(s.text[span.Start:span.End]), edit{Span: span, Text: closed})
		if length == longest {
			s.propose(i, cost+costUnfinishedLine, edit{Span: span, Text: closed}).finishes = true
		}
	}
}

// codeLikeness is a small cost for a string that seems to have taken in some code, as in `"a).b(` or `"a + b`.
func codeLikeness(text string) (cost int) {
	opening, closing := strings.Index(text, "("), strings.Index(text, ")")
	if strings.Count(text, "(") != strings.Count(text, ")") || strings.Count(text, "[") < strings.Count(text, "]") || closing < opening {
		cost++
	}
	return cost + min(strings.Count(text, " + "), 1) + min(strings.Count(text, ";"), 1)
}
