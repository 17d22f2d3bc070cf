package lox

import (
	"strings"

	"github.com/hbollon/go-edlib"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// The costs of repairs: the likelier the slip, the lower. Each token between a
// repair and the failure adds one.
const (
	costHabit          = 0
	costLongString     = 5  // a string that runs past its line
	costKeyword        = 10 // a misspelt one
	costSemicolon      = 20 // at the end of a line
	costDoubled        = 20
	costString         = 25 // a string that takes the next one's quote
	costPunctuation    = 30
	costUnfinishedLine = 34
	costOperand        = 36
	costExtraMark      = 40
	costOperator       = 46
	costExtraWord      = 50
	costWrongToken     = 56
	costExtraKeyword   = 64
	costMidLine        = 70 // a statement that ends where its line does not
	costSecondSlip     = 60
	costSkip           = 1000
	// costLayout is added where a repair goes against the indentation.
	costLayout = 30
)

// proposeRepairs proposes every change of one token near the failure.
func (s *search) proposeRepairs() {
	s.proposeParentheses()
	last, layout := len(s.tokens)-1, 0
	margin := s.indentation(s.tokens[1].start)
	for i := 1; i <= last; i++ {
		if i > 2 && i < last-window {
			continue
		}
		previous, t := s.tokens[i-1], s.tokens[i]
		cost := min(last-i, window) + layout
		endsLine := i > 1 && (s.startsLine(previous, t) || t.kind == leftBrace && t.isInserted())
		if previous.kind == gap {
			continue
		}
		s.proposeInsertions(i, cost, endsLine)
		if endsLine && s.indentation(t.start) <= margin && t.kind != rightParen && t.kind != leftBrace {
			// A line like this is a new statement, so the slip is more likely above it.
			cost, layout = cost+costLayout-layout, costLayout
		}
		if !t.isInserted() && t.kind != endOfFile && t.kind != leftBrace && t.kind != rightBrace {
			s.proposeRemoval(i, cost)
			s.proposeReplacements(i, cost)
		}
		if t.kind == stringLiteral || t.kind == openString {
			s.proposeQuotes(t)
		}
	}
}

// proposeInsertions proposes what may be missing before the token at an index.
func (s *search) proposeInsertions(i, cost int, endsLine bool) {
	previous, t := s.tokens[i-1], s.tokens[i]
	at, atFailure := previous.end, t == s.found
	if i == 1 {
		at = t.start
		if s.unit.kind == bodyUnit && s.want == wantStatement {
			s.proposeGap(previous, costUnfinishedLine)
		}
	}
	insert := func(k kind, base int) {
		s.propose(base+cost, func(outcome) diag.Diagnostic { return s.lacks(k, i, at) }, insertion(at, k))
	}
	insert(hole, costOperand)
	if i == 1 {
		insert(leftParen, costPunctuation)
		insert(funWord, costPunctuation)
		return
	}
	before := s.tokens[i-2]
	insert(rightParen, costPunctuation)
	insert(comma, costPunctuation)
	if previous.kind == identifier && (t.kind != rightParen || infix[before.kind].precedence == 0) || s.want.kind == leftParen {
		insert(leftParen, costPunctuation)
	} else {
		insert(leftParen, costOperator) // where a group starts is anyone's guess
	}
	// A word that would be a statement by itself is more likely a stray one.
	loneWord := previous.kind.isOperand() && (i == 2 || before.kind == rightParen)
	switch {
	case endsLine || t.kind == rightBrace:
		insert(semicolon, costSemicolon)
		s.proposeGap(previous, costUnfinishedLine+cost)
	case t.kind == leftBrace || atFailure && s.want == wantStatement:
		s.proposeGap(previous, costWrongToken+cost)
	case s.tokens[1].kind == forWord, !loneWord && (t.kind.startsStatement() || t.kind == elseWord):
		insert(semicolon, costPunctuation)
	case !loneWord && !s.tokens[1].kind.startsStatement():
		insert(semicolon, costOperator-1)
	default:
		insert(semicolon, costMidLine)
	}
	if before.kind == varWord {
		insert(equal, costPunctuation)
	} else if !loneWord {
		insert(plus, costOperator)
	}
	if previous.kind == thisWord || previous.kind == superWord {
		insert(dot, costPunctuation)
	}
	s.proposeOpeningBrace(i, cost)
}

// proposeParentheses proposes a pair around a condition that has none.
func (s *search) proposeParentheses() {
	if s.want != wantIfStart && s.want != wantWhileStart && s.want != wantForStart {
		return
	}
	for i, t := range s.ahead {
		if i > 0 && (t.kind == leftBrace || t.kind.startsStatement() || s.startsLine(s.ahead[i-1], t)) {
			open, end := s.found.start, s.ahead[i-1].end
			s.propose(costPunctuation, func(outcome) diag.Diagnostic { return s.unparenthesized(open, end) },
				insertion(open, leftParen), insertion(end, rightParen))
			return
		}
	}
}

func (s *search) proposeGap(previous token, cost int) {
	s.propose(cost, func(result outcome) diag.Diagnostic { return s.unfinished(previous, result) }, insertion(previous.end, gap))
}

// proposeOpeningBrace pairs a stray `}` with a new `{` before the token at an index.
func (s *search) proposeOpeningBrace(i, cost int) {
	at := s.tokens[i-1].end
	for _, t := range s.ahead {
		if t.kind == strayBrace {
			s.propose(costPunctuation+cost, func(outcome) diag.Diagnostic { return s.lacks(leftBrace, i, at) },
				insertion(at, leftBrace), patch{span: t.span(), kind: rightBrace})
			return
		}
	}
}

func (s *search) proposeRemoval(i, cost int) {
	previous, t := s.tokens[i-1], s.tokens[i]
	switch {
	case t.kind == badCharacter || t.kind == strayBrace:
		cost = costPunctuation + 1
	case s.spelling(t) == s.spelling(previous) && t.kind != rightParen && t.kind != leftParen,
		t.kind == semicolon && i == 1,
		t.kind == comma && s.found.kind == rightParen && s.want.kind != semicolon && i == len(s.tokens)-2:
		cost += costDoubled
	case t.kind == elseWord:
		cost += costExtraMark
	case t.kind.isOperand():
		cost += costExtraWord + 2*min(t.span().Len()-1, 2) // a stray key makes a short word
	case t.kind.isKeyword():
		cost += costExtraKeyword
	default:
		cost += costExtraMark
	}
	if t.kind != openString {
		s.propose(cost, func(outcome) diag.Diagnostic { return s.extra(previous, t) }, patch{span: t.span(), kind: nothing})
	}
}

func (s *search) proposeReplacements(i, cost int) {
	t := s.tokens[i]
	replace := func(k kind, base int) {
		s.propose(base+cost, func(outcome) diag.Diagnostic { return s.mistaken(t, k) }, patch{span: t.span(), kind: k})
	}
	switch t.kind {
	case identifier:
		s.proposeKeywords(i, cost)
		if i == 1 {
			replace(funWord, costMidLine)
			replace(classWord, costMidLine)
		}
	case equal:
		if s.want == wantTarget && t == s.found {
			s.propose(costOperand+cost, func(outcome) diag.Diagnostic { return s.badTarget() }, patch{span: t.span(), kind: equalEqual})
		}
	case equalEqual:
		replace(equal, costWrongToken)
	case badCharacter:
		s.propose(costOperator+cost, func(outcome) diag.Diagnostic { return s.badCharacter(t) }, patch{span: t.span(), kind: plus})
		if replace(rightParen, costWrongToken); s.startsLine(t, scanCode(s.text, t.end)) {
			replace(semicolon, costWrongToken)
		}
	case comma, dot, semicolon, leftParen:
		for _, k := range []kind{semicolon, comma, rightParen} {
			replace(k, costWrongToken)
		}
	default:
		if t == s.found && s.want.kind == identifier && (t.kind.isKeyword() || t.kind.isOperand()) {
			s.propose(costExtraWord+cost, func(outcome) diag.Diagnostic { return s.notAName() }, patch{span: t.span(), kind: hole})
		}
	}
}

// proposeKeywords proposes the keywords that the word at an index is close to.
func (s *search) proposeKeywords(i, cost int) {
	t := s.tokens[i]
	word := strings.ToLower(s.spelling(t))
	if len(word) < 2 || len(word) > len("return")+1 {
		return
	}
	endsLine := s.startsLine(t, scanCode(s.text, t.end))
	for k := andWord; k <= whileWord; k++ {
		if k.isOperand() || edlib.OSADamerauLevenshteinDistance(word, k.text()) > 1 {
			continue
		}
		base := costKeyword
		if endsLine && k != elseWord {
			base += costLayout
		}
		s.propose(base+cost/window, func(outcome) diag.Diagnostic { return s.misspelt(t, k) }, patch{span: t.span(), kind: k})
	}
}

// proposeQuotes proposes places for the closing quote of a string, if it may have taken another's.
func (s *search) proposeQuotes(t token) {
	cost, line := costLongString, source.Span{Start: t.start, End: s.lineSpan(t.start).End}
	if t.kind == stringLiteral && t.end <= line.End {
		if cost = costString; line.Len() > longestHabit || strings.Count(s.File.Slice(line), `"`)%2 == 0 {
			return
		}
	}
	content := s.text[t.start:min(t.end, t.start+longestHabit)]
	for lines, at := 0, 0; lines < 4 && at < len(content); lines++ {
		end := source.LineEnd(content, at)
		code, _, _ := strings.Cut(content[at:end], " //")
		// The longest string is the likeliest, but not one that takes in a comment.
		s.proposeCuts(t, at, at+len(strings.TrimRight(code, " \t")), cost+min(lines, 1)*2*costSecondSlip)
		s.proposeCuts(t, at+len(code)+1, end, cost+min(lines, 1)*2*costSecondSlip)
		at = end + 1
	}
}

// proposeCuts proposes to end a string at the likely places between two offsets in it.
func (s *search) proposeCuts(t token, from, to, cost int) {
	for cut, count := to, 0; cut >= max(from, 1) && count < 2*window; cut-- {
		span := source.Span{Start: t.start, End: t.start + int32(cut)}
		if cut < to && !strings.ContainsRune(";), ", rune(s.text[span.End])) || span.End >= t.end && t.kind == stringLiteral {
			continue
		}
		count++
		closed := patch{span: span, kind: stringLiteral}
		explain := func(result outcome) diag.Diagnostic { return s.unterminated(span, result.supplied) }
		s.propose(cost, explain, closed).anchor = span.End - 1
		if cut == to {
			s.propose(cost+costUnfinishedLine, explain, closed, insertion(span.End, gap)).anchor = span.End - 1
		}
	}
}
