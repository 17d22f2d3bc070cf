package lox

import (
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A scanner reads a text with some extensions on. It takes each token from the
// plain [scan], and looks again at those that an extension can change.
//
// A string with expressions in it is several tokens, as in the book's challenge:
//
//	"a ${x} b ${y} c"   is   "a ${   x   } b ${   y   } c"
//
// The `}` of each `${` is looked for as soon as the `${` is read, and noted. So the
// scanner needs no stack of open strings, and can still go back to any token.
type scanner struct {
	text    string
	enabled lang.ExtensionSet

	// closerOf holds the offset of the `}` for the offset after each `${`, or noCloser.
	closerOf map[int32]int32
	// resumesString holds the offsets of those `}`s.
	resumesString map[int32]bool
	// openStrings counts the searches for a `}` that are in progress.
	openStrings int
}

const noCloser = -1

// scan returns the first token at or after an offset.
func (s *scanner) scan(offset int32) token {
	t := scan(s.text, offset)
	if s.enabled != 0 {
		t = s.extended(t)
	}
	return t
}

// scanCode is scan without comments.
func (s *scanner) scanCode(offset int32) token {
	t := s.scan(offset)
	for t.kind == comment {
		t = s.scan(t.end)
	}
	return t
}

// extended returns the token that starts where a plain one does.
func (s *scanner) extended(t token) token {
	switch t.kind {
	case identifier:
		if k := extensionWordKind(s.text[t.start:t.end]); s.allows(k) {
			t.kind = k
		}
	case badCharacter:
		if k := extensionMarks[s.text[t.start]]; s.allows(k) {
			t.kind = k
			return s.withEqual(t)
		}
	case slash:
		if s.enabled.Has(blockCommentsExtension) && strings.HasPrefix(s.text[t.end:], "*") {
			return s.blockComment(t.start)
		}
		return s.withEqual(t)
	case plus, minus:
		if s.enabled.Has(compoundExtension) && s.isStep(t) {
			return token{kind: steps[t.kind], start: t.start, end: t.end + 1}
		}
		return s.withEqual(t)
	case star:
		return s.withEqual(t)
	case stringLiteral, openString:
		if s.enabled.Has(escapesExtension | interpolationExtension) {
			return s.stringPart(t.start, stringLiteral, stringHead)
		}
	case rightBrace:
		if s.resumesString[t.start] {
			return s.stringPart(t.start, stringTail, stringMiddle)
		}
	default:
	}
	return t
}

// allows reports whether a kind is that of an extension that is on.
func (s *scanner) allows(k kind) bool { return s.enabled.Has(extensionOf[k]) }

var extensionOf = [kindCount]lang.ExtensionSet{
	leftBracket: listsExtension, rightBracket: listsExtension,
	question: ternaryExtension, colon: ternaryExtension | switchExtension, percent: moduloExtension,
	breakWord: breakExtension, continueWord: continueExtension, constWord: constExtension,
	switchWord: switchExtension, caseWord: switchExtension, defaultWord: switchExtension,
}

var extensionMarks = [256]kind{'[': leftBracket, ']': rightBracket, '?': question, ':': colon, '%': percent}

func extensionWordKind(word string) kind {
	for k := breakWord; k <= switchWord; k++ {
		if word == k.text() {
			return k
		}
	}
	return identifier
}

var (
	compoundOf = [kindCount]kind{plus: plusEqual, minus: minusEqual, star: starEqual, slash: slashEqual, percent: percentEqual}
	steps      = [kindCount]kind{plus: plusPlus, minus: minusMinus}
)

// withEqual joins an operator and an `=` right after it.
func (s *scanner) withEqual(t token) token {
	if s.enabled.Has(compoundExtension) && compoundOf[t.kind] != endOfFile && strings.HasPrefix(s.text[t.end:], "=") {
		t.kind, t.end = compoundOf[t.kind], t.end+1
	}
	return t
}

// isStep reports whether a `+` or a `-` begins `++` or `--`. In `--1` and `a--b` an
// operand follows, so those keep their plain meaning.
func (s *scanner) isStep(t token) bool {
	if !strings.HasPrefix(s.text[t.end:], t.kind.text()) {
		return false
	}
	after := scanCode(s.text, t.end+1)
	for s.enabled.Has(blockCommentsExtension) && strings.HasPrefix(s.text[after.start:], "/*") {
		after = scanCode(s.text, s.blockComment(after.start).end)
	}
	return t.kind == plus || !after.kind.startsExpression() && after.kind != funWord && s.text[after.start:after.end] != "["
}

// stringPart reads from a `"` or a `}` up to the closing `"`, which gives a token of
// the first kind, or up to a `${`, which gives one of the second. A `${` that is
// never closed is left in the token, for the parser to report.
func (s *scanner) stringPart(start int32, last, more kind) token {
	for i := start + 1; int(i) < len(s.text); i++ {
		switch rest := s.text[i:]; {
		case rest[0] == '"':
			return token{kind: last, start: start, end: i + 1}
		case rest[0] == '\\' && s.enabled.Has(escapesExtension):
			i++
		case !s.enabled.Has(interpolationExtension) || !strings.HasPrefix(rest, "${"):
		case s.closer(i+2) != noCloser:
			return token{kind: more, start: start, end: i + 2}
		case s.openStrings > 0:
			return token{kind: openString, start: start, end: i} // the searches around it fail too, which keeps the time linear
		}
	}
	return token{kind: openString, start: start, end: int32(len(s.text))}
}

// wholeString returns the string at an offset as one token, with the expressions in it.
func (s *scanner) wholeString(offset int32) token {
	t := s.scan(offset)
	for t.kind == stringHead || t.kind == stringMiddle {
		t = s.scan(s.closerOf[t.end])
	}
	if t.kind == stringTail {
		t.kind = stringLiteral
	}
	t.start = offset
	return t
}

// closer returns the offset of the `}` that ends the expression at an offset.
func (s *scanner) closer(expression int32) int32 {
	if s.closerOf == nil {
		s.closerOf, s.resumesString = map[int32]int32{}, map[int32]bool{}
	}
	at, known := s.closerOf[expression]
	if !known {
		at = s.findCloser(expression)
		s.closerOf[expression], s.resumesString[at] = at, true
	}
	return at
}

// findCloser gives up at anything that no expression can hold, so that a `${` that
// is half typed does not take the `}` of a block below it.
func (s *scanner) findCloser(expression int32) int32 {
	s.openStrings++
	defer func() { s.openStrings-- }()
	braces, previous := 0, token{start: expression, end: expression}
	for t := s.scanCode(expression); s.openStrings <= syntax.MaxNesting; previous, t = t, s.scanCode(t.end) {
		switch {
		case t.kind == leftBrace:
			braces++
		case t.kind == rightBrace && braces > 0:
			braces--
		case t.kind == rightBrace && !s.looksLikeBlockEnd(expression, previous, t):
			return t.start
		case t.kind == rightBrace, t.kind == endOfFile, t.kind == openString, t.kind == semicolon && braces == 0:
			return noCloser
		case previous.kind.isOperand() && t.kind.isOperand() && (s.spansLines(previous.span()) || s.spansLines(t.span())):
			return noCloser // in `"${a"`, the last quote ends the string, and starts none
		}
	}
	return noCloser
}

// looksLikeBlockEnd reports whether a `}` starts a line with no sign of a string on it,
// though the expression that it would end does not start one.
func (s *scanner) looksLikeBlockEnd(expression int32, previous, brace token) bool {
	if !s.spansLines(source.Span{Start: previous.end, End: brace.start}) {
		return false
	}
	rest := s.text[brace.end:source.LineEnd(s.text, int(brace.end))]
	return !strings.ContainsAny(rest, `"$`) && !s.spansLines(source.Span{Start: expression, End: scanCode(s.text, expression).start})
}

func (s *scanner) spansLines(span source.Span) bool {
	return strings.ContainsAny(s.text[span.Start:span.End], "\r\n")
}
