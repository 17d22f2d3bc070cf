package lox

import "lectern/analysis/repair"

// extensionMistakes holds those that need an extension.
var extensionMistakes = []repair.Mistake{
	{Meant: "]|:", Cost: 30},
	{Meant: "[|?", After: "ANY", Cost: 34},
	{Meant: "case", After: "START", Before: "OPERAND :", Cost: 30},
	{Written: ";|)", Meant: "]|:", Cost: 38},
	{Written: ":", Meant: ";", Cost: 30},
	{Written: "++|+=", Meant: "+", Cost: 20},
}

// costRowBracket is the cost of a bracket that its line lacks.
const costRowBracket = 22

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
	for i := 1; i < s.last; i++ {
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
				s.Propose(i, costRowBracket, s.Insertion(i, "]"))
			} else if depth < 0 {
				s.Propose(first, costRowBracket, s.Insertion(first, "["))
			}
		}
		first, depth = i+1, 0
	}
}
