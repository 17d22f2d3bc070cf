package lox

import (
	"strings"

	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// The costs of repairs: the likelier the mistake, the lower. Each token between a
// repair and the failure adds one.
const (
	costLongString     = 5  // a string that runs past its line
	costKeyword        = 10 // a misspelt one
	costSemicolon      = 20 // at the end of a line
	costDoubled        = 20
	costOddOneOut      = 22 // a token that its spacing or its spelling gives away
	costString         = 25 // a string that takes the next one's quote
	costPunctuation    = 30
	costUnfinishedLine = 34
	costOperand        = 36
	costExtraMark      = 38
	costOperator       = 46
	costExtraWord      = 50
	costWrongToken     = 56
	costExtraKeyword   = 64
	costMidLine        = 70 // a statement that ends where its line does not

	costSecondMistake = 60
	// costLayout is added where a repair goes against the indentation.
	costLayout = 30
)

// proposeTokenEdits proposes each likely change of one token near the failure, or at the statement's start.
func (s *search) proposeTokenEdits() {
	s.proposeParentheses()
	s.proposeRowBrackets()
	last, layoutCost := len(s.tokens)-1, 0
	indentation := s.Indentation(s.tokens[1].start)
	for i := 1; i <= last; i++ {
		if i > 2 && i < last-lookBack {
			continue
		}
		t, distance := s.tokens[i], min(last-i, lookBack)
		followsLine := i > 1 && (s.startsLine(s.tokens[i-1], t) || t.isBrace() && t.isInserted())
		s.proposeInsertions(i, distance+layoutCost)
		s.proposeEnding(i, distance+layoutCost, followsLine)
		if followsLine && s.Indentation(t.start) <= indentation && t.kind != rightParen && t.kind != leftBrace {
			// A line like this is a new statement, so the mistake is more likely above it.
			layoutCost = costLayout
		}
		switch {
		case t.kind == openString || t.kind == stringTail:
			s.proposeQuotes(i)
		case t.isInserted() || t.kind == endOfFile || t.kind.isStringPart():
		case t.isBrace() && (t.kind == leftBrace || s.nesting > 0): // it has a partner
		default:
			s.proposeRemoval(i, distance+layoutCost)
			s.proposeReplacements(i, distance+layoutCost)
		}
	}
}

// insert proposes a token before the one at an index.
func (s *search) insert(i int, text string, cost int) {
	at := s.tokens[i-1].end
	opens := text == "[" || text == "(" && !s.startsLine(s.tokens[i-1], s.tokens[i])
	if i == 1 || opens && s.tokens[i-1].kind != identifier {
		at = s.tokens[i].start
	}
	s.propose(i, cost, source.Insert(at, text))
}

// proposeInsertions proposes what may be missing before the token at an index, other than the statement's end.
func (s *search) proposeInsertions(i, cost int) {
	s.insert(i, repair.Unknown, costOperand+cost)
	if i == 1 {
		s.insert(i, "(", costOperator+cost)
		s.insert(i, "fun", costPunctuation+cost)
		return
	}
	before, previous, t := s.tokens[i-2], s.tokens[i-1], s.tokens[i]
	s.insert(i, ")", costPunctuation+cost)
	s.insert(i, ",", costPunctuation+cost)
	s.proposeExtensionMarks(i, cost)
	if previous.kind == identifier && (t.kind != rightParen || !before.kind.isOperator()) || s.want.kind == leftParen {
		s.insert(i, "(", costPunctuation+cost)
	} else {
		s.insert(i, "(", costOperator+cost) // where a group starts is anyone's guess
	}
	switch {
	case before.kind == varWord || before.kind == constWord:
		s.insert(i, "=", costPunctuation+cost)
	case previous.kind == thisWord || previous.kind == superWord || previous.kind == rightParen && previous.end == t.start:
		s.insert(i, ".", costPunctuation+cost)
	case !s.isLoneWord(i - 1):
		s.insert(i, "+", costOperator+cost)
	}
}

// isLoneWord reports whether the token at an index would be a statement by itself, which a stray word is more likely than.
func (s *search) isLoneWord(i int) bool {
	return s.tokens[i].kind.isOperand() && (i == 1 || s.tokens[i-1].kind == rightParen)
}

// proposeEnding proposes that the statement, or its head, ends before the token at an index.
func (s *search) proposeEnding(i, cost int, followsLine bool) {
	t, first := s.tokens[i], s.tokens[1]
	finish := func(cost int) { s.propose(i, cost).finishes = true }
	switch {
	case i == 1:
		if s.start.rule == branchRule && s.want == wantStatement {
			finish(costUnfinishedLine)
		}
	case followsLine || t.kind == rightBrace:
		s.insert(i, ";", costSemicolon+cost)
		finish(costUnfinishedLine + cost)
	case t.kind == leftBrace || t == s.found && s.want == wantStatement:
		finish(costWrongToken + cost)
	case first.kind == forWord, !s.isLoneWord(i-1) && (t.kind.startsStatement() || t.kind == elseWord):
		s.insert(i, ";", costPunctuation+cost)
	case !s.isLoneWord(i-1) && !first.kind.startsStatement():
		s.insert(i, ";", costOperator-1+cost)
	default:
		s.insert(i, ";", costMidLine+cost)
	}
}

// proposeParentheses proposes a pair around a condition that has none.
func (s *search) proposeParentheses() {
	if s.want != wantIfStart && s.want != wantWhileStart && s.want != wantForStart && s.want != wantSwitchStart {
		return
	}
	last := s.found
	for range horizon {
		t := s.scanCode(last.end)
		if t.kind == leftBrace || t.kind.startsStatement() || s.startsLine(last, t) {
			s.propose(len(s.tokens)-1, costPunctuation, source.Insert(s.found.start, "("), source.Insert(last.end, ")"))
			return
		}
		last = t
	}
}

func (s *search) proposeRemoval(i, cost int) {
	previous, t := s.tokens[i-1], s.tokens[i]
	switch {
	case t.kind == badCharacter || t.kind == rightBrace:
		cost = costPunctuation + 1
	case s.spelling(t) == s.spelling(previous) && t.kind != rightParen && t.kind != leftParen,
		t.kind == semicolon && i == 1,
		t.kind == comma && s.found.kind == rightParen && s.want.kind != semicolon && i == len(s.tokens)-2:
		cost += costDoubled
	case t.kind == leftParen && strings.HasPrefix(s.text[t.end:], " "), t.kind == rightParen && previous.end < t.start:
		cost += costOddOneOut // a parenthesis seldom has a space on its inner side
	case t.kind == identifier && i == 1 && s.start.rule == methodRule && s.scanCode(t.end).kind == identifier:
		cost += costPunctuation // other languages put many words before a method's name
	case t.kind == identifier && t.span().Len() == 1 && (i == 1 || !s.isLoneWord(i-1)) && !s.isUsedNear(t.span()):
		cost += costPunctuation + 2 // a letter that names nothing
	case t.kind.isOperand():
		cost += costExtraWord + 2*min(t.span().Len()-1, 2) // a stray key makes a short word
	case t.kind.isKeyword() && t.kind != elseWord, t.kind == less && s.tokens[1].kind == classWord:
		cost += costExtraKeyword
	default:
		cost += costExtraMark
	}
	s.propose(i, cost, edit{Span: t.span()})
}

func (s *search) proposeReplacements(i, cost int) {
	t := s.tokens[i]
	replace := func(base int, texts ...string) {
		for _, text := range texts {
			if text != s.spelling(t) {
				s.propose(i, base+cost, edit{Span: t.span(), Text: text})
			}
		}
	}
	switch {
	case t.kind == identifier:
		s.proposeKeywords(i, cost)
		s.proposeSplits(i, cost)
		if i == 1 && t.span().Len() > 1 && s.scanCode(t.end).kind == identifier && !s.endsLine(t) {
			replace(costOperator-2, "var", "fun", "class") // as in `Point p = q;`
		}
	case t.kind == equal && t == s.found && s.want == wantTarget:
		replace(costOperand, "==")
	case t.kind == equalEqual:
		replace(costWrongToken, "=")
	case t.kind == badCharacter:
		replace(costOperator, "+")
		replace(costWrongToken, ")", ";")
	case t.kind == comma || t.kind == dot || t.kind == semicolon || t.kind == leftParen:
		replace(costWrongToken, ";", ",", ")")
	case t.kind == stringLiteral:
		s.proposeQuotes(i)
	case t == s.found && s.want.kind == identifier && (t.kind.isKeyword() || t.kind.isOperand()):
		replace(costExtraWord, repair.Unknown)
	}
}

// proposeKeywords proposes those that the word at an index may be a misspelling of.
func (s *search) proposeKeywords(i, cost int) {
	t := s.tokens[i]
	for k := andWord; k <= switchWord; k++ {
		if k.isOperand() || k.isExtensionKeyword() && !s.allows(k) || !repair.Resembles(s.spelling(t), k.text()) {
			continue
		}
		base := costKeyword
		if k != elseWord && s.endsLine(t) {
			base += costLayout // it may as well be a line that is half typed
		}
		s.propose(i, base+cost/lookBack, edit{Span: t.span(), Text: k.text()})
	}
}

// proposeSplits proposes a `(` inside the name at an index, if its line lacks one,
// and the code around it uses one of its parts and not the whole.
func (s *search) proposeSplits(i, cost int) {
	t := s.tokens[i]
	line := s.text[t.end:min(s.LineSpan(t.end).End, t.end+longestHead)]
	if strings.Count(line, ")") <= strings.Count(line, "(") || s.isUsedNear(t.span()) {
		return
	}
	for _, edits := range repair.Splits(s.Tree.File, t.span()) {
		head, tail := edits[0], edits[2]
		if wordKind(head.Text) != identifier || head.Text == "init" || s.isUsedNear(head.Span) {
			s.propose(i, costOddOneOut+cost, edits...)
		} else if s.want.kind == leftParen && s.isUsedNear(tail.Span) {
			s.propose(i, costOddOneOut+margin+cost, edits...) // a parameter, which the body uses
		}
	}
}

func (s *search) isUsedNear(word source.Span) bool {
	return repair.IsUsedNear(s.Tree.File, word, s.budget)
}
