package lox

// proposeExtensionMarks proposes the marks of extensions that may be missing before the
// token at an index, or that may be meant in its place.
func (s *search) proposeExtensionMarks(i, cost int) {
	previous, t := s.tokens[i-1], s.tokens[i]
	if wanted := s.want.kind; wanted == rightBracket || wanted == colon || wanted == caseWord {
		s.insert(i, wanted.text(), costPunctuation+cost)
		if t == s.found && !t.isInserted() && (t.kind == semicolon || t.kind == rightParen) {
			s.propose(i, costExtraMark+cost, edit{Span: t.span(), Text: wanted.text()})
		}
	}
	if s.allows(leftBracket) && (s.found.kind == rightBracket || s.found.kind == comma || t == s.found) {
		s.insert(i, "[", costPunctuation+margin+cost)
	}
	if s.allows(question) && t == s.found && previous.end < t.start {
		s.insert(i, "?", costPunctuation+margin+cost)
	}
	if s.want == wantTarget && s.allows(rightBracket) {
		s.insert(i, "]", costPunctuation+cost)
	}
	if t.kind == plusPlus && t == s.found {
		s.propose(i, costDoubled+cost, edit{Span: t.span(), Text: "+"})
	}
	if s.want == wantTarget && t == s.found && t.kind != equal {
		s.propose(i, costKeyword+cost, edit{Span: t.span(), Text: "+"})
	}
	if t.kind == colon && t == s.found && s.want.kind == semicolon {
		s.propose(i, costPunctuation+cost, edit{Span: t.span(), Text: ";"})
	}
}

// proposeRowBrackets looks at a list that has one element on each line. A bracket that
// is missing there shows only at the list's end, but its line's brackets do not pair up:
//
//	[1, 2,
//	[3, 4],
func (s *search) proposeRowBrackets() {
	if !s.allows(leftBracket) {
		return
	}
	first, depth := 1, 0 // the line's first token, and the brackets that it has left open
	for i := 1; i < len(s.tokens)-1; i++ {
		t, next := s.tokens[i], s.tokens[i+1]
		switch t.kind {
		case leftBracket:
			depth++
		case rightBracket:
			depth--
		default:
		}
		if !s.startsLine(t, next) {
			continue
		}
		if t.kind == comma && first > 1 && s.Indentation(next.start) == s.Indentation(t.start) {
			if depth > 0 {
				s.insert(i, "]", costOddOneOut)
			} else if depth < 0 {
				s.insert(first, "[", costOddOneOut)
			}
		}
		first, depth = i+1, 0
	}
}
