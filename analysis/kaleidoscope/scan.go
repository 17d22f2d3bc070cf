package kaleidoscope

import (
	"iter"
	"math"
	"strings"
	"unicode/utf8"

	"lectern/analysis/repair"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

type kind uint8

const (
	tokenEnd kind = iota
	tokenInvalid
	tokenComment
	tokenName
	tokenNumber
	tokenOperator
	tokenOpen
	tokenClose
	tokenComma
	tokenSemicolon
	tokenDef
	tokenExtern
	tokenIf
	tokenThen
	tokenElse
	tokenFor
	tokenIn
	tokenVar
	tokenUnary
	tokenBinary
)

var kinds = [...]struct {
	name     string
	spelling string // empty if it varies
	class    syntax.TokenClass
}{
	tokenEnd:       {"EOF", "", syntax.InvalidToken},
	tokenInvalid:   {"INVALID", "", syntax.InvalidToken},
	tokenComment:   {"COMMENT", "", syntax.CommentToken},
	tokenName:      {"NAME", "", syntax.NameToken},
	tokenNumber:    {"NUMBER", "", syntax.NumberToken},
	tokenOperator:  {"OPERATOR", "", syntax.OperatorToken},
	tokenOpen:      {"LEFT_PAREN", "(", syntax.OpenToken},
	tokenClose:     {"RIGHT_PAREN", ")", syntax.CloseToken},
	tokenComma:     {"COMMA", ",", syntax.PunctuationToken},
	tokenSemicolon: {"SEMICOLON", ";", syntax.PunctuationToken},
	tokenDef:       {"DEF", "def", syntax.KeywordToken},
	tokenExtern:    {"EXTERN", "extern", syntax.KeywordToken},
	tokenIf:        {"IF", "if", syntax.KeywordToken},
	tokenThen:      {"THEN", "then", syntax.KeywordToken},
	tokenElse:      {"ELSE", "else", syntax.KeywordToken},
	tokenFor:       {"FOR", "for", syntax.KeywordToken},
	tokenIn:        {"IN", "in", syntax.KeywordToken},
	tokenVar:       {"VAR", "var", syntax.KeywordToken},
	tokenUnary:     {"UNARY", "unary", syntax.KeywordToken},
	tokenBinary:    {"BINARY", "binary", syntax.KeywordToken},
}

func (k kind) spelling() string { return kinds[k].spelling }

// A token has no more than four fields, so that Go keeps it in registers.
type token struct {
	span source.Span
	kind kind
	char byte // of an operator
	place
}

// A place is what a token's surroundings say of it.
type place struct {
	indent     uint8 // the column at which its line starts
	startsLine bool
}

func (t token) isOperator(char byte) bool { return t.kind == tokenOperator && t.char == char }

func (t token) startsDeclaration() bool { return t.kind == tokenDef || t.kind == tokenExtern }

// mayStartOperand counts any operator but a closing bracket, since it may be meant as a prefix.
func (t token) mayStartOperand() bool {
	switch t.kind {
	case tokenName, tokenNumber, tokenOpen, tokenIf, tokenFor, tokenVar:
		return true
	}
	return t.kind == tokenOperator && t.char != '}' && t.char != ']'
}

func (t token) endsOperand() bool {
	return t.kind == tokenName || t.kind == tokenNumber || t.kind == tokenClose
}

// A scanner splits a text into tokens, of which the last is always tokenEnd.
type scanner struct {
	text   string
	offset int
	place  // of the next token
}

func newScanner(text string) *scanner {
	return &scanner{text: text, offset: source.CodeStart(text), place: place{startsLine: true}}
}

func (s *scanner) next() token {
	text, start := s.text, s.offset
	for start < len(text) && text[start] == ' ' {
		start++
	}
	if start < len(text) && text[start] < ' ' || s.startsLine {
		start = s.skipLines()
	}
	kind, end := kindAt(text, start)
	t := token{span: source.SpanOf(start, end), kind: kind, place: s.place}
	if kind == tokenOperator {
		t.char = text[start]
	}
	s.offset, s.startsLine = end, false
	return t
}

// skipLines returns the end of white space that may hold line breaks, and notes the place there.
func (s *scanner) skipLines() int {
	text, at, lineStart := s.text, s.offset, s.offset
	for ; at < len(text) && (text[at] == ' ' || '\t' <= text[at] && text[at] <= '\r'); at++ {
		if text[at] == '\n' || text[at] == '\r' {
			s.place, lineStart = place{startsLine: true}, at+1
		}
	}
	if s.startsLine {
		s.indent = uint8(min(repair.ColumnAfter(int(s.indent), text[lineStart:at]), math.MaxUint8))
	}
	return at
}

// kindAt returns the kind and the end of the token that starts at an offset.
func kindAt(text string, start int) (k kind, end int) {
	if start == len(text) {
		return tokenEnd, start
	}
	c, end := text[start], start+1
	switch {
	case isInNumber(c):
		for end < len(text) && isInNumber(text[end]) {
			end++
		}
		if number := text[start:end]; text[end-1] == '.' || len(number) > 2 && strings.Count(number, ".") > 1 {
			return tokenInvalid, end
		}
		return tokenNumber, end
	case source.IsWordByte(c):
		for end < len(text) && source.IsWordByte(text[end]) {
			end++
		}
		return kindSpelled(text[start:end], tokenName), end
	case c == '#':
		return tokenComment, source.LineEnd(text, start)
	case '!' <= c && c <= '~':
		return kindSpelled(text[start:end], tokenOperator), end
	}
	_, size := utf8.DecodeRuneInString(text[start:])
	return tokenInvalid, start + size
}

func kindSpelled(text string, otherwise kind) kind {
	switch text {
	case "(":
		return tokenOpen
	case ")":
		return tokenClose
	case ",":
		return tokenComma
	case ";":
		return tokenSemicolon
	case "def":
		return tokenDef
	case "extern":
		return tokenExtern
	case "if":
		return tokenIf
	case "then":
		return tokenThen
	case "else":
		return tokenElse
	case "for":
		return tokenFor
	case "in":
		return tokenIn
	case "var":
		return tokenVar
	case "unary":
		return tokenUnary
	case "binary":
		return tokenBinary
	}
	return otherwise
}

func isInNumber(c byte) bool { return '0' <= c && c <= '9' || c == '.' }

func scan(text string) iter.Seq[syntax.Token] {
	return func(yield func(syntax.Token) bool) {
		s := newScanner(text)
		for t := s.next(); t.kind != tokenEnd; t = s.next() {
			if !yield(syntax.Token{Class: kinds[t.kind].class, Span: t.span, Kind: kinds[t.kind].name}) {
				return
			}
		}
	}
}
