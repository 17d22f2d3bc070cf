package lox

import (
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
)

// This file turns the mistakes that recovery has found into errors, one for each.

const (
	codeMissingSemicolon    diag.Code = "missing-semicolon"
	codeUnmatchedBrace      diag.Code = "unmatched-brace"
	codeUnterminatedString  diag.Code = "unterminated-string"
	codeUnexpectedCharacter diag.Code = "unexpected-character"
)

// A mistake is one thing that the author got wrong. It may have taken several repairs.
type mistake struct {
	diag.Diagnostic
	line int // of its last repair
	// statement is the token before the statement, and found the one that did not fit.
	statement, found token
	// isSettled means that the parser went on well after it, so no later error follows from it.
	isSettled bool
}

// record adds a mistake. It is part of the last one if they are in one statement,
// or on one line with no sound code in between.
func (p *parser) record(start checkpoint, f failure, d diag.Diagnostic, isSettled bool) {
	d.Book = p.bookMessage(f.found, f.want.book)
	m := mistake{d, p.Line(d.Span.Start), start.previous, f.found, isSettled}
	if len(p.mistakes) > 0 {
		switch last := &p.mistakes[len(p.mistakes)-1]; {
		case last.statement == m.statement, !last.isSettled && (last.line == m.line || last.found.start == m.found.start):
			last.absorb(m)
			return
		case last.found.start > m.found.start:
			return // it is in a lambda that is being read again
		}
	}
	p.mistakes = append(p.mistakes, m)
}

// absorb makes m stand for another mistake too. Its fix would undo only a part, so it has none.
func (m *mistake) absorb(other mistake) {
	m.line, m.found, m.isSettled, m.Fixes = other.line, other.found, other.isSettled, nil
}

// reportMistakes adds the errors to the tree. An unpaired brace on the line of
// another mistake is taken to be part of it, as when a line is half typed.
func (p *parser) reportMistakes() {
	if p.TooDeep() {
		p.Unfinished = false
		return
	}
	p.reportOpenComment()
	p.reportAssumptions()
	for _, brace := range p.braceMistakes {
		i := slices.IndexFunc(p.mistakes, func(m mistake) bool { return m.line == brace.line })
		if i >= 0 && !brace.isSettled {
			p.mistakes[i].absorb(brace)
		} else {
			p.mistakes = append(p.mistakes, brace)
		}
	}
	p.Diagnostics = slices.Grow(p.Diagnostics, len(p.mistakes))
	for _, m := range p.mistakes {
		p.Diagnostics = append(p.Diagnostics, m.Diagnostic)
	}
	p.Diagnostics = append(p.Diagnostics, foreign.Tally(p.foreignUses)...)
}
