package repair

import (
	"cmp"
	"slices"
	"strings"

	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A repair is a list of [source.Edit], each of which spells one token or none. The parser
// sees that token in place of the edit's span. The text itself never changes, so every
// span still points into the author's file, and the same edits make the fix.

// Unknown spells a name or an operand that only the author knows. A repair with one has no fix.
const Unknown = "…"

// A Token is one of any language, with its place in the layout.
type Token struct {
	source.Span
	Text  string
	Class syntax.TokenClass
	// In names the construct that it stands in, for the rows of a table that ask.
	In string
	// IsSettled means that no candidate may remove or replace it.
	IsSettled bool

	StartsLine  bool
	Indentation int // of its line
}

// AddToken adds one to the search, and works out its place in the layout.
func (s *Search) AddToken(t Token) {
	if len(s.Tokens) > 0 {
		previous := s.Tokens[len(s.Tokens)-1]
		t.StartsLine, t.Indentation = s.BreaksLine(previous.End, t.Start) || s.File.StartsLine(t.Start), previous.Indentation
	}
	if t.StartsLine || len(s.Tokens) == 0 && t.Len() > 0 {
		t.Indentation = s.Indentation(t.Start)
	}
	s.Tokens = append(s.Tokens, t)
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
	tokens := strings.Fields(cmp.Or(use.ReadAs, use.Meant))
	// One token takes the place of the text: the first Unknown, or else the last.
	c, at := s.Propose(i, cost), use.Span.Start
	for j, token := range tokens {
		if at == use.Span.Start && (token == Unknown || j == len(tokens)-1) {
			c.Edits, at = append(c.Edits, source.Edit{Span: use.Span, Text: token}), use.Span.End
		} else {
			c.Edits = append(c.Edits, source.Insert(at, token))
		}
	}
	if len(tokens) == 0 {
		c.Edits = []source.Edit{{Span: use.Span}}
	}
	c.Use = &use
}

// Merge returns the edits of two repairs in the order of the text. At one offset, the earlier repair's come first.
func Merge(earlier, later []source.Edit) []source.Edit {
	edits := slices.Concat(earlier, later)
	slices.SortStableFunc(edits, source.CompareEdits)
	return edits
}

// Apply appends to out the tokens that the parser sees after edits, which are in order.
func Apply[T any](out, tokens []T, edits []source.Edit, spanOf func(T) source.Span, tokenOf func(source.Edit) T) []T {
	for _, edit := range edits {
		for len(tokens) > 0 && spanOf(tokens[0]).Start < edit.Span.Start {
			out, tokens = append(out, tokens[0]), tokens[1:]
		}
		for len(tokens) > 0 && spanOf(tokens[0]).Start < edit.Span.End {
			tokens = tokens[1:]
		}
		if edit.Text != "" {
			out = append(out, tokenOf(edit))
		}
	}
	return append(out, tokens...)
}
