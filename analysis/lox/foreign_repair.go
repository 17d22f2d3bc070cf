package lox

import (
	"cmp"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/repair"
)

// proposeForeignSyntax proposes a repair for each row of the table that matches near
// the failure, or at the statement's start. That is the likeliest mistake, so it costs nothing.
func (s *search) proposeForeignSyntax() {
	reach := 3 // `a--;` fails two tokens after its start
	if s.found.kind == leftBrace {
		reach = lookBack // and `function (a, b) {` at its body
	}
	statement := ""
	if s.start.rule == methodRule {
		statement = "method"
	}
	for i := 1; i < len(s.tokens); i++ {
		t := s.tokens[i]
		if (i == 1 || i >= len(s.tokens)-reach) && !s.isEdited(t) {
			for use := range foreignSyntax.At(s.Tree.File, t.start) {
				if s.fits(i, use, statement) {
					s.proposeUse(i, use)
				}
			}
		}
		if t.kind.startsStatement() && statement != "method" && (statement != "for" || t.kind != varWord) {
			statement = t.kind.text()
		}
	}
}

// isEdited reports whether a token comes from a repair, and not from the text.
func (s *search) isEdited(t token) bool {
	return t.nextEdit > 0 && s.edits[t.nextEdit-1].Span == t.span()
}

// fits reports whether a row can apply at the token of an index, in a statement that starts with a keyword.
func (s *search) fits(i int, use foreign.Use, statement string) bool {
	t := s.tokens[i]
	switch {
	case use.In != "" && use.In != statement, s.enabled.Has(extensionFor(use.Row)):
		return false
	case len(use.Written) == 0:
		return true
	case t.kind == identifier:
		// A word is a plain name where one is due, and at the end of a line unless a block follows.
		return !slices.Contains([]kind{dot, varWord, funWord, classWord}, s.tokens[i-1].kind) && (!s.endsLine(t) || s.scanCode(t.end).kind == leftBrace)
	default:
		return t.kind != comma || t == s.found // a `,` that the grammar took is Lox's own
	}
}

func (s *search) proposeUse(i int, use foreign.Use) {
	cost := 0
	if use.Spelling == "#" {
		cost = costOperand // before code that parses, a stray `#` is likelier than a comment
	} else if s.followsLongString(i) {
		cost = costLayout // if a quote is missing, this is the inside of the next string
	}
	if use.Extension == "comma" {
		cost = s.commaCost(i)
	}
	// A function that is all of its lines more likely lacks its name than is a lambda.
	isDeclaration := use.Extension == "lambda" && i == 1 && s.endsLine(token{end: use.Span.End})
	if use.Extension != "" && !isDeclaration {
		s.propose(i, cost).use = &use
	}
	s.propose(i, cost, repair.ReadAs(use.Span, cmp.Or(use.ReadAs, use.Meant))...).use = &use
}

// commaCost says how unlikely the `,` at an index is to be an operator, and not a wrong key.
func (s *search) commaCost(i int) int {
	if t := s.tokens[i]; !s.endsLine(t) && s.scanCode(t.end).start > t.end && s.tokens[i-1].end == t.start {
		return costExtraMark - margin
	}
	return costMidLine
}

func (s *search) foreignError(use foreign.Use) diag.Diagnostic {
	d := use.Diagnostic(title, s.Rewrite)
	d.Span.End = min(d.Span.End, s.LineSpan(d.Span.Start).End) // a whole block would be too much to underline
	return d
}

// isForeign reports whether a failure may be due to foreign syntax too.
func (s *search) isForeign(f failure) bool {
	if f.want.kind == semicolon && f.found.kind != badCharacter && s.startsLine(f.previous, f.found) {
		return false
	}
	for _, t := range []token{f.found, f.previous} {
		for use := range foreignSyntax.At(s.Tree.File, t.start) {
			if t.start > s.found.start && use.Extension != "comma" && (use.In == "" || use.In == "method" && s.start.rule == methodRule || use.Extent != nil || use.Pattern != "") {
				return true
			}
		}
	}
	return false
}
