package lox

import (
	"slices"
	"strings"

	"lectern/analysis/foreign"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// commonMistakes holds what goes wrong with one token. The likelier the mistake, the
// lower its cost. In is the last statement keyword passed, or "expression", or "method".
var commonMistakes = []repair.Mistake{
	// The statement has no end.
	{Meant: ";", Before: "LINE|}", Cost: 20},
	{Meant: ";", In: "for", Cost: 30},
	{Meant: ";", After: "START|) OPERAND", Cost: 70}, // one word is seldom a statement
	{Meant: ";", Before: "KEYWORD", Cost: 30},
	{Meant: ";", In: "expression", Cost: 45},
	{Meant: ";", Cost: 70},
	{Meant: cutMark, Before: "LINE|}", Cost: costUnfinishedLine},
	{Meant: cutMark, After: "else", Before: "LINE|}|var|fun|class", Cost: costUnfinishedLine},
	{Meant: cutMark, Before: "{|var|fun|class", Cost: 56},

	// A token is missing.
	{Meant: ")|,", Cost: 30},
	{Meant: "(", After: "+|-|*|/|<|>|== NAME", Before: ")", Cost: 46},
	{Meant: "(", After: "NAME|if|while|for|switch|fun", Cost: 30},
	{Meant: "(", After: "ANY", Cost: 46}, // where a group starts is anyone's guess
	{Meant: "=", After: "var|const NAME", Cost: 30},
	{Meant: ".", After: "this|super", Cost: 30},
	{Meant: "fun", After: "START", Cost: 30, Message: "a function's declaration must start with `fun`"},
	{Meant: repair.Unknown, After: "ANY", Cost: 36},
	{Meant: "+", After: "START|) OPERAND", Cost: 70, Message: noOperatorHere},
	{Meant: "+", Cost: 46, Message: noOperatorHere},

	// A token is extra.
	{Written: "INVALID", Cost: 31, Code: codeUnexpectedCharacter, Message: meansNothing},
	{Written: "}", Cost: 31, Code: codeUnmatchedBrace},
	{Written: "REPEATED", Cost: 20, Message: "%s is written twice"},
	{Written: ";", After: "}", Cost: 20, Message: "no `;` follows a `}` in Lox"},
	{Written: ";", After: "START", Cost: 20},
	{Written: ",", Before: ")", Cost: 20, Message: "a list cannot end with `,` in Lox"},
	{Written: "LOOSE", Cost: 22},
	{Written: "NAME", In: "method", After: "START", Before: "NAME", Cost: 30}, // as in `override m()`
	{Written: "LETTER", After: "START NAME", Cost: 50},                        // as in `Point p;`
	{Written: "LETTER", Cost: 32},
	{Written: "OPERAND", After: "START", Cost: 47},
	{Written: "OPERAND", Cost: 50},
	{Written: "else", Cost: 38, Message: "this `else` does not follow an `if`"},
	{Written: "KEYWORD", Cost: 64},
	{Written: "<", In: "class", Cost: 64},
	{Written: "ANY", Cost: 38},

	// A token is the wrong one.
	{Written: "NAME", After: "START", Before: "NAME", Meant: "var|fun|class", Cost: 44}, // as in `Point p = q;`
	{Written: "=", Meant: "==", Cost: 36},
	{Written: "==", Meant: "=", Cost: 56},
	{Written: "INVALID", Meant: "+", Cost: 46, Code: codeUnexpectedCharacter, Message: meansNothing},
	{Written: "INVALID|,|.|;|(", Meant: ";|,|)", Cost: 56},
	{Written: "KEYWORD|OPERAND", After: "var|const|fun|class|.|(|,", Meant: repair.Unknown, Cost: 50},
}

const (
	noOperatorHere = "an operator is missing here, such as `+`"
	meansNothing   = "%s means nothing in Lox"

	costLongString     = 5  // a string that runs past its line
	costStolenQuote    = 25 // a string that takes the quote of the next on its line
	costUnfinishedLine = 34
	costLayout         = 30 // is added where a repair goes against the layout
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
		for use := range foreignSyntax.At(s.File, s.tokens[i].start, s.Tokens[i].In) {
			if s.fits(i, use) {
				cost := s.foreignCost(i, use)
				s.proposeAssuming(i, cost, use)
				s.ProposeForeign(i, cost, use)
			}
		}
	}
}

