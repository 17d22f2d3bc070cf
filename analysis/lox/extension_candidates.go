package lox

import "lectern/analysis/repair"

// proposeExtensionMarks proposes the marks of extensions that may be missing before the
// token at an index, or that may be meant in its place.
func (s *search) proposeExtensionMarks(i, cost int) {
	previous, t := s.tokens[i-1], s.tokens[i]
	if wanted := s.want.kind; wanted == rightBracket || wanted == colon || wanted == caseWord {
		s.insert(i, wanted, costPunctuation+cost)
		if t == s.found && !t.isInserted() && (t.kind == semicolon || t.kind == rightParen) {
			s.propose(i, costExtraMark+cost, s.mistaken, repair.Replace(t.span(), wanted))
		}
	}
	if s.allows(leftBracket) && (s.found.kind == rightBracket || s.found.kind == comma || t == s.found) {
		s.insert(i, leftBracket, costPunctuation+margin+cost)
	}
	if s.allows(question) && t == s.found && previous.end < t.start {
		s.insert(i, question, costPunctuation+margin+cost)
	}
	if s.want == wantTarget && t == s.found && t.kind != equal {
		s.propose(i, costKeyword+cost, s.notAssignable, repair.Replace(t.span(), plus))
	}
	if t.kind == colon && t == s.found && s.want.kind == semicolon {
		s.propose(i, costPunctuation+cost, s.mistaken, repair.Replace(t.span(), semicolon))
	}
}
