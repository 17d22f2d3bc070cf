package repair

import (
	"cmp"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Mistake is a row in a language's table of what goes wrong with one token:
//
//	{After: "var NAME", Meant: "=", Cost: 30}     it is missing, as in `var a 1;`
//	{Written: ",", Before: ")", Cost: 20}         it is extra, as in `f(a,)`
//	{Written: "==", Meant: "=", Cost: 56}         it is the wrong one
//
// After, Written and Before are patterns. Each word of one matches a token: by its text, or by
// a name in capitals that [Search.is] knows. `a|b c` is a or b, and then c.
type Mistake struct {
	In                     string // see [Token.In]
	After, Written, Before string
	Meant                  string // may also have several, with `|` between them
	Cost                   int
	// These replace the usual ones. A `%s` in the message stands for what is written.
	Code          diag.Code
	Message, Help string
}

// ProposeMistakes proposes to undo each mistake of a table that fits at the token of
// an index, at its own cost and some more. Of two rows with one edit, the first counts.
func (s *Search) ProposeMistakes(table []Mistake, i, extraCost int) {
	t, first := s.Tokens[i], len(s.untried)
	for row := range table {
		m := &table[row]
		if !s.fits(m, i) {
			continue
		}
		for meant := range strings.SplitSeq(m.Meant, "|") {
			edit := source.Edit{Span: t.Span, Text: meant}
			if m.Written == "" {
				edit = s.Insertion(i, meant)
			}
			isKnown := slices.ContainsFunc(s.untried[first:], func(c Candidate) bool { return c.Edits[0] == edit })
			if !isKnown && meant != s.File.Slice(edit.Span) {
				s.Propose(i, m.Cost+extraCost, edit).Mistake = m
			}
		}
	}
}

func (s *Search) fits(m *Mistake, i int) bool {
	fitsBefore := (m.In == "" || m.In == s.Tokens[i].In) && s.matches(m.After, i-1-strings.Count(m.After, " "))
	if m.Written == "" {
		// A row must say so if its token can start a statement.
		return fitsBefore && (i > 1 || m.After != "") && s.matches(m.Before, i)
	}
	return fitsBefore && !s.Tokens[i].IsSettled && s.matches(m.Written, i) && s.matches(m.Before, i+1)
}

// matches reports whether a pattern matches the tokens from an index on.
func (s *Search) matches(pattern string, i int) bool {
	for word := range strings.FieldsSeq(pattern) {
		found := false
		for choice := range strings.SplitSeq(word, "|") {
			found = found || 0 <= i && i < len(s.Tokens) && s.is(choice, i)
		}
		if !found {
			return false
		}
		i++
	}
	return true
}

// is reports whether the token at an index has a text, or is of a kind that a name in capitals stands for.
func (s *Search) is(what string, i int) bool {
	switch t := &s.Tokens[i]; what {
	case "ANY":
		return true
	case "START": // it is the one before the statement
		return i == 0
	case "LINE": // it starts one
		return t.StartsLine
	case "JOINED": // to the one before
		return i > 1 && s.Tokens[i-1].End == t.Start
	case "NAME":
		return t.Class == syntax.NameToken
	case "KEYWORD":
		return t.Class == syntax.KeywordToken
	case "OPERAND":
		return t.Class == syntax.NameToken || t.Class == syntax.NumberToken || t.Class == syntax.StringToken
	case "OPERATOR":
		return t.Class == syntax.OperatorToken
	case "INVALID":
		return t.Class == syntax.InvalidToken
	case "REPEATED": // the key may have bounced; but `((` and `))` are usual
		return t.Text == s.Tokens[i-1].Text && !t.StartsLine && t.Class != syntax.OpenToken && t.Class != syntax.CloseToken
	case "LOOSE": // a parenthesis seldom has a space on its inner side
		return t.Text == "(" && strings.HasPrefix(s.File.Text[t.End:], " ") || t.Text == ")" && s.Tokens[i-1].End < t.Start
	case "LETTER": // one that names nothing nearby
		return t.Class == syntax.NameToken && t.Len() == 1 && !s.isUsedNear(t.Span)
	default:
		return t.Text == what
	}
}

// Insertion returns the edit that puts a token before the one at an index. It goes beside the
// token that it belongs with: a `)` or a `;` with the one before, a `(` or an `if` with the one after.
func (s *Search) Insertion(i int, text string) source.Edit {
	previous, next := s.Tokens[i-1], s.Tokens[i]
	isCall := previous.Class == syntax.NameToken && s.Environment.Language.Calls == lang.CalleeOutside
	if text != "{" && i == 1 || slices.Contains([]string{"(", "[", "if", "for", "var"}, text) && !isCall {
		return source.Insert(next.Start, text)
	}
	return source.Insert(previous.End, text)
}

// ProposeForeign proposes to read foreign syntax, which starts at the token of an index, as its row says.
func (s *Search) ProposeForeign(i, cost int, use foreign.Use) {
	tokens := strings.Split(strings.TrimSpace(cmp.Or(use.ReadAs, use.Meant)), " ")
	// One token takes the place of the text: the first Unknown, or else the first of all.
	c, main := s.Propose(i, cost), max(slices.Index(tokens, Unknown), 0)
	for _, token := range tokens[:main] {
		c.Edits = append(c.Edits, source.Insert(use.Span.Start, token))
	}
	c.Edits, c.Use = append(c.Edits, source.Edit{Span: use.Span, Text: tokens[main]}), &use
	for _, token := range tokens[main+1:] {
		c.Edits = append(c.Edits, source.Insert(use.Span.End, token))
	}
}