// fits reports whether a row can apply at the token of an index.
func (s *search) fits(i int, use foreign.Use) bool {
	t, next := s.tokens[i], s.Tokens[i+1]
	switch {
	case s.enabled.Has(extensionFor(use.Row)):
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
	default:
		return 0
	}
}

// proposeTokenEdits proposes each likely change of one token near the failure, or at
// the statement's start. Each token between a change and the failure adds 1 to its cost.
func (s *search) proposeTokenEdits() {
	s.budget.Spend(proposalCost)
	s.proposeParentheses()
	s.proposeRowBrackets()
	layoutCost := 0
	for i := 1; i <= s.last; i++ {
		t, cost := s.tokens[i], min(s.last-i, lookBack)+layoutCost
		if i > 2 && i < s.last-lookBack {
			continue
		}
		s.ProposeMistakes(commonMistakes, i, cost)
		if s.enabled != 0 {
			s.ProposeMistakes(extensionMistakes, i, cost)
		}
		if i > 1 && s.Tokens[i].StartsLine && s.Tokens[i].Indentation <= s.Tokens[1].Indentation && t.kind != rightParen && t.kind != leftBrace {
			layoutCost = costLayout // such a line is a new statement, so the mistake is more likely above it
		}
		switch {
		case t.kind == stringLiteral || t.kind == openString || t.kind == stringTail:
			s.proposeQuotes(i)
		case t.kind != identifier || s.Tokens[i].IsSettled:
		case s.Tokens[i+1].StartsLine && i > 1:
			s.ProposeKeywords(i, costLayout) // it may as well be a line that is half typed
		default:
			s.ProposeKeywords(i, 0)
			s.ProposeSplits(i, cost)
		}
	}
}

// proposeParentheses proposes a pair around a condition that has none.
func (s *search) proposeParentheses() {
	if s.want.kind != leftParen || !s.failure.previous.kind.isKeyword() {
		return
	}
	last := s.found
	for range horizon {
		t := s.scanCode(last.end)
		if t.kind == leftBrace || t.kind.startsStatement() || s.startsLine(last, t) {
			s.Propose(s.last, 30, source.Insert(s.found.start, "("), source.Insert(last.end, ")"))
			return
		}
		last = t
	}
}

// proposeQuotes proposes places for the closing quote of the string at an index,
// if it has none or may have taken the opening quote of the next string.
func (s *search) proposeQuotes(i int) {
	const longestString, mostLines = 1024, 4
	t, cost := s.tokens[i], costLongString
	text := s.text[t.start:min(t.end, t.start+longestString)]
	if t.kind != openString && !s.spansLines(t.span()) {
		line := s.text[t.start:min(s.LineSpan(t.start).End, t.start+longestString)]
		if t.kind == stringTail || strings.Count(line, `"`)%2 == 0 {
			return
		}
		cost, text = costStolenQuote, text[:len(text)-1]
	}
	if slices.ContainsFunc(s.tokens[1:i], func(t token) bool { return t.kind == stringLiteral && s.spansLines(t.span()) }) {
		cost += costLayout // that earlier string is the likelier one to lack its quote
	}
	for lines, at := 0, 0; lines < mostLines && at < len(text); lines++ {
		end := source.LineEnd(text, at)
		code, _, _ := strings.Cut(text[at:end], " //")
		lineCost, longest := cost+min(lines, 1)*2*costSecondMistake, at+len(strings.TrimRight(code, " \t"))
		// The longest string is the likeliest. It may end before a mark, or be all that is typed so far.
		for length := end; length >= max(at, 1); length-- {
			closed := edit{Span: source.Span{Start: t.start, End: t.start + int32(length)}, Text: text[:1] + `"`}
			if length == longest || length < len(text) && strings.IndexByte(";), ]:", text[length]) >= 0 {
				s.Propose(i, lineCost+codeLikeness(text[:length]), closed)
			}
			if length == longest {
				s.Propose(i, lineCost+costUnfinishedLine, closed, source.Insert(closed.Span.End, cutMark))
			}
		}
		at = end + 1
	}
}

// codeLikeness is a small cost for a string that seems to have taken in some code or a comment, as in `"a).b(` or `"a + b`.
func codeLikeness(text string) (cost int) {
	opening, closing := strings.Index(text, "("), strings.Index(text, ")")
	if strings.Count(text, "(") != strings.Count(text, ")") || strings.Count(text, "[") < strings.Count(text, "]") || closing < opening {
		cost++
	}
	return cost + min(strings.Count(text, " + "), 1) + min(strings.Count(text, ";"), 1) + rivalGap*min(strings.Count(text, " //"), 1)
}
