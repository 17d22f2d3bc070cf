package lox

import (
	"slices"

	"lectern/analysis/foreign"
)

// proposeForeignSyntax proposes a repair for each row of the table that matches near
// the failure, or at the statement's start. That is the likeliest mistake, so it costs nothing.
func (s *search) proposeForeignSyntax() {
	reach := 2 // `a--;` fails two tokens after its start
	if s.found.kind == leftBrace {
		reach = lookBack // and `function (a, b) {` at its body
	}
	for i := 1; i <= s.last; i++ {
		if i > 1 && i < s.last-reach || s.isEdited(s.tokens[i]) {
			continue
		}
		for use := range foreignSyntax.At(s.File, s.tokens[i].start) {
			if !s.fits(i, use) {
				continue
			}
			// A function that is all of its lines more likely lacks its name than is a lambda.
			isDeclaration := use.Extension == "lambda" && i == 1 && s.BreaksLine(use.Span.End, s.scanCode(use.Span.End).start)
			if use.Extension != "" && !isDeclaration {
				s.Propose(i, s.foreignCost(i, use)).Use = &use // to assume the extension takes no edits
			}
			s.ProposeForeign(i, s.foreignCost(i, use), use)
		}
	}
}

// fits reports whether a row can apply at the token of an index.
func (s *search) fits(i int, use foreign.Use) bool {
	t, next := s.tokens[i], s.Tokens[i+1]
	switch {
	case use.In != "" && use.In != s.Tokens[i].In, s.enabled.Has(extensionFor(use.Row)):
		return false
	case t.kind == identifier && len(use.Written) > 0:
		// A word is a plain name where one is due, and at the end of a line unless a block follows.
		return !slices.Contains([]kind{dot, varWord, funWord, classWord}, s.tokens[i-1].kind) && (!next.StartsLine || next.Text == "{")
	default:
		return t.kind != comma || t == s.found // a `,` that the grammar took is Lox's own
	}
}

// foreignCost is more than 0 for what may as well be a wrong key.
func (s *search) foreignCost(i int, use foreign.Use) int {
	previous, t, next := s.Tokens[i-1], s.Tokens[i], s.Tokens[i+1]
	switch {
	case use.Extension == "comma" && (next.StartsLine || next.Start == t.End || previous.End < t.Start):
		return 70 // it is not spaced as an operator is
	case use.Extension == "comma", use.Spelling == "#":
		return 35
	case s.followsLongString(i):
		return costLayout // if a quote is missing, this is the inside of the next string
	default:
		return 0
	}
}
