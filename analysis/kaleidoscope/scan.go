package kaleidoscope

import (
	"iter"
	"math"
	"unicode"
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

type token struct {
	span source.Span
	kind kind
	char byte // of an operator
	// indent is the column at which the token's line starts.
	indent uint8
	flags  tokenFlags
}

type tokenFlags uint8

const (
	startsLine tokenFlags = 1 << iota
	damaged               // has a lexical error, or is next to one, which is reported already
)

func (t token) is(flags tokenFlags) bool { return t.flags&flags != 0 }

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

// touches reports whether nothing stands between a token and the next.
func (t token) touches(next token) bool { return t.span.End == next.span.Start }

// A scanner splits a text into tokens, of which the last is always tokenEnd.
type scanner struct {
	text   string
	offset int
	indent uint8
	flags  tokenFlags // of the next token
}

func newScanner(text string) *scanner {
	return &scanner{text: text, offset: source.CodeStart(text), flags: startsLine}
}

// next scans a token into t, which is faster than returning it.
func (s *scanner) next(t *token) {
	s.skipSpace()
	start := s.offset
	t.kind = s.advance()
	t.span, t.char, t.indent, t.flags = source.SpanOf(start, s.offset), 0, s.indent, s.flags
	s.flags = 0
	if t.kind == tokenOperator {
		t.char = s.text[start]
	}
}

func (s *scanner) skipSpace() {
	text, at := s.text, s.offset
	for at < len(text) && (text[at] == ' ' || '\t' <= text[at] && text[at] <= '\r') {
		if text[at] == '\n' || text[at] == '\r' {
			s.flags |= startsLine
		}
		at++
	}
	if s.flags&startsLine != 0 && at > s.offset {
		s.indent = uint8(min(repair.ColumnAfter(int(s.indent), text[s.offset:at]), math.MaxUint8))
	}
	s.offset = at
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
	case isInNumber(r):
		s.skipWhile(isInNumber)
		return tokenNumber
	case isInName(r):
		s.skipWhile(isInName)
		return kindSpelled(s.text[start:s.offset], tokenName)
	case r == '#':
		s.offset = source.LineEnd(s.text, start)
		return tokenComment
	case '!' <= r && r <= '~':
		return kindSpelled(s.text[start:s.offset], tokenOperator)
	}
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

func isInNumber(r rune) bool { return '0' <= r && r <= '9' || r == '.' }

// isInName accepts any letter, so that a name with an accent is one mistake.
func isInName(r rune) bool {
	if r < utf8.RuneSelf {
		return source.IsWordByte(byte(r))
	}
	return unicode.IsLetter(r)
}

func scan(text string) iter.Seq[syntax.Token] {
	return func(yield func(syntax.Token) bool) {
		s := newScanner(text)
		var t token
		for s.next(&t); t.kind != tokenEnd; s.next(&t) {
			if !yield(syntax.Token{Class: kinds[t.kind].class, Span: t.span, Kind: kinds[t.kind].name}) {
				return
			}
		}
	}
}
