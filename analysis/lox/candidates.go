package lox

import (
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"lectern/analysis/diag"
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
func (s *search) insert(i int, k kind, cost int) {
	at := s.tokens[i-1].end
	if i == 1 || k == leftBracket && s.tokens[i-1].kind != identifier || k == leftParen && s.tokens[i-1].kind != identifier && !s.startsLine(s.tokens[i-1], s.tokens[i]) {
		at = s.tokens[i].start
	}
	s.propose(i, cost, func(c *candidate) diag.Diagnostic { return s.lacks(i, c.edits[0]) }, repair.Insert(at, k))
}

// proposeInsertions proposes what may be missing before the token at an index, other than the statement's end.
func (s *search) proposeInsertions(i, cost int) {
	s.insert(i, placeholder, costOperand+cost)
	if i == 1 {
		s.insert(i, leftParen, costOperator+cost)
		s.insert(i, funWord, costPunctuation+cost)
		return
	}
	before, previous, t := s.tokens[i-2], s.tokens[i-1], s.tokens[i]
	s.insert(i, rightParen, costPunctuation+cost)
	s.insert(i, comma, costPunctuation+cost)
	s.proposeExtensionMarks(i, cost)
	if previous.kind == identifier && (t.kind != rightParen || !before.kind.isOperator()) || s.want.kind == leftParen {
		s.insert(i, leftParen, costPunctuation+cost)
	} else {
		s.insert(i, leftParen, costOperator+cost) // where a group starts is anyone's guess
	}
	switch {
	case before.kind == varWord || before.kind == constWord:
		s.insert(i, equal, costPunctuation+cost)
	case previous.kind == thisWord || previous.kind == superWord || previous.kind == rightParen && previous.end == t.start:
		s.insert(i, dot, costPunctuation+cost)
	case !s.isLoneWord(i - 1):
		s.insert(i, plus, costOperator+cost)
	}
}

// isLoneWord reports whether the token at an index would be a statement by itself, which a stray word is more likely than.
func (s *search) isLoneWord(i int) bool {
	return s.tokens[i].kind.isOperand() && (i == 1 || s.tokens[i-1].kind == rightParen)
}

// proposeEnding proposes that the statement, or its head, ends before the token at an index.
func (s *search) proposeEnding(i, cost int, followsLine bool) {
	t, first := s.tokens[i], s.tokens[1]
	finish := func(cost int) { s.propose(i, cost, s.unfinished).finishes = true }
	switch {
	case i == 1:
		if s.start.rule == branchRule && s.want == wantStatement {
			finish(costUnfinishedLine)
		}
	case followsLine || t.kind == rightBrace:
		s.insert(i, semicolon, costSemicolon+cost)
		finish(costUnfinishedLine + cost)
	case t.kind == leftBrace || t == s.found && s.want == wantStatement:
		finish(costWrongToken + cost)
	case first.kind == forWord, !s.isLoneWord(i-1) && (t.kind.startsStatement() || t.kind == elseWord):
		s.insert(i, semicolon, costPunctuation+cost)
	case !s.isLoneWord(i-1) && !first.kind.startsStatement():
		s.insert(i, semicolon, costOperator-1+cost)
	default:
		s.insert(i, semicolon, costMidLine+cost)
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
			s.propose(len(s.tokens)-1, costPunctuation, s.unparenthesized, repair.Insert(s.found.start, leftParen), repair.Insert(last.end, rightParen))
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
	case t.kind == identifier && t.span().Len() == 1 && (i == 1 || !s.isLoneWord(i-1)) && !s.isUsedNear(t, s.spelling(t)):
		cost += costPunctuation + 2 // a letter that names nothing
	case t.kind.isOperand():
		cost += costExtraWord + 2*min(t.span().Len()-1, 2) // a stray key makes a short word
	case t.kind.isKeyword() && t.kind != elseWord, t.kind == less && s.tokens[1].kind == classWord:
		cost += costExtraKeyword
	case t.kind == equal && previous.kind.isOperator():
		cost += costExtraMark + margin // without it, the statement may well do nothing
	default:
		cost += costExtraMark
	}
	s.propose(i, cost, func(*candidate) diag.Diagnostic { return s.extra(i) }, repair.Remove[kind](t.span()))
}

func (s *search) proposeReplacements(i, cost int) {
	t := s.tokens[i]
	replace := func(k kind, base int, explain func(*candidate) diag.Diagnostic) {
		s.propose(i, base+cost, explain, repair.Replace(t.span(), k))
	}
	switch t.kind {
	case identifier:
		s.proposeKeywords(i, cost)
		s.proposeSplits(i, cost)
		if i == 1 && t.span().Len() > 1 && s.scanCode(t.end).kind == identifier && !s.endsLine(t) {
			// In `Point p = q;` the first word takes the place of a keyword.
			for _, k := range []kind{varWord, funWord, classWord} {
				replace(k, costOperator-2, s.misspelt)
			}
		}
	case equal:
		if s.want == wantTarget && t == s.found {
			replace(equalEqual, costOperand, s.notAssignable)
		}
	case equalEqual:
		replace(equal, costWrongToken, s.mistaken)
	case badCharacter:
		replace(plus, costOperator, func(*candidate) diag.Diagnostic { return s.meaningless(t) })
		replace(rightParen, costWrongToken, s.mistaken)
		if s.endsLine(t) {
			replace(semicolon, costWrongToken, s.mistaken)
		}
	case comma, dot, semicolon, leftParen:
		for _, k := range []kind{semicolon, comma, rightParen} {
			replace(k, costWrongToken, s.mistaken)
		}
	case stringLiteral:
		s.proposeQuotes(i)
	default:
		if t == s.found && s.want.kind == identifier && (t.kind.isKeyword() || t.kind.isOperand()) {
			replace(placeholder, costExtraWord, func(*candidate) diag.Diagnostic { return s.unexpected(s.failure) })
		}
	}
}

// proposeKeywords proposes the keywords that the word at an index is one keystroke from, or differs from in case.
func (s *search) proposeKeywords(i, cost int) {
	t := s.tokens[i]
	word := s.spelling(t)
	if len(word) < 2 || len(word) > len("continue")+1 {
		return
	}
	for k := andWord; k <= switchWord; k++ {
		if k.isOperand() || k.isExtensionKeyword() && !s.allows(k) || !strings.EqualFold(word, k.text()) && edlib.OSADamerauLevenshteinDistance(word, k.text()) > 1 {
			continue
		}
		base := costKeyword
		if k != elseWord && s.endsLine(t) {
			base += costLayout
		}
		s.propose(i, base+cost/lookBack, s.misspelt, repair.Replace(t.span(), k))
	}
}

// proposeSplits proposes a `(` inside the name at an index, as in `fibn - 1)`, if
// the code around it uses one of its parts and not the whole.
func (s *search) proposeSplits(i, cost int) {
	const longestName = 64
	t := s.tokens[i]
	word, line := s.spelling(t), s.text[t.end:source.LineEnd(s.text[:min(len(s.text), int(t.end)+longestHead)], int(t.end))]
	if len(word) > longestName || strings.Count(line, ")") <= strings.Count(line, "(") || s.isUsedNear(t, word) {
		return
	}
	for length := len(word) - 1; length > 0; length-- {
		head, tail := word[:length], scan(word[length:], 0)
		base := costOddOneOut
		switch {
		case int(tail.end) < len(word)-length:
			continue
		case wordKind(head) != identifier || head == "init" || s.isUsedNear(t, head):
		case s.want.kind == leftParen && s.isUsedNear(t, word[length:]):
			base += margin // a parameter, which the body uses
		default:
			continue
		}
		cut := t.start + int32(length)
		s.propose(i, base+cost, func(c *candidate) diag.Diagnostic { return s.joined(t, c.edits[1]) },
			repair.Replace(source.Span{Start: t.start, End: cut}, wordKind(head)),
			repair.Insert(cut, leftParen),
			repair.Replace(source.Span{Start: cut, End: t.end}, tail.kind))
	}
}

// isUsedNear reports whether the text near a token, other than the token, has some text as a whole word.
func (s *search) isUsedNear(t token, word string) bool {
	const reach = 4096
	from := max(int(t.start)-reach, 0)
	text := s.text[:min(int(t.end)+reach, len(s.text))]
	s.budget.Spend((len(text) - from) / 32) // a search for bytes is that much quicker than a parse
	for {
		offset := strings.Index(text[from:], word)
		if offset < 0 {
			return false
		}
		start := from + offset
		from = start + len(word)
		startsWord := start == 0 || !source.IsWordByte(text[start-1])
		endsWord := from == len(text) || !source.IsWordByte(text[from])
		if start != int(t.start) && startsWord && endsWord {
			return true
		}
	}
}

// proposeQuotes proposes places for the closing quote of the string at an index,
// if it has none or may have taken the opening quote of the next string.
func (s *search) proposeQuotes(i int) {
	const longestString, mostLines = 4096, 4
	t := s.tokens[i]
	cost, line := costLongString, source.Span{Start: t.start, End: s.LineSpan(t.start).End}
	if t.kind == stringTail && t.end <= line.End {
		return
	}
	if t.kind == stringLiteral && t.end <= line.End {
		if line.Len() > longestString || strings.Count(s.text[line.Start:line.End], `"`)%2 == 0 {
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
	t, closed, followers := s.tokens[i], stringLiteral, ";), "
	if s.text[t.start] == '}' {
		closed = stringTail
	}
	if s.allows(rightBracket) || s.allows(colon) {
		followers += "]:"
	}
	for length, count := longest, 0; length >= max(shortest, 1) && count < horizon; length-- {
		span := source.Span{Start: t.start, End: t.start + int32(length)}
		if length < longest && !strings.ContainsRune(followers, rune(s.text[span.End])) || span.End >= t.end && t.kind != openString {
			continue
		}
		count++
		s.propose(i, cost+codeLikeness(s.text[span.Start:span.End]), s.unterminated, repair.Replace(span, closed))
		if length == longest {
			s.propose(i, cost+costUnfinishedLine, s.unterminated, repair.Replace(span, closed)).finishes = true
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
