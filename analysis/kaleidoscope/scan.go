package kaleidoscope

import (
	"iter"
	"math"
	"unicode"
	"unicode/utf8"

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

type token struct {
	span source.Span
	kind kind
	char byte // of an operator
	// indent is the width of the white space that starts the token's line.
	indent uint8
	flags  tokenFlags
}

type tokenFlags uint8

const (
	startsLine tokenFlags = 1 << iota
	mended                // has a lexical error, or is next to one, which is reported already
	invented              // put in by a repair
)

func (t token) is(flags tokenFlags) bool { return t.flags&flags != 0 }

func (t token) isOperator(char byte) bool { return t.kind == tokenOperator && t.char == char }

// startsDeclaration reports whether the token surely starts a `def` or an `extern`.
func (t token) startsDeclaration() bool {
	return (t.kind == tokenDef || t.kind == tokenExtern) && t.is(startsLine)
}

// A scanner splits a text into tokens, of which the last is always tokenEnd.
type scanner struct {
	text   string
	offset int
	indent int
	flags  tokenFlags // of the next token
}

func newScanner(text string) *scanner {
	return &scanner{text: text, offset: source.CodeStart(text), flags: startsLine}
}

func (s *scanner) next() token {
	s.skipSpace()
	start := s.offset
	t := token{kind: s.advance(), indent: uint8(min(s.indent, math.MaxUint8)), flags: s.flags}
	t.span, s.flags = source.SpanOf(start, s.offset), 0
	if t.kind == tokenOperator {
		t.char = s.text[start]
	}
	return t
}

func (s *scanner) skipSpace() {
	for ; s.offset < len(s.text); s.offset++ {
		switch s.text[s.offset] {
		case '\n', '\r':
			s.indent, s.flags = 0, s.flags|startsLine
		case ' ', '\t', '\v', '\f':
			if s.flags&startsLine != 0 {
				s.indent++
			}
		default:
			return
		}
	}
}

// advance moves past one token.
func (s *scanner) advance() kind {
	if s.offset == len(s.text) {
		return tokenEnd
	}
	start := s.offset
	r, size := utf8.DecodeRuneInString(s.text[start:])
	s.offset += size
	switch {
	case r == '#':
		s.offset = source.LineEnd(s.text, start)
		return tokenComment
	case isInNumber(r):
		s.skipWhile(isInNumber)
		return tokenNumber
	case isInName(r):
		s.skipWhile(isInName)
		return kindSpelled(s.text[start:s.offset], tokenName)
	case '!' <= r && r <= '~':
		return kindSpelled(s.text[start:s.offset], tokenOperator)
	}
	s.skipWhile(func(next rune) bool { return next == r })
	return tokenInvalid
}

func (s *scanner) skipWhile(belongs func(rune) bool) {
	for length, r := range s.text[s.offset:] {
		if !belongs(r) {
			s.offset += length
			return
		}
	}
	s.offset = len(s.text)
}

func kindSpelled(text string, otherwise kind) kind {
	first, last := tokenDef, tokenBinary
	if len(text) == 1 {
		first, last = tokenOpen, tokenSemicolon
	}
	for k := first; k <= last; k++ {
		if spelling := k.spelling(); text[0] == spelling[0] && text == spelling {
			return k
		}
	}
	return otherwise
}

func isInNumber(r rune) bool { return '0' <= r && r <= '9' || r == '.' }

// isInName accepts any letter, so that a name with an accent is one mistake.
func isInName(r rune) bool { return r == '_' || '0' <= r && r <= '9' || unicode.IsLetter(r) }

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
